// Runs an action for an agent, writes it into the spec, and gives its receipt.

import { messageOf } from '../base/errors.js';
import { callCodeOf, exitCheck } from '../codegen/script.js';
import { hasEffect, type InputEvent } from '../seat/protocol.js';
import { describeExit } from '../session/keeper.js';
import type { Agent } from './agent.js';
import type { AgentElement } from './elements.js';
import { AgentError } from './errors.js';
import { type Cause, changesBetween } from './receipt.js';
import type { ToolResult } from './tool.js';

const ACTION_TIMEOUT = 5000;

/** One line of the spec, and how to run it now. The line is empty for a check of hands' own. */
export interface AgentStep {
  code: string;
  run(): Promise<unknown>;
}

type Methods<T> = { [K in keyof T]: T[K] extends (...args: never[]) => Promise<unknown> ? K : never }[keyof T] & string;

/** A call of the public API, so that what is written is what ran. */
export function step<T, M extends Methods<T>>(
  receiver: T,
  code: string,
  method: M,
  ...args: T[M] extends (...args: infer A) => unknown ? A : never
): AgentStep {
  return {
    code: `await ${callCodeOf(code, method, ...args)};`,
    run: () => (receiver[method] as (...all: unknown[]) => Promise<unknown>)(...args),
  };
}

/** Whether a command with that name may well open a window with that title. */
export function opensWhatItNames(name = ''): Cause['expects'] {
  const stems = (text: string): string[] =>
    (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 4));
  return (title) =>
    name === '' || /(\.\.\.|…)$/.test(name) || stems(name).some((stem) => ['new', ...stems(title)].includes(stem));
}

export const OPENS_NOTHING: Cause['expects'] = () => false;

async function runSteps(
  agent: Agent,
  steps: AgentStep[],
  timeout: number,
): Promise<{ error?: unknown; wasSent: boolean }> {
  const { context } = agent;
  const [usual, { client }] = [context.timeout, context.seat];
  let wasSent = false;
  const note = (events: InputEvent[]): void => {
    wasSent ||= events.length === 0 || events.some(hasEffect);
  };
  client.on('sending', note);
  context.timeout = timeout;
  const heldBefore = new Set(agent.held.keys());
  try {
    for (const { run } of steps) {
      agent.throwIfCancelled();
      await run();
    }
    return { wasSent };
  } catch (error) {
    for (const [name, letGo] of [...agent.held].reverse())
      if (!heldBefore.has(name)) await letGo(false).catch(() => {});
    return { error, wasSent };
  } finally {
    client.off('sending', note);
    context.timeout = usual;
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
  if (!error || (hasEnded && wasSent)) for (const { code } of steps) if (code) agent.script.add(code);
  if (error && !wasSent) throw agent.explain(app, error);
  if (error && !hasEnded && /not responding|no reply|not sent again|cancelled/.test(messageOf(error)))
    throw unknownOutcome(error);
  const after = await agent.readView(app).catch((failure) => {
    throw failure instanceof AgentError ? failure : unknownOutcome(failure);
  });
  if (after.children.length === 0 && view.children.length > 0) await app.process.waitForPendingCrash();
  if (app.process.crash) throw agent.explain(app, undefined);
  if (app.process.hasEnded && app.process.status) {
    agent.script.add(app.process.isAttached ? `await ${app.id}.waitForExit();` : exitCheck(app.id));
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
