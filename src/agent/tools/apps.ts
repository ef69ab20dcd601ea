import { z } from 'zod';
import { section } from '../../base/errors.js';
import { awaited, DESKTOP, launchStatement } from '../../codegen/statements.js';
import { App } from '../../desktop/app.js';
import { commandOf, listedEntries } from '../../desktop/launch/desktop-entries.js';
import { LAUNCH_TIMEOUT } from '../../desktop/launch-options.js';
import { appVariable, code, methodCode } from '../../model/code.js';
import type { Box } from '../../model/geometry.js';
import { textMatcher } from '../../model/text-match.js';
import { type WindowState, windowStateOf } from '../../model/window.js';
import type { Agent } from '../agent.js';
import { APP, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { recordExit } from '../exits.js';
import type { OpenApp } from '../open-app.js';
import { quote } from '../state.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';
import { stateOf } from './looking.js';

const MAX_LISTED = 80;

function commandFor(
  command: string | undefined,
  entry: string | undefined,
  args: string[],
): { argv: string[]; cwd?: string } {
  if ((command === undefined) === (entry === undefined))
    throw new AgentError('bad_arguments', 'Give either "command" or "entry", as in {"command":"mousepad"}.');
  if (command !== undefined) return { argv: [command, ...args] };
  const all = listedEntries();
  const found =
    all.find(({ id }) => id === entry?.replace(/\.desktop$/, '')) ??
    all.find(({ name }) => name.toLowerCase() === entry?.toLowerCase());
  if (!found) throw new AgentError('not_found', `No app has the id or name ${JSON.stringify(entry)}. Use list_apps.`);
  return { argv: commandOf(found, args), cwd: found.cwd };
}

async function introduce(agent: Agent, app: OpenApp, how: string): Promise<ToolResult> {
  const text = `${how}. Its home and working folder is ${agent.desktop.home}\n${await stateOf(agent, app, await agent.readView(app))}`;
  agent.sideEffects?.skip(app);
  return { text, data: { app: app.id, pid: app.app.pid, home: agent.desktop.home } };
}

/** Of each stream, from its end. */
const MAX_OUTPUT = 4000;

export function describeStreams(agent: Agent, { stdout, stderr }: { stdout: string; stderr: string }): string {
  const tail = (text: string): string => agent.ports.secrets.maskOutput(text).trimEnd().slice(-MAX_OUTPUT);
  return section('stdout', tail(stdout)) + section('stderr', tail(stderr)) || '\nIt has printed nothing.';
}

interface ListedWindow extends Box {
  app: string;
  title: string;
  dialog: boolean;
  active: boolean;
  state: WindowState;
}

function windowsOf(apps: OpenApp[]): ListedWindow[] {
  return apps.flatMap(({ id, scope }) =>
    scope.windows().map((window) => {
      const { title, parent, active, bounds } = window;
      return { app: id, title, dialog: parent !== null, active, state: windowStateOf(window), ...bounds };
    }),
  );
}

export function describeWindows(apps: OpenApp[]): string[] {
  return windowsOf(apps).map(({ app, dialog, title, x, y, width, height, active, state }) => {
    const marks = [...(active ? ['active'] : []), ...(state === 'normal' ? [] : [state])].map((mark) => ` [${mark}]`);
    return `${app} ${dialog ? 'dialog' : 'window'} ${quote(title, 120)} ${width}x${height}${marks.join('')} at ${x},${y}`;
  });
}

const launchApp = defineTool({
  name: 'launch_app',
  description: 'Starts an app and gives its state. One that is open already is reused, unless "new" is true.',
  effect: 'acts',
  input: {
    command: z.string().min(1).optional().describe('A program. No shell is involved'),
    entry: z.string().optional().describe('Or an id or a name from list_apps'),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    cwd: z.string().optional(),
    x11: z.boolean().optional(),
    embedded: z.boolean().optional().describe('It is a gpui-agent host'),
    waitFor: z.enum(['window', 'tray', 'process']).optional(),
    new: z.boolean().optional(),
    ...TIMEOUT,
  },
  example: { command: 'mousepad', args: ['note.txt'] },
  async run(
    agent,
    { command: given, entry, args: more = [], new: isNew, timeout, env, x11, embedded, waitFor, cwd: folder },
  ) {
    const {
      argv: [program = '', ...args],
      cwd,
    } = commandFor(given, entry, more);
    const command = program.includes('/') ? agent.path(program) : program;
    const setting = JSON.stringify({ env, x11, embedded, folder });
    const isSame = (app: OpenApp): boolean =>
      !app.process.isAttached &&
      app.command === command &&
      (setting === '{}' || app.setting === setting) &&
      (more.length === 0 || JSON.stringify(app.args) === JSON.stringify(args));
    const open = isNew ? undefined : agent.running.findLast(isSame);
    if (open) return introduce(agent, open, `Reused ${open.id}`);
    const options = {
      args: args.length > 0 ? args : undefined,
      env,
      x11,
      embedded,
      waitFor,
      cwd: folder ? agent.path(folder) : cwd,
    };
    const [desktop, start] = [await agent.start(), performance.now()];
    const app = agent.adopt(await desktop.launch(command, { ...options, timeout }), { command, args, setting });
    const written = { ...options, timeout: timeout && timeout > LAUNCH_TIMEOUT ? timeout : undefined };
    agent.script.add({
      kind: 'support',
      statements: [launchStatement(appVariable(app.id), command, written)],
      duration: performance.now() - start,
      declares: { variable: app.id, command: agent.setup.test ? undefined : command },
    });
    return introduce(agent, app, `Launched ${app.id}`);
  },
});

const attachApp = defineTool({
  name: 'attach_app',
  description: "On a live desktop, takes up the person's window that matches, from list_windows, and gives its state.",
  effect: 'acts',
  group: 'desktop',
  input: { title: z.string().optional(), appId: z.string().optional(), pid: z.number().int().optional(), ...TIMEOUT },
  example: { title: 'notes.txt' },
  async run(agent, { timeout, ...wanted }) {
    if (!agent.isLive)
      throw new AgentError(
        'bad_arguments',
        'This desktop is private, and has only the apps that you launch. Use launch_app.',
      );
    const attached = await (await agent.start()).attach({ ...wanted, timeout });
    const process = App.processOf(attached);
    const known = agent.running.find((each) => each.process === process);
    const app = known ?? agent.adopt(attached, { command: process.name });
    const statement = awaited(methodCode(DESKTOP, 'attach', wanted));
    agent.script.add({
      kind: 'support',
      statements: [known ? statement : code`const ${appVariable(app.id)} = ${statement}`],
      declares: known ? undefined : { variable: app.id, command: process.name },
    });
    return {
      text: `Attached ${app.id}.\n${await stateOf(agent, app, await agent.readView(app))}`,
      data: { app: app.id, pid: attached.pid },
    };
  },
});

const listApps = defineTool({
  name: 'list_apps',
  description: 'The apps that run here, and those that are installed.',
  effect: 'reads',
  input: { find: z.string().optional().describe('Part of an id or a name') },
  example: { find: 'calc' },
  async run(agent, { find = '' }) {
    const running = agent.running.map(({ id, command, app }) => ({ app: id, command, pid: app.pid }));
    const matches = textMatcher(find);
    const installed = listedEntries()
      .filter(({ id, name }) => matches(`${id} ${name}`))
      .map(({ id, name }) => ({ entry: id, name }));
    const lines = [
      `Running: ${running.map(({ app, command }) => `${app} (${command})`).join(', ') || 'none'}`,
      `Installed: ${
        installed
          .slice(0, MAX_LISTED)
          .map(({ entry, name }) => `${entry} ${quote(name)}`)
          .join(', ') || 'none'
      }`,
      ...(installed.length > MAX_LISTED ? [`${installed.length - MAX_LISTED} more; use "find"`] : []),
    ];
    return { text: lines.join('\n'), data: { running, installed } };
  },
});

const listWindows = defineTool({
  name: 'list_windows',
  description: 'The open windows and dialogs, of one app or of all.',
  effect: 'reads',
  input: APP,
  example: {},
  async run(agent, { app }) {
    const apps = app ? [agent.app(app)] : agent.running;
    const [windows, lines] = [windowsOf(apps), describeWindows(apps)];
    if (agent.isLive) await agent.start();
    const foreign =
      agent.isLive && !app
        ? agent.backend.seat.foreign.map(({ title, appId, pid }) => ({ title, appId, pid }))
        : undefined;
    for (const { title, appId, pid } of foreign ?? [])
      lines.push(`not attached: ${quote(title, 120)} appId ${quote(appId)} pid ${pid}`);
    return { text: lines.join('\n') || 'No window is open.', data: { windows, foreign } };
  },
});

const closeApp = defineTool({
  name: 'close_app',
  description: 'Ends an app without saving. An attached one is only let go of.',
  effect: 'acts',
  input: APP,
  example: {},
  async run(agent, args) {
    const opened = agent.app(args.app);
    const { app, id, process } = opened;
    await process.waitForPendingCrash();
    if (process.crash && !process.isExitExpected) throw agent.explain(opened, undefined);
    if (process.hasEnded) return { text: `${id} had ended already.` };
    await app.close();
    opened.isEndRecorded = true;
    agent.script.add({ kind: 'support', statements: [awaited(methodCode(appVariable(id), 'close'))] });
    return { text: process.isAttached ? `Let go of ${id}. It is still running.` : `Closed ${id}.` };
  },
});

const restartApp = defineTool({
  name: 'restart_app',
  description: 'Closes an app, or takes one that has ended, and launches it again with the same home folder.',
  effect: 'acts',
  input: APP,
  example: {},
  async run(agent, args) {
    const opened = agent.app(args.app);
    const start = performance.now();
    recordExit(agent.script, opened);
    await opened.app.restart().catch((error) => Promise.reject(agent.explain(opened, error)));
    opened.isEndRecorded = false;
    const statements = [awaited(methodCode(appVariable(opened.id), 'restart'))];
    agent.script.add({ kind: 'support', statements, duration: performance.now() - start });
    return introduce(agent, opened, `Restarted ${opened.id}`);
  },
});

const getAppOutput = defineTool({
  name: 'get_app_output',
  description: 'The end of what an app has printed.',
  effect: 'reads',
  input: APP,
  example: {},
  async run(agent, args) {
    const { app } = agent.app(args.app);
    return { text: describeStreams(agent, { stdout: app.stdout(), stderr: app.stderr() }).trim() };
  },
});

export const APP_TOOLS: Tool[] = [launchApp, attachApp, listApps, listWindows, getAppOutput, restartApp, closeApp];
