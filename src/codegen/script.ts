// The spec that repeats what an agent or a user has done.

import { type Code, code, declaredName, isEmptyArgument, joinCode, templateCode, valueCode } from '../model/code.js';
import { MIN_EMBEDDED_LENGTH } from '../model/secrets/masking.js';
import { asLiteral, escapeRegExp } from '../model/text.js';
import { DESKTOP } from './statements.js';

/** The names that a spec imports. Any other that its statements refer to is a variable of the environment. */
const IMPORTED = ['expect', 'readFileSync'];

export interface Spec {
  source: string;
  hasAssertion: boolean;
  /** The environment variables that it reads its passwords from. */
  variables: string[];
}

/** The name of the variable for the password with that index, which counts from 0. */
export function passwordVariable(index: number): string {
  return index > 0 ? `PASSWORD_${index + 1}` : 'PASSWORD';
}

/** A short text is found only as a whole line or cell, where it cannot be a coincidence. */
function patternFor(text: string): string {
  return text.length >= MIN_EMBEDDED_LENGTH ? escapeRegExp(text) : `(?<=^|[\\n\\t])${escapeRegExp(text)}(?=$|[\\n\\t])`;
}

/** Gives the code for a text, with an expression in place of each part that has one in `substitutes`. */
function substituting(substitutes: Map<string, Code>): (text: string) => Code {
  const longestFirst = [...substitutes.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${longestFirst.map(patternFor).join('|')})`);
  return (text) => {
    const pieces = text.split(pattern);
    if (pieces.length === 1 || substitutes.has(text)) return substitutes.get(text) ?? valueCode(text);
    return templateCode(pieces.map((piece, index) => (index % 2 === 1 && substitutes.get(piece)) || piece));
  };
}

export class Script {
  readonly #statements: Code[] = [];

  /** `options` are the desktop's. */
  constructor(private readonly options: object) {}

  add(...statements: Code[]): void {
    this.#statements.push(...statements);
  }

  /** The home folder is another one in each run, and passwords come from the environment, so neither stays as text. */
  render(title: string, home: string, secrets: string[] = []): Spec {
    const texts = this.#statements.flatMap((statement) => statement.texts);
    const passwords = secrets.filter((secret) => texts.some((text) => new RegExp(patternFor(secret)).test(text)));
    const substitutes = new Map([
      [home, code`${DESKTOP}.home`],
      ...passwords.map((password, index) => [password, declaredName(passwordVariable(index))] as const),
    ]);
    const lines = this.#statements.map((statement) => code`  ${statement}\n`);
    const body = joinCode(lines, '').mapTexts(substituting(substitutes));
    const { names } = body;
    const variables = [...new Set(names)].filter((name) => !IMPORTED.includes(name)).sort();
    const hasAssertion = names.includes('expect');
    const imports = [
      ...(names.includes('readFileSync') ? ["import { readFileSync } from 'node:fs';\n"] : []),
      `import { ${hasAssertion ? 'expect, ' : ''}test } from 'hands';\n`,
    ];
    const setUp = [
      ...variables.map((name) => `const ${name} = process.env.${name} ?? '';\n`),
      ...(isEmptyArgument(this.options) ? [] : [`test.use(${valueCode(this.options)});\n`]),
    ];
    const test = `test(${asLiteral(title)}, async ({ desktop }) => {\n${body}});\n`;
    return { source: [imports.join(''), setUp.join(''), test].filter(Boolean).join('\n'), hasAssertion, variables };
  }
}
