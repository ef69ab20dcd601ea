// The spec that repeats what an agent or a person has done.
import { asLiteral } from '../model/text.js';

const LITERAL = /'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/g;

/** Source code for a value that came as JSON. */
export function codeFor(value: unknown): string {
  if (typeof value === 'string') return asLiteral(value);
  if (Array.isArray(value)) return `[${value.map(codeFor).join(', ')}]`;
  if (value === null || typeof value !== 'object') return String(value);
  const fields = Object.entries(value).flatMap(([name, each]) =>
    each === undefined ? [] : `${/^[a-z]\w*$/i.test(name) ? name : `[${asLiteral(name)}]`}: ${codeFor(each)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** Arguments at the end that say nothing are left out. */
export function callCodeOf(receiver: string, method: string, ...args: unknown[]): string {
  const codes = args.map(codeFor);
  return `${receiver}.${method}(${codes.slice(0, codes.findLastIndex((each) => each !== 'undefined' && each !== '{}') + 1).join(', ')})`;
}

export class Script {
  readonly #lines: string[] = [];

  /** `options` are the desktop's. */
  constructor(private readonly options: object) {}

  add(line: string): void {
    this.#lines.push(line);
  }

  /** The home folder is another in each run, and the passwords come from the environment, as `given` do. */
  render(title: string, home: string, secrets: string[], given: string[] = []): string {
    const inner = (text: string): string => asLiteral(text).slice(1, -1);
    const holes = new Map([[inner(home), 'desktop.home']]);
    const passwords = secrets.map(inner).filter((each) => this.#lines.some((line) => line.includes(each)));
    const variables = passwords.map((_, index) => `PASSWORD${index > 0 ? `_${index + 1}` : ''}`);
    for (const [index, password] of passwords.entries()) holes.set(password, variables[index] ?? '');
    // A short password is taken only for a whole text, or a line of one.
    const embedded = [...holes.keys()]
      .sort((a, b) => b.length - a.length)
      .map((each) => {
        const source = each.replace(/\W/g, '\\$&');
        return each.length >= 4 ? source : `(?<=^|\\\\[nt])${source}(?=$|\\\\[nt])`;
      });
    const pattern = new RegExp(`(${embedded.join('|')})`);
    const fill = (literal: string): string => {
      if (literal.startsWith('`')) return literal;
      const parts = literal.slice(1, -1).split(pattern);
      const whole = holes.get(literal.slice(1, -1));
      if (whole || parts.length === 1) return whole ?? literal;
      return `\`${parts.map((part, index) => (index % 2 ? `\${${holes.get(part)}}` : part.replace(/`|\$(?=\{|$)/g, '\\$&'))).join('')}\``;
    };
    const body = this.#lines.map((line) => `  ${line.replace(LITERAL, fill)}\n`).join('');
    const setUp = [
      ...[...variables, ...given]
        .filter((name) => new RegExp(`\\b${name}\\b`).test(body))
        .map((name) => `const ${name} = process.env.${name} ?? '';\n`),
      ...(codeFor(this.options) === '{}' ? [] : [`test.use(${codeFor(this.options)});\n`]),
    ];
    return [
      `${body.includes('readFileSync(') ? "import { readFileSync } from 'node:fs';\n" : ''}import { ${body.includes('await expect(') ? 'expect, ' : ''}test } from 'hands';\n`,
      ...(setUp.length > 0 ? [setUp.join('')] : []),
      `test(${asLiteral(title)}, async ({ desktop }) => {\n${body}});\n`,
    ].join('\n');
  }
}

/** `waitForExit` alone would excuse a crash. */
export function exitCheck(app: string): string {
  return `await expect(${app}.waitForExit()).resolves.toMatchObject({ code: 0 });`;
}
