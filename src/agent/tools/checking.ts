import { z } from 'zod';
import { ASSERTION_TIMEOUT, assertionStatement, timeoutAfter } from '../../codegen/statements.js';
import { assertionCall } from '../../engine/operation.js';
import { type Condition, waitForCondition } from '../../matchers/condition.js';
import { FIELD_MATCHERS, MATCHERS, type NamedMatcher } from '../../matchers/registry.js';
import { FIELD_SCHEMAS, withMatcherFields } from '../../recipes/checks.js';
import { step } from '../../selectors/query.js';
import { reportChanges } from '../act.js';
import type { Agent } from '../agent.js';
import { APP, NAMED_ELEMENT, requireElement, TIMEOUT } from '../elements.js';
import { AgentError, type AgentErrorCode } from '../errors.js';
import { OUTCOME } from '../outcomes.js';
import { type Subject, subjectCode, subjectFor } from '../steps.js';
import { subjectOfTarget, subjectOfTopWindow } from '../subjects.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';
import { changeScript } from './exporting.js';
import { checkOutcome, type Passed, takeSnapshot } from './outcome-checks.js';
import { waitForChange, waitForPixels } from './waiting.js';

const WAIT_TIMEOUT = 10_000;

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
    .describe('Default: visible. A closed window or a missing file is hidden'),
  ...OUTCOME,
  of: OUTCOME.of.optional(),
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

async function checkElement(agent: Agent, args: Checks & { timeout: number }, code: AgentErrorCode): Promise<Passed> {
  const { timeout } = args;
  const start = performance.now();
  const checks = checksOf(args);
  const subject = await subjectOf(agent, args, checks);
  // The search for the top window has waited already.
  const hasWaited = checks.some(({ matcher }) => matcher.subject === 'window');
  for (const each of checks) {
    const condition = conditionOf(each);
    const { isMet, received, problem } = await waitForCondition(subject.target, condition, {
      isNot: false,
      timeout: hasWaited ? Math.max(1, start + timeout - performance.now()) : timeout,
      call: assertionCall(each.matcher.name, subject.target),
    });
    const failure = problem ?? `Expected ${condition.expected}, but after ${timeout} ms it is: ${received}`;
    if (!isMet) throw agent.explain(subject.app, new AgentError(code, failure));
  }
  return {
    write: (written) =>
      checks.map(({ matcher, expected, options }) =>
        assertionStatement(subjectCode(subject), matcher.name, ...expected, { ...options, timeout: written }),
      ),
  };
}

/** Refuses the arguments that would otherwise be ignored, as a check that is never made. */
function takesOnly(args: object, name: string, ...others: string[]): void {
  const [surplus] = Object.keys(args).filter((each) => ![name, 'app', 'timeout', ...others].includes(each));
  if (surplus) throw new AgentError('bad_arguments', `"${name}" takes no "${surplus}".`);
}

async function check(agent: Agent, given: Checks, usual: number, code: AgentErrorCode): Promise<Partial<ToolResult>> {
  const { of, snapshot } = given;
  const args = { ...given, timeout: given.timeout ?? usual };
  if (of) takesOnly(args, 'of', 'path', 'target', 'ref', 'text', 'contains', 'state');
  else if (snapshot) takesOnly(args, 'snapshot', 'target', 'ref');
  else if (args.path) throw new AgentError('bad_arguments', '"path" needs "of":"file".');
  const start = performance.now();
  const checking = of
    ? checkOutcome(agent, { ...args, of }, code)
    : snapshot
      ? takeSnapshot(agent, snapshot as 'aria' | 'picture', args)
      : checkElement(agent, args, code);
  const { write, text, image, ...rest } = await checking.finally(() => {
    agent.waited += performance.now() - start;
  });
  // A replay does not pause between its steps as the agent has, so it may have to wait for as long as the agent was willing to.
  const asked = (given.timeout ?? 0) > ASSERTION_TIMEOUT ? given.timeout : undefined;
  const timeout = Math.max(asked ?? 0, timeoutAfter(agent.waited) ?? 0) || undefined;
  agent.script.add({
    ...rest,
    kind: 'assertion',
    statements: write(timeout),
    duration: Math.max(agent.waited, (asked ?? 0) / 3),
  });
  agent.waited = 0;
  return { text, image };
}

const EXAMPLE_CHECK: object = { text: '42' };

const assert = defineTool({
  name: 'assert',
  description:
    'Checks an element, a window or an outcome, waiting up to 5 s. It becomes an assertion of the exported test.',
  effect: 'reads',
  input: {
    ...CHECKS,
    snapshot: z
      .enum(['aria', 'picture'])
      .optional()
      .describe('Later runs must show the element or the app as it is now'),
    step: z.int().optional().describe('Or accepts what that step proposes'),
  },
  example: { target: { role: 'textbox' }, ...EXAMPLE_CHECK },
  async run(agent, args) {
    const { script } = agent;
    const { step: number } = args;
    if (number === undefined) {
      const { text = 'Passed.', image } = await check(agent, args, ASSERTION_TIMEOUT, 'assertion_failed');
      return { text, image };
    }
    takesOnly(args, 'step');
    const { lastProposal: last } = agent;
    if (last && agent.running.includes(last.app)) last.revise(await agent.readView(last.app));
    const { statements } = changeScript(() => script.accept(script.find(number)));
    return { text: `Added: ${statements.map((each) => agent.print(each)).join('\n')}` };
  },
});

const waitFor = defineTool({
  name: 'wait_for',
  description: 'As assert, but waits up to 10 s and says what changed. Never sleep instead.',
  effect: 'reads',
  input: {
    ...CHECKS,
    since: z.int().optional().describe('Or waits for any change since that state'),
    pixels: z.boolean().optional().describe('Or until it looks other than in the last screenshot'),
  },
  sharesArgumentsWith: 'assert',
  example: { window: 'Save As', state: 'hidden' },
  async run(agent, given) {
    const { since, pixels, ...args } = given;
    const { timeout = WAIT_TIMEOUT } = args;
    if (since !== undefined) takesOnly(given, 'since');
    if (since !== undefined) return waitForChange(agent, since, timeout);
    if (pixels) takesOnly(given, 'pixels', 'target', 'ref');
    if (pixels) return waitForPixels(agent, args, timeout);
    // A file or the clipboard is no one app's.
    const app = args.of && args.app === undefined ? agent.running.at(-1) : agent.app(args.app, args.ref);
    const view = app && (await agent.readView(app));
    await check(agent, args, WAIT_TIMEOUT, 'timeout');
    const how = { expects: () => true };
    const changes = app && view && reportChanges(agent, undefined, { app, view }, await agent.readView(app), how);
    return { text: ['It is so.', ...(changes?.lines ?? [])].join('\n') };
  },
});

export const CHECKING_TOOLS: Tool[] = [assert, waitFor];
