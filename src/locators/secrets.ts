// What has been typed into password fields.

import { normalizeSpace, shorten } from '../base/text.js';
import type { InputEvent } from '../seat/protocol.js';
import type { UiNode } from '../tree/node.js';

const MASK = '•••';

/** A password field that changes later than this after input was changed by something else. */
const ECHO_TIME = 2000;

/** A shorter secret is masked only where it stands alone, or the gaps in other words would spell it. */
const MIN_EMBEDDED_LENGTH = 4;

const MAX_SHOWN_LENGTH = 2000;

/** Keys in a row that went to one field. */
interface Run {
  text: string;
  /** What was typed between one Backspace and the next. */
  pieces: string[];
}

/** As it may stand in source code, in JSON or in an address. */
function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const ascii = json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const quoted = ["'", '`$'].map((marks) =>
    [...secret].map((each) => (`\\${marks}`.includes(each) ? `\\${each}` : each)).join(''),
  );
  return [
    secret,
    normalizeSpace(secret),
    json,
    ascii,
    ...quoted,
    new URLSearchParams({ s: secret }).toString().slice(2),
  ];
}

function hide(text: string, secret: string): string {
  const isWordy = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);
  return text.replaceAll(secret, (_, at: number) =>
    secret.length < MIN_EMBEDDED_LENGTH && (isWordy(text[at - 1]) || isWordy(text[at + secret.length])) ? secret : MASK,
  );
}

export class Secrets {
  readonly #secrets = new Set<Run>();
  #run: Run = { text: '', pieces: [''] };
  /** The runs that the last keys added to. */
  #latest: { runs: Run[]; at: number } = { runs: [], at: 0 };
  /** When there was last input that may have pasted. */
  #pastedAt = Number.NEGATIVE_INFINITY;
  /** What has lately appeared in other fields. */
  #shown = '';
  #isControlDown = false;
  /** What the test last put on the clipboard. */
  copied = '';

  get isEmpty(): boolean {
    return this.#secrets.size === 0;
  }

  get all(): string[] {
    const texts = [...this.#secrets].flatMap((run) => [
      run.text,
      ...run.pieces.filter(({ length }) => length >= MIN_EMBEDDED_LENGTH),
    ]);
    return [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
  }

  add(secret: string): void {
    for (const text of secret.split(/[\t\n]/)) this.#keep({ text, pieces: [] });
  }

  addIfPassword(field: UiNode, text: string): void {
    if (field.password) this.add(text);
  }

  /** Follows keys that go wherever the focus is, in case that turns out to be a password field. */
  watch(events: InputEvent[]): void {
    const runs = new Set<Run>();
    for (const character of events.flatMap((event) => [...this.#typedBy(event)])) {
      const run = this.#run;
      if (character === '\t' || character === '\n') {
        this.#run = { text: '', pieces: [''] };
      } else if (character === '\b') {
        run.text = [...run.text].slice(0, -1).join('');
        run.pieces.push('');
      } else {
        run.text += character;
        run.pieces.push(run.pieces.pop() + character);
        this.#pastedAt = Number.NEGATIVE_INFINITY;
        runs.add(run);
      }
    }
    if (runs.size > 0) this.#latest = { runs: [...runs], at: performance.now() };
  }

  /** Text has been put into a field. */
  noteInsertion(text: string, isPassword: boolean): void {
    const isEcho = (at: number): boolean => performance.now() - at < ECHO_TIME;
    const { runs, at } = this.#latest;
    if (!isPassword) {
      this.#shown = (this.#shown + text).slice(-MAX_SHOWN_LENGTH);
      return;
    }
    if (isEcho(this.#pastedAt)) this.add(this.copied);
    // Such as the name before the Tab.
    const unshown = runs.filter((run) => !this.#shown.includes(run.text));
    if (isEcho(at)) for (const run of unshown.length > 0 || isEcho(this.#pastedAt) ? unshown : runs) this.#keep(run);
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    const spellings = this.all.flatMap(spellingsOf);
    return [...new Set(spellings)].sort((a, b) => b.length - a.length).reduce(hide, text);
  }

  #keep(run: Run): void {
    if (!run.text) return;
    this.#secrets.add(run);
    allSecrets.#secrets.add(run);
  }

  /** A tab stands for whatever ends a run. */
  #typedBy(event: InputEvent): string {
    if (event.type === 'text') return event.text;
    if (event.type === 'ime') return event.commit;
    if (event.type === 'key' && event.key.startsWith('Control')) this.#isControlDown = event.down;
    if (event.type !== 'button' && (event.type !== 'key' || !event.down || /^(Shift|Control)/.test(event.key)))
      return '';
    const key = event.type === 'key' && !this.#isControlDown ? event.key : '';
    if (key === 'BackSpace') return '\b';
    if ([...key].length === 1) return key;
    if (key !== 'Tab' && key !== 'Return') this.#pastedAt = performance.now();
    return '\t';
  }
}

/** Those of all this process's desktops so far. A trace's source has the passwords of its file's other tests too. */
export const allSecrets: Secrets = new Secrets();

/** Half a password could not be masked any more. */
export function maskAndShorten(text: string, limit: number): string {
  return shorten(text.length > limit ? allSecrets.mask(text) : text, limit);
}
