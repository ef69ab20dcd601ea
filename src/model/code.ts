// Source code in which the texts of apps and users are still values. They are quoted only when the code is printed, so
// none can turn into code, and a printer can put a variable in place of a password or a path.

import { isRecord, withoutUndefined } from '../base/collections.js';
import { asLiteral, escapeTemplate } from './text.js';

/**
 * Source that hands itself has written; a text, which becomes a string literal; a name that a spec has to declare; or
 * the variable of an app.
 */
type Part = string | { text: string; keepsLines?: boolean } | { name: string } | { app: string };

function print(part: Part): string {
  if (typeof part === 'string') return part;
  if ('text' in part) return part.keepsLines ? `\`${escapeTemplate(part.text)}\`` : asLiteral(part.text);
  return 'name' in part ? part.name : part.app;
}

export class Code {
  constructor(readonly parts: readonly Part[]) {}

  get texts(): string[] {
    return this.parts.flatMap((part) => (typeof part === 'object' && 'text' in part ? part.text : []));
  }

  /** The imports and environment variables that it refers to. */
  get names(): string[] {
    return this.parts.flatMap((part) => (typeof part === 'object' && 'name' in part ? part.name : []));
  }

  /** The variables of the apps that it uses. */
  get apps(): string[] {
    return this.parts.flatMap((part) => (typeof part === 'object' && 'app' in part ? part.app : []));
  }

  /** Puts other code in place of each text. */
  mapTexts(replace: (text: string, keepsLines: boolean) => Code): Code {
    return new Code(
      this.parts.flatMap((part) =>
        typeof part === 'object' && 'text' in part ? replace(part.text, part.keepsLines ?? false).parts : part,
      ),
    );
  }

  renameApps(rename: (variable: string) => string): Code {
    return new Code(
      this.parts.map((part) => (typeof part === 'object' && 'app' in part ? { app: rename(part.app) } : part)),
    );
  }

  toString(): string {
    return this.parts.map(print).join('');
  }
}

/** A tag for templates. It takes no strings, which have to go through `valueCode`. */
export function code(source: TemplateStringsArray, ...values: Code[]): Code {
  return new Code(source.flatMap((piece, index) => [piece, ...(values[index]?.parts ?? [])]));
}

/** For source that hands itself has chosen, such as the name of a variable. */
export function sourceCode(source: string): Code {
  return new Code([source]);
}

/** A name that the spec has to import or declare. */
export function declaredName(name: string): Code {
  return new Code([{ name }]);
}

export function appVariable(name: string): Code {
  return new Code([{ app: name }]);
}

/** A text that is written over several lines, as an aria snapshot is. */
export function blockCode(text: string): Code {
  return new Code([{ text, keepsLines: true }]);
}

export function joinCode(items: Code[], separator: string): Code {
  return new Code(items.flatMap(({ parts }, index) => (index > 0 ? [separator, ...parts] : parts)));
}

/** The expression for a value. Code stays as it is, and the properties of an object that are undefined are left out. */
export function valueCode(value: unknown): Code {
  if (value instanceof Code) return value;
  if (typeof value === 'string') return new Code([{ text: value }]);
  if (Array.isArray(value)) return code`[${joinCode(value.map(valueCode), ', ')}]`;
  if (!isRecord(value)) return sourceCode(String(value));
  const properties = Object.entries(withoutUndefined(value)).map(([name, each]) => {
    const key = /^[a-z]\w*$/i.test(name) ? sourceCode(name) : code`[${valueCode(name)}]`;
    return code`${key}: ${valueCode(each)}`;
  });
  return properties.length > 0 ? code`{ ${joinCode(properties, ', ')} }` : code`{}`;
}

/** Whether an argument at the end of a call can be left out. */
export function isEmptyArgument(value: unknown): boolean {
  if (value instanceof Code || ArrayBuffer.isView(value)) return false;
  return value === undefined || (isRecord(value) && Object.values(value).every((each) => each === undefined));
}

/** A call, without the arguments at its end that say nothing. */
export function callCode(callee: Code, args: readonly unknown[]): Code {
  const needed = args.slice(0, args.findLastIndex((each) => !isEmptyArgument(each)) + 1);
  return code`${callee}(${joinCode(needed.map(valueCode), ', ')})`;
}

export function methodCode(receiver: Code, method: string, ...args: unknown[]): Code {
  return callCode(code`${receiver}.${sourceCode(method)}`, args);
}

/** A template literal of texts and expressions. */
export function templateCode(pieces: (string | Code)[], keepsLines = false): Code {
  const spell = (text: string): string =>
    JSON.stringify(text)
      .slice(1, -1)
      .replace(/\\.|`|\$(?=\{|$)/g, (token) => {
        if (token === '\\"') return '"';
        if (token === '\\n' && keepsLines) return '\n';
        return token.length === 1 ? `\\${token}` : token;
      });
  const parts = pieces.map((piece) => (typeof piece === 'string' ? sourceCode(spell(piece)) : code`\${${piece}}`));
  return code`\`${joinCode(parts, '')}\``;
}
