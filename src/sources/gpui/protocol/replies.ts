// What a host sends. Senders leave unset fields out, and readers must take null too.

import { z } from 'zod';
import { shorten } from '../../../model/text.js';
import { HostError } from './protocol.js';

const NODE = z.object({
  id: z.string(),
  role: z.string(),
  name: z.string(),
  value: z.string().nullish(),
  checked: z.boolean().nullish(),
  enabled: z.boolean().nullish(),
  focused: z.boolean().nullish(),
  visible: z.boolean().nullish(),
  bounds: z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() }).nullish(),
  states: z.array(z.string()).nullish(),
  description: z.string().nullish(),
  placeholder: z.string().nullish(),
  get children() {
    return z.array(NODE).nullish();
  },
});

export type WireNode = z.output<typeof NODE>;

export const HELLO = z.object({
  app: z.string(),
  platform: z.string(),
  ready: z.boolean(),
  deliveries: z.array(z.string()).nullish(),
  features: z.array(z.string()).nullish(),
});

export type Hello = z.output<typeof HELLO>;

export const TREE = z.object({ ready: z.boolean(), nodes: z.array(NODE) });

export const KEYBINDINGS = z.object({
  keybindings: z.array(
    z.object({
      id: z.string(),
      chord: z.string(),
      scope: z.enum(['focused', 'global']),
      dangerous: z.boolean().default(false),
    }),
  ),
});

export const CHALLENGE = z.object({ v: z.number(), op: z.literal('challenge'), nonce: z.hex().length(64) });

export const REPLY = z.looseObject({
  v: z.number(),
  id: z.string(),
  ok: z.boolean(),
  error: z.string().nullish(),
  error_code: z.string().nullish(),
});

export type Reply = z.output<typeof REPLY>;

export function validatePart<T>(schema: z.ZodType<T>, value: unknown, address: string, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path = [], message = '' } = {}] = error.issues;
  const problem = shorten([path.join('.'), message].filter(Boolean).join(': '), 200);
  throw new HostError('bad_response', `The host at ${address} sent ${what} that breaks the protocol (${problem}).`);
}
