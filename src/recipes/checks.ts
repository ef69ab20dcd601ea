// What an assertion can expect beyond the fields of the gpui-agent protocol. These come from the matcher registry.

import { z } from 'zod';
import type { AgentField } from '../matchers/matcher.js';
import { FIELD_MATCHERS } from '../matchers/registry.js';
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';

/** For each type of value that a matcher can take from an agent or a recipe. */
export const FIELD_SCHEMAS = { text: z.string(), texts: z.array(z.string()), count: z.int().min(0) };

/** Adds the matchers' fields to a schema. One that took the place of another would change what stored checks mean. */
export function withMatcherFields<Shape extends z.ZodRawShape>(
  shape: Shape,
  fields: AgentField[],
  schemaOf: (field: AgentField) => z.ZodType,
): Shape {
  const all: Record<string, unknown> = { ...shape };
  for (const field of fields) {
    if (field.name in all)
      throw new Error(`A matcher's field cannot be named "${field.name}", since that name is taken.`);
    all[field.name] = schemaOf(field);
  }
  return all as Shape;
}

/** The fields that hands adds to a recipe's `assert` and `wait_until`. The protocol has `value` itself. */
export const MATCHER_FIELDS: AgentField[] = FIELD_MATCHERS.filter(
  ({ subject, field }) => subject === 'locator' && field.name !== 'value',
).map(({ field }) => field);

/** Those that an operation has, with their values. */
export function matcherFieldsIn(operation: HostOperation): Record<string, unknown> {
  const names = /^(assert|wait_until)$/.test(operation.op) ? MATCHER_FIELDS.map(({ name }) => name) : [];
  return Object.fromEntries(Object.entries(operation).filter(([name]) => names.includes(name)));
}
