// Makes a new spec of a seed: a test whose fixtures, hooks and first steps have set the scene for further steps.

import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { type Token, tokenizer } from 'acorn';
import type { SourceLocation } from '../base/call-site.js';
import { HandsError } from '../base/errors.js';
import { asLiteral } from '../model/text.js';
import { importLines, setUpLines, type TestBody } from './spec.js';

/** The source from `start` to `end` becomes `text`. */
interface Edit {
  start: number;
  end: number;
  text: string;
}

const OPENING = /^(\(|\[|\{|\$\{)$/;
const CLOSING = /^[)\]}]$/;

/** No parser at hand knows TypeScript, but its tokens are those of JavaScript, and they are enough to match brackets. */
class SeedSource {
  readonly tokens: Token[];

  constructor(readonly text: string) {
    this.tokens = [...tokenizer(text, { ecmaVersion: 'latest', sourceType: 'module', locations: true })];
  }

  word(index: number): string {
    const token = this.tokens[index];
    return token && token.type.label !== 'template' ? this.text.slice(token.start, token.end) : '';
  }

  startOf(index: number): number {
    return this.tokens[index]?.start ?? this.text.length;
  }

  endOf(index: number): number {
    return this.tokens[index]?.end ?? 0;
  }

  /** The bracket that belongs to this one, forwards or backwards. */
  partnerOf(index: number): number {
    const direction = OPENING.test(this.word(index)) ? 1 : -1;
    for (let [at, depth] = [index, 0]; this.tokens[at]; at += direction) {
      depth += Number(OPENING.test(this.word(at))) - Number(CLOSING.test(this.word(at)));
      if (depth === 0) return at;
    }
    return -1;
  }

  /** Each call that declares a test: its first token, its opening parenthesis and its closing one. */
  get tests(): { first: number; open: number; close: number }[] {
    return this.tokens.flatMap((_, first) => {
      const hasModifier = this.word(first + 1) === '.' && /^(only|skip|fixme|fail)$/.test(this.word(first + 2));
      const open = first + (hasModifier ? 3 : 1);
      const isCall = this.word(first) === 'test' && this.word(first - 1) !== '.' && this.word(open) === '(';
      return isCall && /^['"`]/.test(this.word(open + 1)) ? { first, open, close: this.partnerOf(open) } : [];
    });
  }

  /** The tokens that name the modules which it imports. */
  get modules(): number[] {
    return [...this.tokens.keys()].filter(
      (at) => /^(from|import)$/.test(this.word(at - 1)) && /^['"]/.test(this.word(at)),
    );
  }

  indentAt(position: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf('\n', position - 1) + 1))?.[0] ?? '';
  }
}

function withImports(seed: SeedSource, body: TestBody, from: string, to: string, options: object): Edit[] {
  const { modules } = seed;
  const moved = modules.flatMap((at): Edit[] => {
    const module = seed.word(at).slice(1, -1);
    const path = relative(dirname(to), resolve(dirname(from), module));
    const text = asLiteral(path.startsWith('../') ? path : `./${path}`);
    return module.startsWith('.') ? [{ start: seed.startOf(at), end: seed.endOf(at), text }] : [];
  });
  const last = modules.at(-1) ?? -1;
  const imported = new Set(Array.from({ length: last }, (_, at) => seed.word(at)));
  const missing = importLines(
    body.imports.map(([module, names]) => [module, names.filter((name) => !imported.has(name))]),
  );
  const declared = new Set(seed.tokens.map((_, at) => (seed.word(at - 1) === 'const' ? seed.word(at) : '')));
  const setUp = setUpLines(
    { ...body, variables: new Map([...body.variables].filter(([name]) => !declared.has(name))) },
    options,
  );
  const end = seed.endOf(seed.word(last + 1) === ';' ? last + 1 : last);
  const added = [...missing, ...(setUp.length > 0 ? ['', ...setUp] : [])];
  return [...moved, { start: end, end, text: added.map((line) => `\n${line}`).join('') }];
}

/** Adds the fixtures that the steps need to the test's parameter. `brace` opens its body. */
function withFixtures(seed: SeedSource, brace: number, wanted: string[]): Edit[] {
  const open = seed.partnerOf(brace - (seed.word(brace - 1) === '=>' ? 2 : 1));
  if (seed.word(open + 1) === ')')
    return [{ start: seed.endOf(open), end: seed.endOf(open), text: `{ ${wanted.join(', ')} }` }];
  const given = Array.from({ length: seed.partnerOf(open + 1) - open - 2 }, (_, index) => seed.word(open + 2 + index));
  const missing = wanted.filter((name) => !given.includes(name));
  const text = given.length > 0 ? missing.map((name) => ` ${name},`).join('') : ` ${missing.join(', ')} `;
  return missing.length > 0 ? [{ start: seed.endOf(open + 1), end: seed.endOf(open + 1), text }] : [];
}

/** The seed's file without its other tests, and with the steps at the end of the seed. `path` is where it will lie. */
export function printInSeed(
  { file, line }: Pick<SourceLocation, 'file' | 'line'>,
  body: TestBody,
  { path, title, options }: { path: string; title: string; options: object },
): string {
  const seed = new SeedSource(new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n'));
  const { tests } = seed;
  const own = tests.find(({ first }) => seed.tokens[first]?.loc?.start.line === line);
  const end = own && own.close - (seed.word(own.close - 1) === ',' ? 2 : 1);
  if (!own || !end || seed.word(end) !== '}')
    throw new HandsError(
      'unsupported',
      `A seed has to be written as test('title', async ({ app }) => { ... }), unlike the one at ${file}:${line}.`,
    );
  const others = tests
    .filter(({ first }) => first < own.first || first > own.close)
    .map(
      ({ first, close }): Edit => ({
        start: seed.endOf(first - 1),
        end: seed.endOf(close + Number(seed.word(close + 1) === ';')),
        text: '',
      }),
    );
  const brace = seed.partnerOf(end);
  const indent = seed.indentAt(seed.startOf(own.first));
  const lines = [
    ...(body.timeout ? [`test.setTimeout(test.info().timeout + ${body.timeout});`] : []),
    ...body.lines.flat(),
  ];
  const bodyEnd = seed.text.slice(0, seed.startOf(end)).trimEnd().length;
  const titleEnd =
    seed.word(own.open + 1) === '`'
      ? seed.tokens.findIndex((_, at) => at > own.open + 1 && seed.word(at) === '`')
      : own.open + 1;
  const isDeclared = (name: string): boolean =>
    seed.tokens.some((_, at) => seed.word(at) === name && /^(const|let)$/.test(seed.word(at - 1)));
  const fixtures = [
    ...(body.apps.includes('app') && !isDeclared('app') ? ['app'] : []),
    ...(body.usesDesktop ? ['desktop'] : []),
  ];
  const edits = [
    ...withImports(seed, body, file, path, options),
    ...others,
    { start: seed.startOf(own.open + 1), end: seed.endOf(titleEnd), text: asLiteral(title) },
    ...withFixtures(seed, brace, fixtures),
    {
      start: bodyEnd,
      end: seed.startOf(end),
      text: `${lines.map((each) => `\n${indent}  ${each}`).join('')}\n${indent}`,
    },
  ];
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), seed.text);
}
