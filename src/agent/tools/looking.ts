import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { orWhenGone } from '../../base/errors.js';
import { contentOf } from '../../codegen/changes.js';
import { commandsOf } from '../../codegen/commands.js';
import { fileOutcome } from '../../codegen/outcomes.js';
import { type AppView, shownNodesOf } from '../../codegen/view.js';
import { readQuery } from '../../engine/read-query.js';
import { isPixelMatch, keyOf, labelsOf, type UiNode } from '../../model/node.js';
import { textMatcher } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import { detailsOf } from '../../selectors/evaluate.js';
import { printQuery } from '../../selectors/print.js';
import { type Query, step } from '../../selectors/query.js';
import type { Agent } from '../agent.js';
import { APP, type ElementArguments, elementFor, NAMED_ELEMENT, requireElement } from '../elements.js';
import { AgentError } from '../errors.js';
import type { OpenApp } from '../open-app.js';
import { OUTCOME, outcomeOf } from '../outcomes.js';
import { takeAgentScreenshot } from '../pictures.js';
import { quote, StateWriter } from '../state.js';
import { candidatesFor, matchesIn, queryOf } from '../targets.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';
import { MARKS } from './screenshots.js';

/** In characters. */
const BUDGET = 4500;
const MAX_FOUND = 30;
/** A state has room for no more. */
const MAX_PLACED_CELLS = 300;
const MAX_READ = 20_000;

/** One that gives the row and the column of each cell among the nodes, unless its table has only one column. */
async function writerFor(agent: Agent, nodes: UiNode[], isFull: boolean): Promise<StateWriter> {
  const cells = nodes.filter((node) => node.role === 'cell' && !node.place && (node.name || node.text));
  const places = new Map<string, readonly number[]>();
  const read = async (cell: UiNode): Promise<void> => {
    const place = await orWhenGone(cell.driver.readPlace(), undefined);
    if (place) places.set(keyOf(cell), place);
  };
  await Promise.all(cells.slice(0, isFull ? undefined : MAX_PLACED_CELLS).map(read));
  if ([...places.values()].every(([, column]) => column === 0)) places.clear();
  return new StateWriter(agent.refs, isFull, places);
}

export async function stateOf(agent: Agent, app: OpenApp, view: AppView, isFull = false): Promise<string> {
  const writer = await writerFor(agent, shownNodesOf(view), isFull);
  const tree = writer.state(view, isFull ? Number.POSITIVE_INFINITY : BUDGET);
  return `State ${agent.remember(app, view)} of ${app.id}:\n${tree || (app.scope.describeEnd() ?? 'It has no window.')}`;
}

/** Text that a window shows beyond its tree. It is no widget, so it has no ref, and is a target by its name. */
async function paintedMatches({ scope }: OpenApp, query: Query): Promise<UiNode[]> {
  const seen = await readQuery({ scope, query }, { details: ['text', ...detailsOf(query)], freshness: 'cached' });
  return ((await seen.withPaint?.()) ?? seen).matches;
}

async function search(agent: Agent, app: OpenApp, view: AppView, wanted: string, isFull: boolean): Promise<string> {
  const matches = textMatcher(wanted);
  const nodes = shownNodesOf(view).filter((node) => {
    const texts = [node.name, node.text, node.placeholder, contentOf(node) ?? '', ...labelsOf(node)];
    return node.role === wanted || texts.some((text) => text !== '' && matches(text));
  });
  if (nodes.length === 0) nodes.push(...(await paintedMatches(app, [step('getByText', wanted)])));
  const writer = await writerFor(agent, nodes, isFull);
  const commands = (await commandsOf(agent.backend.tree, view)).filter((path) => matches(path.at(-1) ?? ''));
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

/** Each match with the locator that a spec would have for it. A single one is shown with all that is in it. */
async function describeMatches(agent: Agent, args: ElementArguments, isFull: boolean): Promise<string> {
  const { target } = args;
  const element = target ? undefined : await requireElement(agent, args);
  const app = element?.app ?? agent.app(args.app);
  const query = target && queryOf(target);
  const view = element?.view ?? (await agent.readView(app, { more: query ? detailsOf(query) : [], fresh: true }));
  const inTree = element?.node ? [element.node] : target ? matchesIn(view, target) : [];
  const nodes = inTree.length > 0 || !query ? inTree : await paintedMatches(app, query);
  const writer = await writerFor(agent, flatten(nodes), isFull);
  const shown = nodes.length > 0 || !target ? nodes.slice(0, MAX_FOUND) : candidatesFor(view, target);
  const describe = (node: UiNode): string =>
    writer.locate(node) +
    (isPixelMatch(node) ? ' (in pixels)' : `: ${printQuery(elementFor(app, view, node).target.query)}`);
  const [only] = nodes.length === 1 ? nodes : [];
  return [
    `State ${agent.remember(app, view)} of ${app.id}: ${nodes.length} found${shown.length > nodes.length ? '. Candidates:' : ''}`,
    ...shown.slice(0, MAX_FOUND).map(describe),
    ...(only?.children.length ? [writer.outline([only], isFull ? Number.POSITIVE_INFINITY : BUDGET)] : []),
  ].join('\n');
}

const getAppState = defineTool({
  name: 'get_app_state',
  description:
    'The elements of an app, with refs. A large tree is cut with "N more". With an element: only its matches, their locators and their content.',
  effect: 'reads',
  input: {
    ...APP,
    ...NAMED_ELEMENT,
    find: z.string().min(1).optional().describe('Only what has this text or role, from the whole tree and all menus'),
    full: z.boolean().optional().describe('Cuts nothing, and lists all menus'),
    screenshot: z.boolean().optional(),
    ...MARKS,
  },
  example: { find: 'save' },
  async run(agent, { find, full = false, screenshot, marks, ...args }): Promise<ToolResult> {
    const isScoped = args.target !== undefined || args.ref !== undefined;
    if (isScoped && find) throw new AgentError('bad_arguments', 'Give either an element or "find".');
    const app = agent.app(args.app, args.ref);
    const view = await agent.readView(app, { more: find || full ? ['hidden'] : [], fresh: !isScoped });
    const parts = [
      isScoped
        ? await describeMatches(agent, args, full)
        : find
          ? await search(agent, app, view, find, full)
          : await stateOf(agent, app, view, full),
    ];
    if (full && !find && !isScoped)
      parts.push(...(await commandsOf(agent.backend.tree, view)).map((path) => `menu path ${JSON.stringify(path)}`));
    const picture =
      screenshot || marks ? await takeAgentScreenshot(agent, app, { marked: marks ? view : undefined }) : undefined;
    return { text: [...parts, ...(picture ? [picture.text] : [])].join('\n'), image: picture?.image };
  },
});

const read = defineTool({
  name: 'read',
  description: 'The text of a file, the clipboard, the selection in an element, the notifications or some output.',
  effect: 'reads',
  input: { ...APP, ...NAMED_ELEMENT, ...OUTCOME },
  example: { of: 'file', path: 'note.txt' },
  async run(agent, args) {
    // The project's own files can be read before there is a desktop.
    const isOfProject = args.of === 'file' && args.path && isAbsolute(args.path);
    const outcome = isOfProject && args.path ? fileOutcome(args.path) : await outcomeOf(agent, args);
    const text = await outcome.read();
    if (text === undefined) throw new AgentError('not_found', `There is no such thing as ${outcome.name}.`);
    return { text: quote(text, MAX_READ) };
  },
});

export const LOOKING_TOOLS: Tool[] = [getAppState, read];
