import { z } from 'zod';
import { type AppView, shownNodesOf } from '../../codegen/view.js';
import { readQuery } from '../../engine/read-query.js';
import { subtract } from '../../model/geometry.js';
import { labelsOf, type UiNode } from '../../model/node.js';
import { isMenuItem } from '../../model/roles.js';
import { textMatcher } from '../../model/text-match.js';
import { flatten, menuPathOf } from '../../model/traversal.js';
import { step } from '../../selectors/query.js';
import type { Agent, OpenApp } from '../agent.js';
import { APP } from '../elements.js';
import { takeAgentScreenshot } from '../pictures.js';
import { contentOf, StateWriter } from '../state.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';

/** In characters. */
const BUDGET = 4500;
const MAX_FOUND = 30;

export function stateOf(agent: Agent, app: OpenApp, view: AppView, isFull = false): string {
  const tree = new StateWriter(agent.refs, isFull).state(view, isFull ? Number.POSITIVE_INFINITY : BUDGET);
  return `State ${agent.remember(app, view)} of ${app.id}:\n${tree || (app.scope.describeEnd() ?? 'It has no window.')}`;
}

/** The paths of what is in menus, also in closed ones. `view` must have hidden nodes. */
async function commandsOf({ backend }: Agent, view: AppView): Promise<string[][]> {
  const inBars = flatten(flatten(view.children).filter(({ role }) => role === 'menubar')).filter(
    (node) => isMenuItem(node) && node.name,
  );
  const shown = inBars.map(menuPathOf);
  const exported = await Promise.all(view.children.map(({ window }) => backend.tree.commandsOf(window)));
  return [...new Map([...shown, ...exported.flat()].map((path) => [JSON.stringify(path), path])).values()].filter(
    ({ length }) => length > 1,
  );
}

/** Text that a window shows beyond its tree. It is no widget, so it has no ref, and is a target by its name. */
async function paintedMatches({ scope }: OpenApp, wanted: string): Promise<UiNode[]> {
  const seen = await readQuery(
    { scope, query: [step('getByText', wanted)] },
    { details: ['text'], freshness: 'cached' },
  );
  return (await seen.withPaint?.())?.matches ?? [];
}

async function search(agent: Agent, app: OpenApp, view: AppView, wanted: string, isFull: boolean): Promise<string> {
  const matches = textMatcher(wanted);
  const writer = new StateWriter(agent.refs, isFull);
  const nodes = shownNodesOf(view).filter((node) => {
    const texts = [node.name, node.text, node.placeholder, contentOf(node) ?? '', ...labelsOf(node)];
    return node.role === wanted || texts.some((text) => text !== '' && matches(text));
  });
  if (nodes.length === 0) nodes.push(...(await paintedMatches(app, wanted)));
  const commands = (await commandsOf(agent, view)).filter((path) => matches(path.at(-1) ?? ''));
  const limit = isFull ? Number.POSITIVE_INFINITY : MAX_FOUND;
  const more = Math.max(0, nodes.length - limit) + Math.max(0, commands.length - limit);
  const gaps = new Set(
    shownNodesOf(view).flatMap(({ unread, isTreeless }) =>
      unread && !isTreeless ? `Not searched: ${unread.reason}` : [],
    ),
  );
  return [
    `State ${agent.remember(app, view)} of ${app.id}: ${nodes.length + commands.length} found`,
    ...nodes.slice(0, limit).map((node) => writer.locate(node)),
    ...commands.slice(0, limit).map((path) => `menu path ${JSON.stringify(path)}`),
    ...(more > 0 ? [`${more} more`] : []),
    ...gaps,
  ].join('\n');
}

const MARKS = { marks: z.boolean().optional().describe('Numbers the controls in the image with their refs') };

const getAppState = defineTool({
  name: 'get_app_state',
  description:
    'The elements of an app, with refs. Dialogs and popups come first, and a large tree is cut with "N more".',
  effect: 'reads',
  input: {
    ...APP,
    find: z.string().min(1).optional().describe('Only what has this text or role, from the whole tree and all menus'),
    full: z.boolean().optional().describe('Cuts nothing, and lists all menus'),
    screenshot: z.boolean().optional(),
    ...MARKS,
  },
  example: { find: 'save' },
  async run(agent, { find, full = false, screenshot, marks, ...args }): Promise<ToolResult> {
    const app = agent.app(args.app);
    const view = await agent.readView(app, { more: find || full ? ['hidden'] : [], fresh: true });
    const parts = [find ? await search(agent, app, view, find, full) : stateOf(agent, app, view, full)];
    if (full && !find)
      parts.push(...(await commandsOf(agent, view)).map((path) => `menu path ${JSON.stringify(path)}`));
    const picture = screenshot || marks ? await takeAgentScreenshot(agent, app, marks ? view : undefined) : undefined;
    return { text: [...parts, ...(picture ? [picture.text] : [])].join('\n'), image: picture?.image };
  },
});

const screenshot = defineTool({
  name: 'screenshot',
  description: "An image of an app's windows. The x and y of other tools are pixels of the last one.",
  effect: 'reads',
  input: { ...APP, ...MARKS },
  example: { marks: true },
  async run(agent, args) {
    const app = agent.app(args.app);
    return takeAgentScreenshot(agent, app, args.marks ? await agent.readView(app) : undefined);
  },
});

const getCursorPosition = defineTool({
  name: 'get_cursor_position',
  description: 'Where the pointer is, in pixels of the last screenshot.',
  effect: 'reads',
  input: {},
  example: {},
  async run({ backend: { input }, image }) {
    if (!input.position) return { text: 'The pointer is not on the screen.', data: null };
    if (!image) return { text: 'Coordinates are pixels of a screenshot, and none has been taken.', data: null };
    const { x, y } = subtract(input.position, image.area);
    const data = { x: Math.round(x), y: Math.round(y) };
    return { text: `x ${data.x}, y ${data.y}`, data };
  },
});

export const LOOKING_TOOLS: Tool[] = [getAppState, screenshot, getCursorPosition];
