import { z } from 'zod';
import { Progress } from '../../base/progress.js';
import { codeFor } from '../../codegen/script.js';
import { assertionCall } from '../../engine/operation.js';
import { Locator } from '../../locators/locator.js';
import { type Condition, waitForCondition } from '../../matchers/condition.js';
import * as state from '../../matchers/state.js';
import * as texts from '../../matchers/text-comparison.js';
import type { Agent } from '../agent.js';
import { APP, NAMED_ELEMENT, requireElement, TIMEOUT } from '../elements.js';
import { AgentError, type AgentErrorCode } from '../errors.js';
import { changesBetween } from '../receipt.js';
import { type Subject, subjectFor, subjectOfTarget, subjectOfTitle } from '../subjects.js';
import { defineTool, type Tool, type ToolResult } from '../tool.js';

const TIMEOUTS = { assertion: 5000, wait: 10_000 };

/** A matcher as it is written, and its condition. */
type Check = [code: string, condition: Condition];

const STATES = {
  visible: () => ['toBeVisible()', state.visible(true)],
  hidden: () => ['toBeHidden()', state.visible(false)],
  enabled: () => ['toBeEnabled()', state.enabled(true)],
  disabled: () => ['toBeDisabled()', state.enabled(false)],
  checked: () => ['toBeChecked()', state.checked(true)],
  unchecked: () => ['toBeChecked({ checked: false })', state.checked(false)],
  focused: () => ['toBeFocused()', state.focused(true)],
} satisfies Record<string, () => Check>;

const CHECKS = {
  ...APP,
  ...NAMED_ELEMENT,
  window: z.string().optional().describe('Or a window, by part of its title'),
  state: z
    .enum(Object.keys(STATES) as (keyof typeof STATES)[])
    .optional()
    .describe('Default: visible. A closed window is hidden'),
  text: z.string().optional().describe('Its whole text'),
  contains: z.string().optional().describe('Part of its text'),
  value: z.string().optional().describe('Of a field or a range, to the letter'),
  count: z.int().min(0).optional().describe('Of the matches of target'),
  title: z.string().optional().describe('The whole title of the window, by default the top one'),
  ...TIMEOUT,
};

type Checks = z.output<z.ZodObject<typeof CHECKS>>;

function checksOf({ state: wanted, text, contains, value, count, title }: Checks): Check[] {
  const given = <T>(matcher: string, expected: T | undefined, make: (expected: T) => Condition): Check[] =>
    expected === undefined ? [] : [[`${matcher}(${codeFor(expected)})`, make(expected)]];
  const checks = [
    ...(wanted ? [STATES[wanted]()] : []),
    ...given('toHaveText', text, (each) => texts.hasText(each, {})),
    ...given('toContainText', contains, (each) => texts.hasText(each, { substring: true })),
    ...given('toHaveValue', value, texts.hasValue),
    ...given('toHaveCount', count, state.hasCount),
    ...given('toHaveTitle', title, texts.hasTitle),
  ];
  return checks.length > 0 ? checks : [STATES.visible()];
}

async function subjectOf(agent: Agent, args: Checks & { timeout: number }): Promise<Subject> {
  const { window, target, ref, title, count } = args;
  if ((window !== undefined || title !== undefined) && (target || ref))
    throw new AgentError(
      'bad_arguments',
      '"window" and "title" are about a window, so they take no "target" or "ref".',
    );
  if (window !== undefined) {
    const app = agent.app(args.app);
    return subjectFor(app, app.app.window({ title: window }));
  }
  if (title !== undefined) return subjectOfTitle(agent, agent.app(args.app), title, args.timeout);
  if (!target || ref) return requireElement(agent, args);
  const isAboutPresence = /^(visible|hidden)$/.test(args.state ?? 'visible');
  return subjectOfTarget(
    agent,
    { ...args, target },
    {
      mayBeAbsent: args.state === 'hidden' || count !== undefined,
      isAboutState: !isAboutPresence || (args.text ?? args.contains ?? args.value) !== undefined,
    },
  );
}

function withTimeout(matcher: string, timeout: number): string {
  if (matcher.endsWith(' })')) return `${matcher.slice(0, -3)}, timeout: ${timeout} })`;
  return `${matcher.slice(0, -1)}${matcher.endsWith('()') ? '' : ', '}{ timeout: ${timeout} })`;
}

async function check(agent: Agent, args: Checks, usual: number, code: AgentErrorCode): Promise<void> {
  const timeout = args.timeout ?? usual;
  const start = performance.now();
  const subject = await subjectOf(agent, { ...args, timeout });
  const lines: string[] = [];
  for (const [matcher, condition] of checksOf(args)) {
    const call = assertionCall(matcher.replace(/\(.*/s, ''), `${subject.locator}`);

    const { isMet, received, problem } = await waitForCondition(Locator.targetOf(subject.locator), condition, {
      isNot: false,
      timeout: args.title === undefined ? timeout : Math.max(1, start + timeout - performance.now()),
      call,
    });
    const failure = new AgentError(
      code,
      problem ?? `Expected ${condition.expected}, but after ${timeout} ms it is: ${received}`,
    );
    if (!isMet) throw agent.explain(subject.app, failure);
    // A spec waits only as long as an assertion does, unless it is told to.
    const isSlow = performance.now() - start > TIMEOUTS.assertion / 2;
    lines.push(`await expect(${subject.code}).${isSlow ? withTimeout(matcher, 2 * timeout) : matcher};`);
  }
  for (const line of lines) agent.script.add(line);
}

async function waitForChange(agent: Agent, since: number, timeout: number): Promise<ToolResult> {
  const { app, view } = agent.recall(since);
  const { changes } = agent.context;
  for (const progress = new Progress(timeout); ; ) {
    const version = changes.version;
    const now = await agent.readView(app, { fresh: true });
    const lines = changesBetween(view, now, agent.writer, { expects: () => true });
    if (lines.length > 0) return { text: [`State ${agent.remember(app, now)}:`, ...lines].join('\n') };
    agent.throwIfCancelled();
    if (progress.remaining <= 0)
      throw new AgentError('timeout', `Nothing has changed since state ${since}, in ${timeout} ms.`);
    await changes.after(version, Math.min(500, progress.remaining));
  }
}

const assert = defineTool({
  name: 'assert',
  description: 'Checks an element or a window, waiting up to 5 s. It becomes an assertion of the exported test.',
  effect: 'reads',
  input: CHECKS,
  example: { target: { role: 'textbox' }, text: '42' },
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
