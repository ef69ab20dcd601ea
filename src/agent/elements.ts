// From what an agent says of an element to the locator that is used for it, and written into the spec.

import { z } from 'zod';
import { TimeoutError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import { queryForNode } from '../codegen/locators.js';
import { isWhole, nodeAt } from '../codegen/node-at.js';
import { type AppView, notePlace, shownNodesOf } from '../codegen/view.js';
import { waitForUnblocked } from '../engine/modality.js';
import { supervise } from '../engine/operation.js';
import { waitForElement } from '../engine/wait.js';
import { add, type Box, centre, type Point, subtract } from '../model/geometry.js';
import { isPixelMatch, keyOf, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { flatten, menuPathOf } from '../model/traversal.js';
import { detailsOf } from '../selectors/evaluate.js';
import { StrictModeError } from '../selectors/explain.js';
import { step } from '../selectors/query.js';
import { type Agent, staleRef } from './agent.js';
import { AgentError } from './errors.js';
import type { OpenApp } from './open-app.js';
import { toScreenPoint } from './pictures.js';
import { type Subject, subjectFor } from './steps.js';
import { candidatesFor, matchesIn, queryOf, TARGET, type TargetDescription } from './targets.js';

const MAX_CANDIDATES = 8;
const DEFAULT_TIMEOUT = 3000;

export const NAMED_ELEMENT = {
  target: TARGET.optional(),
  ref: z
    .string()
    .regex(/^e\d+$/, 'expected a ref such as "e7"')
    .optional(),
};

export const ELEMENT = {
  ...NAMED_ELEMENT,
  x: z.number().optional(),
  y: z.number().optional(),
};

export const APP = { app: z.string().optional() };
export const TIMEOUT = { timeout: z.int().min(1).max(600_000).optional() };

export const PLACE = z.strictObject({ ...APP, ...ELEMENT });

export type ElementArguments = z.output<z.ZodObject<typeof ELEMENT & typeof APP & typeof TIMEOUT>>;

export interface AgentElement extends Subject {
  /** In which it was found. */
  view: AppView;

  /** Undefined for text that OCR has found. */
  node?: UiNode;
  /** Of what was found in pixels: where it is on the screen. */
  box?: Box;
  /** Where in it the coordinates were, if that matters. */
  position?: Point;
  /** On the screen, if only a raw mouse can reach it. */
  point?: Point;
}

function refusal(agent: Agent, code: 'not_found' | 'ambiguous', problem: string, nodes: UiNode[]): AgentError {
  const lines = nodes.slice(0, MAX_CANDIDATES).map((node) => `\n${agent.writer.locate(node)}`);
  const more = nodes.length > MAX_CANDIDATES ? `\n${nodes.length - MAX_CANDIDATES} more` : '';
  const advice = nodes.length > 0 ? 'Candidates:' : 'Use get_app_state with "find", which also searches closed menus.';
  return new AgentError(code, `${problem} Nothing was done. ${advice}${lines.join('')}${more}`);
}

/** With `isPinned` it acts on that very node, although the locator in the spec may come to find another. */
export function elementFor(app: OpenApp, view: AppView, node: UiNode, isPinned = false): AgentElement {
  if (node.driver.exported && !flatten(view.children).includes(node))
    return { ...subjectFor(app, [step('menu', ...menuPathOf(node))]), view, node };
  const query = queryForNode(node, view);
  return { ...subjectFor(app, isPinned ? [...query, step('withKey', keyOf(node))] : query), view, node };
}

/** It may be late, in a list that has to be scrolled, or only in pixels. Without a match, resolves to the reason. */
async function waitForMatch(
  agent: Agent,
  app: OpenApp,
  target: TargetDescription,
  timeout: number,
  mayScroll: boolean,
): Promise<UiNode | string> {
  const progress = new Progress(timeout, agent.ports.clock);
  const subject = { scope: app.scope, query: queryOf(target) };
  const find = (): Promise<UiNode> =>
    mayScroll
      ? waitForUnblocked(subject, progress, { takesExported: true, obstacle: () => undefined })
      : waitForElement(subject, progress);
  const found = await supervise(app.scope, progress, undefined, find).catch((error) => {
    if (error instanceof TimeoutError) return progress.callLog.at(-1)?.replace(/^\d+ × /, '') ?? '';
    if (!(error instanceof StrictModeError)) throw agent.explain(app, error);
    throw new AgentError(
      'ambiguous',
      `${JSON.stringify(target)} matches several. Nothing was done. Add "nth".\n${error.matches.join('\n')}`,
    );
  });
  agent.throwIfCancelled();
  return found;
}

/** The spec gets the locator as the agent has written it. */
async function byLocator(
  agent: Agent,
  app: OpenApp,
  target: TargetDescription,
  timeout: number,
  mayScroll: boolean,
): Promise<AgentElement> {
  const subject = subjectFor(app, queryOf(target));
  // A command in a closed menu has no node until its action opens that menu.
  const found = subject.target.menuPath ? undefined : await waitForMatch(agent, app, target, timeout, mayScroll);
  if (typeof found === 'string')
    throw new AgentError('not_found', `Nothing matches ${target.locator}. Nothing was done.\n${found}`);
  const view = await agent.readView(app);
  if (!found || isPixelMatch(found)) return { ...subject, view, box: found?.box };
  return { ...subject, view, node: flatten(view.children).find((node) => keyOf(node) === keyOf(found)) ?? found };
}

/** Without `mayScroll` it sends no input, as an assertion sends none. */
export async function byTarget(
  agent: Agent,
  app: OpenApp,
  target: TargetDescription,
  timeout: number,
  mayScroll = true,
): Promise<AgentElement> {
  if (target.locator !== undefined) return byLocator(agent, app, target, timeout, mayScroll);
  const query = queryOf(target);
  const wanted = JSON.stringify(target);
  const more = target.cell ? detailsOf(query) : [];
  let view = await agent.readView(app, { more });
  if (matchesIn(view, target).length === 0) {
    const found = await waitForMatch(agent, app, target, timeout, mayScroll);
    view = await agent.readView(app, { more, fresh: true });
    if (typeof found !== 'string' && isPixelMatch(found)) return { ...subjectFor(app, query), view, box: found.box };
  }
  const matches = matchesIn(view, target);
  const [node, other] = matches;
  if (other) throw refusal(agent, 'ambiguous', `${wanted} matches ${matches.length} elements.`, matches);
  if (!node) throw refusal(agent, 'not_found', `Nothing matches ${wanted}.`, candidatesFor(view, target));
  await notePlace(node);
  return elementFor(app, view, node);
}

/** For input that goes by coordinates. */
export function screenPointOf({ point, position, node, box }: AgentElement): Point {
  const part = node ? visiblePart(node) : box;
  const at = point ?? (position && node?.box ? add(node.box, position) : part && centre(part));
  if (!at) throw new AgentError('not_found', 'It is not on the screen. Nothing was done. Use scroll.');
  return at;
}

async function byPoint(agent: Agent, at: Point): Promise<AgentElement> {
  const { app, point } = toScreenPoint(agent, at);
  const view = await agent.readView(app);
  const node = nodeAt(app.scope, view, point);
  if (!node) throw new AgentError('not_found', `The app has no window at ${at.x},${at.y}. Nothing was done.`);
  if (!node.box || node.isTreeless) return { ...elementFor(app, view, node), point };
  await notePlace(node);
  return {
    ...elementFor(app, view, node, true),
    position: isWhole(node) ? undefined : subtract(point, node.box),
  };
}

/** Undefined if the arguments name none. */
export async function findElement(
  agent: Agent,
  args: ElementArguments,
  { mayScroll = true } = {},
): Promise<AgentElement | undefined> {
  const { target, ref, x, y, timeout = DEFAULT_TIMEOUT } = args;
  if ([target, ref, x ?? y].filter((each) => each !== undefined).length > 1 || (x === undefined) !== (y === undefined))
    throw new AgentError('bad_arguments', 'Give one of these: "target", "ref", or both "x" and "y".');
  if (x !== undefined && y !== undefined) return byPoint(agent, { x, y });
  if (target) return byTarget(agent, agent.app(args.app), target, timeout, mayScroll);
  if (!ref) return undefined;
  const app = agent.app(args.app, ref);
  const view = await agent.readView(app);
  const node = agent.refs.find(ref, [...view.children, ...shownNodesOf(view)]);
  if (!node) throw staleRef(ref, agent.refs.windowOf(ref) !== undefined);
  await notePlace(node);
  return elementFor(app, view, node, true);
}

export async function requireElement(agent: Agent, args: ElementArguments): Promise<AgentElement> {
  const element = await findElement(agent, args);
  if (element) return element;
  throw new AgentError(
    'bad_arguments',
    'Say which element, as in {"target":{"role":"button","name":"Save"}} or {"ref":"e7"}.',
  );
}

export function topWindowOf(agent: Agent, view: AppView): UiNode | undefined {
  const stack = agent.backend.seat.windows.map(({ id }) => id);
  return view.children.toSorted((a, b) => stack.indexOf(b.window.id) - stack.indexOf(a.window.id))[0];
}

/** Without an element: the app's top window, and with `wantsField`, the field that has the focus in it. */
export async function elementOrFocus(agent: Agent, args: ElementArguments, wantsField: boolean): Promise<AgentElement> {
  const given = await findElement(agent, args);
  if (given) return given;
  const app = agent.app(args.app);
  const view = await agent.readView(app);
  const root = topWindowOf(agent, view);
  if (!root) throw new AgentError('failed', app.scope.describeEnd() ?? 'The app has no window.');
  const field = flatten([root]).findLast(
    ({ focused, visible, role, editable }) => focused === true && visible && editable !== false && role === 'textbox',
  );
  return elementFor(app, view, (wantsField && field) || root);
}
