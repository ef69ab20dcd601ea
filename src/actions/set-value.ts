// setValue: types into a spin button, and moves a slider by its keys or its handle.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import type { Ports } from '../engine/ports.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import type { RangeValue } from '../model/driver.js';
import { holdsText } from '../model/field-text.js';
import { centre, type Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { fill } from './fill.js';
import { focus } from './keyboard/focus.js';
import type { Focused } from './keyboard/focused.js';
import { leaveField } from './keyboard/leave-field.js';
import type { TimeoutOptions } from './options.js';
import { scrollIntoView } from './scroll-into-view.js';

/** Beyond this many presses of one key, the handle is dragged there first. */
const MAX_PRESSES = 500;

/** Halvings of a slider's length. They end below the 1/256 of a pixel that a pointer event can tell. */
const MAX_HALVINGS = 20;

const KEY_PAIRS = [
  ['PageUp', 'PageDown'],
  ['ArrowUp', 'ArrowDown'],
  ['ArrowRight', 'ArrowLeft'],
] as const;

class Adjuster {
  constructor(
    private readonly ports: Ports,
    private readonly focused: Focused,
    private readonly range: RangeValue,
    private readonly wanted: number,
  ) {}

  /** Toolkits add up steps such as 0.1. */
  isAt(value: number): boolean {
    return Math.abs(value - this.wanted) <= 1e-12 * Math.max(Math.abs(this.wanted), 1);
  }

  async value(): Promise<number> {
    const { node, driver } = this.focused;
    await this.ports.tree.catchUp(node.window.pid);
    const range = await driver.readRange();
    if (!range) throw new HandsError('no_effect', `The ${describeNode(node)} has gone.`);
    return range.value;
  }

  /** Nothing tells how far a key moves it, or which way, so each pair is tried. Large steps go first. */
  async byKeys(pairs: readonly (readonly [string, string])[]): Promise<void> {
    const { input } = this.ports;
    const { to } = this.focused;
    for (const pair of pairs) {
      let value = await this.value();
      if (this.isAt(value)) return;
      const [forth, back] = value < this.wanted ? pair : [pair[1], pair[0]];
      let step = 0;
      // At its end a key does nothing, and its opposite shows the step.
      for (const [key, sign] of [
        [forth, 1],
        [back, -1],
      ] as const) {
        if (step !== 0) break;
        await input.press(to, key);
        const next = await this.value();
        [step, value] = [(next - value) * sign, next];
      }
      // The first step may have been cut short by an end, so each round measures it again.
      for (let round = 0; round < 3 && step !== 0 && !this.isAt(value); round++) {
        const presses = Math.round((this.wanted - value) / step);
        if (presses === 0 || Math.abs(presses) > MAX_PRESSES) break;
        await input.pressRepeatedly(to, presses > 0 ? forth : back, Math.abs(presses));
        const next = await this.value();
        [step, value] = [(next - value) / presses, next];
      }
    }
  }

  /** For a value between the steps of the keys. The handle is held, and moved by halves. */
  async byHandle({ box }: UiNode): Promise<void> {
    if (!box || this.range.minimum >= this.range.maximum) return;
    const { input } = this.ports;
    const { to } = this.focused;
    const { minimum, maximum } = this.range;
    const isUpright = box.height > box.width;
    const at = (share: number): Point =>
      isUpright
        ? { x: centre(box).x, y: box.y + share * (box.height - 1) }
        : { x: box.x + share * (box.width - 1), y: centre(box).y };
    const share = ((await this.value()) - minimum) / (maximum - minimum);
    // A handle does not go beyond the ends, so its middle stays half its width inside them.
    const inset = Math.min(box.width, box.height, 16) / 2 / Math.max(box.width, box.height);
    await input.move(to, at(inset + (isUpright ? 1 - share : share) * (1 - 2 * inset)));
    await input.holdButton(to, async () => {
      const valueAt = async (place: number): Promise<number> => {
        await input.move(to, at(place));
        return this.value();
      };
      const isRising = (await valueAt(0.25)) < (await valueAt(0.75));
      for (let [low, high, halvings] = [0, 1, 0]; halvings < MAX_HALVINGS; halvings++) {
        const middle = (low + high) / 2;
        const value = await valueAt(middle);
        if (this.isAt(value)) return;
        if (value < this.wanted === isRising) low = middle;
        else high = middle;
      }
    });
  }
}

export async function setValue(target: Target, progress: Progress, wanted: number, _: TimeoutOptions): Promise<void> {
  if (!Number.isFinite(wanted))
    throw new HandsError('invalid_argument', `The value must be a number, not ${JSON.stringify(wanted)}.`);
  const { ports } = target.scope;
  const focused = await focus(target, progress, {
    validate(node) {
      if (node.role !== 'slider' && node.role !== 'spinbutton')
        throw new HandsError(
          'unsupported',
          `Cannot set the value of ${describeNode(node)}: it is not a slider or a spin button.`,
        );
    },
  });
  const { node, driver } = focused;
  const self = sameWidget(target, node);
  const range = await driver.readRange();
  if (!range) throw new HandsError('unsupported', `The toolkit does not expose the value of ${describeNode(node)}.`);
  if (range.minimum < range.maximum && (wanted < range.minimum || wanted > range.maximum)) {
    throw new HandsError(
      'invalid_argument',
      `${wanted} is outside the range of ${describeNode(node)}, which is from ${range.minimum} to ${range.maximum}.`,
    );
  }
  const adjuster = new Adjuster(ports, focused, range, wanted);
  const isSet = async (): Promise<boolean> => adjuster.isAt(await adjuster.value());
  const field = node.role === 'spinbutton' && node.editable !== false ? await driver.readField() : undefined;
  const usesComma = !Number.isInteger(wanted) && /\d,\d+\D*$/.test(field?.text ?? '');
  const text = usesComma ? String(wanted).replace('.', ',') : String(wanted);
  // Another number may have been typed in, which the app is yet to take.
  const showsOther = field && /\d/.test(field.text) && !holdsText(text, field.text, { spinText: field.text });
  if (!showsOther && (await isSet())) return;

  if (field) {
    await fill(self, progress, text, {});
    await leaveField(self, focused, isSet);
  } else if (node.role === 'spinbutton') {
    await adjuster.byKeys(KEY_PAIRS.slice(1, 2));
  } else {
    await adjuster.byKeys(KEY_PAIRS);
    if (!(await isSet())) await adjuster.byHandle((await scrollIntoView(self, progress)).node);
    await adjuster.byKeys(KEY_PAIRS.slice(1, 2));
  }
  // A page may make its field anew as it takes the value.
  const isSetInTwin = async (): Promise<boolean> => {
    const [now] = node.isInPage ? await currentMatches(target, progress, true) : [];
    const twin = now?.name === node.name ? await now.driver.readRange() : undefined;
    return twin !== undefined && adjuster.isAt(twin.value);
  };
  if (!(await takesEffect(ports, progress, async () => (await isSet()) || isSetInTwin()))) {
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} does not take the value ${wanted}. It came to ${await adjuster.value()}.`,
    );
  }
}
