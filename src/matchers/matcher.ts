// What a matcher is. Each file in definitions/ defines one, and `expect`, the agents' tools, recipes and the inspector
// all derive from that.

import type { TimeoutOptions } from '../actions/options.js';
import { isRecord } from '../base/collections.js';
import type { UiNode } from '../model/node.js';
import type { Condition } from './condition.js';

/**
 * A definition in the form that the front ends use, where a matcher's arguments are one list.
 * @internal
 */
export interface MatcherDefinition {
  /** What it can be used on. A window is a locator too. */
  subject: 'locator' | 'window';
  /** Whether its first argument is an expected value. The options come last either way. */
  takesExpected: boolean;
  /** Where the options stand among these arguments, if that varies. */
  optionsOf?(args: readonly unknown[]): unknown;
  /** The options that it takes besides `timeout`. */
  options: readonly string[];
  /** Throws if the arguments are not valid. */
  condition(args: readonly unknown[]): Condition;
  /** The words for an agent's `state`, each with the options that it stands for. */
  states: Record<string, object>;
  field?: AgentField;
  button?: { label: string; argumentsFor(node: UiNode): unknown[] };
}

/**
 * The argument through which an agent's `assert` and `wait_for`, and a recipe's step, give the expected value.
 * @internal
 */
export interface AgentField {
  name: string;
  type: 'text' | 'texts' | 'count';
  description: string;
}

/** A matcher with the types of its arguments, from which those of `expect` derive. */
export interface Matcher<Args extends unknown[], Subject = 'locator'> {
  /** It is never set. */
  readonly types?: { args: Args; subject: Subject };
  /** @internal */
  readonly definition: MatcherDefinition;
}

interface StateMatcher<Options> {
  options?: readonly (keyof Options & string)[];
  condition(options: Partial<Options>): Condition;
  /** The words by which agents ask for it, or null if they are not offered it. */
  agent: Record<string, Partial<Options>> | null;
  /** The inspector's button, with the options that hold for an element now, or null if it has none. */
  inspector: { label: string; optionsFor(node: UiNode): Partial<Options> } | null;
}

/**
 * A matcher that takes only options, as `toBeVisible` does.
 * @internal
 */
export function stateMatcher<Options = TimeoutOptions>(matcher: StateMatcher<Options>): Matcher<[options?: Options]> {
  const { options = [], condition, agent, inspector } = matcher;
  const definition: MatcherDefinition = {
    subject: 'locator',
    takesExpected: false,
    options,
    condition: ([given]) => condition((given ?? {}) as Options),
    states: agent ?? {},
    button: inspector ? { label: inspector.label, argumentsFor: (node) => [inspector.optionsFor(node)] } : undefined,
  };
  return { definition };
}

interface ValueMatcher<Expected, Options, Subject> {
  subject?: Subject;
  options?: readonly (keyof Options & string)[];
  condition(expected: Expected, options: Partial<Options>): Condition;
  /** Null if agents and recipes are not offered it. */
  agent: AgentField | null;
  /** The inspector's button, with the value that an element has now, or null if it has none. */
  inspector: { label: string; expectedFor(node: UiNode): Expected } | null;
}

/**
 * A matcher that takes an expected value and then options, as `toHaveText` does.
 * @internal
 */
export function valueMatcher<Expected, Options = TimeoutOptions, Subject extends 'locator' | 'window' = 'locator'>(
  matcher: ValueMatcher<Expected, Options, Subject>,
): Matcher<[expected: Expected, options?: Options], Subject> {
  const { subject = 'locator', options = [], condition, agent, inspector } = matcher;
  const definition: MatcherDefinition = {
    subject,
    takesExpected: true,
    options,
    condition: ([expected, given]) => condition(expected as Expected, (given ?? {}) as Options),
    states: {},
    field: agent ?? undefined,
    button: inspector ? { label: inspector.label, argumentsFor: (node) => [inspector.expectedFor(node)] } : undefined,
  };
  return { definition };
}

interface NamedValueMatcher<Expected, Options> {
  options?: readonly (keyof Options & string)[];
  condition(name: string, expected: Expected | undefined, options: Partial<Options>): Condition;
}

/**
 * A matcher that takes a name, perhaps a value, and then options, as `toHaveAttribute` does. Agents and the inspector
 * are not offered it.
 * @internal
 */
export function namedValueMatcher<Expected, Options = TimeoutOptions>({
  options = [],
  condition,
}: NamedValueMatcher<Expected, Options>): Matcher<
  [name: string, value: Expected, options?: Options] | [name: string, options?: Options]
> {
  const lacksValue = (args: readonly unknown[]): boolean =>
    args.length < 2 || (args.length === 2 && isRecord(args[1]) && !(args[1] instanceof RegExp));
  const optionsOf = (args: readonly unknown[]): unknown => args[lacksValue(args) ? 1 : 2];
  const definition: MatcherDefinition = {
    subject: 'locator',
    takesExpected: true,
    options,
    optionsOf,
    // A value that is undefined by mistake is refused, and not taken to mean any.
    condition: (args) =>
      condition(
        args[0] as string,
        (lacksValue(args) ? undefined : (args[1] ?? null)) as Expected,
        optionsOf(args) ?? {},
      ),
    states: {},
  };
  return { definition };
}
