// A tool's arguments from a command line: flags, or one JSON object.

import { jsonOrText } from '../../model/text.js';
import { misuse, schemaOf, type ToolOf } from '../tool.js';

/** These belong to `target`, unless the tool has one of that name itself. */
const TARGET_FIELDS = ['role', 'name', 'id', 'match', 'inViewport', 'nth', 'cell'];

/** A list may be given as JSON, or by repeating its flag. */
export function argumentsFrom(tool: ToolOf, words: string[]): unknown {
  const [first, second] = words;
  if (first?.startsWith('{') && second === undefined) {
    if (typeof jsonOrText(first) === 'string') throw misuse(tool, 'the arguments are not valid JSON.');
    return JSON.parse(first);
  }
  const { properties } = schemaOf(tool);
  const args: Record<string, unknown> = {};
  for (const rest = [...words]; rest.length > 0; ) {
    const word = rest.shift() ?? '';
    const [, flag, inline] = /^--([a-z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (!flag) throw misuse(tool, `${JSON.stringify(word)} is no flag. Write --name VALUE, or one JSON object.`);
    const isOfTarget = TARGET_FIELDS.includes(flag) && !properties[flag] && properties.target;
    const type = isOfTarget ? (/nth|cell|inViewport/.test(flag) ? 'json' : 'string') : properties[flag]?.type;
    const text = inline ?? (type === 'boolean' && !/^(true|false)$/.test(rest[0] ?? '') ? 'true' : rest.shift());
    if (text === undefined) throw misuse(tool, `--${flag} needs a value.`);
    const parsed = jsonOrText(text);
    // What may be of several types stays text, which the tool reads by its element.
    const value =
      typeof type === 'string' && type !== 'string'
        ? parsed
        : type === undefined && Array.isArray(parsed)
          ? parsed
          : text;
    if (isOfTarget) args.target = { ...(args.target as object), [flag]: value };
    else if (type === 'array')
      args[flag] = [...((args[flag] as unknown[]) ?? []), ...(Array.isArray(parsed) ? parsed : [text])];
    else args[flag] = value;
  }
  return args;
}
