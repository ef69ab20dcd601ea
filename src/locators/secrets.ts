// What has been typed into password fields.
import { normalizeSpace } from '../base/text.js';
import type { InputEvent } from '../seat/protocol.js';

const MASK = '•••';

/** A password field that changes later than this after a key was changed by something else. */
const ECHO_TIME = 2000;

/** Keys in a row that went to one field. */
interface Run {
  text: string;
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

export class Secrets {
  readonly #secrets = new Set<Run>();
  #run: Run = { text: '' };
  /** The runs that the last keys added to. */
  #latest: { runs: Run[]; at: number } = { runs: [], at: 0 };
  #isControlDown = false;
  /** What the test last put on the clipboard. */
  copied = '';

  get isEmpty(): boolean {
    return this.#secrets.size === 0;
  }

  add(secret: string): void {
    for (const text of secret.split(/[\t\n]/)) this.#secrets.add({ text });
  }

  /** Follows keys that go wherever the focus is, in case that turns out to be a password field. */
  watch(events: InputEvent[]): void {
    const runs = new Set<Run>();
    for (const character of events.flatMap((event) => [...this.#typedBy(event)])) {
      if (character === '\t' || character === '\n') this.#run = { text: '' };
      else runs.add(Object.assign(this.#run, { text: this.#run.text + character }));
    }
    if (runs.size > 0) this.#latest = { runs: [...runs], at: performance.now() };
  }

  notePasswordChange(): void {
    if (performance.now() - this.#latest.at < ECHO_TIME) for (const run of this.#latest.runs) this.#secrets.add(run);
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    const spellings = [...this.#secrets].flatMap((run) => (run.text.trim() ? spellingsOf(run.text.trim()) : []));
    const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }

  /** A tab stands for whatever ends a run. */
  #typedBy(event: InputEvent): string {
    if (event.type === 'text') return event.text;
    if (event.type === 'ime') return event.commit;
    if (event.type === 'button') return '\t';
    if (event.type !== 'key' || event.key.startsWith('Shift')) return '';
    if (event.key.startsWith('Control')) this.#isControlDown = event.down;
    else if (event.down && this.#isControlDown) return /^v$/i.test(event.key) ? `\t${this.copied}\t` : '\t';
    else if (event.down) return [...event.key].length === 1 ? event.key : '\t';
    return '';
  }
}
