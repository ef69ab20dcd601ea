// Finds the controls that Tab never comes to, by pressing it. The focus is put back afterwards.

import type { Progress } from '../base/progress.js';
import { countLetters } from '../base/text.js';
import type { Scope } from '../locators/context.js';
import { raise } from '../locators/exported.js';
import { hidesItsFocus } from '../locators/reads.js';
import { pickWindows } from '../locators/refiners.js';
import { isField } from '../locators/typing.js';
import { currentMatches, type Target } from '../locators/watch.js';
import { ancestry, type Field, flatten, type UiNode } from '../tree/node.js';

const TAB_STOPS = new Set([
  'button',
  'link',
  'checkbox',
  'radio',
  'switch',
  'tab',
  'textbox',
  'spinbutton',
  'combobox',
  'slider',
]);

/** Tab comes to one member of these, and the arrow keys to the others. */
const COMPOSITES = new Set([
  'toolbar',
  'tablist',
  'menubar',
  'menu',
  'list',
  'listbox',
  'table',
  'tree',
  'combobox',
  'spinbutton',
]);

/** In logical pixels. The buttons of a title bar have shortcuts of the desktop's instead. */
const TITLE_BAR_HEIGHT = 50;

/** A stop that has stops inside it, such as a calendar, may keep the focus for this many presses. */
const MAX_PRESSES_IN_PLACE = 4;

function isWindowButton(node: UiNode): boolean {
  const { role, box, window, isInPage } = node;
  const isInTitleBar =
    box !== undefined && !window.decorated && box.y + box.height <= window.bounds.y + TITLE_BAR_HEIGHT;
  return role === 'button' && isInTitleBar && !isInPage && !node.focusable;
}

/** The same for all the controls that one stop of Tab stands for. */
function stopOf(node: UiNode): string | undefined {
  const composite = ancestry(node).findLast(
    ({ role, isInPage }) =>
      COMPOSITES.has(role) &&
      !(isInPage && /^(list|table)$/.test(role)) &&
      !(role === 'tablist' && node.role !== 'tab'),
  );
  const group =
    node.role === 'radio' && node.focusable
      ? ancestry(node).find((each) => flatten(each.children).filter(({ role }) => role === 'radio').length > 1)
      : undefined;
  return `${group ? 'radios ' : ''}${(group ?? composite ?? node).widget?.key}`;
}

/** A Tab would be typed into it. */
function eatsTab(node: UiNode | undefined): boolean {
  return (
    node !== undefined && !node.isInPage && (node.isTerminal || (node.editable && (node.multiline || !isField(node))))
  );
}

class Tour {
  readonly reached = new Set<string | undefined>();
  /** Tab has gone to something that has no node. */
  hasBlindStops = false;
  readonly #window: Target;

  constructor(
    scope: Scope,
    private readonly root: UiNode,
    private readonly progress: Progress,
  ) {
    const pick = (windows: UiNode[]): UiNode[] => windows.filter(({ window }) => window.id === root.window.id);
    this.#window = { scope, query: [pickWindows('window', pick)] };
  }

  async focused(): Promise<UiNode | undefined> {
    const [now] = await currentMatches(this.#window, this.progress, false);
    const all = flatten(now?.children ?? []).filter(({ focused, visible }) => focused && visible);
    // In Qt, the plain inside of a text view has the focus too.
    return all.findLast(({ role }) => role !== 'generic') ?? all.at(-1);
  }

  async press(key: string): Promise<UiNode | undefined> {
    await this.#window.scope.context.input.press({ progress: this.progress, window: this.root.window.id }, key);
    const node = await this.focused();
    if (node) this.reached.add(stopOf(node));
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
      const way = eatsTab(node) ? node?.widget?.leaveKey : 'Tab';
      if (!way) return false;
      const next = await this.press(way);
      inPlace = next && next.widget?.key === node?.widget?.key ? inPlace + 1 : 0;
      if (inPlace >= MAX_PRESSES_IN_PLACE) return !eatsTab(next);
      if (next && inPlace === 0 && seen.has(next.widget?.key)) break;
      seen.add(next?.widget?.key);
      node = next;
    }
    return true;
  }

  /** Puts the focus there, and sees whether a step aside and a step back return to it. */
  async probe(control: UiNode): Promise<void> {
    for (const [aside, back] of [
      ['Tab', 'Shift+Tab'],
      ['Shift+Tab', 'Tab'],
    ] as const) {
      if (this.reached.has(stopOf(control)) || !(await this.jumpTo(control))) return;
      // The walk cannot leave such a view, and so cannot come round to it either.
      if (eatsTab(control)) return void this.reached.add(stopOf(control));
      if (!eatsTab(await this.press(aside))) await this.press(back);
      else if (aside === 'Shift+Tab' && control.focusable) this.reached.add(stopOf(control));
    }
  }

  async jumpTo({ widget, window }: UiNode): Promise<boolean> {
    if (!(await widget?.requestFocus())) return false;
    await this.#window.scope.context.activity.acknowledge(window.pid);
    return (await widget?.isFocused()) ?? false;
  }

  async restore(start: UiNode, field: Field | undefined): Promise<void> {
    const isBack = (node: UiNode | undefined): boolean => node?.widget?.key === start.widget?.key;
    if (!isBack(await this.focused()) && !(await this.jumpTo(start))) await this.walk(isBack);
    const now = field && (await start.widget?.readField());
    if (!field || field.text !== now?.text || JSON.stringify(now) === JSON.stringify(field)) return;
    if (!isBack(await this.focused())) return;
    // Tab selects all of a field that it comes to.
    const { input } = this.#window.scope.context;
    const to = { progress: this.progress, window: start.window.id };
    const steps = (from: number, until: number): number => countLetters(field.text.slice(from, until));
    const isBackwards = field.caret === field.start;
    await input.press(to, 'Control+End');
    await input.pressRepeatedly(to, 'ArrowLeft', steps(isBackwards ? field.end : field.start, field.text.length));
    await input.withModifiers(to, field.end > field.start ? ['Shift'] : [], () =>
      input.pressRepeatedly(to, isBackwards ? 'ArrowLeft' : 'ArrowRight', steps(field.start, field.end)),
    );
  }
}

/** Of `nodes`, which all lie in the window of `root`. */
export async function unreachableControls(
  scope: Scope,
  progress: Progress,
  root: UiNode,
  nodes: UiNode[],
): Promise<UiNode[]> {
  const { seat } = scope.context;
  const controls = nodes.filter(
    (node) => TAB_STOPS.has(node.role) && node.enabled && !hidesItsFocus(node) && !isWindowButton(node),
  );
  if (controls.length === 0) return [];
  const active = seat.client.windows.find((window) => window.active);
  await raise(scope.context, root.window);
  const tour = new Tour(scope, root, progress);
  const start = await tour.focused();
  const field = start && isField(start) ? await start.widget?.readField() : undefined;
  const missing = (): UiNode[] => controls.filter((control) => !tour.reached.has(stopOf(control)));
  if (!(await tour.walk(() => missing().length === 0))) {
    if (start) tour.reached.add(stopOf(start));
    for (const control of missing()) await tour.probe(control);
  }
  // The button inside a combo box of GTK 3 is such a stop.
  const unreachable = missing().filter(
    ({ role, focusable }) => !(role === 'combobox' && !focusable && tour.hasBlindStops),
  );
  if (start) await tour.restore(start, field);
  if (active) await raise(scope.context, active);
  return unreachable;
}
