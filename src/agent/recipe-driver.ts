// Runs a recipe's steps on a launched app, with the agent's tools: real input, the same waiting, and a trace.

import { matcherFieldsIn } from '../recipes/checks.js';
import type { Plan } from '../recipes/plan.js';
import { type Receipt, type RecipeRunner, type RunOptions, runPlan } from '../recipes/run.js';
import { HostError, type HostOperation } from '../sources/gpui/protocol/protocol.js';
import type { Agent } from './agent.js';
import { type AgentErrorCode, failureOf } from './errors.js';
import type { OpenApp } from './open-app.js';
import { capture, type RecipeRun, STEPS_OF_ANY_APP, STEPS_OF_HOSTS } from './recipe-steps.js';
import { findTool, parseArguments, type ToolResult } from './tool.js';

const FOREIGN_FIELDS = [
  'x',
  'y',
  'within',
  'expect_fingerprint',
  'state',
  'states',
  'in_viewport',
  'key_delay_ms',
  'max_height_px',
];
const CODES: Partial<Record<AgentErrorCode, string>> = {
  assertion_failed: 'assert_failed',
  ambiguous: 'duplicate_id',
  unknown_outcome: 'no_reply',
  bad_arguments: 'bad_request',
  failed: 'host_error',
};

export function refusalOn(isEmbedded: boolean): RecipeRunner['refusalOf'] {
  return (operation) => {
    const { op, target, visible, exists, mode } = operation;
    if (STEPS_OF_HOSTS.has(op) && !isEmbedded) return `"${op}" needs an embedded host`;
    if (!STEPS_OF_HOSTS.has(op) && !STEPS_OF_ANY_APP.has(op))
      return `"${op}" cannot be run on an app that hands launches`;
    const foreign = mode === 'scrolled' ? 'mode' : FOREIGN_FIELDS.find((field) => field in operation);
    if (foreign) return `the field "${foreign}" has no meaning for an app that hands launches`;
    if (!/^(assert|wait_until)$/.test(op)) return undefined;
    const twice = ['name', 'role'].find((field) => field in operation && field in Object(target));
    if (twice) return `the field "${twice}" is also in its "target"`;
    const [expected] = Object.keys(matcherFieldsIn(operation));
    if (expected && (exists === false || visible === false)) return `"${expected}" cannot be told of a hidden element`;
    const told = exists === true ? 'exists' : ['name', 'role', 'value', 'checked'].find((field) => field in operation);
    return visible === false && told ? `"${told}" cannot be told of a hidden element` : undefined;
  };
}

export async function runOnApp(
  agent: Agent,
  app: OpenApp,
  plan: Plan,
  options: RunOptions,
): Promise<Receipt & { error?: string }> {
  const call = (name: string, args: object = {}): Promise<ToolResult> => {
    const tool = findTool(agent.setup.tools, name);
    return tool.run(agent, parseArguments(tool, { app: app.id, ...args }));
  };

  const run: RecipeRun = { agent, app, options, call };

  async function perform(operation: HostOperation): Promise<unknown> {
    const handler = STEPS_OF_ANY_APP.get(operation.op) ?? STEPS_OF_HOSTS.get(operation.op);
    if (!handler) throw new Error(`"${operation.op}" cannot be run on an app that hands launches.`);
    return handler(run, operation);
  }

  const driver: RecipeRunner = {
    refusalOf: refusalOn(app.process.link !== undefined),
    run: (operation) =>
      perform(operation).catch((cause) => {
        const { code, message } = failureOf(cause).error;
        throw new HostError(CODES[code] ?? code, agent.ports.secrets.mask(message));
      }),
    capture: (path) => capture(run, path),
    isConnected: () => !app.process.hasEnded,
  };
  const receipt = await runPlan(plan, driver, options);
  await app.process.awaitShutdown();
  const { crash } = app.process;
  return receipt.ok && crash ? { ...receipt, ok: false, error: agent.ports.secrets.mask(crash.message) } : receipt;
}
