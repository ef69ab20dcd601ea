// The core operations and their fields. Any other operation is bad JSON to a core host.
import { z } from 'zod';

const target = z.string();
const delivery = z.enum(['semantic', 'virtual']).nullish();
const milliseconds = z.int().nonnegative();

const PREDICATE = z.object({
  target,
  exists: z.boolean().nullish(),
  name: z.string().nullish(),
  value: z.string().nullish(),
  role: z.string().nullish(),
  checked: z.boolean().nullish(),
  visible: z.boolean().nullish(),
  in_viewport: z.boolean().nullish(),
  state: z.string().nullish(),
  states: z.array(z.string()).nullish(),
});

export type Predicate = z.output<typeof PREDICATE>;

export const REQUEST = z.intersection(
  z.object({ v: z.number(), id: z.string(), auth: z.string().nullish(), token: z.string().nullish() }),
  z.discriminatedUnion('op', [
    z.object({ op: z.enum(['hello', 'snapshot', 'keybindings', 'keybinding.list', 'screenshot', 'shutdown']) }),
    z.object({ op: z.literal('wait'), timeout_ms: milliseconds.nullish() }),
    z.object({ op: z.literal('click'), target, delivery }),
    z.object({ op: z.literal('type'), target, delivery, text: z.string() }),
    z.object({ op: z.literal('key'), target, delivery, key: z.string() }),
    z.object({ op: z.literal('set_value'), target, value: z.string() }),
    z.object({ op: z.literal('invoke'), name: z.string(), args: z.unknown().optional() }),
    z.object({
      op: z.literal('keybinding'),
      binding: z.string(),
      scope: z.enum(['focused', 'global']),
      chord: z.string().nullish(),
      confirm: z.boolean().nullish(),
      activate: z.boolean().nullish(),
    }),
    PREDICATE.extend({ op: z.literal('assert') }),
    PREDICATE.extend({ op: z.literal('wait_until'), timeout_ms: milliseconds }),
  ]),
);

export type Request = z.output<typeof REQUEST>;
