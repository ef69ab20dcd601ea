// The project's own tests: listing, running, debugging and repairing them.

import { readFile, realpath, writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { z } from 'zod';
import { queryForNode } from '../../codegen/locators.js';
import { type AppView, shownNodesOf } from '../../codegen/view.js';
import { labelsOf, type UiNode } from '../../model/node.js';
import { similarity } from '../../model/similarity.js';
import { evaluate } from '../../selectors/evaluate.js';
import { printQuery } from '../../selectors/print.js';
import type { Query } from '../../selectors/query.js';
import type { Agent } from '../agent.js';
import { AgentError } from '../errors.js';
import { DebuggedTest } from '../tests/debugged-test.js';
import type { PausedTest } from '../tests/paused-test.js';
import { describeErrors, describeRun, filterFor, placeOf, runTests, type TestReport } from '../tests/runner.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';
import { stateOf } from './looking.js';

const MAX_LISTED = 200;
const MAX_SUGGESTED = 6;

const SELECTION = {
  file: z.string().min(1).optional().describe('A spec, or one test as in a.spec.ts:12'),
  grep: z.string().optional(),
  project: z.string().optional(),
};

function argumentsFor(agent: Agent, { file, grep, project }: z.output<z.ZodObject<typeof SELECTION>>): string[] {
  const [, path, line] = /^(.*?)(?::(\d+))?$/s.exec(file ?? '') ?? [];
  const isSpec = /\.[cm]?[jt]sx?$/.test(path ?? '');
  return [
    ...(grep === undefined ? [] : [`--grep=${grep}`]),
    ...(project === undefined ? [] : [`--project=${project}`]),
    // A folder selects all that lies in it.
    ...(path ? [filterFor(agent.path(path), Number(line)).replace(/\$$/, isSpec ? '$' : '/')] : []),
  ];
}

async function findTests(agent: Agent, args: string[]): Promise<TestReport[]> {
  const { tests, errors } = await runTests(agent, ['--list', ...args]);
  if (errors.length > 0) throw new AgentError('failed', describeErrors(errors));
  if (tests.length === 0) throw new AgentError('not_found', 'There is no such test.');
  return tests;
}

function describeTests(tests: TestReport[]): string {
  const more = tests.length > MAX_LISTED ? [`${tests.length - MAX_LISTED} more`] : [];
  return [...tests.slice(0, MAX_LISTED).map(placeOf), ...more].join('\n');
}

const listTests = defineTool({
  name: 'list_tests',
  description: "The project's tests.",
  effect: 'reads',
  staysWithCaller: true,
  input: SELECTION,
  example: {},
  run: async (agent, args) => ({ text: describeTests(await findTests(agent, argumentsFor(agent, args))) }),
});

const runTestsTool = defineTool({
  name: 'run_tests',
  description: 'Runs tests, and gives their errors.',
  effect: 'acts',
  staysWithCaller: true,
  input: { ...SELECTION, repeat: z.int().min(1).max(100).optional() },
  example: { file: 'tests/saves.spec.ts' },
  async run(agent, { repeat, ...args }) {
    // The run would empty the folder in which the paused test keeps its results.
    await agent.debugged?.stop();
    const report = await runTests(agent, [
      ...(repeat ? [`--repeat-each=${repeat}`] : []),
      ...argumentsFor(agent, args),
    ]);
    const isClean = report.hasPassed && report.tests.every(({ status }) => status !== 'flaky');
    if (report.hasPassed && report.tests.length === 0) throw new AgentError('not_found', 'There is no such test.');
    if (!isClean || report.tests.every(({ status }) => status === 'skipped'))
      throw new AgentError('failed', describeRun(report));
    return { text: describeRun(report) };
  },
});

const debugTest = defineTool({
  name: 'debug_test',
  description:
    'Runs one test until it fails or pauses. All tools then act on its apps. Paused at its end, it is the start of the next export.',
  effect: 'acts',
  staysWithCaller: true,
  input: {
    ...SELECTION,
    pause_at: z
      .union([z.string().regex(/^(start|end|\d+)$/), z.int().min(1)])
      .optional()
      .describe('"start", "end" or a line'),
  },
  example: { file: 'tests/saves.spec.ts:12' },
  async run(agent, { pause_at: pauseAt, ...selection }) {
    await agent.debugged?.stop();
    const args = argumentsFor(agent, selection);
    const tests = await findTests(agent, args);
    if (tests.length > 1)
      throw new AgentError('ambiguous', `Say which test. Nothing was done.\n${describeTests(tests)}`);
    agent.debugged = new DebuggedTest(agent.cwd, [...(pauseAt ? [`--pause-at=${pauseAt}`] : []), ...args]);
    return { text: await agent.debugged.waitForPause(agent.signal) };
  },
});

function testOf({ setup }: Agent): PausedTest {
  if (setup.test) return setup.test;
  throw new AgentError('no_session', 'No test is being debugged. Use debug_test.');
}

/** The elements of the kind that a locator has looked for in vain, those with the most similar name first. */
function substitutesFor(query: Query, view: AppView): UiNode[] {
  const last = query.findLast(({ method }) => /^getBy(Role|Text|Label|Placeholder)$/.test(method));
  if (!last || evaluate(query, view).length > 0) return [];
  const wanted = String((last.method === 'getByRole' ? last.args[1]?.name : last.args[0]) ?? '');
  const isOfKind = (node: UiNode): boolean => {
    if (last.method === 'getByRole') return node.role === last.args[0];
    return last.method === 'getByText' ? node.text !== '' : labelsOf(node).length > 0 || node.placeholder !== '';
  };
  const likeness = (node: UiNode): number =>
    Math.max(...[node.name, node.text, node.placeholder, ...labelsOf(node)].map((text) => similarity(wanted, text)));
  return shownNodesOf(view)
    .filter((node) => node.parent && !node.driver.exported && isOfKind(node))
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MAX_SUGGESTED);
}

async function stateOfTest(agent: Agent): Promise<ToolResult> {
  const test = testOf(agent);
  const { call, failure } = test.follower;
  const parts = [test.report()];
  for (const app of test.isPaused ? agent.running : []) {
    // The error of the test has told of a crash or a hang already.
    const view = await agent.readView(app).catch(() => undefined);
    const isOfCall = call?.scope.windows().some(({ id }) => view?.children.some(({ window }) => window.id === id));
    const alike = view && failure && isOfCall && call?.query ? substitutesFor(call.query, view) : [];
    const locators = view ? alike.map((node) => `  ${printQuery(queryForNode(node, view))}`) : [];
    if (locators.length > 0) parts.push('Its last locator matches nothing. These are the most like it:', ...locators);
    if (view) parts.push(await stateOf(agent, app, view));
  }
  return { text: parts.join('\n'), data: { isOver: test.isOver, isPaused: test.isPaused, error: failure || null } };
}

const getTestState = defineTool({
  name: 'get_test_state',
  description: 'Where the debugged test is, with its error and the state of its apps.',
  effect: 'reads',
  input: {},
  example: {},
  run: stateOfTest,
});

const stepTest = defineTool({
  name: 'step_test',
  description: 'Lets the debugged test make one call.',
  effect: 'acts',
  letsTestAct: true,
  input: {},
  example: {},
  run: (agent) =>
    testOf(agent)
      .resume('next')
      .then(() => stateOfTest(agent)),
});

const resumeTest = defineTool({
  name: 'resume_test',
  description: 'Lets the debugged test go on, up to "line" or to its end. With "stop" it ends where it is.',
  effect: 'acts',
  letsTestAct: true,
  input: { line: z.int().min(1).optional(), stop: z.boolean().optional() },
  example: {},
  async run(agent, { line, stop }) {
    const test = testOf(agent);
    if (stop) test.stop();
    await test.resume(line);
    return stateOfTest(agent);
  },
});

const editTest = defineTool({
  name: 'edit_test',
  description: 'Replaces a text that occurs once in a spec or one of its helpers.',
  effect: 'saves',
  staysWithCaller: true,
  input: {
    path: z.string().regex(/\.[cm]?[jt]sx?$/, 'expected a file of TypeScript or JavaScript'),
    old: z.string().min(1),
    new: z.string(),
  },
  example: { path: 'tests/saves.spec.ts', old: "name: 'Save'", new: "name: 'Store'" },
  async run(agent, args) {
    const path = await realpath(agent.path(args.path));
    if (/^\.\.\/|(^|\/)node_modules\//.test(relative(await realpath(agent.cwd), path)))
      throw new AgentError('bad_arguments', `${path} is no file of the project. Nothing was done.`);
    const source = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(path));
    const withLineEnds = (text: string): string => (source.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
    const [before = '', ...after] = source.split(withLineEnds(args.old));
    if (after.length !== 1)
      throw new AgentError(
        after.length === 0 ? 'not_found' : 'ambiguous',
        `The text occurs ${after.length} times in ${args.path}. Nothing was done.`,
      );
    await writeFile(path, [before, ...after].join(withLineEnds(args.new)));
    return { text: `Changed line ${before.split('\n').length} of ${args.path}. Check it with run_tests.` };
  },
});

export const TESTING_TOOLS: Tool[] = [listTests, runTestsTool, debugTest, getTestState, stepTest, resumeTest, editTest];
