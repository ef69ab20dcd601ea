// Reads a locator that a person has typed. It is parsed, and never evaluated: only finders and literals are known.
import { Locator } from '../locators/locator.js';
import type { Searchable } from '../locators/searchable.js';

const MAX_LENGTH = 2000;
const METHODS =
  /^(getBy(Role|Text|Label|Placeholder|TestId|ScreenText|Image)|locator|window|menu|filter|and|or|first|last|nth|cell|near|leftOf|rightOf|above|below)$/;
const TOKEN =
  /\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\/(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\/[a-z]*|-?\d+(?:\.\d+)?|\w+|\S)/gy;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

function textOf(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:u\{(\w+)\}|u(\w{4})|(.))/g, (_, long, short, letter) =>
      letter ? (ESCAPES[letter] ?? letter) : String.fromCodePoint(Number.parseInt(long ?? short, 16)),
    );
}

class Parser {
  constructor(
    private readonly tokens: string[],
    private readonly app: Searchable,
  ) {}

  whole(): Locator {
    const locator = this.#chain();
    if (this.tokens.length > 0) throw this.#unexpected('the end');
    return locator;
  }

  #chain(): Locator {
    if (this.#take('app')) this.#expect('.');
    let receiver: unknown = this.app;
    do {
      const [name = ''] = this.tokens;
      const method: unknown = METHODS.test(name) ? Reflect.get(receiver as object, name) : undefined;
      if (typeof method !== 'function') throw this.#unexpected('a finder, such as getByRole');
      this.tokens.shift();
      this.#expect('(');
      receiver = method.apply(
        receiver,
        this.#list(')', () => this.#value()),
      );
    } while (this.#take('.'));
    if (!(receiver instanceof Locator)) throw new Error('That is no locator.');
    return receiver;
  }

  #value(): unknown {
    const [token = ''] = this.tokens;
    if (this.#take('{')) return Object.fromEntries(this.#list('}', () => this.#field()));
    if (!/^(['"/].|-?\d|true$|false$)/.test(token)) return this.#chain();
    this.tokens.shift();
    const end = token.lastIndexOf('/');
    if (token.startsWith('/')) return new RegExp(token.slice(1, end), token.slice(end + 1));
    return /^['"]/.test(token) ? textOf(token) : JSON.parse(token);
  }

  #field(): [string, unknown] {
    if (!/^\w+$/.test(this.tokens[0] ?? '')) throw this.#unexpected('the name of an option');
    const name = this.tokens.shift() ?? '';
    this.#expect(':');
    return [name, this.#value()];
  }

  #list<T>(end: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.#take(end)) {
      items.push(item());
      if (this.tokens[0] !== end && !this.#take(',')) throw this.#unexpected(`"," or "${end}"`);
    }
    return items;
  }

  #take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }

  #expect(token: string): void {
    if (!this.#take(token)) throw this.#unexpected(`"${token}"`);
  }

  #unexpected(wanted: string): Error {
    return new Error(`Expected ${wanted}, but found ${this.tokens[0] ?? 'the end'}`);
  }
}

export function parseLocator(source: string, app: Searchable): Locator {
  if (source.length > MAX_LENGTH) throw new Error(`A locator may have ${MAX_LENGTH} characters.`);
  return new Parser(
    [...source.matchAll(TOKEN)].map(([, token = '']) => token),
    app,
  ).whole();
}
