import { type Action, runAction } from '../actions/action.js';
import type { PictureOptions, PictureRequest } from '../actions/capture/picture.js';
import { createTarget } from '../actions/menu.js';
import type {
  ClickOptions,
  DragOptions,
  FillOptions,
  ForceOptions,
  HoverOptions,
  KeyOptions,
  PointerOptions,
  SecretOptions,
  SelectTextOptions,
  TimeoutOptions,
  WaitForOptions,
} from '../actions/options.js';
import { READS } from '../actions/reads.js';
import type { TextSelection } from '../actions/select-text.js';
import { ACTIONS } from '../actions/table.js';
import { HandsError } from '../base/errors.js';
import { validateOptions, validateValues } from '../base/validate.js';
import type { Target } from '../engine/target.js';
import type { Box } from '../model/geometry.js';
import type { Choice, DistanceOptions } from '../selectors/options.js';
import { printQuery } from '../selectors/print.js';
import { type Query, type Step, step } from '../selectors/query.js';
import { Searchable } from './searchable.js';

export interface FilterOptions {
  has?: Locator;
  hasNot?: Locator;
  hasText?: string | RegExp;
  hasNotText?: string | RegExp;
  visible?: boolean;
}

export interface ScreenshotOptions extends PictureOptions {
  /** These are painted over. */
  mask?: Locator[];
}

/** @internal */
export function toPictureRequest<T extends ScreenshotOptions>(options: T): Omit<T, 'mask'> & PictureRequest {
  // Options that are not valid stay as they are, for the call to refuse.
  return (Array.isArray(options?.mask) ? { ...options, mask: options.mask.map(targetIfLocator) } : options) as never;
}

function targetIfLocator(value: unknown): Target | undefined {
  return value instanceof Locator ? Locator.targetOf(value) : undefined;
}

/** A way to find an element. It looks anew each time that it is used. */
export class Locator extends Searchable<Locator> {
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

  /** The locator as code. */
  override toString(): string {
    return printQuery(this.#target.query);
  }

  filter(options: FilterOptions = {}): Locator {
    validateOptions('filter', options, ['has', 'hasNot', 'hasText', 'hasNotText', 'visible']);
    const [has, hasNot] = [options.has, options.hasNot].map((other) =>
      other === undefined ? undefined : this.#queryOf(other),
    );
    return this.narrow(
      step('filter', {
        hasText: options.hasText,
        hasNotText: options.hasNotText,
        has,
        hasNot,
        visible: options.visible,
      }),
    );
  }

  and(other: Locator): Locator {
    return this.narrow(step('and', this.#queryOf(other)));
  }

  or(other: Locator): Locator {
    return this.narrow(step('or', this.#queryOf(other)));
  }

  first(): Locator {
    return this.narrow(step('first'));
  }

  last(): Locator {
    return this.narrow(step('last'));
  }

  nth(index: number): Locator {
    return this.narrow(step('nth', index));
  }

  /** Those within 50 pixels of the other element, nearest first. */
  near(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('near', this.#queryOf(other), options));
  }

  /** Those in line with the other element and to the left of it, nearest first. */
  leftOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('leftOf', this.#queryOf(other), options));
  }

  rightOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('rightOf', this.#queryOf(other), options));
  }

  above(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('above', this.#queryOf(other), options));
  }

  below(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('below', this.#queryOf(other), options));
  }

  /** Of a table. Both count from 0, and a row of headers does not count. */
  cell(row: number, column: number): Locator {
    return this.narrow(step('cell', row, column));
  }

  async all(): Promise<Locator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  }

  click(options: ClickOptions = {}): Promise<void> {
    return this.perform(ACTIONS.click, options);
  }

  dblclick(options: Omit<ClickOptions, 'clickCount'> = {}): Promise<void> {
    return this.perform(ACTIONS.dblclick, options);
  }

  hover(options: HoverOptions = {}): Promise<void> {
    return this.perform(ACTIONS.hover, options);
  }

  check(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.check, options);
  }

  uncheck(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.uncheck, options);
  }

  async setChecked(checked: boolean, options?: PointerOptions): Promise<void> {
    validateValues({ checked });
    return checked ? this.check(options) : this.uncheck(options);
  }

  /** Opens an item of a tree, or an expander. */
  expand(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.expand, options);
  }

  collapse(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.collapse, options);
  }

  /** Chooses in a combo box or a list, by whole label or by index. Resolves to the labels. */
  selectOption(values: Choice | readonly Choice[] | null, options: ForceOptions = {}): Promise<string[]> {
    return this.perform(ACTIONS.selectOption, values, options);
  }

  /** Of a slider or a spin button. An error if it does not take exactly that value. */
  setValue(value: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.setValue, value, options);
  }

  /** The target may be in another app. */
  dragTo(target: Locator, options: DragOptions = {}): Promise<void> {
    return this.perform(ACTIONS.dragTo, targetIfLocator(target), options);
  }

  /** Runs an accessibility action, by default the one that stands for a click. It is not input, so it can do what a person could not. */
  performAction(name?: string, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.performAction, name, options);
  }

  /** With `text`, only the first place in a field that has it. */
  selectText(options: SelectTextOptions = {}): Promise<void> {
    return this.perform(ACTIONS.selectText, options);
  }

  selection(options: TimeoutOptions = {}): Promise<TextSelection> {
    return this.perform(READS.selection, options);
  }

  /** Puts the text on the clipboard, and pastes it at the caret. In a table, tabs and line breaks start new cells. */
  paste(text: string, options: TimeoutOptions & SecretOptions = {}): Promise<void> {
    return this.perform(ACTIONS.paste, text, options);
  }

  /** Replaces a field's text, and fails unless the field then holds it. */
  fill(value: string, options: FillOptions & SecretOptions = {}): Promise<void> {
    return this.perform(ACTIONS.fill, value, options);
  }

  clear(options: FillOptions = {}): Promise<void> {
    return this.perform(ACTIONS.clear, options);
  }

  /** Focuses the element and presses a key or a shortcut: `Enter`, `Control+Shift+S`. */
  press(key: string, options: KeyOptions = {}): Promise<void> {
    return this.perform(ACTIONS.press, key, options);
  }

  /** Focuses the element and types at its caret. */
  pressSequentially(text: string, options: KeyOptions & SecretOptions = {}): Promise<void> {
    return this.perform(ACTIONS.pressSequentially, text, options);
  }

  focus(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.focus, options);
  }

  scrollIntoViewIfNeeded(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.scrollIntoViewIfNeeded, options);
  }

  waitFor(options: WaitForOptions = {}): Promise<void> {
    return this.perform(READS.waitFor, options);
  }

  count(options?: never): Promise<number> {
    return this.perform(READS.count, options);
  }

  allTextContents(options?: never): Promise<string[]> {
    return this.perform(READS.allTextContents, options);
  }

  /** Does not wait for the element. */
  isVisible(options?: never): Promise<boolean> {
    return this.perform(READS.isVisible, options);
  }

  /** Does not wait for the element. */
  isHidden(options?: never): Promise<boolean> {
    return this.perform(READS.isHidden, options);
  }

  textContent(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(READS.textContent, options);
  }

  inputValue(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(READS.inputValue, options);
  }

  /** On the screen. Null for a hidden element, and in GTK 3 for one that is scrolled away. */
  boundingBox(options: TimeoutOptions = {}): Promise<Box | null> {
    return this.perform(READS.boundingBox, options);
  }

  isEnabled(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isEnabled, options);
  }

  isDisabled(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isDisabled, options);
  }

  isEditable(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isEditable, options);
  }

  isChecked(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isChecked, options);
  }

  /** Of a menu item, in the syntax of `press`. Null if the app tells of none. */
  shortcut(options: TimeoutOptions = {}): Promise<string | null> {
    return this.perform(READS.shortcut, options);
  }

  /** A PNG of the element's visible part, with no other window over it. */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return this.perform(READS.screenshot, toPictureRequest(options));
  }

  /** Its roles, names, states and text as YAML, without what is only layout. */
  ariaSnapshot(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(READS.ariaSnapshot, options);
  }

  /** @internal */
  protected override narrow(step: Step): Locator {
    const { scope, query } = this.#target;
    return new Locator(createTarget(scope, [...query, step]));
  }

  /** @internal */
  protected perform<Args extends unknown[], Result>(
    action: Action<Args, Result>,
    ...args: NoInfer<Args>
  ): Promise<Result> {
    return runAction(this.constructor.name.toLowerCase(), this.#target, action, args);
  }

  #queryOf(other: Locator): Query {
    if (!(other instanceof Locator) || other.#target.scope !== this.#target.scope)
      throw new HandsError('invalid_argument', 'Only locators of the same app can be combined.');
    return other.#target.query;
  }
}
