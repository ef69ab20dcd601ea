import { z } from 'zod';
import { poll } from '../../base/poll.js';
import { assertionStatement } from '../../codegen/statements.js';
import { assertionCall } from '../../engine/operation.js';
import { type Condition, waitForCondition } from '../../matchers/condition.js';
import { FIELD_MATCHERS, MATCHERS, type NamedMatcher } from '../../matchers/registry.js';
import type { Code } from '../../model/code.js';
import { FIELD_SCHEMAS, withMatcherFields } from '../../recipes/checks.js';
import { printQuery } from '../../selectors/print.js';
import { step } from '../../selectors/query.js';
import type { Agent } from '../agent.js';
import { APP, NAMED_ELEMENT, requireElement, TIMEOUT } from '../elements.js';
import { AgentError, type AgentErrorCode } from '../errors.js';
import { changesBetween } from '../receipt.js';
import { type Subject, subjectCode, subjectFor } from '../steps.js';
import { subjectOfTarget, subjectOfTopWindow } from '../subjects.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';

const TIMEOUTS = { assertion: 5000, wait: 10_000 };

/** A matcher of the registry, with the arguments that the agent has asked for. */
interface Check {
  matcher: NamedMatcher;
  expected: unknown[];
  options: object;
}

const STATES = new Map(
  MATCHERS.flatMap((matcher) =>
    Object.entries(matcher.states).map(([word, options]): [string, Check] => [
      word,
      { matcher, expected: [], options },
    ]),
  ),
);

const OWN_ARGUMENTS = {
  ...APP,
  ...NAMED_ELEMENT,
  window: z.string().optional().describe('Or a window, by part of its title'),
  state: z
    .enum([...STATES.keys()])
    .optional()
    .describe('Default: visible. A closed window is hidden'),
  ...TIMEOUT,
};

const CHECKS = withMatcherFields(
  OWN_ARGUMENTS,
  FIELD_MATCHERS.map(({ field }) => field),
  ({ type, description }) => FIELD_SCHEMAS[type].optional().describe(description),
);

type Checks = z.output<z.ZodObject<typeof CHECKS>> & Record<string, unknown>;

function checksOf(args: Checks): Check[] {
  const values = FIELD_MATCHERS.filter(({ field }) => args[field.name] !== undefined).map(
    (matcher): Check => ({ matcher, expected: [args[matcher.field.name]], options: {} }),
  );
  const state = args.state ?? (values.length === 0 ? 'visible' : '');
  return [STATES.get(state) ?? [], values].flat();
}

function conditionOf({ matcher, expected, options }: Check): Condition {
  return matcher.condition([...expected, options]);
}

async function subjectOf(agent: Agent, args: Checks & { timeout: number }, checks: Check[]): Promise<Subject> {
  const { window, target, ref, timeout } = args;
  const ofWindow = checks.filter(({ matcher }) => matcher.subject === 'window');
  if ((window !== undefined || ofWindow.length > 0) && (target || ref))
    throw new AgentError(
      'bad_arguments',
      '"window" and "title" are about a window, so they take no "target" or "ref".',
    );
  if (window !== undefined) return subjectFor(agent.app(args.app), [step('window', { title: window })]);
  if (ofWindow.length > 0) return subjectOfTopWindow(agent, agent.app(args.app), ofWindow.map(conditionOf), timeout);
  if (!target || ref) return requireElement(agent, args);
  const conditions = checks.map(conditionOf);
  return subjectOfTarget(
    agent,
    { ...args, target },
    {
      mayBeAbsent: conditions.some(({ isStrict, whenAbsent }) => whenAbsent || !isStrict),
      isAboutState: conditions.some(({ whenAbsent }) => whenAbsent === undefined),
    },
  );
}

async function check(agent: Agent, args: Checks, usual: number, code: AgentErrorCode): Promise<void> {
  const timeout = args.timeout ?? usual;
  const start = performance.now();
  const checks = checksOf(args);
  const subject = await subjectOf(agent, { ...args, timeout }, checks);
  // The search for the top window has waited already.
  const hasWaited = checks.some(({ matcher }) => matcher.subject === 'window');
  const statements: Code[] = [];
  for (const { matcher, expected, options } of checks) {
    const condition = conditionOf({ matcher, expected, options });
    const { isMet, received, problem } = await waitForCondition(subject.target, condition, {
      isNot: false,
      timeout: hasWaited ? Math.max(1, start + timeout - performance.now()) : timeout,
      call: assertionCall(matcher.name, printQuery(subject.target.query)),
    });
    const failure = problem ?? `Expected ${condition.expected}, but after ${timeout} ms it is: ${received}`;
    if (!isMet) throw agent.explain(subject.app, new AgentError(code, failure));
    // A spec waits only as long as an assertion does, unless it is told to.
    const isSlow = performance.now() - start > TIMEOUTS.assertion / 2;
    const written = { ...options, timeout: isSlow ? 2 * timeout : undefined };
    statements.push(assertionStatement(subjectCode(subject), matcher.name, ...expected, written));
  }
  agent.script.add(...statements);
}

async function waitForChange(agent: Agent, since: number, timeout: number): Promise<ToolResult> {
  const { app, view } = agent.recall(since);
  const { changes } = agent.ports;
  const text = await poll(changes, { limit: timeout, interval: 500 }, async () => {
    agent.throwIfCancelled();
    const now = await agent.readView(app, { fresh: true });
    const lines = changesBetween(view, now, agent.writer, { expects: () => true });
    return lines.length > 0 && [`State ${agent.remember(app, now)}:`, ...lines].join('\n');
  });
  if (text) return { text };
  throw new AgentError('timeout', `Nothing has changed since state ${since}, in ${timeout} ms.`);
}

const EXAMPLE_CHECK: object = { text: '42' };

const assert = defineTool({
  name: 'assert',
  description: 'Checks an element or a window, waiting up to 5 s. It becomes an assertion of the exported test.',
  effect: 'reads',
  input: CHECKS,
  example: { target: { role: 'textbox' }, ...EXAMPLE_CHECK },
  async run(agent, args) {
    await check(agent, args, TIMEOUTS.assertion, 'assertion_failed');
    return { text: 'Passed.' };
  },
});

const waitFor = defineTool({
  name: 'wait_for',
  description:
    'Waits up to 10 s for an element or a window to be in a state, or for any change since a state. Never sleep instead.',
  effect: 'reads',
  input: { ...CHECKS, since: z.int().optional().describe('Or the number of a state') },
  example: { window: 'Save As', state: 'hidden' },
  async run(agent, { since, ...args }) {
    const others = Object.keys(args).filter((name) => name !== 'app' && name !== 'timeout');
    if (since !== undefined && others.length > 0)
      throw new AgentError('bad_arguments', `"since" waits for any change, so it takes no "${others[0]}".`);
    if (since !== undefined) return waitForChange(agent, since, args.timeout ?? TIMEOUTS.wait);
    const app = agent.app(args.app, args.ref);
    const before = await agent.readView(app);
    await check(agent, args, TIMEOUTS.wait, 'timeout');
    const changes = changesBetween(before, await agent.readView(app), agent.writer, { expects: () => true });
    return { text: ['It is so.', ...changes].join('\n') };
  },
});

export const CHECKING_TOOLS: Tool[] = [waitFor, assert];
