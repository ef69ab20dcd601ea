// Runs an action for an agent, writes it into the spec, and gives its receipt.

import { errorCodeOf, HandsError, hasCode, messageOf } from '../base/errors.js';
import { proposeAssertion } from '../codegen/proposal.js';
import type { NumberedStep, Step } from '../codegen/script.js';
import { failingStatement, timeoutAfter } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import { appVariable, type Code } from '../model/code.js';
import { describeExit } from '../session/program.js';
import type { Agent } from './agent.js';
import type { AgentElement } from './elements.js';
import { AgentError } from './errors.js';
import { recordExit } from './exits.js';
import { type Cause, changesBetween } from './receipt.js';
import type { AgentStep } from './steps.js';
import type { ToolResult } from './tool.js';

const ACTION_TIMEOUT = 5000;

/** In milliseconds. A call that is meant to fail has to come as far as its input on a slow machine too. */
const MIN_FAILING_TIMEOUT = 3000;

type Scene = Pick<AgentElement, 'app' | 'view' | 'node'>;

interface Run {
  /** The steps that have succeeded, and the releases that have followed a failure. */
  done: AgentStep[];
  releases: AgentStep[];
  failure?: { step: AgentStep; error: unknown };
  wasSent: boolean;
}

/** Whether a command with that name may well open a window with that title. */
export function opensWhatItNames(name = ''): Cause['expects'] {
  const stems = (text: string): string[] =>
    (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 4));
  return (title) =>
    name === '' || /(\.\.\.|…)$/.test(name) || stems(name).some((stem) => ['new', ...stems(title)].includes(stem));
}

export const OPENS_NOTHING: Cause['expects'] = () => false;

function hasDelivered(error: unknown): boolean {
  return error instanceof HandsError && error.inputDelivered;
}

function statementsOf(steps: AgentStep[]): Code[] {
  return steps.flatMap(({ statement }) => statement ?? []);
}

function firstLineOf(error: unknown): string {
  return messageOf(error).split('\n')[0] ?? '';
}

async function runSteps(agent: Agent, steps: AgentStep[], timeout: number): Promise<Run> {
  const { input } = agent.ports;
  const heldBefore = new Set(agent.held.keys());
  const run: Run = { done: [], releases: [], wasSent: false };
  agent.actionTimeout = timeout;
  for (const step of steps) {
    try {
      agent.throwIfCancelled();
      const { deliveries } = input;
      await step.run();
      run.wasSent ||= input.deliveries !== deliveries;
      run.done.push(step);
    } catch (error) {
      run.failure = { step, error };
      run.wasSent ||= hasDelivered(error);
      run.releases = [...agent.held].flatMap(([name, release]) => (heldBefore.has(name) ? [] : release)).reverse();
      for (const release of run.releases) await release.run().catch(() => {});
      break;
    }
  }
  agent.actionTimeout = undefined;
  return run;
}

function unknownOutcome(step: Step, error: unknown): AgentError {
  step.caveat = `What came of this step was not known: ${firstLineOf(error)}`;
  return new AgentError(
    'unknown_outcome',
    `The input was sent, but what came of it is not known. Do not repeat it: use wait_for or get_app_state. ${firstLineOf(error)}`,
  );
}

/** A later step may depend on what a failed one has done, so the spec repeats it. Returns what the agent is told. */
function recordFailure(step: NumberedStep, run: Run, timeout: number, hasChanged: boolean): string {
  const { step: failed, error } = run.failure ?? {};
  const cause = firstLineOf(error);
  if (!hasChanged && !hasCode(error, 'no_effect')) {
    const caveat = `Left out: an action that sent input, failed, and changed nothing that shows. ${cause}`;
    Object.assign(step, { kind: 'support', statements: [], caveat, duration: 0 });
    return '';
  }
  const call = failed?.withTimeout?.(Math.max(timeout, MIN_FAILING_TIMEOUT)) ?? failed?.statement;
  const again = call && hasDelivered(error) ? [failingStatement(call, errorCodeOf(error))] : [];
  step.statements = [...statementsOf(run.done), ...again, ...statementsOf(run.releases)];
  step.caveat = `This step failed after it had sent input. ${cause}`;
  return `\nThe spec repeats this as step ${step.number}. For one without it, use reset, or drop_steps if nothing depends on it.`;
}

/** Adds what has come of a step to it, and gives the lines of the receipt. `waited` is for how long that took to come. */
export function reportChanges(
  agent: Agent,
  step: NumberedStep | undefined,
  { app, view: before, node }: Scene,
  after: AppView,
  { expects, waited = 0 }: { expects: Cause['expects']; waited?: number },
): { lines: string[]; proposal?: string } {
  const sideEffects = agent.sideEffects?.take(app);
  const lines = [...changesBetween(before, after, agent.writer, { node, expects }), ...(sideEffects?.lines ?? [])];
  if (step?.kind !== 'action') return { lines };
  const [timeout, { typed }] = [timeoutAfter(waited), agent.script];
  const { ofFiles, ofOutput } = sideEffects?.propose(timeout) ?? {};
  const propose = (view: AppView, earlier?: Code): Code | undefined =>
    ofFiles ??
    proposeAssertion(appVariable(app.id), { before, after: view, actedOn: node, typed, timeout, earlier }) ??
    ofOutput;
  const proposal = propose(after);
  if (!proposal) return { lines };
  step.proposal = proposal;
  agent.lastProposal = {
    app,
    revise(view) {
      step.proposal &&= propose(view, step.proposal);
    },
  };
  return { lines, proposal: `Step ${step.number} proposes: ${agent.print(proposal)}` };
}

export async function act(
  agent: Agent,
  scene: Scene,
  steps: AgentStep[],
  {
    expects,
    timeout = ACTION_TIMEOUT,
    kind = 'action',
  }: { expects: Cause['expects']; timeout?: number; kind?: Step['kind'] },
): Promise<ToolResult> {
  const { app, view } = scene;
  const { process } = app;
  if (agent.lastProposal?.app === app) agent.lastProposal.revise(view);
  agent.lastProposal = undefined;
  const start = performance.now();
  const run = await runSteps(agent, steps, timeout);
  const error = run.failure?.error;
  if (run.failure && !run.wasSent) throw agent.explain(app, error);
  // Until more is known, the spec has all that has sent input. What crashes the app belongs in a regression test.
  const sent = [...run.done, ...(run.failure && hasDelivered(error) ? [run.failure.step] : []), ...run.releases];
  const step = agent.script.add({ kind, statements: statementsOf(sent), duration: performance.now() - start });
  agent.waited = 0;
  const hasEnded = process.hasEnded || process.crash !== undefined;
  if (!hasEnded && hasCode(error, 'not_responding', 'no_reply', 'cancelled')) throw unknownOutcome(step, error);
  const after = await agent.readView(app).catch((failure) => {
    throw failure instanceof AgentError ? failure : unknownOutcome(step, failure);
  });
  if (after.children.length === 0 && view.children.length > 0) await process.waitForPendingCrash();
  if (process.crash) throw agent.explain(app, undefined);
  step.duration = performance.now() - start;
  if (process.hasEnded && process.status) {
    recordExit(agent.script, app);
    return {
      text: [`The app ${describeExit(process.status)}.`, ...(agent.sideEffects?.take(app).lines ?? [])].join('\n'),
    };
  }
  const { lines, proposal } = reportChanges(agent, step, scene, after, { expects });
  if (error instanceof Error) {
    const changes = lines.length > 0 ? `\nThis changed all the same:\n${lines.join('\n')}` : '';
    error.message = error.message.trimEnd() + changes + recordFailure(step, run, timeout, lines.length > 0);
    throw error;
  }
  return { text: lines.join('\n') || 'Done. Nothing visibly changed.', proposal };
}
