// Checks what a caller passes. The runner checks no types, and an option that is silently ignored would make a test
// check something else than it says.

import { inspect } from 'node:util';
import { isRecord } from './collections.js';
import { HandsError } from './errors.js';

/** What a value has to be, in words, and the test of that. */
type Kind = [description: string, accepts: (value: unknown) => boolean];

const isString = (value: unknown): boolean => typeof value === 'string';

const oneOf = (...values: string[]): Kind => [
  `one of ${values.map((each) => `'${each}'`).join(', ')}`,
  (value) => values.includes(value as string),
];
const listOf = (description: string, [, accepts]: Kind): Kind => [
  description,
  (value) => Array.isArray(value) && value.every(accepts),
];
const numbers = (...names: string[]): Kind => [
  `{ ${names.join(', ')} } with a number for each`,
  (value) => isRecord(value) && names.every((name) => Number.isFinite(value[name])),
];

const STRING: Kind = ['a string', isString];
const MODIFIER = oneOf('Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift');

/** A name has one meaning throughout the API. One that is missing here is checked where it is used. */
const KINDS: [names: string, kind: Kind][] = [
  [
    `force trial exact ignoreCase visible inViewport attached enabled editable checked indeterminate disabled expanded pressed selected
    includeHidden x11 chromium probe confirm fullPage headless secret screenshots snapshots sources allowRemote useInnerText
    backtraces noWaitAfter`,
    ['true or false', (value) => typeof value === 'boolean'],
  ],
  ['timeout actionTimeout delay', ['0 or more milliseconds', (value) => typeof value === 'number' && value >= 0]],
  ['x y deltaX deltaY', ['a number', Number.isFinite]],
  ['maxDistance ratio', ['a number of 0 or more', (value) => typeof value === 'number' && value >= 0]],
  [
    'clickCount pid level times',
    ['a whole number of 1 or more', (value) => Number.isInteger(value) && Number(value) > 0],
  ],
  ['distance', ['a number above 0', (value) => Number.isFinite(value) && Number(value) > 0]],
  ['input', ['a string or a Buffer', (value) => isString(value) || value instanceof Uint8Array]],
  ['steps', ['a number of 1 or more', (value) => typeof value === 'number' && value >= 1]],
  ['text key path cwd chord filter monitor locale label value action', STRING],
  [
    'description hasText hasNotText title appId',
    ['a string or a regular expression', (value) => isString(value) || value instanceof RegExp],
  ],
  ['position sourcePosition targetPosition from to centre', numbers('x', 'y')],
  ['clip', numbers('x', 'y', 'width', 'height')],
  ['button', oneOf('left', 'right', 'middle')],
  ['animations', oneOf('disabled', 'allow')],
  ['modifiers', listOf(`a list with ${MODIFIER[0].replace('one', 'any')}`, MODIFIER)],
  ['args services', listOf('a list of strings', STRING)],
  [
    'env',
    [
      'an object of strings',
      (value) => isRecord(value) && Object.values(value).every((each) => each === undefined || isString(each)),
    ],
  ],
  ['signal', ['an AbortSignal', (value) => value instanceof AbortSignal]],
  ['scroll', oneOf('auto', 'none')],
  ['predicate handler', ['a function', (value) => typeof value === 'function']],
];

const KIND_OF = new Map(KINDS.flatMap(([names, kind]) => names.split(/\s+/).map((name) => [name, kind] as const)));

function show(value: unknown): string {
  return inspect(value, { depth: 1, breakLength: Number.POSITIVE_INFINITY, maxStringLength: 80, maxArrayLength: 8 });
}

/** For a value that may be a password, and so is not shown. */
export function kindOf(value: unknown): string {
  return value === undefined || value === null ? String(value) : `of the type ${typeof value}`;
}

/** For arguments that have to be there, by their names. */
export function validateValues(values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values)) {
    const [description, accepts] = KIND_OF.get(name) ?? [];
    if (accepts && !accepts(value))
      throw new HandsError('invalid_argument', `"${name}" must be ${description}, not ${show(value)}.`);
  }
}

/** Whatever takes a `timeout` also takes a `signal`. */
export function validateOptions(where: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  const known = names.includes('timeout') ? [...names, 'signal'] : names;
  const list = known.length > 0 ? `Its options are: ${known.join(', ')}.` : 'It has no options.';
  if (!isRecord(options))
    throw new HandsError('invalid_argument', `${where} takes an object of options, not ${show(options)}. ${list}`);
  for (const [name, value] of Object.entries(options).filter(([, each]) => each !== undefined)) {
    if (!known.includes(name)) throw new HandsError('invalid_argument', `${where} has no option "${name}". ${list}`);
    validateValues({ [name]: value });
  }
}
