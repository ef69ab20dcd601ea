// The desktop around the apps: its windows, its touch screen and its clock.

import { z } from 'zod';
import { WINDOW_ACTIONS } from '../../actions/window.js';
import { add } from '../../model/geometry.js';
import { step } from '../../selectors/query.js';
import { act, OPENS_NOTHING, opensWhatItNames } from '../act.js';
import { APP, ELEMENT, elementOrFocus, NAMED_ELEMENT, requireElement, screenPointOf, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { actionStep, deviceStep, subjectFor } from '../steps.js';
import { describeWindows } from './apps.js';
import { defineTool, type Tool } from './define.js';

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
  group: 'desktop',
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
    const at = screenPointOf(element);
    const screen = [agent.desktop, 'touchscreen'] as const;
    const gesture = swipe
      ? deviceStep(...screen, 'swipe', at, add(at, swipe))
      : pinch
        ? deviceStep(...screen, 'pinch', at, pinch)
        : deviceStep(...screen, 'tap', at.x, at.y);
    return act(agent, element, [gesture], how);
  },
});

const drop = defineTool({
  name: 'drop',
  description: 'Drags files or data onto an element, as from a file manager.',
  effect: 'acts',
  group: 'desktop',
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

const setSystemTime = defineTool({
  name: 'set_system_time',
  description: 'Sets the date and time for apps that are launched or restarted afterwards.',
  effect: 'acts',
  group: 'desktop',
  input: { time: z.string().describe('ISO 8601') },
  example: { time: '2031-05-06T12:00:00Z' },
  async run(agent, { time }) {
    const { statement, run } = deviceStep(await agent.start(), 'clock', 'setSystemTime', time);
    await run();
    agent.script.add({ kind: 'support', statements: [statement ?? []].flat() });
    return { text: 'Done.' };
  },
});

export const SESSION_TOOLS: Tool[] = [manageWindow, touch, drop, setSystemTime];
