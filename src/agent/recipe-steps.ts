// What each operation of a recipe does to a launched app, in terms of the agent's tools.

import { join } from 'node:path';
import { endKeyOf, reportsSelection } from '../actions/keyboard/editing.js';
import { saveFile } from '../base/files.js';
import { PIXELS_PER_NOTCH } from '../model/input.js';
import { matcherFieldsIn } from '../recipes/checks.js';
import type { RunOptions } from '../recipes/run.js';
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';
import { roleOf } from '../sources/gpui/wire.js';
import type { Agent } from './agent.js';
import { findElement } from './elements.js';
import type { OpenApp } from './open-app.js';
import { TARGET, type TargetDescription } from './targets.js';
import type { ToolResult } from './tool.js';

export interface RecipeRun {
  agent: Agent;
  app: OpenApp;
  options: RunOptions;
  /** Runs a tool on the app. */
  call(tool: string, args?: object): Promise<ToolResult>;
}

/** What it resolves to is the step's result in the receipt. */
type Handler = (run: RecipeRun, operation: HostOperation) => Promise<unknown>;

const KEYS = new Map(Object.entries({ return: 'Enter', esc: 'Escape', del: 'Delete' }));

function targetOf({ target }: HostOperation): TargetDescription {
  return typeof target === 'string' ? { id: target } : TARGET.parse(target);
}

async function check({ agent, app, call }: RecipeRun, operation: HostOperation): Promise<void> {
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
      checked === undefined ? (visible === true || isPlain ? 'visible' : undefined) : checked ? 'checked' : 'unchecked',
  });
}

async function append({ agent, app, call }: RecipeRun, operation: HostOperation): Promise<void> {
  const [target, { text }] = [targetOf(operation), operation];
  const { node } = (await findElement(agent, { app: app.id, target })) ?? {};
  if (node && node.editable !== false && reportsSelection(node))
    await call('press_key', { target, key: endKeyOf(node) });
  if (text) await call('type_text', { target, text });
}

async function scroll({ call }: RecipeRun, operation: HostOperation): Promise<void> {
  const [target, { dx = 0, dy = 0 }] = [targetOf(operation), operation];
  for (const [distance, less, more] of [
    [Number(dx), 'left', 'right'],
    [Number(dy), 'up', 'down'],
  ] as const) {
    const notches = Math.ceil(Math.abs(distance) / PIXELS_PER_NOTCH);
    if (notches > 0) await call('scroll', { target, notches, direction: distance < 0 ? less : more });
  }
}

export async function capture({ call }: RecipeRun, path: string): Promise<string> {
  const { image = '' } = await call('screenshot');
  await saveFile(path, image);
  return path;
}

async function screenshot(run: RecipeRun, { path }: HostOperation): Promise<{ path: string }> {
  const file = String(path ?? 'screenshot.png');
  if (!/^[^/].*\.png$/s.test(file) || file.split('/').includes('..'))
    throw new Error('"path" must be relative, end in .png, and have no "..".');
  return { path: await capture(run, join(run.options.screenshotDir ?? run.agent.path('reports/recipes'), file)) };
}

async function pressKey({ call }: RecipeRun, operation: HostOperation): Promise<void> {
  const key = String(operation.key).replace(/^[a-z](?=[a-z]+$)/, (letter) => letter.toUpperCase());
  await call('press_key', { target: targetOf(operation), key: KEYS.get(key.toLowerCase()) ?? key });
}

/** A handler that passes the target and those fields of the operation on to a tool. */
function throughTool(tool: string, ...fields: string[]): Handler {
  return async ({ call }, operation) => {
    await call(tool, {
      target: targetOf(operation),
      ...Object.fromEntries(fields.map((name) => [name, operation[name]])),
    });
  };
}

async function waitForTree({ agent, app }: RecipeRun): Promise<void> {
  await agent.readView(app);
}

export const STEPS_OF_ANY_APP: ReadonlyMap<string, Handler> = new Map(
  Object.entries<Handler>({
    hello: waitForTree,
    wait: waitForTree,
    snapshot: async ({ app }) => ({ aria: await app.app.ariaSnapshot() }),
    screenshot,
    assert: check,
    wait_until: check,
    click: throughTool('click'),
    press: throughTool('click'),
    hover: throughTool('hover'),
    set_value: throughTool('set_value', 'value'),
    paste: throughTool('paste_text', 'text'),
    type: append,
    key: pressKey,
    scroll,
    shutdown: async ({ call }) => void (await call('close_app')),
  }),
);

export const STEPS_OF_HOSTS: ReadonlyMap<string, Handler> = new Map(
  Object.entries<Handler>({
    keybindings: async ({ call }) => (await call('keybinding')).data,
    keybinding: async ({ call }, { binding, scope, confirm, chord }) =>
      void (await call('keybinding', { id: binding, scope, confirm, chord })),
    invoke: async ({ call }, { name, args }) =>
      ((await call('invoke', { name, args })).data as { result: unknown }).result,
  }),
);
