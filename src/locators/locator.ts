import { type Action, runAction } from '../actions/action.js';
import type { PictureRequest } from '../actions/capture/picture.js';
import { createTarget } from '../actions/menu.js';
import type {
  ClearOptions,
  ClickOptions,
  DblclickOptions,
  DragOptions,
  DropOptions,
  DropPayload,
  FillOptions,
  ForceOptions,
  HoverOptions,
  KeyOptions,
  PasteOptions,
  PictureOptions,
  PointerOptions,
  PressSequentiallyOptions,
  SelectTextOptions,
  TapOptions,
  TextSelection,
  TimeoutOptions,
  WaitForOptions,
} from '../actions/options.js';
import { READS } from '../actions/reads.js';
import { ACTIONS, type ActionName } from '../actions/table.js';
import { HandsError } from '../base/errors.js';
import { validateOptions, validateValues } from '../base/validate.js';
import type { Target } from '../engine/target.js';
import type { Box } from '../model/geometry.js';
import type { Choice, DistanceOptions } from '../selectors/options.js';
import { printQuery } from '../selectors/print.js';
import { type Query, queryWithin, type Step, step } from '../selectors/query.js';
import { Searchable } from './searchable.js';

/** The conditions of `locator.filter`. An element has to meet all that are given. */
export interface FilterOptions {
  /** Keeps the elements that contain a match of this locator, which must belong to the same app. */
  has?: Locator;
  /** Keeps the elements that contain no match of this locator, which must belong to the same app. */
  hasNot?: Locator;
  /** Keeps the elements that contain this text. A string matches a substring, ignoring case. */
  hasText?: string | RegExp;
  /** Keeps the elements that do not contain this text. A string matches a substring, ignoring case. */
  hasNotText?: string | RegExp;
  /** Keeps only the visible elements if it is `true`, and only the hidden ones if it is `false`. */
  visible?: boolean;
  /**
   * Keeps only the elements of which a part is on the screen if it is `true`, and only the others if it is `false`. With
   * `true`, hands does not have to know what is scrolled away, so it can count the rows that a virtualised list shows.
   */
  inViewport?: boolean;
}

/** The options of `locator.screenshot` and `app.screenshot`. */
export interface ScreenshotOptions extends PictureOptions {
  /** The matches of these locators are painted over in `maskColor`. They must belong to the same desktop. */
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

/**
 * A description of how to find elements in an app. hands evaluates it again each time that you use it, so it never goes
 * stale. A Locator has the methods of `Searchable`, which search inside its matches.
 *
 * An action needs exactly one match, and waits until that element is ready for it. See docs/guide.md#waiting.
 */
export class Locator extends Searchable<Locator> {
  /**
   * What errors call it. A bundler may rename its class.
   * @internal
   */
  protected readonly owner: string = 'locator';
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

  /** Returns the code that creates this locator, such as `getByRole('button', { name: 'OK' })`, or its description. */
  override toString(): string {
    return this.#target.description ?? printQuery(this.#target.query);
  }

  /**
   * Returns a locator for the same elements, which reports and traces call by that description.
   *
   * @example
   * ```ts
   * await app.getByRole('button').last().describe('the button that pays').click();
   * ```
   */
  describe(description: string): Locator {
    validateValues({ text: description });
    return new Locator({ ...this.#target, description });
  }

  /** Returns the description that `describe` has given this locator, or null. */
  description(): string | null {
    return this.#target.description ?? null;
  }

  /** Returns a locator for those matches that are visible. It is the same as `filter({ visible: true })`. */
  visible(): Locator {
    return this.narrow(step('visible'));
  }

  /**
   * Returns a locator that applies this one inside each match of another locator of the same app. So `nth` and `first`
   * count in each of those anew.
   *
   * @example
   * ```ts
   * await expect(app.getByRole('cell').nth(2).within(app.getByRole('row'))).toHaveText(['Tea', 'Cake']);
   * ```
   */
  within(parent: Locator): Locator {
    const { scope, query } = this.#target;
    return new Locator(createTarget(scope, queryWithin(query, this.#queryOf(parent))));
  }

  /**
   * Returns a locator for those matches that meet the given conditions.
   *
   * @example
   * ```ts
   * await app.getByRole('listitem').filter({ hasText: 'Tea' }).getByRole('button').click();
   * ```
   */
  filter(options: FilterOptions = {}): Locator {
    validateOptions('filter', options, ['has', 'hasNot', 'hasText', 'hasNotText', 'visible', 'inViewport']);
    const [has, hasNot] = [options.has, options.hasNot].map((other) =>
      other === undefined ? undefined : this.#queryOf(other),
    );
    const { hasText, hasNotText, visible, inViewport } = options;
    return this.narrow(step('filter', { hasText, hasNotText, has, hasNot, visible, inViewport }));
  }

  /**
   * Returns a locator for the elements that match both this locator and another one of the same app.
   *
   * @example
   * ```ts
   * await app.getByRole('button').and(app.getByImage('icons/print.png')).click();
   * ```
   */
  and(other: Locator): Locator {
    return this.narrow(step('and', this.#queryOf(other)));
  }

  /**
   * Returns a locator for the elements that match either this locator or another one of the same app.
   *
   * @example
   * ```ts
   * await expect(app.getByText('Saved').or(app.getByRole('alert'))).toBeVisible();
   * ```
   */
  or(other: Locator): Locator {
    return this.narrow(step('or', this.#queryOf(other)));
  }

  /** Returns a locator for the first match. */
  first(): Locator {
    return this.narrow(step('first'));
  }

  /** Returns a locator for the last match. */
  last(): Locator {
    return this.narrow(step('last'));
  }

  /** Returns a locator for the match at an index, counting from 0. */
  nth(index: number): Locator {
    return this.narrow(step('nth', index));
  }

  /**
   * Returns a locator for the matches that lie within 50 pixels of the other element, or within `maxDistance`. The
   * nearest comes first, so add `first()` if several remain. An element that is scrolled out of a view counts as lying
   * where that view does.
   *
   * @example
   * ```ts
   * await app.getByRole('textbox').near(app.getByText('Total')).first().click();
   * ```
   */
  near(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('near', this.#queryOf(other), options));
  }

  /** Returns a locator for the matches that are in line with the other element and to its left, nearest first. */
  leftOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('leftOf', this.#queryOf(other), options));
  }

  /**
   * Returns a locator for the matches that are in line with the other element and to its right, nearest first.
   *
   * @example
   * ```ts
   * await app.getByRole('button', { name: 'Edit' }).rightOf(app.getByText('Bob')).click();
   * ```
   */
  rightOf(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('rightOf', this.#queryOf(other), options));
  }

  /** Returns a locator for the matches that are in line with the other element and above it, nearest first. */
  above(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('above', this.#queryOf(other), options));
  }

  /** Returns a locator for the matches that are in line with the other element and below it, nearest first. */
  below(other: Locator, options?: DistanceOptions): Locator {
    return this.narrow(step('below', this.#queryOf(other), options));
  }

  /**
   * Returns a locator for a cell of this table. Rows and columns count from 0, and a row of headers does not count. In
   * a web page, a cell that spans several rows or columns is found at each position that it spans.
   *
   * @example
   * ```ts
   * await expect(app.getByRole('table').cell(2, 0)).toHaveText('Tea');
   * ```
   */
  cell(row: number, column: number): Locator {
    return this.narrow(step('cell', row, column));
  }

  /** Returns one locator for each element that matches now. It does not wait for a match. */
  async all(): Promise<Locator[]> {
    return Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  }

  /**
   * Clicks the element with the pointer, once it is visible, enabled, stable and not covered.
   *
   * It does not check what the click achieved, so follow it with an assertion. As with a click by the user, nothing
   * happens if the press itself makes the button move away from the pointer.
   *
   * @example
   * ```ts
   * await app.getByRole('button', { name: 'Save' }).click();
   * await app.getByText('notes.txt').click({ button: 'right' });
   * ```
   */
  click(options: ClickOptions = {}): Promise<void> {
    return this.perform(ACTIONS.click, options);
  }

  /** Double-clicks the element, after the same checks as `click`. */
  dblclick(options: DblclickOptions = {}): Promise<void> {
    return this.perform(ACTIONS.dblclick, options);
  }

  /**
   * Moves the pointer over the element. The element does not have to be enabled.
   *
   * @example
   * ```ts
   * await app.getByRole('button', { name: 'Bold' }).hover();
   * await expect(app.getByRole('tooltip')).toContainText('Ctrl+B');
   * ```
   */
  hover(options: HoverOptions = {}): Promise<void> {
    return this.perform(ACTIONS.hover, options);
  }

  /** Taps the element with a finger, once it could take a click. It needs the option `hasTouch: true`. */
  tap(options: TapOptions = {}): Promise<void> {
    return this.perform(ACTIONS.tap, options);
  }

  /**
   * Clicks a check box, radio button, switch, toggle button or checkable menu item unless it is already checked, and
   * confirms the new state. An element that cannot be checked is an error.
   *
   * @example
   * ```ts
   * await app.getByRole('checkbox', { name: 'Wrap lines' }).check();
   * ```
   */
  check(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.check, options);
  }

  /**
   * Clicks a checkable element unless it is already unchecked, and confirms the new state. Unchecking a radio button is
   * an error: check another one of its group instead.
   */
  uncheck(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.uncheck, options);
  }

  /** Calls `check` if `checked` is true, and `uncheck` otherwise. */
  async setChecked(checked: boolean, options?: PointerOptions): Promise<void> {
    validateValues({ checked });
    return checked ? this.check(options) : this.uncheck(options);
  }

  /**
   * Expands a tree item or an expander. This also selects a tree item.
   *
   * @example
   * ```ts
   * await app.getByRole('treeitem', { name: 'Home' }).expand();
   * ```
   */
  expand(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.expand, options);
  }

  /** Collapses a tree item or an expander. This also selects a tree item. */
  collapse(options: PointerOptions = {}): Promise<void> {
    return this.perform(ACTIONS.collapse, options);
  }

  /**
   * Selects items of a combo box, list or table by clicking them, confirms that no other item is selected, and returns
   * their labels. If a row contains a button, hands clicks beside the button.
   *
   * A choice is a whole label, `{ label }`, or an `{ index }` among the visible items. A list also takes several
   * choices, and `[]` or `null` to select nothing.
   *
   * @example
   * ```ts
   * await app.getByLabel('Size').selectOption('Large');
   * await app.getByRole('listbox').selectOption(['Apple', { index: 3 }]);
   * ```
   */
  selectOption(values: Choice | readonly Choice[] | null, options: ForceOptions = {}): Promise<string[]> {
    return this.perform(ACTIONS.selectOption, values, options);
  }

  /**
   * Sets a slider or spin button to a number, and fails unless it ends at that value.
   *
   * hands types the number into a spin button, and leaves it by pressing Tab. If Tab might make a list select a row,
   * hands focuses another control instead, or presses Enter if there is no button.
   *
   * hands moves a slider with its keys, and drags its handle to reach a value between two key steps. The app therefore
   * sees other values on the way.
   *
   * @example
   * ```ts
   * await app.getByRole('slider').setValue(73);
   * ```
   */
  setValue(value: number, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.setValue, value, options);
  }

  /**
   * Drags the element onto a target, which may be in another app. Both ends must fit in their views at the same time.
   * If the target moves, the pointer follows it.
   *
   * The call fails if the target is covered, or does not accept the drag while the pointer is over it. That is not
   * checked between two X11 windows, or if the app does not start a drag-and-drop operation. As after a click, assert
   * what the app then does.
   *
   * @example
   * ```ts
   * await app.getByText('Parcel').dragTo(otherApp.getByText('Basket'));
   * ```
   */
  dragTo(target: Locator, options: DragOptions = {}): Promise<void> {
    return this.perform(ACTIONS.dragTo, targetIfLocator(target), options);
  }

  /**
   * Drags files or data onto the element, as from a file manager, and drops them. It fails if the element does not
   * accept the drag while the pointer is over it. As after a click, assert what the app then does.
   *
   * @example
   * ```ts
   * await app.getByRole('textbox').drop({ files: 'fixtures/note.txt' });
   * await app.getByRole('textbox').drop({ data: { 'text/plain': 'Hello' } });
   * ```
   */
  drop(payload: DropPayload, options: DropOptions = {}): Promise<void> {
    return this.perform(ACTIONS.drop, payload, options);
  }

  /**
   * Runs one of the element's accessibility actions, by default the one that stands for a click. It sends no pointer or
   * key input, so it can do things that the user could not.
   */
  performAction(name?: string, options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.performAction, name, options);
  }

  /**
   * Selects all of the element's text. hands uses keys in a field, and a triple click on other text. The text of a
   * button or a link is an error, because the click would operate it.
   *
   * With the option `text`, hands uses the arrow keys to select only the first occurrence of that text in a field.
   *
   * @example
   * ```ts
   * await app.getByRole('textbox').selectText({ text: 'world' });
   * ```
   */
  selectText(options: SelectTextOptions = {}): Promise<void> {
    return this.perform(ACTIONS.selectText, options);
  }

  /**
   * Returns the position of the caret and the selection in the element's text.
   *
   * @example
   * ```ts
   * expect(await app.getByRole('textbox').selection()).toMatchObject({ start: 6, text: 'world' });
   * ```
   */
  selection(options: TimeoutOptions = {}): Promise<TextSelection> {
    return this.perform(READS.selection, options);
  }

  /**
   * Replaces the content of the clipboard with the text, and pastes it at the caret. In a table, tabs and line breaks
   * start new cells.
   *
   * In a field, the call fails unless the field takes all the letters and digits of the text, and takes a number as
   * that same number. A cell has to change, or to have that text or formula, unless the app first asks a question.
   *
   * @example
   * ```ts
   * await app.getByRole('table').cell(0, 0).paste('Tea\t19\nCake\t23');
   * ```
   */
  paste(text: string, options: PasteOptions = {}): Promise<void> {
    return this.perform(ACTIONS.paste, text, options);
  }

  /**
   * Replaces the text of a field. If the field does not then hold the text, the call fails and reports what it holds.
   *
   * The field may put separators between the characters or change their case. It may also write the same number in
   * another way, provided that the app's language determines what a number such as 1.250 means. For a field that is
   * meant to turn the keys into something else, use `pressSequentially`.
   *
   * hands types up to 64 characters over the old text, and checks the focus after each key. It pastes a longer text, or
   * one with tabs or line breaks, and then restores the clipboard. A tab or a line break for a single-line field is an
   * error.
   *
   * A password field in a web page has to hold exactly the text. Other password fields report only their length, so
   * hands first empties one whose old text is as long as the new one.
   *
   * The date and time fields of a web page take their values in HTML's format, such as `2020-02-29T17:45`. Any other
   * takes them in the format that it displays, and one of Qt that shows only numbers takes both.
   *
   * @example
   * ```ts
   * await app.getByLabel('Name').fill('Ada');
   * ```
   */
  fill(value: string, options: FillOptions = {}): Promise<void> {
    return this.perform(ACTIONS.fill, value, options);
  }

  /** Empties a field. It is the same as `fill('')`. */
  clear(options: ClearOptions = {}): Promise<void> {
    return this.perform(ACTIONS.clear, options);
  }

  /**
   * Focuses the element, and presses a key or a shortcut. See docs/reference.md#keys.
   *
   * @example
   * ```ts
   * await app.getByRole('textbox').press('Enter');
   * await app.window().press('Control+Shift+S');
   * ```
   */
  press(key: string, options: KeyOptions = {}): Promise<void> {
    return this.perform(ACTIONS.press, key, options);
  }

  /**
   * Focuses the element, and types the text at its caret, one key at a time. Unlike `fill`, it does not check the
   * result. As when the user types, the keys follow the focus if the app moves it.
   *
   * @example
   * ```ts
   * await app.getByLabel('City').pressSequentially('Ber', { delay: 50 });
   * ```
   */
  pressSequentially(text: string, options: PressSequentiallyOptions = {}): Promise<void> {
    return this.perform(ACTIONS.pressSequentially, text, options);
  }

  /** Gives the element the keyboard focus. A field's caret stays where it was. */
  focus(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.focus, options);
  }

  /**
   * Takes the keyboard focus from the element, if it has it, by giving it to the next control. The call fails if there
   * is no other control to take it.
   */
  blur(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.blur, options);
  }

  /** Scrolls to the element with the mouse wheel, unless it is already in view. Actions do this automatically. */
  scrollIntoViewIfNeeded(options: TimeoutOptions = {}): Promise<void> {
    return this.perform(ACTIONS.scrollIntoViewIfNeeded, options);
  }

  /**
   * Waits until the element is visible, or until it is in the given `state`.
   *
   * @example
   * ```ts
   * await app.getByText('Loading').waitFor({ state: 'hidden' });
   * ```
   */
  waitFor(options: WaitForOptions = {}): Promise<void> {
    return this.perform(READS.waitFor, options);
  }

  /**
   * Returns the number of elements that match now. It does not wait for a match, so prefer `toHaveCount` in an
   * assertion.
   */
  count(options?: never): Promise<number> {
    return this.perform(READS.count, options);
  }

  /** Returns the text of each element that matches now, as `textContent` reads it. It does not wait for a match. */
  allTextContents(options?: never): Promise<string[]> {
    return this.perform(READS.allTextContents, options);
  }

  /** Returns the text of each element that matches now, as `innerText` reads it. It does not wait for a match. */
  allInnerTexts(options?: never): Promise<string[]> {
    return this.perform(READS.allInnerTexts, options);
  }

  /** Waits for the element, and returns the text of `textContent` with a line break between lines, and a tab between cells. */
  innerText(options: TimeoutOptions = {}): Promise<string> {
    // biome-ignore lint/performance/useDomNodeTextContent: it is no node of a page.
    return this.perform(READS.innerText, options);
  }

  /** Returns whether the element is visible now. It does not wait, so prefer `toBeVisible` in an assertion. */
  isVisible(options?: never): Promise<boolean> {
    return this.perform(READS.isVisible, options);
  }

  /** Returns whether the element is hidden or absent now. It does not wait, so prefer `toBeHidden` in an assertion. */
  isHidden(options?: never): Promise<boolean> {
    return this.perform(READS.isHidden, options);
  }

  /**
   * Waits for the element, and returns its text. That includes text that the app only paints, but not the text of
   * popups, or anything painted in a widget that reports a text of its own. hands takes a control's name to be the text
   * that it shows, so an element that shows only an icon has its name as its text.
   *
   * For a password field, the result has one bullet for each character.
   */
  textContent(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(READS.textContent, options);
  }

  /**
   * Waits for the element, and returns a property of its widget as text. The name is the toolkit's own, such as
   * `max-length` in GTK and `maxLength` in Qt. If the widget has no such property, this gives the accessibility
   * attribute of that name. It is an error if there is neither, or if the property may hold a password. The result is
   * null for a text that is not set. See docs/probe.md#properties.
   *
   * @example
   * ```ts
   * const length = await app.getByLabel('Code').getAttribute('max-length');
   * ```
   */
  getAttribute(name: string, options: TimeoutOptions = {}): Promise<string | null> {
    return this.perform(READS.getAttribute, name, options);
  }

  /** Waits for a field, a combo box or a range, and returns its value. A password field is an error. */
  inputValue(options: TimeoutOptions = {}): Promise<string> {
    return this.perform(READS.inputValue, options);
  }

  /**
   * Waits for the element, and returns its position on the screen and its size, in logical pixels. The result is null
   * for a hidden element, and for a cell of GTK 3 that is scrolled out of view.
   */
  boundingBox(options: TimeoutOptions = {}): Promise<Box | null> {
    return this.perform(READS.boundingBox, options);
  }

  /** Waits for the element, and returns whether it is enabled. */
  isEnabled(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isEnabled, options);
  }

  /** Waits for the element, and returns whether it is disabled. */
  isDisabled(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isDisabled, options);
  }

  /** Waits for a field, a combo box or a range, and returns whether it is enabled and not read-only. */
  isEditable(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isEditable, options);
  }

  /** Waits for a checkable element, and returns whether it is checked. The mixed state counts as not checked. */
  isChecked(options: TimeoutOptions = {}): Promise<boolean> {
    return this.perform(READS.isChecked, options);
  }

  /**
   * Returns the keyboard shortcut of a menu item, in the syntax that `press` takes, or null if the app reports none.
   *
   * @example
   * ```ts
   * expect(await app.menu('File', 'Save').shortcut()).toBe('Control+S');
   * ```
   */
  shortcut(options: TimeoutOptions = {}): Promise<string | null> {
    return this.perform(READS.shortcut, options);
  }

  /**
   * Waits for the element, scrolls it into view, and returns a PNG of its visible part. Other windows never cover it.
   * See docs/snapshots.md#what-a-screenshot-shows.
   *
   * @example
   * ```ts
   * await app.getByRole('toolbar').screenshot({ path: 'toolbar.png' });
   * ```
   */
  screenshot(options: ScreenshotOptions = {}): Promise<Buffer> {
    return this.perform(READS.screenshot, toPictureRequest(options));
  }

  /**
   * Waits for the element, and returns the roles, names, states and text in it as YAML. Containers that exist only for
   * layout are left out. See docs/snapshots.md#tomatchariasnapshot.
   */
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
    return runAction(this.owner, this.#target, action, args);
  }

  #queryOf(other: Locator): Query {
    if (!(other instanceof Locator) || other.#target.scope !== this.#target.scope)
      throw new HandsError('invalid_argument', 'Only locators of the same app can be combined.');
    return other.#target.query;
  }
}

// This makes it a compile error to add a row to one of the tables, and no method for it.
Locator.prototype satisfies Record<ActionName | keyof typeof READS, unknown>;
