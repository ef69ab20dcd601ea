import { z } from 'zod';
import { ACTIONS, type ActionName } from '../../actions/table.js';
import { TimeoutError } from '../../base/errors.js';
import { type MouseButton, PIXELS_PER_NOTCH } from '../../model/input.js';
import { step } from '../../selectors/query.js';
import { act, OPENS_NOTHING, opensWhatItNames } from '../act.js';
import type { Agent } from '../agent.js';
import {
  type AgentElement,
  APP,
  ELEMENT,
  elementOrFocus,
  NAMED_ELEMENT,
  PLACE,
  requireElement,
  screenPointOf,
  TIMEOUT,
} from '../elements.js';
import { AgentError } from '../errors.js';
import { toScreenPoint } from '../pictures.js';
import { type AgentStep, actionStep, deviceStep, subjectFor } from '../steps.js';
import { defineTool, type Tool } from './define.js';

export const PHASE = {
  phase: z.enum(['down', 'up']).optional().describe('Only presses and holds it, or only lets go'),
};

/** Keeps track of what is held, so that it can be let go of when its holder has gone. */
function hold(agent: Agent, name: string, phase: 'down' | 'up', steps: Record<'down' | 'up', AgentStep>): AgentStep {
  const run = async (): Promise<void> => {
    if (phase === 'up') agent.held.delete(name);
    else agent.held.set(name, hold(agent, name, 'up', steps));
    await steps[phase].run().catch(async (error) => {
      if (agent.held.delete(name)) await steps.up.run().catch(() => {});
      throw error;
    });
  };
  return { ...steps[phase], run };
}

function holdButton(agent: Agent, phase: 'down' | 'up', button?: MouseButton): AgentStep {
  const turn = (method: 'down' | 'up'): AgentStep => deviceStep(agent.desktop, 'mouse', method, { button });
  return hold(agent, `button ${button ?? 'left'}`, phase, { down: turn('down'), up: turn('up') });
}

export function holdKey(agent: Agent, phase: 'down' | 'up', key: string): AgentStep {
  const turn = (method: 'down' | 'up'): AgentStep => deviceStep(agent.desktop, 'keyboard', method, key);
  return hold(agent, `key ${key}`, phase, { down: turn('down'), up: turn('up') });
}

function approach(agent: Agent, element: AgentElement): AgentStep[] {
  const { point, position } = element;
  if (!point) return [actionStep(element, 'hover', { position })];
  return [actionStep(element, 'focus', {}), deviceStep(agent.desktop, 'mouse', 'move', point.x, point.y)];
}

const click = defineTool({
  name: 'click',
  description: 'Clicks an element with the real pointer, once it can take the click, and says what changed.',
  effect: 'acts',
  input: {
    ...APP,
    ...ELEMENT,
    button: z.enum(['left', 'right', 'middle']).optional(),
    count: z.int().min(1).max(3).optional().describe('2 for a double click'),
    modifiers: z.array(z.enum(['Alt', 'Control', 'Meta', 'Shift'])).optional(),
    ...PHASE,
    ...TIMEOUT,
  },
  example: { target: { role: 'button', name: 'Save' } },
  async run(agent, { button, count, modifiers, phase, ...args }) {
    const element = await (phase === 'up' ? elementOrFocus(agent, args, false) : requireElement(agent, args));
    const { point, position, node } = element;
    const how = { expects: opensWhatItNames(node?.parent && count !== 2 ? node.name : ''), timeout: args.timeout };
    if (phase) {
      const isPlaced = args.target || args.ref || args.x !== undefined;
      return act(
        agent,
        element,
        [...(isPlaced ? approach(agent, element) : []), holdButton(agent, phase, button)],
        how,
      );
    }
    if (point) {
      const keys = (method: 'down' | 'up'): AgentStep[] => (modifiers ?? []).map((key) => holdKey(agent, method, key));
      const press = deviceStep(agent.desktop, 'mouse', 'click', point.x, point.y, { button, clickCount: count });
      return act(agent, element, [actionStep(element, 'focus', {}), ...keys('down'), press, ...keys('up')], how);
    }
    const options = { button, modifiers, position };
    return act(
      agent,
      element,
      [
        count === 2
          ? actionStep(element, 'dblclick', options)
          : actionStep(element, 'click', { ...options, clickCount: count }),
      ],
      how,
    );
  },
});

const hover = defineTool({
  name: 'hover',
  description: 'Moves the pointer onto an element. A tooltip comes later: use wait_for.',
  effect: 'acts',
  input: { ...APP, ...ELEMENT, ...TIMEOUT },
  example: { ref: 'e7' },
  async run(agent, args) {
    const element = await requireElement(agent, args);
    return act(agent, element, approach(agent, element), { ...args, expects: OPENS_NOTHING, kind: 'support' });
  },
});

const MAX_PATH_POINTS = 500;

const drag = defineTool({
  name: 'drag',
  description: 'Drags one element or point to another, which may be in another app.',
  effect: 'acts',
  input: {
    ...APP,
    from: PLACE,
    to: PLACE,
    via: z
      .array(z.array(z.number()).length(2))
      .max(MAX_PATH_POINTS)
      .optional()
      .describe('The [x, y] pixels to pass on the way'),
    ...TIMEOUT,
  },
  example: { from: { ref: 'e7' }, to: { target: { name: 'Basket' } } },
  async run(agent, { from: start, to: end, via = [], ...args }) {
    const [from, to] = [
      await requireElement(agent, { ...args, ...start }),
      await requireElement(agent, { ...args, ...end }),
    ];
    const how = { ...args, expects: OPENS_NOTHING };
    if (to.point || via.length > 0) {
      const goal = screenPointOf(to);
      const moves = [...via.map(([x = 0, y = 0]) => toScreenPoint(agent, { x, y }).point), goal].map(({ x, y }) =>
        deviceStep(agent.desktop, 'mouse', 'move', x, y, { steps: 10 }),
      );
      const steps = [...approach(agent, from), holdButton(agent, 'down'), ...moves, holdButton(agent, 'up')];
      return act(agent, to, steps, how);
    }
    const corner = from.node?.box;
    const sourcePosition =
      from.point && corner ? { x: from.point.x - corner.x, y: from.point.y - corner.y } : from.position;
    const options = { sourcePosition, targetPosition: to.position };
    return act(agent, to, [actionStep(from, 'dragTo', to, options)], how);
  },
});

const scroll = defineTool({
  name: 'scroll',
  description: 'Turns the wheel over an element, or the top window. Without a direction, brings the element into view.',
  effect: 'acts',
  input: {
    ...APP,
    ...ELEMENT,
    direction: z.enum(['up', 'down', 'left', 'right']).optional(),
    notches: z.int().min(1).max(100).optional().describe('Default: 3'),
    ...TIMEOUT,
  },
  example: { ref: 'e7', direction: 'down' },
  async run(agent, { direction, notches = 3, ...args }) {
    const element = await (direction ? elementOrFocus(agent, args, false) : requireElement(agent, args));
    const how = { ...args, expects: OPENS_NOTHING, kind: direction ? 'action' : 'support' } as const;
    const delta = notches * PIXELS_PER_NOTCH * (direction === 'up' || direction === 'left' ? -1 : 1);
    const [x, y] = direction === 'left' || direction === 'right' ? [delta, 0] : [0, delta];
    const steps = direction
      ? [...approach(agent, element), deviceStep(agent.desktop, 'mouse', 'wheel', x, y)]
      : [actionStep(element, 'scrollIntoViewIfNeeded', {})];
    return act(agent, element, steps, how);
  },
});

const activateMenuItem = defineTool({
  name: 'activate_menu_item',
  description: 'Runs a command of the menu bar, shown or exported, by its path.',
  effect: 'acts',
  input: { ...APP, path: z.array(z.string()).min(1), ...TIMEOUT },
  example: { path: ['File', 'Save As...'] },
  async run(agent, { path, ...args }) {
    const app = agent.app(args.app);
    const steps = [actionStep(subjectFor(app, [step('menu', ...path)]), 'click', {})];
    return act(agent, { app, view: await agent.readView(app) }, steps, {
      ...args,
      expects: opensWhatItNames(path.at(-1)),
    }).catch((error) => {
      const hint = error instanceof TimeoutError ? error.absence : undefined;
      throw hint ? new AgentError('not_found', `There is no ${JSON.stringify(path)}; ${hint}`) : error;
    });
  },
});

const NAMED_ACTIONS = (Object.keys(ACTIONS) as ActionName[]).filter((name) => ACTIONS[name].isOfferedByName);

const performSecondaryAction = defineTool({
  name: 'perform_secondary_action',
  description: `Runs one of ${NAMED_ACTIONS.join(', ')} on an element, or an accessibility action that an error lists.`,
  effect: 'acts',
  input: {
    ...APP,
    ...NAMED_ELEMENT,
    action: z.string().optional(),
    ...TIMEOUT,
  },
  example: { ref: 'e7', action: 'expand' },
  async run(agent, { action, ...args }) {
    const element = await requireElement(agent, args);
    const { node } = element;
    const own = NAMED_ACTIONS.find((name) => name === action);
    // All of them take the same arguments.
    const call = own ? actionStep(element, own as 'focus', {}) : actionStep(element, 'performAction', action, {});
    return act(agent, element, [call], { ...args, expects: opensWhatItNames(node?.name) });
  },
});

export const POINTER_TOOLS: Tool[] = [click, hover, drag, scroll, activateMenuItem, performSecondaryAction];
