// fill and clear: replace the text of a field, and make sure that it then holds exactly that.

import { HandsError, hasCode } from '../base/errors.js';
import { languageOf } from '../base/processes.js';
import type { Progress } from '../base/progress.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { waitOutTakeover } from '../engine/takeover.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches, matchesAtHand } from '../engine/wait.js';
import { formatDate } from '../model/date-format.js';
import { describeNode } from '../model/describe-node.js';
import type { Field } from '../model/driver.js';
import { BULLETS, holdsPassword, holdsText } from '../model/field-text.js';
import { typable } from '../model/keys.js';
import { isField, type UiNode } from '../model/node.js';
import { hidesItsFocus } from '../model/states.js';
import { asLiteral, shorten } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { placeInPage } from '../selectors/pages/page-elements.js';
import { fillDate } from './fill-date.js';
import { fillDatePicker, formatsOfPicker } from './fill-date-picker.js';
import { fillSections, hasSections } from './fill-sections.js';
import { fillUnreadable } from './fill-unreadable.js';
import { type HostedAction, setHosted, typeHosted } from './host-delivery.js';
import { editingKeysOf, endKeyOf, reportsSelection, selectAll } from './keyboard/editing.js';
import { byHost, type FocusRequirements, focus, focusWithin, prepareForKeys } from './keyboard/focus.js';
import type { Focused } from './keyboard/focused.js';
import type { FillOptions, SecretOptions } from './options.js';

/** In characters. Each key is followed by a check of the focus, so a longer text is pasted. */
const MAX_TYPED_LENGTH = 64;

/** Into a field that refuses to be pasted into, up to this many are typed all the same. */
const MAX_UNPASTED_LENGTH = 5000;

/** An app may move the focus away at each attempt, as when an emptied field hands it to the one before. */
const MAX_ATTEMPTS = 5;

const MAX_QUOTED_LENGTH = 200;

function validateFill(node: UiNode, text: string): void {
  if (!isField(node) && !node.dateParts)
    throw new HandsError(
      'unsupported',
      `Cannot fill ${describeNode(node)}: it is not a text field.${node.editable !== false ? ' Use pressSequentially or paste.' : ''}`,
    );
  if (!node.multiline && /[\n\t]/.test(text)) {
    throw new HandsError(
      'invalid_argument',
      `Cannot fill a single-line field with a line break or a tab. Use press('Enter') or press('Tab').`,
    );
  }
}

/** One call of `fill`. `before` is what the field had. */
class FillOperation {
  #wasPasted = false;

  constructor(
    private readonly target: Target,
    private readonly progress: Progress,
    private readonly node: UiNode,
    private readonly text: string,
    private readonly before: string,
  ) {}

  async byHost(action: HostedAction): Promise<void> {
    if (action.delivery === 'semantic') return setHosted(action, this.text).then(() => this.#confirm());
    if (!/^[ -~\t\n]*$/.test(this.text))
      throw new HandsError('invalid_argument', 'With virtual delivery, only ASCII can be typed.');
    // Setting a value is always semantic, so virtual delivery only clears the field that way.
    if (this.before !== '') await setHosted(action, '').then(() => this.#confirm(''));
    if (this.text !== '') await typeHosted(action, this.text);
    await this.#confirm();
  }

  async byInput(focused: Focused, requirements: FocusRequirements): Promise<void> {
    const { target, node, text } = this;
    const { input, clipboard } = target.scope.ports;
    await this.#selectOld(focused);
    if (text === '') {
      if (this.before !== '' && reportsSelection(node)) await input.press(focused.to, 'Backspace');
      return this.#confirm();
    }
    await this.#emptyIfAlike(focused);
    const mayPaste = clipboard.reaches(node.window) && reportsSelection(node) && !node.isTerminal;
    const isPastedFirst = mayPaste && this.#needsPasting();
    if (isPastedFirst && (await this.#paste(focused))) return this.#confirm();
    const mayPasteLater = mayPaste && !isPastedFirst;
    const isWhole = await this.#type(focused, mayPasteLater);
    if (isWhole) await this.#declineCompletion(focused);
    // An editor closes brackets and corrects words as they are typed, but takes a pasted text as it is.
    if (mayPasteLater && (!isWhole || (node.multiline && !(await this.#holds(PROBE_TIME / 10))))) {
      this.progress.log('pasting the text in place of what was typed');
      const again = await focus(sameWidget(target, node), this.progress, requirements);
      await this.#selectOld(again);
      await this.#paste(again);
    }
    await this.#confirm();
  }

  /** Tab and Enter may leave the field or send it, and in a date each key goes to one of its sections. */
  #needsPasting(): boolean {
    const { node, text } = this;
    const isDate = node.role === 'spinbutton' && /\d[^\d.,]+\d|\d\D\d+\D\d/.test(this.before);
    const isUntypable = node.driver.conventions.dropsAstralText === true && /[\u{10000}-\u{10ffff}]/u.test(text);
    const isLong = [...text].length > MAX_TYPED_LENGTH;
    return /[\t\n]/.test(text) || isLong || isDate || isUntypable || hidesItsFocus(node);
  }

  async #read(): Promise<Field | undefined> {
    await this.target.scope.ports.tree.catchUp(this.node.window.pid);
    return this.node.driver.readField();
  }

  async #selectOld(focused: Focused): Promise<void> {
    const { ports } = this.target.scope;
    const { input } = ports;
    if (!(await this.#read())?.text) return;
    if (reportsSelection(this.node)) return selectAll(ports, focused);
    // A host tells of no selection, so its field is seen to be empty before anything is typed.
    for (const key of ['Control+A', 'Backspace']) await input.press(focused.to, key);
    const left = [...((await this.#read())?.text ?? '')].length;
    if (left > 0) await input.press(focused.to, endKeyOf(this.node));
    await input.pressRepeatedly(focused.to, 'Backspace', left);
    await this.#confirm('');
  }

  /** Bullets tell only a length, so a field that refuses a password as long as its old one would seem to hold it. */
  async #emptyIfAlike({ to }: Focused): Promise<void> {
    const { node, before } = this;
    if (!reportsSelection(node) || !BULLETS.test(before) || !holdsPassword(this.text, before)) return;
    await this.target.scope.ports.input.press(to, 'Backspace');
    if (!(await this.#holds(undefined, '')))
      throw new HandsError(
        'no_effect',
        `The ${describeNode(node)} did not take the input: it keeps its old text when that is deleted.`,
      );
  }

  /** Key by key, so that none follows the focus to another widget. False if it has stopped for that, or for want of time. */
  async #type({ driver, to }: Focused, mayPaste: boolean): Promise<boolean> {
    const { progress } = this;
    const { clock, input } = this.target.scope.ports;
    const [characters, start] = [[...this.text], clock.now()];
    for (const [index, character] of characters.entries()) {
      const timeNeeded = ((clock.now() - start) / index) * (characters.length - index);
      const hasNoTime = index > 0 && (mayPaste ? 2 * timeNeeded : 0) > progress.remaining;
      if (hasNoTime || (index > 0 && !(await driver.isFocused()) && (await this.#hasLostKeys()))) {
        progress.log(hasNoTime ? 'there is no time to type all of the text' : 'the focus has left the field');
        return false;
      }
      await input.type(to, character);
    }
    return true;
  }

  /** A field goes on getting the keys while the focus is said to be in its list of completions, or nowhere. */
  async #hasLostKeys(): Promise<boolean> {
    const { scope } = this.target;
    const { node } = this;
    const { windows } = await scope.ports.tree.read(scope.windows(), new Set(), 'fresh');
    const nodes = flatten(windows).filter(({ visible }) => visible);
    if (!nodes.some(({ driver }) => driver.key === node.driver.key))
      throw new HandsError(
        'no_effect',
        `The ${describeNode(node)} went away before all of the text was typed. Use pressSequentially if that is meant.`,
      );
    const takesKeys = ({ focused, parent, surface, role, driver }: UiNode): boolean =>
      focused === true && !!parent && surface === node.surface && role !== 'option' && driver.key !== node.driver.key;
    return nodes.some(takesKeys) || windows.some(({ window }) => window.active && window.id !== node.window.id);
  }

  /** False if the field has ignored it, as some do on purpose. */
  async #paste(focused: Focused): Promise<boolean> {
    const { ports } = this.target.scope;
    const { clipboard, input, activity, tree } = ports;
    const { pid } = this.node.window;
    const catchUp = (): Promise<void> => activity.acknowledge(pid).then(() => tree.catchUp(pid));
    const selected = JSON.stringify(await this.#read());
    const hasChanged = async (): Promise<boolean> => JSON.stringify(await this.#read()) !== selected;
    const paste = async (): Promise<boolean> => {
      await catchUp();
      await input.press(focused.to, editingKeysOf(this.node).paste);
      const canBeTyped = !this.text.includes('\t') && this.text.length <= MAX_UNPASTED_LENGTH;
      const limit = canBeTyped ? Math.min(PROBE_TIME, this.progress.remaining / 2) : undefined;
      this.#wasPasted =
        (await takesEffect(ports, this.progress, hasChanged, limit)) || !canBeTyped || (await this.#hasReadClipboard());
      return this.#wasPasted;
    };
    try {
      // The clipboard cannot be put back while a person has the seat.
      return await clipboard.borrow(this.text, this.progress, () =>
        paste().finally(() => waitOutTakeover(ports, this.progress)),
      );
    } finally {
      await catchUp();
    }
  }

  /** A text view that refuses a paste does not read the clipboard. If the app has, the text is on its way or has gone astray. */
  async #hasReadClipboard(): Promise<boolean> {
    return this.node.multiline && !this.node.isInPage && this.target.scope.ports.clipboard.wasRead();
  }

  /** An inline completion is selected, so that the next key replaces it. Delete declines it. */
  async #declineCompletion({ to }: Focused): Promise<void> {
    const field = await this.#read();
    const isCompleted = field && field.start < field.end && field.end === field.text.length;
    if (isCompleted && !this.#fits(field) && holdsText(this.text, field.text.slice(0, field.start)))
      await this.target.scope.ports.input.press(to, 'Delete');
  }

  #fits({ text, content = text }: Field, wanted = this.text): boolean {
    const { node } = this;
    if (node.password) return holdsPassword(wanted, content);
    const spinText = node.role === 'spinbutton' ? this.before : undefined;
    if (holdsText(wanted, content, { spinText, language: languageOf(node.window.pid) })) return true;
    const isHidden = BULLETS.test(content) && holdsPassword(wanted, content);
    if (isHidden) this.target.scope.ports.secrets.add(wanted);
    return isHidden;
  }

  /** A page can tell more of a password than its length. */
  async #isRewritten(wanted: string): Promise<boolean> {
    const { target, progress, node } = this;
    if (!node.password || !node.isInPage) return false;
    // What the page says of the password may have moved the field.
    const [now = node] = await currentMatches(sameWidget(target, node), progress, true);
    const place = placeInPage(now);
    const values = (place && (await target.scope.pages?.readPasswords(place))) ?? [];
    return values.length > 0 && !values.includes(wanted);
  }

  /** A spin button's prefix and unit may have digits, or show only now. Its value then tells which number is its own. */
  async #isSpunTo({ text }: Field, wanted: string): Promise<boolean> {
    const isShown =
      this.node.role === 'spinbutton' && text.match(/-?\d+([.,]\d+)*/g)?.some((each) => holdsText(wanted, each));
    return isShown === true && (await this.node.driver.readRange())?.value === Number(wanted.replace(',', '.'));
  }

  /** The app may have built the field anew. */
  async #readResult(): Promise<Field | undefined> {
    const { target, progress, node } = this;
    const own = await this.#read();
    if (own) return own;
    const matches = await matchesAtHand(target, progress, false);
    return matches.find(({ role, name }) => role === node.role && name === node.name)?.driver.readField();
  }

  /** A field that has gone was closed by its last character, as in a prompt for a PIN. */
  #holds(limit?: number, wanted = this.text): Promise<boolean> {
    const holds = async (): Promise<boolean> => {
      const field = await this.#readResult();
      if (!field && this.#wasPasted)
        throw new HandsError(
          'no_effect',
          `The ${describeNode(this.node)} went away when the text was pasted, before it was seen to hold all of it. Use press('Control+V') if that is meant.`,
        );
      if (!field) return true;
      return this.#fits(field, wanted) ? !(await this.#isRewritten(wanted)) : this.#isSpunTo(field, wanted);
    };
    return takesEffect(this.target.scope.ports, this.progress, holds, limit);
  }

  async #confirm(wanted = this.text): Promise<void> {
    if (await this.#holds(undefined, wanted)) return;
    const { node } = this;
    const field = await this.#readResult();
    const held = field?.content ?? field?.text ?? '';
    const quote = (text: string): string =>
      node.password
        ? `${[...text].length} characters`
        : asLiteral(shorten(this.target.scope.ports.secrets.mask(text), MAX_QUOTED_LENGTH));
    const holding =
      held === this.before ? `did not take the input, and still holds ${quote(held)}` : `holds ${quote(held)}`;
    const isAlike = node.password && holdsPassword(wanted, held);
    const problem = isAlike ? 'holds another password of the same length' : `${holding} in place of ${quote(wanted)}`;
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} ${problem}. If the app is meant to make something else of the keys, use pressSequentially.`,
    );
  }
}

async function fillOnce(
  target: Target,
  progress: Progress,
  text: string,
  requirements: FocusRequirements,
  isVerbatim = false,
): Promise<void> {
  const found = await prepareForKeys(target, progress, requirements);
  const { node } = found;
  if (node.dateParts) return fillDate(target, progress, node, text);
  const hosted = byHost(target, progress, found, requirements);
  const way = hosted ?? (await focusWithin(target, progress, requirements, found));
  const before = await node.driver.readField();
  const { ports } = target.scope;
  if (!before && node.isOpaque && !('delivery' in way)) return fillUnreadable(ports, way, text);
  if (!before) throw new HandsError('unsupported', `The text of ${describeNode(node)} cannot be read.`);
  const formats = isVerbatim ? [] : formatsOfPicker(node, before.text, text);
  if (formats.length > 0) {
    const self = sameWidget(target, node);
    const fillText = (typed: string): Promise<void> => fillOnce(self, progress, typed, requirements, true);
    return fillDatePicker(self, progress, { node, shown: before.text, formats, fillText }, text);
  }
  if (!('delivery' in way) && (await hasSections(ports, way, before.text))) return fillSections(ports, way, text);
  const shown = (node.dateFormat && formatDate(text, node.dateFormat)) || text;
  const operation = new FillOperation(target, progress, node, shown, before.content ?? before.text);
  await ('delivery' in way ? operation.byHost(way) : operation.byInput(way, requirements));
}

export async function fill(
  target: Target,
  progress: Progress,
  value: string,
  { force, delivery, secret }: FillOptions & SecretOptions,
): Promise<void> {
  const { secrets } = target.scope.ports;
  const text = typable(value);
  if (secret) secrets.add(text);
  const validate = (node: UiNode): void => {
    secrets.addIfPassword(node, text);
    validateFill(node, text);
  };
  const requirements: FocusRequirements = {
    edits: true,
    dropsCaret: true,
    keepsFocus: true,
    force,
    delivery,
    validate,
  };
  for (let attempts = 1; ; attempts++) {
    try {
      return await fillOnce(target, progress, text, requirements);
    } catch (error) {
      if (!hasCode(error, 'wrong_target') || attempts === MAX_ATTEMPTS || progress.remaining <= 0) throw error;
      progress.log(`starting again. ${error.message}`);
    }
  }
}
