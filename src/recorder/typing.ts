// Keys in a row that go to one place. In a field they become one `fill`.

import { actionStatement } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { Code } from '../model/code.js';
import { isField, keyOf, type UiNode } from '../model/node.js';
import { takesSecret } from '../model/secrets/secrets.js';
import { flatten } from '../model/traversal.js';

/** Corrections of one's own typing. A shortcut is a feature of the app, which a `fill` of its result would not test. */
const EDITS = /^(Backspace|Delete)$/;
const EDITS_OF_A_PASSWORD = /^(Control\+(Backspace|Delete|[VXZ]))$/;
const MOVES = /^((Control\+)?(Shift\+)?(ArrowLeft|ArrowRight|Home|End)|Control\+A)$/;
const MOVES_BY_LINES = /^(Shift\+)?Arrow(Up|Down)$/;

/** A text that is this much longer than what was typed is a document, which a spec should not repeat. */
const MAX_KEPT_TEXT = 200;

type Stroke = { text: string; chord?: undefined } | { chord: string; text?: undefined };

export function focusedField(root: UiNode): UiNode | undefined {
  return flatten([root]).findLast(
    (node) => node.focused === true && node.visible && node.editable !== false && isField(node) && !node.isTerminal,
  );
}

export class Typing {
  /** Its field takes a password, or the person has said that it is one. */
  isSecret: boolean;
  readonly #strokes: Stroke[] = [];
  /** Undefined once the field has gone, or has lost the focus. */
  #value: string | undefined;
  /** Once the app has moved the focus on to a password field: what was typed before that. */
  #plainPart: string | undefined;

  /** `secret` gives the variable that stands for a password. */
  constructor(
    private readonly window: Code,
    readonly field: { node: UiNode; code: Code } | undefined,
    private readonly secret: () => Code,
  ) {
    this.#value = field?.node.value;
    this.isSecret = field !== undefined && takesSecret(field.node);
  }

  /** The characters that were typed, whatever has become of them. */
  get typed(): string {
    return this.#strokes.map(({ text }) => text ?? '').join('');
  }

  /** What of that has gone into a password field. */
  get password(): string {
    return this.isSecret ? this.typed : this.typed.slice(this.#plainPart?.length ?? Number.POSITIVE_INFINITY);
  }

  /** Whether it needs no click on the field before it. */
  get fills(): boolean {
    const { field } = this;
    return (
      field !== undefined &&
      (this.isSecret || !this.password) &&
      this.#strokes.some(this.#isEdit) &&
      (this.isSecret || this.#text() !== undefined)
    );
  }

  /** False if the key ends it. */
  add(stroke: Stroke): boolean {
    const isMove =
      stroke.chord !== undefined &&
      (MOVES.test(stroke.chord) || (this.field?.node.multiline && MOVES_BY_LINES.test(stroke.chord)));
    const belongs =
      stroke.text !== undefined || ((this.field !== undefined || this.isSecret) && (isMove || this.#isEdit(stroke)));
    if (belongs) this.#strokes.push(stroke);
    return Boolean(belongs);
  }

  see(view: AppView): void {
    const { field } = this;
    const root = field && view.children.find(({ window }) => window.id === field.node.window.id);
    const now = root && flatten([root]).find((node) => keyOf(node) === keyOf(field.node));
    this.#value = now && (focusedField(root) ?? now) === now ? now.value : undefined;
    const focused = view.children.flatMap((each) => (each.window.active && focusedField(each)) || []).at(-1);
    if (!this.isSecret && focused && takesSecret(focused) && (focused.value ?? '') !== '') {
      const own = now?.value?.slice(field?.node.value?.length) ?? '';
      this.#plainPart ??= this.typed.startsWith(own) ? own : '';
    }
  }

  lines(): Code[] {
    const { field } = this;
    // The variable has the password as it should end up, so the person's corrections are left out.
    if (this.password && !(field && this.isSecret))
      return [
        ...this.#asKeys(this.window, this.#plainPart && !this.isSecret ? [{ text: this.#plainPart }] : []),
        actionStatement(this.window, 'pressSequentially', this.secret(), { secret: true }),
      ];
    if (!field || !this.fills) return this.#asKeys(this.#receiver, this.#strokes);
    const fill = this.isSecret
      ? actionStatement(field.code, 'fill', this.secret(), { secret: field.node.password ? undefined : true })
      : actionStatement(field.code, 'fill', this.#text());
    // What selects after the last change matters to what comes next.
    return [fill, ...this.#asKeys(field.code, this.#strokes.slice(this.#strokes.findLastIndex(this.#isEdit) + 1))];
  }

  /** Undefined for a password, whose keys no spec may have. */
  get keys(): Code[] | undefined {
    return this.password || this.isSecret ? undefined : this.#asKeys(this.#receiver, this.#strokes);
  }

  get #receiver(): Code {
    return this.field && this.#value !== undefined ? this.field.code : this.window;
  }

  readonly #isEdit = (stroke: Stroke): boolean =>
    stroke.text !== undefined ||
    EDITS.test(stroke.chord) ||
    (this.isSecret && EDITS_OF_A_PASSWORD.test(stroke.chord)) ||
    (stroke.chord === 'Enter' && this.field?.node.multiline === true);

  /** What to fill in. It must be the person's doing: a result that the app has put there would make the test prove nothing. */
  #text(): string | undefined {
    const [value, before] = [this.#value, this.field?.node.text ?? ''];
    const edits = this.#strokes.slice(0, this.#strokes.findLastIndex(this.#isEdit) + 1);
    const replaces = before === '' || edits[0]?.chord === 'Control+A';
    const typed: string[] = [];
    let isPlain = true;
    for (const { text, chord } of edits.slice(edits[0]?.chord === 'Control+A' ? 1 : 0)) {
      if (text || chord === 'Enter') typed.push(...(text ?? '\n'));
      else if (chord !== 'Backspace' || typed.pop() === undefined) isPlain = false;
    }
    if (value === undefined || (typed.includes('\n') && !value.includes(isPlain ? typed.join('') : '\n')))
      return undefined;
    if (isPlain && replaces) return typed.join('');
    // An editor that indents by itself would do so twice.
    const isOwn = isPlain ? value.includes(typed.join('')) : !/\n[ \t]/.test(value);
    return isOwn && Math.min(before.length, value.length) <= MAX_KEPT_TEXT ? value : undefined;
  }

  #asKeys(receiver: Code, strokes: Stroke[]): Code[] {
    const joined: Stroke[] = [];
    for (const stroke of strokes) {
      const last = joined.at(-1);
      if (stroke.text !== undefined && last?.text !== undefined) last.text += stroke.text;
      else joined.push({ ...stroke });
    }
    return joined.map((each) =>
      each.text !== undefined
        ? actionStatement(receiver, 'pressSequentially', each.text)
        : actionStatement(receiver, 'press', each.chord),
    );
  }
}
