import { ariaSnapshot } from '../actions/capture/aria-snapshot.js';
import { takeScreenshot } from '../actions/capture/full-page.js';
import { type Framing, type ScreenshotOptions, savePng } from '../actions/capture/picture.js';
import { setChecked } from '../actions/check.js';
import { dragTo } from '../actions/drag-to.js';
import { setExpanded } from '../actions/expand.js';
import { fill } from '../actions/fill.js';
import { aimKeys } from '../actions/keyboard/focus.js';
import type {
  ClickOptions,
  DistanceOptions,
  DragOptions,
  FillOptions,
  ForceOptions,
  HoverOptions,
  KeyOptions,
  PointerOptions,
  SecretOptions,
  TimeoutOptions,
} from '../actions/options.js';
import { paste } from '../actions/paste.js';
import { performAction } from '../actions/perform-action.js';
import { pointAt } from '../actions/pointer/point-at.js';
import { press, typeInto } from '../actions/press.js';
import { readShortcut, readShownTexts, readVisible } from '../actions/reads.js';
import { scrollIntoView } from '../actions/scroll-into-view.js';
import { selectOption } from '../actions/select-option.js';
import { readSelection, selectPart, selectText, type TextSelection } from '../actions/select-text.js';
import { setValue } from '../actions/set-value.js';
import { type ElementState, waitForState } from '../actions/wait-for-state.js';
import type { Progress } from '../base/progress.js';
import { validateOptions, validateValues } from '../base/validate.js';
import { withMenuOpen, withSubmenu } from '../engine/menu-path.js';
import { runOperation } from '../engine/operation.js';
import type { Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import type { Box } from '../model/geometry.js';
import { keyTitle } from '../model/keys.js';
import type { UiNode } from '../model/node.js';
import type { Detail } from '../model/snapshot.js';
import { checkedState, fieldValue, isEditable, isEnabled } from '../model/states.js';
import { codeOf, type Query, type Selector } from '../selectors/query.js';
import type { Choice } from '../selectors/steps/choices.js';
import { combine, filter, nth } from '../selectors/steps/refiners.js';
import { beside } from '../selectors/steps/relations.js';
import { cell } from '../selectors/steps/table-cell.js';
import { Searchable } from './searchable.js';

export interface FilterOptions {
  has?: Locator;
  hasNot?: Locator;
  hasText?: string | RegExp;
  hasNotText?: string | RegExp;
  visible?: boolean;
}

/** After these a menu has closed by itself, or is meant to stay open. */
const LEAVES_MENU_ALONE = new Set(['click', 'dblclick', 'hover', 'press', 'performAction', 'activate']);

/** A way to find an element. It looks anew each time that it is used. */
export class Locator extends Searchable {
  readonly #target: Target;

  /** @internal */
  constructor(target: Target) {
    super();
    this.#target = target;
  }

  /** @internal */
  static targetOf(locator: Locator): Target {
    return locator.#target;
  }

  /** @internal */
  static framingOf({ scope }: Target, { mask = [], ...options }: ScreenshotOptions): Framing {
    if (
      !Array.isArray(mask) ||
      mask.some((each) => !(each instanceof Locator) || each.#target.scope.context !== scope.context)
    )
      throw new Error('mask must be a list of locators of the same desktop.');
    return { ...options, masks: mask.map(Locator.targetOf) };
  }

  /** @internal */
  static async screenshotOf(target: Target, progress: Progress, options: ScreenshotOptions): Promise<Buffer> {
    return savePng((await takeScreenshot(target, progress, Locator.framingOf(target, options))).image, options.path);
  }

  /** The locator as code. */
  override toString(): string {
    return codeOf(this.#target.query);
  }

  filter(options: FilterOptions = {}): Locator {
    validateOptions('filter', options, ['has', 'hasNot', 'hasText', 'hasNotText', 'visible']);
    const [has, hasNot] = [options.has, options.hasNot].map((other) =>
      other === undefined ? undefined : this.#queryOf(other),
    );
    return this.narrow(filter({ ...options, has, hasNot }));
  }

  and(other: Locator): Locator {
    return this.narrow(combine('and', this.#queryOf(other)));
  }

  or(other: Locator): Locator {
    return this.narrow(combine('or', this.#queryOf(other)));
  }

  first(): Locator {
    return this.narrow(nth(0, 'first()'));
  }

  last(): Locator {
    return this.narrow(nth(-1, 'last()'));
  }

  nth(index: number): Locator {
    return this.narrow(nth(index));
  }

  /** Those within 50 pixels of the other element, nearest first. */
  near(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(beside('near', this.#queryOf(other), options));
  }

  /** Those in line with the other element and to the left of it, nearest first. */
  leftOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(beside('leftOf', this.#queryOf(other), options));
  }

  rightOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(beside('rightOf', this.#queryOf(other), options));
  }

  above(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(beside('above', this.#queryOf(other), options));
  }

  below(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(beside('below', this.#queryOf(other), options));
  }

  /** Of a table. Both count from 0, and a row of headers does not count. */
  cell(row: number, column: number): Locator {
    return this.narrow(cell(row, column));
  }

  async all(): Promise<Locator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  }

  click(options: ClickOptions = {}): Promise<void> {
    return this.perform('click', 'Click', options, async (target, progress) => {
      await pointAt(target, progress, options, options);
    });
  }

  dblclick(options: Omit<ClickOptions, 'clickCount'> = {}): Promise<void> {
    return this.perform('dblclick', 'Double click', options, async (target, progress) => {
      await pointAt(target, progress, options, { ...options, clickCount: 2 });
    });
  }

  hover(options: HoverOptions = {}): Promise<void> {
    return this.perform('hover', 'Hover', options, async (target, progress) => {
      await pointAt(target, progress, options);
    });
  }

  check(options: PointerOptions = {}): Promise<void> {
    return this.perform('check', 'Check', options, (target, progress) => setChecked(target, progress, true, options));
  }

  uncheck(options: PointerOptions = {}): Promise<void> {
    return this.perform('uncheck', 'Uncheck', options, (target, progress) =>
      setChecked(target, progress, false, options),
    );
  }

  async setChecked(checked: boolean, options?: PointerOptions): Promise<void> {
    validateValues({ checked });
    return checked ? this.check(options) : this.uncheck(options);
  }

  /** Opens an item of a tree, or an expander. */
  expand(options: PointerOptions = {}): Promise<void> {
    return this.perform('expand', 'Expand', options, (target, progress) =>
      setExpanded(target, progress, true, options),
    );
  }

  collapse(options: PointerOptions = {}): Promise<void> {
    return this.perform('collapse', 'Collapse', options, (target, progress) =>
      setExpanded(target, progress, false, options),
    );
  }

  /** Chooses in a combo box or a list, by whole label or by index. Resolves to the labels. */
  selectOption(values: Choice | readonly Choice[] | null, options: ForceOptions = {}): Promise<string[]> {
    return this.perform('selectOption', 'Select option', options, (target, progress) =>
      selectOption(target, progress, values, options),
    );
  }

  /** Of a slider or a spin button. An error if it does not take exactly that value. */
  setValue(value: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform('setValue', `Set value to ${value}`, options, (target, progress) =>
      setValue(target, progress, value),
    );
  }

  /** The target may be in another app. */
  dragTo(target: Locator, options: DragOptions = {}): Promise<void> {
    return this.perform('dragTo', 'Drag and drop', options, (source, progress) => {
      if (!(target instanceof Locator) || target.#target.scope.context !== source.scope.context)
        throw new Error('The target must be a locator of the same desktop.');
      return dragTo(source, target.#target, progress, options);
    });
  }

  /** Runs an accessibility action, by default the one that stands for a click. It is not input, so it can do what a person could not. */
  performAction(name?: string, options: TimeoutOptions = {}): Promise<void> {
    return this.perform('performAction', 'Perform action', options, (target, progress) =>
      performAction(target, progress, name),
    );
  }

  /** With `text`, only the first place in a field that has it. */
  selectText(options: ForceOptions & { text?: string } = {}): Promise<void> {
    return this.perform('selectText', 'Select text', options, (target, progress) =>
      options.text === undefined
        ? selectText(target, progress, options.force)
        : selectPart(target, progress, options.text, options.force),
    );
  }

  selection(options: TimeoutOptions = {}): Promise<TextSelection> {
    return this.perform('selection', 'Read selection', options, readSelection);
  }

  /** Puts the text on the clipboard, and pastes it at the caret. In a table, tabs and line breaks start new cells. */
  paste(text: string, options: TimeoutOptions & SecretOptions = {}): Promise<void> {
    return this.perform('paste', 'Paste', options, (target, progress) => paste(target, progress, text, options));
  }

  /** Replaces a field's text, and fails unless the field then holds it. */
  fill(value: string, options: FillOptions & SecretOptions = {}): Promise<void> {
    return this.perform('fill', 'Fill', options, (target, progress) => fill(target, progress, value, options));
  }

  clear(options: FillOptions = {}): Promise<void> {
    return this.perform('clear', 'Clear', options, (target, progress) => fill(target, progress, '', options));
  }

  /** Focuses the element and presses a key or a shortcut: `Enter`, `Control+Shift+S`. */
  press(key: string, options: KeyOptions = {}): Promise<void> {
    return this.perform('press', keyTitle('Press', key), options, (target, progress) =>
      press(target, progress, key, options),
    );
  }

  /** Focuses the element and types at its caret. */
  pressSequentially(text: string, options: KeyOptions & SecretOptions = {}): Promise<void> {
    return this.perform('pressSequentially', 'Type', options, (target, progress) =>
      typeInto(target, progress, text, options),
    );
  }

  focus(options: TimeoutOptions = {}): Promise<void> {
    return this.perform('focus', 'Focus', options, async (target, progress) => {
      await aimKeys(target, progress);
    });
  }

  scrollIntoViewIfNeeded(options: TimeoutOptions = {}): Promise<void> {
    return this.perform('scrollIntoViewIfNeeded', 'Scroll into view', options, async (target, progress) => {
      await scrollIntoView(target, progress);
    });
  }

  waitFor(options: TimeoutOptions & { state?: ElementState } = {}): Promise<void> {
    return this.perform('waitFor', 'Wait for', options, async (target, progress) =>
      waitForState(target, progress, options.state ?? 'visible'),
    );
  }

  count(options?: never): Promise<number> {
    return this.#readAll('count', options, (nodes) => nodes.length);
  }

  allTextContents(options?: never): Promise<string[]> {
    return this.#readAll('allTextContents', options, (nodes) => readShownTexts(this.#target, nodes), ['text']);
  }

  /** Does not wait for the element. */
  isVisible(options?: never): Promise<boolean> {
    return this.perform('isVisible', 'Read isVisible', options, readVisible);
  }

  /** Does not wait for the element. */
  isHidden(options?: never): Promise<boolean> {
    return this.perform(
      'isHidden',
      'Read isHidden',
      options,
      async (target, progress) => !(await readVisible(target, progress)),
    );
  }

  textContent(options?: TimeoutOptions): Promise<string> {
    return this.read('textContent', options, async (node) => (await readShownTexts(this.#target, [node])).join(''), [
      'text',
    ]);
  }

  inputValue(options?: TimeoutOptions): Promise<string> {
    return this.read('inputValue', options, fieldValue, ['text']);
  }

  /** On the screen. Null for a hidden element, and in GTK 3 for one that is scrolled away. */
  boundingBox(options?: TimeoutOptions): Promise<Box | null> {
    return this.read('boundingBox', options, ({ box }) => (box ? { ...box } : null));
  }

  isEnabled(options?: TimeoutOptions): Promise<boolean> {
    return this.read('isEnabled', options, isEnabled);
  }

  isDisabled(options?: TimeoutOptions): Promise<boolean> {
    return this.read('isDisabled', options, (node) => !isEnabled(node));
  }

  isEditable(options?: TimeoutOptions): Promise<boolean> {
    return this.read('isEditable', options, isEditable);
  }

  isChecked(options?: TimeoutOptions): Promise<boolean> {
    return this.read('isChecked', options, (node) => checkedState(node) === true);
  }

  /** Of a menu item, in the syntax of `press`. Null if the app tells of none. */
  shortcut(options: TimeoutOptions = {}): Promise<string | null> {
    return this.perform('shortcut', 'Read shortcut', options, readShortcut);
  }

  /** A PNG of the element's visible part, with no other window over it. */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return this.perform('screenshot', 'Screenshot', options, (target, progress) =>
      Locator.screenshotOf(target, progress, options),
    );
  }

  /** Its roles, names, states and text as YAML, without what is only layout. */
  ariaSnapshot(options: TimeoutOptions = {}): Promise<string> {
    return this.perform('ariaSnapshot', 'Aria snapshot', options, ariaSnapshot);
  }

  /** @internal */
  protected override narrow(selector: Selector): Locator {
    const target = selector.wanted || selector.looksInside ? withSubmenu(this.#target) : this.#target;
    return new Locator({ ...target, query: [...target.query, selector] });
  }

  /** @internal */
  protected perform<T>(
    method: string,
    title: string,
    options: (ForceOptions & { trial?: boolean }) | undefined,
    body: (target: Target, progress: Progress) => Promise<T>,
  ): Promise<T> {
    const target = this.#target;
    const operation = {
      api: `${this.constructor.name.toLowerCase()}.${method}`,
      title,
      subject: this.toString(),
      options,
    };
    return runOperation(target.scope, operation, (progress) =>
      withMenuOpen(target, progress, () => body(target, progress), {
        closesItself: !options?.trial && LEAVES_MENU_ALONE.has(method),
        force: options?.force,
      }),
    );
  }

  /** @internal */
  protected read<T>(
    method: string,
    options: TimeoutOptions = {},
    read: (node: UiNode) => T | Promise<T>,
    details?: Detail[],
  ): Promise<T> {
    return this.perform(method, `Read ${method}`, options, async (target, progress) =>
      read(await waitForElement(target, progress, { details })),
    );
  }

  #readAll<T>(
    method: string,
    options: object | undefined,
    read: (nodes: UiNode[]) => T | Promise<T>,
    details?: Detail[],
  ): Promise<T> {
    return this.perform(method, `Read ${method}`, options, async (target, progress) =>
      read(await currentMatches(target, progress, false, details)),
    );
  }

  #queryOf(other: Locator): Query {
    if (!(other instanceof Locator) || other.#target.scope !== this.#target.scope) {
      throw new Error('Only locators of the same app can be combined.');
    }
    return other.#target.query;
  }
}
