// Runs an action for an agent, writes it into the spec, and gives its receipt.

import { HandsError, hasCode, messageOf } from '../base/errors.js';
import { awaited, exitStatement } from '../codegen/statements.js';
import { methodCode, sourceCode } from '../model/code.js';
import { describeExit } from '../session/program.js';
import type { Agent } from './agent.js';
import type { AgentElement } from './elements.js';
import { AgentError } from './errors.js';
import { type Cause, changesBetween } from './receipt.js';
import type { AgentStep } from './steps.js';
import type { ToolResult } from './tool.js';

const ACTION_TIMEOUT = 5000;

/** Whether a command with that name may well open a window with that title. */
export function opensWhatItNames(name = ''): Cause['expects'] {
  const stems = (text: string): string[] =>
    (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 4));
  return (title) =>
    name === '' || /(\.\.\.|…)$/.test(name) || stems(name).some((stem) => ['new', ...stems(title)].includes(stem));
}

export const OPENS_NOTHING: Cause['expects'] = () => false;

/** Resolves to the error of the step that has failed, if any, and to whether any of the steps has sent input. */
async function runSteps(
  agent: Agent,
  steps: AgentStep[],
  timeout: number,
): Promise<{ error?: unknown; wasSent: boolean }> {
  const { input } = agent.ports;
  const heldBefore = new Set(agent.held.keys());
  let wasSent = false;
  agent.actionTimeout = timeout;
  try {
    for (const { run } of steps) {
      agent.throwIfCancelled();
      const { deliveries } = input;
      await run();
      wasSent ||= input.deliveries !== deliveries;
    }
    return { wasSent };
  } catch (error) {
    for (const [name, letGo] of [...agent.held].reverse())
      if (!heldBefore.has(name)) await letGo(false).catch(() => {});
    return { error, wasSent: wasSent || (error instanceof HandsError && error.inputDelivered) };
  } finally {
    agent.actionTimeout = undefined;
  }
}

function unknownOutcome(error: unknown): AgentError {
  const [cause] = messageOf(error).split('\n');
  return new AgentError(
    'unknown_outcome',
    `The input was sent, but what came of it is not known. Do not repeat it: use wait_for or get_app_state. ${cause}`,
  );
}

export async function act(
  agent: Agent,
  { app, view, node }: Pick<AgentElement, 'app' | 'view' | 'node'>,
  steps: AgentStep[],
  { expects, timeout = ACTION_TIMEOUT }: { expects: Cause['expects']; timeout?: number },
): Promise<ToolResult> {
  const { error, wasSent } = await runSteps(agent, steps, timeout);
  const hasEnded = app.process.hasEnded || app.process.crash !== undefined;
  // What crashes the app belongs in a regression test.
  if (!error || (hasEnded && wasSent)) agent.script.add(...steps.flatMap(({ statement }) => statement ?? []));
  if (error && !wasSent) throw agent.explain(app, error);
  if (error && !hasEnded && hasCode(error, 'not_responding', 'no_reply', 'cancelled')) throw unknownOutcome(error);
  const after = await agent.readView(app).catch((failure) => {
    throw failure instanceof AgentError ? failure : unknownOutcome(failure);
  });
  if (after.children.length === 0 && view.children.length > 0) await app.process.waitForPendingCrash();
  if (app.process.crash) throw agent.explain(app, undefined);
  if (app.process.hasEnded && app.process.status) {
    const variable = sourceCode(app.id);
    agent.script.add(app.process.isAttached ? awaited(methodCode(variable, 'waitForExit')) : exitStatement(variable));
    return { text: `The app ${describeExit(app.process.status)}.` };
  }
  const changes = changesBetween(view, after, agent.writer, { node, expects });
  if (error instanceof Error) {
    if (changes.length > 0)
      error.message = `${error.message.trimEnd()}\nThis changed all the same:\n${changes.join('\n')}`;
    throw error;
  }
  return { text: changes.join('\n') || 'Done. Nothing visibly changed.' };
}
