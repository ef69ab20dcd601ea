import * as definitions from './definitions/index.js';
import type { MatcherDefinition } from './matcher.js';

export type MatcherName = keyof typeof definitions;

export interface NamedMatcher extends MatcherDefinition {
  name: MatcherName;
}

/** All the matchers that wait for a condition. Those that keep baselines need the runner, and are in fixtures/expect. */
export const MATCHERS: readonly NamedMatcher[] = Object.entries(definitions).map(([name, { definition }]) => ({
  ...definition,
  name: name as MatcherName,
}));

/** The ones that take their expected value from an argument of an agent's tool. */
export const FIELD_MATCHERS = MATCHERS.flatMap(({ field, ...matcher }) => (field ? { ...matcher, field } : []));
