// An app's schema: what may be invoked, with which arguments, and to what effect.
import { z } from 'zod';
import { RecipeError, validateWith } from './errors.js';
import { parseJson, readText } from './files.js';
import { soleName } from './params.js';

const TYPES = {
  string: z.string(),
  number: z.number(),
  integer: z.int(),
  bool: z.boolean(),
  boolean: z.boolean(),
  object: z.looseObject({}),
  array: z.array(z.unknown()),
};

const ARGUMENT = z.object({
  type: z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[]),
  required: z.boolean().optional(),
});

const ENTRY = z.object({
  name: z.string().regex(/^[\w.-]+$/),
  kind: z.enum(['invoke', 'id', 'protocol']),
  description: z.string().default(''),
  effects: z.array(z.enum(['read', 'write', 'exit'])).default([]),
  idempotent: z.boolean().default(false),
  required: z.array(z.string()).default([]),
  args: z.record(z.string(), ARGUMENT).optional(),
  keywords: z.array(z.string()).default([]),
});

export type Entry = z.output<typeof ENTRY>;

/** Those of GPUI_AGENT_SCHEMA come first, and a later entry replaces an earlier one of its name. */
export async function readSchemas(paths: string[]): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  for (const path of [...(process.env.GPUI_AGENT_SCHEMA ?? '').split(':').filter(Boolean), ...paths]) {
    const value = parseJson(await readText(path), 'invalid_schema', `The schema ${path}`);
    try {
      const file = Array.isArray(value) ? { schemas: value } : value;
      for (const entry of validateWith(z.object({ schemas: z.array(ENTRY) }), file, 'invalid_schema').schemas)
        entries.set(entry.name, entry);
    } catch (error) {
      throw new RecipeError('invalid_schema', `In the schema ${path}, ${(error as Error).message}`);
    }
  }
  return [...entries.values()];
}

export function requiredOf({ required, args = {} }: Entry): string[] {
  return [...new Set([...required, ...Object.keys(args).filter((name) => args[name]?.required)])];
}

export function entryFor(schemas: Entry[], name: unknown, step: string): Entry {
  const commands = schemas.filter(({ kind }) => kind === 'invoke');
  const entry = commands.find((each) => each.name === name);
  if (entry) return entry;
  const known =
    commands.length > 0
      ? `It has: ${commands.map((each) => each.name).join(', ')}`
      : 'Give one with --schema, or GPUI_AGENT_SCHEMA';
  throw new RecipeError(
    'unknown_invoke',
    `the field "name" is ${JSON.stringify(name)}, which is not in the app's schema. ${known}.`,
    step,
  );
}

/** Before `isBound`, a placeholder may stand for any type. */
export function validateArguments(entry: Entry, args: unknown, step: string, isBound: boolean): void {
  const required = requiredOf(entry);
  if (!entry.args && required.length === 0) return;
  const shape = Object.fromEntries(
    [...new Set([...required, ...Object.keys(entry.args ?? {})])].map((name) => {
      const { type } = entry.args?.[name] ?? {};
      const isOpen = !type || (!isBound && soleName((args as Record<string, unknown> | null)?.[name]));
      const schema = isOpen ? z.json() : TYPES[type];
      return [name, required.includes(name) ? schema : schema.nullish()];
    }),
  );
  validateWith(
    z.object({ args: entry.args ? z.strictObject(shape) : z.looseObject(shape) }),
    { args: args ?? {} },
    'invalid_args',
    step,
  );
}
