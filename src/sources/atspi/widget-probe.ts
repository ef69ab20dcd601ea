// Asks the probe about one node, and puts its verdicts into words.

import { orWhenGone } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import { type Point, subtract } from '../../model/geometry.js';
import type { Role } from '../../model/roles.js';
import { normalizeSpace } from '../../model/text.js';
import type {
  GuardedPlan,
  InputGuard,
  InputReport,
  PropertyValue,
  TextPolicy,
  WidgetProbe,
} from '../../model/widget-probe.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import type { Probe } from '../probe/probe.js';
import { isHandle, type Verdict } from '../probe/protocol.js';
import type { Accessible } from './accessible.js';
import { ariaRole } from './roles.js';

/** An app that is never idle is asked this many times whether it has gone through all of its input. */
const MAX_DRAINS = 4;

export class AtspiWidgetProbe implements WidgetProbe {
  constructor(
    private readonly probe: Probe,
    private readonly object: Accessible,
    /** From its extents to the screen. */
    private readonly offset: Point,
  ) {}

  async hitTest(point: Point, isPassive: boolean): Promise<InputReport> {
    return this.#explain(await this.probe.judgePress('hit', this.#path, this.#inApp(point), isPassive));
  }

  async guardPress(point: Point, isPassive: boolean): Promise<GuardedPlan> {
    return this.#plan(await this.probe.judgePress('guard-press', this.#path, this.#inApp(point), isPassive));
  }

  async guardKey(): Promise<GuardedPlan> {
    return this.#plan(await this.probe.guardKey(this.#path));
  }

  readProperty(name: string, texts: TextPolicy): Promise<PropertyValue | undefined> {
    return this.probe.readProperty(this.#path, name, texts);
  }

  get #path(): string {
    return this.object.reference[1];
  }

  #inApp(point: Point): Point {
    const { x, y } = subtract(point, this.offset);
    const { zoom } = this.object.app;
    return { x: x / zoom, y: y / zoom };
  }

  async #plan(verdict: Verdict): Promise<GuardedPlan> {
    return verdict.isArmed ? { guard: this.#guard() } : this.#explain(verdict);
  }

  #guard(): InputGuard {
    const { probe } = this;
    const { events } = probe;
    const first = (): Verdict | undefined => events.press ?? events.key;
    // An app that has ended has had its input, or has crashed, which is reported apart from this.
    const read = async (verdict: Verdict | undefined): Promise<InputReport | undefined> =>
      verdict ? this.#explain(verdict) : probe.isOpen ? undefined : {};
    return {
      readPress: () => read(first()),
      readRelease: async () => (first()?.needsRelease ? read(events.release) : {}),
      async disarm() {
        // The app may be busy with the input by now, and is not waited for.
        if (first()?.result === 'reaches') return void probe.disarm().catch(() => {});
        const isDrained = async (): Promise<boolean> => (await probe.settle()).isIdle;
        try {
          for (let waits = 0; waits < MAX_DRAINS && !(await orWhenGone(isDrained(), true)); ) waits++;
        } finally {
          await orWhenGone(probe.disarm(), undefined);
        }
      },
    };
  }

  async #explain({ result, obstacle }: Verdict): Promise<InputReport> {
    const other = obstacle && (await this.#describe(obstacle));
    switch (result) {
      case 'reaches':
        return {};
      case 'covered':
        return {
          obstacle: `${other ?? 'another element'} lies over it and intercepts pointer events`,
          isCovered: true,
        };
      case 'blocked':
        return { obstacle: `a modal dialog (${other}) blocks its window` };
      case 'outside':
        return { obstacle: 'element has moved, or takes no input at that point' };
      case 'disabled':
        return { obstacle: 'element is not enabled', isDisabled: true };
      case 'unfocused':
        return { obstacle: other ? `${other} has the keyboard focus` : 'element does not have the keyboard focus' };
      case 'gone':
        return { obstacle: 'element has gone' };
    }
  }

  /** As the nearest of its ancestors that says something, since the innermost is often only the label of a button. */
  async #describe(obstacle: NonNullable<Verdict['obstacle']>): Promise<string> {
    const objects = obstacle.paths.flatMap((path) => (isHandle(path) ? [] : this.object.sibling(path)));
    const read = async (object: Accessible): Promise<{ role: Role; name: string }> => ({
      role: ariaRole(await object.role()),
      name: normalizeSpace(await object.name()),
    });
    const line = await Promise.all(objects.map((object) => orWhenRefusedOrGone(read(object), undefined)));
    const known = line.filter((each) => each !== undefined);
    const best =
      known.find(({ role }) => !/^(generic|text|img|group)$/.test(role)) ??
      known.find(({ role, name }) => name && role !== 'generic');
    if (best) return describeNode({ ...best, text: '' });
    const title = obstacle.title || known.find(({ name }) => name && name !== obstacle.class)?.name;
    return `a ${obstacle.class}${title ? ` ${JSON.stringify(title)}` : ''}`;
  }
}
