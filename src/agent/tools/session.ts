// The desktop around the apps: its windows, its touch screen, its clock, and helper commands.

import { z } from 'zod';
import { WINDOW_ACTIONS } from '../../actions/window.js';
import { add, centre } from '../../model/geometry.js';
import { visiblePart } from '../../model/placement.js';
import { step } from '../../selectors/query.js';
import { describeExit } from '../../session/program.js';
import { act, OPENS_NOTHING, opensWhatItNames } from '../act.js';
import { APP, ELEMENT, elementOrFocus, NAMED_ELEMENT, requireElement, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { actionStep, methodStep, subjectFor } from '../steps.js';
import { describeStreams, describeWindows } from './apps.js';
import { defineTool, type Tool } from './define.js';

const RUN_TIMEOUT = 30_000;

/** The arguments of those that take any. */
const WINDOW_ARGUMENTS = { moveTo: ['x', 'y'], resize: ['width', 'height'] } as const;

type WindowChange = Exclude<keyof typeof WINDOW_ACTIONS, 'title' | 'state'>;

const WINDOW_CHANGES = Object.keys(WINDOW_ACTIONS).filter(
  (name) => !['title', 'state'].includes(name),
) as WindowChange[];

const manageWindow = defineTool({
  name: 'manage_window',
  description: "Does to a window what its title bar would. The default is the app's main window.",
  effect: 'acts',
  input: {
    ...APP,
    title: z.string().optional(),
    action: z.enum(WINDOW_CHANGES),
    x: z.int().optional().describe('With y, for moveTo: its corner on the screen'),
    y: z.int().optional(),
    width: z.int().optional().describe('With height, for resize'),
    height: z.int().optional(),
    ...TIMEOUT,
  },
  example: { action: 'maximize' },
  async run(agent, { app: name, title, action, timeout, ...numbers }) {
    const wanted: readonly (keyof typeof numbers)[] =
      action === 'moveTo' || action === 'resize' ? WINDOW_ARGUMENTS[action] : [];
    if (Object.keys(numbers).sort().join() !== wanted.toSorted().join())
      throw new AgentError(
        'bad_arguments',
        `${action} takes ${wanted.map((each) => `"${each}"`).join(' and ') || 'no numbers'}.`,
      );
    const app = agent.app(name);
    const window = subjectFor(app, [step('window', { title })]);
    const call = actionStep(
      window,
      action as 'resize',
      ...(wanted.map((each) => numbers[each]) as [number, number]),
      {},
    );
    const receipt = await act(agent, { app, view: await agent.readView(app) }, [call], {
      timeout,
      expects: opensWhatItNames(),
    });
    return { text: `${receipt.text}\n${describeWindows([app]).join('\n')}`.trim() };
  },
});

const touch = defineTool({
  name: 'touch',
  description: 'Taps an element, or swipes or pinches from its middle. The desktop needs --has-touch.',
  effect: 'acts',
  input: {
    ...APP,
    ...ELEMENT,
    swipe: z.strictObject({ x: z.number(), y: z.number() }).optional().describe('How far the finger moves'),
    pinch: z.number().positive().optional().describe('2 zooms in, 0.5 out'),
    ...TIMEOUT,
  },
  example: { ref: 'e7' },
  async run(agent, { swipe, pinch, ...args }) {
    if (swipe && pinch) throw new AgentError('bad_arguments', 'Give either "swipe" or "pinch".');
    const element = await (swipe || pinch ? elementOrFocus(agent, args, false) : requireElement(agent, args));
    const { node, point, position } = element;
    const how = { timeout: args.timeout, expects: swipe || pinch ? OPENS_NOTHING : opensWhatItNames(node?.name) };
    if (!swipe && !pinch && !point) return act(agent, element, [actionStep(element, 'tap', { position })], how);
    const part = node && visiblePart(node);
    const at = point ?? (position && node?.box ? add(node.box, position) : part && centre(part));
    if (!at) throw new AgentError('not_found', 'It is not on the screen. Nothing was done. Use scroll.');
    const screen = [agent.desktop.touchscreen, 'desktop.touchscreen'] as const;
    const gesture = swipe
      ? methodStep(...screen, 'swipe', at, add(at, swipe))
      : pinch
        ? methodStep(...screen, 'pinch', at, pinch)
        : methodStep(...screen, 'tap', at.x, at.y);
    return act(agent, element, [gesture], how);
  },
});

const drop = defineTool({
  name: 'drop',
  description: 'Drags files or data onto an element, as from a file manager.',
  effect: 'acts',
  input: {
    ...APP,
    ...NAMED_ELEMENT,
    files: z.array(z.string()).min(1).optional(),
    data: z.record(z.string(), z.string()).optional().describe('By MIME type'),
    ...TIMEOUT,
  },
  example: { ref: 'e7', files: ['note.txt'] },
  async run(agent, { files, data, ...args }) {
    if (!files && !data) throw new AgentError('bad_arguments', 'Give "files" or "data".');
    const element = await elementOrFocus(agent, args, false);
    const payload = { files: files?.map((file) => agent.path(file)), data };
    return act(agent, element, [actionStep(element, 'drop', payload, {})], { ...args, expects: opensWhatItNames() });
  },
});

const runCommand = defineTool({
  name: 'run_command',
  description: "Runs a command in the desktop's home folder, on its buses, and gives its output.",
  effect: 'acts',
  input: {
    command: z.string().min(1).describe('No shell is involved'),
    args: z.array(z.string()).optional(),
    input: z.string().optional(),
    ...TIMEOUT,
  },
  example: { command: 'ls', args: ['-l'] },
  async run(agent, { command: given, timeout = RUN_TIMEOUT, ...options }) {
    const desktop = await agent.start();
    const command = given.includes('/') ? agent.path(given) : given;
    const { statement } = methodStep(desktop, 'desktop', 'run', command, options);
    const result = await desktop.run(command, { ...options, timeout });
    if (statement) agent.script.add(statement);
    return { text: `It ${describeExit(result)}.${describeStreams(agent, result)}`, data: { code: result.code } };
  },
});

const setSystemTime = defineTool({
  name: 'set_system_time',
  description: 'Sets the date and time for apps that are launched or restarted afterwards.',
  effect: 'acts',
  input: { time: z.string().describe('ISO 8601') },
  example: { time: '2031-05-06T12:00:00Z' },
  async run(agent, { time }) {
    const { statement, run } = methodStep((await agent.start()).clock, 'desktop.clock', 'setSystemTime', time);
    await run();
    if (statement) agent.script.add(statement);
    return { text: 'Done.' };
  },
});

export const SESSION_TOOLS: Tool[] = [manageWindow, touch, drop, runCommand, setSystemTime];
