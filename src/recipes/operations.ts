// The operations that a step may be, and their fields.
import { z } from 'zod';
import { type HostOperation, isQuit } from '../sources/gpui/protocol/protocol.js';
import { FIELD_SCHEMAS, MATCHER_FIELDS, withMatcherFields } from './checks.js';
import { RecipeError, validateWith } from './errors.js';

export type Effect = 'read' | 'write' | 'exit';

export const NAME = '[A-Za-z_][A-Za-z0-9_]*';
export const ONLY_PLACEHOLDER: RegExp = new RegExp(`^\\$(?:(${NAME})|\\{(${NAME})\\})$`);

/** These may be a placeholder, which then stands for a number. */
export const NUMERIC_FIELDS: ReadonlySet<string> = new Set('x y dx dy duration_ms key_delay_ms max_steps'.split(' '));

const numeric = (schema = z.number()) =>
  z.preprocess(
    (value) => (typeof value === 'string' && ONLY_PLACEHOLDER.test(value) ? undefined : value),
    schema.nullish(),
  );

const [text, flag, count] = [z.string().nullish(), z.boolean().nullish(), z.int().nonnegative().nullish()];

const DESCRIBED = z.strictObject({
  role: text,
  name: text,
  id: text,
  nth: count,
  match: z.enum(['exact', 'contains']).optional(),
  within: z.strictObject({ role: text, name: text }).optional(),
});
const target = z.union([z.string().min(1), DESCRIBED], 'expected an id, or such as {"role":"button","name":"Save"}');
const guarded = {
  target,
  expect_fingerprint: z
    .string()
    .regex(/^\d{1,20}$/)
    .nullish(),
};
const delivered = { ...guarded, delivery: z.enum(['semantic', 'virtual']).optional() };
const place = { target: target.nullish(), x: numeric(), y: numeric() };
const shift = { dx: numeric(), dy: numeric() };
const within = z.strictObject({ x: numeric(), y: numeric() }).nullish();
const PROTOCOL_CHECKS = {
  target,
  name: text,
  value: text,
  role: text,
  state: text,
  states: z.array(z.string()).nullish(),
  exists: flag,
  checked: flag,
  visible: flag,
  in_viewport: flag,
};
const predicate = withMatcherFields(PROTOCOL_CHECKS, MATCHER_FIELDS, ({ type }) => FIELD_SCHEMAS[type].nullish());

const READS: Record<string, z.ZodRawShape> = {
  hello: {},
  wait: { timeout_ms: count },
  snapshot: { since: count, format: z.enum(['json', 'compact']).nullish(), fingerprints: flag },
  revision: {},
  events: { since: count, limit: count },
  keybindings: {},
  'keybinding.list': {},
  assert: predicate,
  wait_until: {
    ...predicate,
    timeout_ms: z
      .int()
      .nonnegative()
      .max(2 ** 30),
  },
  screenshot: {
    path: text,
    mode: z.enum(['viewport', 'scrolled']).optional(),
    target: target.nullish(),
    max_height_px: z.int().min(1).max(16_384).nullish(),
    inline: flag,
  },
  blob: { blob: z.string(), index: z.int().nonnegative() },
};

const WRITES: Record<string, z.ZodRawShape> = {
  click: delivered,
  type: { ...delivered, text: z.string(), key_delay_ms: numeric(z.int().min(1).max(10_000)) },
  set_value: { ...guarded, value: z.string() },
  key: { ...delivered, key: z.string().min(1) },
  keybinding: {
    binding: z.string().min(1),
    scope: z.enum(['focused', 'global']),
    chord: text,
    confirm: flag,
    activate: flag,
  },
  invoke: { name: z.string(), args: z.unknown().optional() },
  shutdown: {},
  press: { ...guarded, ...place, within },
  long_press: { ...place, within, duration_ms: numeric(z.int().nonnegative()) },
  hover: place,
  scroll: { ...place, ...shift },
  scroll_until: { target, until: z.string().min(1), ...shift, max_steps: numeric(z.int().min(1).max(50)) },
  drag: { ...place, ...shift, from: z.unknown().optional(), to: z.unknown().optional() },
  swipe: {
    direction: z.enum(['up', 'down', 'left', 'right']),
    target: target.nullish(),
    distance: z.number().nullish(),
  },
  pinch: { scale: z.number(), target: target.nullish() },
  viewport: { width: z.number().nullish(), height: z.number().nullish(), preset: text },
  paste: { target, text: z.string() },
  system: { action: z.string(), value: text },
};

const FIELDS = new Map(Object.entries({ ...READS, ...WRITES }));

/** A program that writes recipes gives null for every field that is unset. A null among no other checks is a lost value. */
function refuseNullCheck(fields: Record<string, unknown>, step: string): void {
  const checks = Object.keys(predicate).filter((name) => name !== 'target' && name in fields);
  const isWrittenInFull = ['name', 'value', 'role'].every((name) => checks.includes(name));
  if (checks.length > 0 && !isWrittenInFull && checks.every((name) => fields[name] === null))
    throw new RecipeError(
      'parse',
      `the field "${checks[0]}" is null, so it would not be checked. Give it a value, or leave it out.`,
      step,
    );
}

export function validateOperation({ op, ...fields }: HostOperation, step: string): void {
  const shape = FIELDS.get(op);
  if (!shape)
    throw new RecipeError(
      'parse',
      `the field "op" is ${JSON.stringify(op)}, and not one of: ${[...FIELDS.keys()].join(', ')}.`,
      step,
    );
  validateWith(z.strictObject(shape), fields, 'parse', step);
  if (op === 'assert' || op === 'wait_until') refuseNullCheck(fields, step);
}

/** Not for `invoke`, whose schema tells. */
export function effectOf({ op, binding, chord }: HostOperation): Effect {
  const quits = op === 'keybinding' && isQuit({ id: String(binding), chord: String(chord ?? '') });
  return quits || op === 'shutdown' ? 'exit' : op in READS ? 'read' : 'write';
}
