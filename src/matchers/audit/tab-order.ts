// Finds the controls that Tab never comes to, by pressing it. The focus is put back afterwards.

import { endKeyOf } from '../../actions/keyboard/editing.js';
import type { Progress } from '../../base/progress.js';
import { activateWindow } from '../../engine/activate-window.js';
import type { Scope, Target } from '../../engine/target.js';
import { currentMatches } from '../../engine/wait.js';
import type { Field } from '../../model/driver.js';
import { isField, type UiNode } from '../../model/node.js';
import { countLetters } from '../../model/text.js';
import { ancestry, flatten } from '../../model/traversal.js';
import { step } from '../../selectors/query.js';
import { needsStop, offersItems, readStops, type StopsOf, TAB_STOPS } from './tab-stops.js';

/** A stop that has stops inside it, such as a calendar, may keep the focus for this many presses. */
const MAX_PRESSES_IN_PLACE = 4;

/** A Tab would be typed into it. */
function eatsTab(node: UiNode | undefined): boolean {
  return (
    node !== undefined &&
    !node.isInPage &&
    (node.isTerminal || (node.editable !== false && (node.multiline || !isField(node))))
  );
}

class TabWalk {
  readonly #reached = new Set<string>();
  /** Tab has gone to something that has no node. */
  hasBlindStops = false;
  readonly #window: Target;

  constructor(
    scope: Scope,
    private readonly root: UiNode,
    private readonly progress: Progress,
    private readonly stopsOf: StopsOf,
  ) {
    this.#window = { scope, query: [step('windowWithId', root.window.id, root.window.title)] };
  }

  reach(node: UiNode): void {
    for (const stop of this.stopsOf(node)) this.#reached.add(stop);
  }

  hasReached(node: UiNode): boolean {
    return this.stopsOf(node).every((stop) => this.#reached.has(stop));
  }

  async focused(): Promise<UiNode | undefined> {
    const [now] = await currentMatches(this.#window, this.progress, false);
    const all = flatten(now?.children ?? []).filter(({ focused, visible }) => focused === true && visible);
    // In Qt, the plain inside of a text view has the focus too.
    return all.findLast(({ role }) => role !== 'generic') ?? all.at(-1);
  }

  async press(key: string): Promise<UiNode | undefined> {
    await this.#window.scope.ports.input.press({ progress: this.progress, window: this.root.window.id }, key);
    const node = await this.focused();
    if (node) this.reach(node);
    else this.hasBlindStops = true;
    return node;
  }

  /** Goes on until `isDone`, or until the focus has come round. False if a text view has kept it; any other trap is a fault. */
  async walk(isDone: (node: UiNode | undefined) => boolean): Promise<boolean> {
    const limit =
      2 * flatten([this.root]).filter(({ focusable, role }) => focusable || TAB_STOPS.has(role)).length + 10;
    const seen = new Set<string | undefined>();
    let node = await this.focused();
    for (let [presses, inPlace] = [0, 0]; presses < limit && !isDone(node); presses++) {
      const way = eatsTab(node) ? node?.driver.conventions.leaveKey : 'Tab';
      if (!way) return false;
      const next = await this.press(way);
      inPlace = next && next.driver.key === node?.driver.key ? inPlace + 1 : 0;
      if (inPlace >= MAX_PRESSES_IN_PLACE) return !eatsTab(next);
      if (next && inPlace === 0 && seen.has(next.driver.key)) break;
      seen.add(next?.driver.key);
      node = next;
    }
    return true;
  }

  /** The control that has the focus, if Tab does not leave it. In a list, the key could change the selection. */
  async findTrap(): Promise<UiNode | undefined> {
    const node = await this.focused();
    if (!node || !TAB_STOPS.has(node.role) || eatsTab(node) || ancestry(node).some(offersItems)) return undefined;
    for (let presses = 0; presses < MAX_PRESSES_IN_PLACE; presses++)
      if ((await this.press('Tab'))?.driver.key !== node.driver.key) return undefined;
    return node;
  }

  /** Puts the focus there, and sees whether a step aside and a step back return to it. */
  async probe(control: UiNode): Promise<void> {
    for (const [aside, back] of [
      ['Tab', 'Shift+Tab'],
      ['Shift+Tab', 'Tab'],
    ] as const) {
      if (this.hasReached(control) || !(await this.jumpTo(control))) return;
      // The walk cannot leave such a view, and so cannot come round to it either.
      if (eatsTab(control)) return void this.reach(control);
      if (!eatsTab(await this.press(aside))) await this.press(back);
      else if (aside === 'Shift+Tab' && control.focusable) this.reach(control);
    }
  }

  async jumpTo({ driver, window }: UiNode): Promise<boolean> {
    if (!(await driver.requestFocus())) return false;
    await this.#window.scope.ports.activity.acknowledge(window.pid);
    return (await driver.isFocused()) ?? false;
  }

  async restore(start: UiNode, field: Field | undefined): Promise<void> {
    const isBack = (node: UiNode | undefined): boolean => node?.driver.key === start.driver.key;
    if (!isBack(await this.focused()) && !(await this.jumpTo(start))) await this.walk(isBack);
    const now = field && (await start.driver.readField());
    if (!field || field.text !== now?.text || JSON.stringify(now) === JSON.stringify(field)) return;
    if (!isBack(await this.focused())) return;
    // Tab selects all of a field that it comes to.
    const { input } = this.#window.scope.ports;
    const to = { progress: this.progress, window: start.window.id };
    const steps = (from: number, until: number): number => countLetters(field.text.slice(from, until));
    const isBackwards = field.caret === field.start;
    await input.press(to, endKeyOf(start));
    await input.pressRepeatedly(to, 'ArrowLeft', steps(isBackwards ? field.end : field.start, field.text.length));
    await input.withModifiers(to, field.end > field.start ? ['Shift'] : [], () =>
      input.pressRepeatedly(to, isBackwards ? 'ArrowLeft' : 'ArrowRight', steps(field.start, field.end)),
    );
  }
}

export interface TabFaults {
  unreachable: UiNode[];
  /** The last control that Tab comes to, if the key does not lead from there back to the others. */
  trap?: UiNode;
}

/** Of `nodes`, which all lie in the window of `root`. */
export async function findTabFaults(
  scope: Scope,
  progress: Progress,
  root: UiNode,
  nodes: UiNode[],
): Promise<TabFaults> {
  const { seat } = scope.ports;
  const controls = nodes.filter(needsStop);
  if (controls.length === 0) return { unreachable: [] };
  const active = seat.windows.find((window) => window.active);
  await activateWindow(scope.ports, root.window);
  const stopsOf = await readStops(root);
  const tabWalk = new TabWalk(scope, root, progress, stopsOf);
  const start = await tabWalk.focused();
  const field = start && isField(start) ? await start.driver.readField() : undefined;
  const missing = (): UiNode[] => controls.filter((control) => !tabWalk.hasReached(control));
  if (!(await tabWalk.walk(() => missing().length === 0))) {
    if (start) tabWalk.reach(start);
    for (const control of missing()) await tabWalk.probe(control);
  }
  // The button inside a combo box of GTK 3 is such a stop.
  const unreachable = missing().filter(
    ({ role, focusable }) => !(role === 'combobox' && !focusable && tabWalk.hasBlindStops),
  );
  const hasSeveralStops = new Set(controls.map((control) => stopsOf(control)[0])).size > 1;
  const last = unreachable.length === 0 && hasSeveralStops ? await tabWalk.findTrap() : undefined;
  const trap = last && controls.find(({ driver }) => driver.key === last.driver.key);
  if (start) await tabWalk.restore(start, field);
  if (active) await activateWindow(scope.ports, active);
  return { unreachable, trap };
}
