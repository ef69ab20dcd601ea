// Runs a recipe's steps on a launched app, with the agent's tools: real input, the same waiting, and a trace.

import { join } from 'node:path';
import { endKeyOf, reportsSelection } from '../actions/keyboard/editing.js';
import { saveFile } from '../base/files.js';
import { PIXELS_PER_NOTCH } from '../model/input.js';
import { matcherFieldsIn } from '../recipes/checks.js';
import type { Plan } from '../recipes/plan.js';
import { type Receipt, type RecipeRunner, type RunOptions, runPlan } from '../recipes/run.js';
import { HostError, type HostOperation } from '../sources/gpui/protocol/protocol.js';
import { roleOf } from '../sources/gpui/wire.js';
import type { Agent, OpenApp } from './agent.js';
import { findElement } from './elements.js';
import { type AgentErrorCode, failureOf } from './errors.js';
import { TARGET, type TargetDescription } from './targets.js';
import { findTool, parseArguments, type ToolResult } from './tool.js';

const OF_ANY_APP =
  /^(hello|wait|snapshot|click|press|hover|type|set_value|key|paste|scroll|assert|wait_until|screenshot|shutdown)$/;
const OF_HOSTS = /^(invoke|keybinding|keybindings)$/;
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
const KEYS = new Map(Object.entries({ return: 'Enter', esc: 'Escape', del: 'Delete' }));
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
    if (OF_HOSTS.test(op) && !isEmbedded) return `"${op}" needs an embedded host`;
    if (!OF_HOSTS.test(op) && !OF_ANY_APP.test(op)) return `"${op}" cannot be run on an app that hands launches`;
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

function targetOf({ target }: HostOperation): TargetDescription {
  return typeof target === 'string' ? { id: target } : TARGET.parse(target);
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

  async function check(operation: HostOperation): Promise<void> {
    const { op, name, role, value, checked, exists, visible, timeout_ms: time } = operation;
    const how = { timeout: time === undefined ? undefined : Math.max(1, Number(time)) };
    const tool = op === 'assert' ? 'assert' : 'wait_for';
    if (exists === false || visible === false)
      return void (await call(tool, { ...how, target: targetOf(operation), state: 'hidden' }));
    const known = app.process.link && role ? roleOf({ id: '', name: '', role: String(role) }) : role;
    const target = TARGET.parse({
      ...targetOf(operation),
      ...(name !== undefined && { name }),
      ...(role !== undefined && { role: known === 'generic' ? role : known }),
    });
    const element = value === undefined ? undefined : await findElement(agent, { ...how, app: app.id, target });
    const fields = matcherFieldsIn(operation);
    // A count is about any number of elements, which need not be visible.
    const isPlain = Object.keys(fields).length === 0;
    const content = element && { [element.node?.value === undefined ? 'text' : 'value']: value };
    await call(tool, {
      ...how,
      target,
      ...content,
      ...fields,
      state:
        checked === undefined
          ? visible === true || isPlain
            ? 'visible'
            : undefined
          : checked
            ? 'checked'
            : 'unchecked',
    });
  }

  async function append(target: TargetDescription, text: unknown): Promise<void> {
    const { node } = (await findElement(agent, { app: app.id, target })) ?? {};
    if (node && node.editable !== false && reportsSelection(node))
      await call('press_key', { target, key: endKeyOf(node) });
    if (text) await call('type_text', { target, text });
  }

  async function scroll(target: TargetDescription, { dx = 0, dy = 0 }: HostOperation): Promise<void> {
    for (const [distance, less, more] of [
      [Number(dx), 'left', 'right'],
      [Number(dy), 'up', 'down'],
    ] as const) {
      const notches = Math.ceil(Math.abs(distance) / PIXELS_PER_NOTCH);
      if (notches > 0) await call('scroll', { target, notches, direction: distance < 0 ? less : more });
    }
  }

  async function capture(path: string): Promise<string> {
    const { image = '' } = await call('screenshot');
    await saveFile(path, image);
    return path;
  }

  async function perform(operation: HostOperation): Promise<unknown> {
    const { op, text, value, name, args, binding, scope, confirm, chord } = operation;
    if (op === 'hello' || op === 'wait') return void (await agent.readView(app));
    if (op === 'snapshot') return { aria: await app.app.ariaSnapshot() };
    if (op === 'shutdown') return void (await call('close_app'));
    if (op === 'keybindings') return (await call('keybinding')).data;
    if (op === 'keybinding') return void (await call(op, { id: binding, scope, confirm, chord }));
    if (op === 'invoke') return ((await call(op, { name, args })).data as { result: unknown }).result;
    if (op === 'assert' || op === 'wait_until') return check(operation);
    if (op === 'screenshot') {
      const file = String(operation.path ?? 'screenshot.png');
      if (!/^[^/].*\.png$/s.test(file) || file.split('/').includes('..'))
        throw new Error('"path" must be relative, end in .png, and have no "..".');
      return { path: await capture(join(options.screenshotDir ?? agent.path('reports/recipes'), file)) };
    }
    const target = targetOf(operation);
    if (op === 'type') return append(target, text);
    if (op === 'scroll') return scroll(target, operation);
    const key = String(operation.key).replace(/^[a-z](?=[a-z]+$)/, (letter) => letter.toUpperCase());
    if (op === 'key') return void (await call('press_key', { target, key: KEYS.get(key.toLowerCase()) ?? key }));
    if (op === 'paste') return void (await call('paste_text', { target, text }));
    return void (await call(op === 'press' ? 'click' : op, { target, ...(op === 'set_value' && { value }) }));
  }

  const driver: RecipeRunner = {
    refusalOf: refusalOn(app.process.link !== undefined),
    run: (operation) =>
      perform(operation).catch((cause) => {
        const { code, message } = failureOf(cause).error;
        throw new HostError(CODES[code] ?? code, agent.ports.secrets.mask(message));
      }),
    capture,
    isConnected: () => !app.process.hasEnded,
  };
  const receipt = await runPlan(plan, driver, options);
  await app.process.awaitShutdown();
  const { crash } = app.process;
  return receipt.ok && crash ? { ...receipt, ok: false, error: agent.ports.secrets.mask(crash.message) } : receipt;
}
