// One tool with the actions and arguments that models have learnt for computer use. Each becomes calls of other tools.

import { z } from 'zod';
import { pause } from '../../base/clock.js';
import { enlarge } from '../../model/image/image.js';
import { encodePng } from '../../model/image/png.js';
import { nameOfKey } from '../../model/keys.js';
import type { Agent } from '../agent.js';
import { AgentError } from '../errors.js';
import { capture, takeAgentScreenshot, toScreenBox } from '../pictures.js';
import { findTool, parseArguments, type ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';

const CLICKS = {
  left_click: {},
  right_click: { button: 'right' },
  middle_click: { button: 'middle' },
  double_click: { count: 2 },
  triple_click: { count: 3 },
  left_mouse_down: { phase: 'down' },
  left_mouse_up: { phase: 'up' },
};

const OTHER_ACTIONS = ['mouse_move', 'left_click_drag', 'scroll', 'type', 'key', 'hold_key'] as const;
const LOOKS = ['screenshot', 'zoom', 'wait', 'cursor_position'] as const;

/** The names of xdotool that are no keysyms, or are keysyms of keys that Playwright names by their character. */
const KEY_ALIASES: Record<string, string> = {
  ...{ ctrl: 'Control', control: 'Control', alt: 'Alt', shift: 'Shift', super: 'Meta', meta: 'Meta', cmd: 'Meta' },
  ...{ enter: 'Enter', return: 'Enter', esc: 'Escape', escape: 'Escape', tab: 'Tab', space: 'Space' },
  ...{ page_up: 'PageUp', page_down: 'PageDown', backspace: 'Backspace', delete: 'Delete' },
  ...{ plus: '+', minus: '-', equal: '=', comma: ',', period: '.', slash: '/', asterisk: '*' },
};

/** In pixels: the side up to which a zoomed region is enlarged. */
const ZOOMED_SIDE = 1024;

const POINT = z.array(z.number()).length(2).optional();

const INPUT = {
  action: z.enum([...LOOKS, ...(Object.keys(CLICKS) as (keyof typeof CLICKS)[]), ...OTHER_ACTIONS]),
  coordinate: POINT.describe('[x, y]'),
  start_coordinate: POINT,
  text: z.string().optional().describe('What to type, a key such as ctrl+s, or the keys to hold during a click'),
  scroll_direction: z.enum(['up', 'down', 'left', 'right']).optional(),
  scroll_amount: z.int().min(1).optional(),
  duration: z.number().min(0).max(100).optional().describe('In seconds'),
  region: z.array(z.number()).length(4).optional().describe('To zoom into: [left, top, right, bottom]'),
};

type Arguments = z.output<z.ZodObject<typeof INPUT>>;

/** From a chord of xdotool. */
export function keysOf(chord: string): string[] {
  return chord.split(/(?<=[^+])\+/).map((name) => KEY_ALIASES[name.toLowerCase()] ?? nameOfKey(name) ?? name);
}

function required<Name extends keyof Arguments>(args: Arguments, name: Name): NonNullable<Arguments[Name]> {
  const value = args[name];
  if (value === undefined) throw new AgentError('bad_arguments', `The action "${args.action}" needs "${name}".`);
  return value;
}

function pointOf([x, y]: number[]): object {
  return { x, y };
}

/** Resolves to the receipt, if the action has one. */
async function perform(agent: Agent, args: Arguments): Promise<ToolResult | undefined> {
  const { action, text, coordinate } = args;
  const call = (name: string, given: object): Promise<ToolResult> => {
    const tool = findTool(agent.setup.tools, name);
    return tool.run(agent, parseArguments(tool, given));
  };
  const app = agent.running.findLast(({ scope }) => scope.windows().some(({ active }) => active))?.id;
  const waitOut = async (): Promise<void> => {
    const duration = 1000 * required(args, 'duration');
    await pause(agent.ports.clock, duration);
    agent.waited += duration;
  };
  const place = async (): Promise<object> => {
    const at = coordinate ? pointOf(coordinate) : (await call('get_cursor_position', {})).data;
    return at ?? pointOf(required(args, 'coordinate'));
  };
  switch (action) {
    case 'screenshot':
      return undefined;
    case 'wait':
      return void (await waitOut());
    case 'mouse_move':
      return call('hover', pointOf(required(args, 'coordinate')));
    case 'left_click_drag':
      return call('drag', {
        from: pointOf(required(args, 'start_coordinate')),
        to: pointOf(required(args, 'coordinate')),
      });
    case 'scroll':
      return call('scroll', {
        ...(await place()),
        direction: required(args, 'scroll_direction'),
        notches: args.scroll_amount,
      });
    case 'type':
      return call('type_text', { app, text: required(args, 'text') });
    case 'key':
      return call('press_key', { app, key: keysOf(required(args, 'text')).join('+') });
    case 'hold_key': {
      const keys = keysOf(required(args, 'text'));
      required(args, 'duration');
      for (const key of keys) await call('press_key', { app, key, phase: 'down' });
      await waitOut();
      let receipt: ToolResult | undefined;
      for (const key of keys.toReversed()) receipt = await call('press_key', { app, key, phase: 'up' });
      return receipt;
    }
    case 'left_mouse_up':
      return call('click', { app, ...(coordinate && pointOf(coordinate)), phase: 'up' });
    default:
      return call('click', {
        ...(await place()),
        ...CLICKS[action as keyof typeof CLICKS],
        modifiers: text ? keysOf(text) : undefined,
      });
  }
}

/** Coordinates go on referring to the whole screen, as models expect. */
async function zoomInto(agent: Agent, [left = 0, top = 0, right = 0, bottom = 0]: number[]): Promise<ToolResult> {
  const area = toScreenBox(agent, [left, top, right - left, bottom - top]);
  const zoom = Math.max(1, Math.min(8, Math.floor(ZOOMED_SIDE / Math.max(area.width, area.height))));
  const { image } = await capture(agent, undefined, area);
  return { text: `Enlarged ${zoom} times.`, image: encodePng(enlarge(image, zoom)) };
}

export const COMPUTER_TOOL: Tool = defineTool({
  name: 'computer',
  description: 'Uses the mouse and the keyboard by coordinates on the whole screen, and gives a screenshot of it.',
  effect: 'acts',
  group: 'computer',
  input: INPUT,
  example: { action: 'left_click', coordinate: [640, 400] },
  async run(agent, args) {
    await agent.start();
    // A model may know the screen from an earlier look of another tool, whose coordinates are not the screen's.
    if (!agent.image || agent.image.app || agent.image.zoom > 1) await takeAgentScreenshot(agent, undefined);
    if (args.action === 'zoom') return zoomInto(agent, required(args, 'region'));
    if (args.action === 'cursor_position') return findTool(agent.setup.tools, 'get_cursor_position').run(agent, {});
    const receipt = await perform(agent, args);
    const { image, text } = await takeAgentScreenshot(agent, undefined);
    return { ...receipt, text: receipt?.text ?? text, image };
  },
});
