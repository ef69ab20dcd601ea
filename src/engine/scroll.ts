// Brings an element into view with the wheel, as a person would.

import { poll } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import {
  add,
  type Box,
  centre,
  containsPoint,
  isEmpty,
  overlaps,
  type Point,
  sameBox,
  subtract,
} from '../model/geometry.js';
import { hasUnreportedParts, isDocumentText, type UiNode } from '../model/node.js';
import { isMostlyClipped, visiblePart } from '../model/placement.js';
import { ancestry, flatten } from '../model/traversal.js';
import type { Ports } from './ports.js';

/** No toolkit scrolls much further for one notch, so a first turn that is sized by this does not overshoot. */
export const MAX_PIXELS_PER_NOTCH = 180;

/** A view that goes on moving, as after a flick, is not waited for beyond this. */
const MAX_COASTING = 1500;

/** Before the element is looked for anew. */
const MAX_TURNS = 12;

/** The wheel changes the value of these, or scrolls them instead. */
const TAKES_WHEEL = new Set(['combobox', 'slider', 'spinbutton', 'scrollbar', 'tab']);

/** In pixels: how far from the edge of a view its scroll bar may lie. */
const SCROLL_BAR_REACH = 20;

/** One at a time, as some toolkits drop the other. */
const AXES = ['y', 'x'] as const;

const STUCK = 'element is outside of the viewport, and cannot be scrolled to';
const SCROLLING = 'element is outside of the viewport: scrolling towards it';

/** Whole notches, unless one would carry the element right across a small view. */
function notchesFor(distance: number, step: number | undefined, viewLength: number): number {
  if (step && step > viewLength / 2) return distance / step;
  return Math.sign(distance) * Math.max(1, Math.round(Math.abs(distance) / (step ?? MAX_PIXELS_PER_NOTCH)));
}

/** The element's place among its siblings tells the direction, and about how far it is. */
function notchesByOrder(node: UiNode): Point | undefined {
  const away = ancestry(node).findLast((each) => !each.box);
  const parent = away?.parent;
  const view = parent && visiblePart(parent);
  if (!away || !view) return undefined;
  const siblings = parent.children.filter(({ visible, role }) => visible && role !== 'columnheader');
  const index = siblings.indexOf(away);
  const shown = siblings.flatMap((each, position) => (each.box ? [position] : []));
  const [first, last] = [shown[0], shown.at(-1)];
  if (first === undefined || last === undefined || (index > first && index < last)) return undefined;
  const screens = (index < first ? index - first : index - last) / shown.length;
  const isWide = parent.box && parent.box.width > view.width && parent.box.height <= view.height;
  const length = isWide ? view.width : view.height;
  const step = node.driver.conventions.wheelStep?.(length) ?? MAX_PIXELS_PER_NOTCH;
  const notches = Math.sign(screens) * Math.ceil((Math.abs(screens) * length) / step);
  return isWide ? { x: notches, y: 0 } : { x: 0, y: notches };
}

function takesWheel(node: UiNode): boolean {
  const clips = node.children.some(({ clip }) => !sameBox(clip, node.clip));
  // In a page any element is taken to clip, and a tall one reaches out of the viewport without scrolling by itself.
  const isCutOff = (each: UiNode): boolean =>
    node.isInPage && node.box && each.box ? !overlaps(each.box, node.box) : !visiblePart(each);
  const scrolls = clips && flatten(node.children).some((each) => each.visible && isCutOff(each));
  return (
    TAKES_WHEEL.has(node.role) ||
    (node.multiline && node.role === 'textbox') ||
    (scrolls && visiblePart(node) !== undefined)
  );
}

/** The upright one, which lies at an edge of the view or over it. */
function isScrollBarOf(view: Box, line: UiNode[], { role, box, parent }: UiNode): boolean {
  if (role !== 'scrollbar' || !box || box.height <= box.width) return false;
  // The bar of a sidebar lies at the same edge.
  if (centre(box).x < view.x && !(parent && line.includes(parent))) return false;
  const isAtEdge = [view.x, view.x + view.width].some((edge) => Math.abs(centre(box).x - edge) <= SCROLL_BAR_REACH);
  return (
    isAtEdge &&
    Math.abs(box.y - view.y) <= SCROLL_BAR_REACH &&
    Math.abs(box.height - view.height) <= 2 * SCROLL_BAR_REACH
  );
}

/**
 * A point at which the wheel scrolls the view and does nothing else, also once other widgets have slid there. If there
 * is none, one that `isInTheWay` of a widget serves for a single notch.
 */
export function quietPoint(view: Box, node: UiNode): (Point & { isInTheWay?: boolean }) | undefined {
  const line = ancestry(node);
  // What lies under a dialog or a menu gets no wheel.
  const layer =
    line.find(({ role, parent }) => !parent || (role === 'dialog' && !node.isInPage) || role === 'menu') ?? node;
  const others = flatten([layer]).filter(
    (each) => each.visible && each.surface === node.surface && !line.includes(each) && takesWheel(each),
  );
  const middle = centre(view);
  const xs = [middle.x, view.x + 2, view.x + Math.floor(view.width * 0.75)];
  // Where one has no position, the edge is the least likely to meet it.
  if (others.some(({ box }) => !box)) xs.unshift(view.x + 2);
  const points = xs.flatMap((x) => [middle.y, view.y + 2, view.y + view.height - 3].map((y) => ({ x, y })));
  const taken = others.flatMap((each) => visiblePart(each) ?? []);
  const free = points.filter((point) => !taken.some((box) => containsPoint(box, point)));
  const isSideways = node.box && (node.box.x >= view.x + view.width || node.box.x + node.box.width <= view.x);
  const maySlideUnder = ({ x, y }: Point, box: Box): boolean =>
    isSideways ? y >= box.y && y < box.y + box.height : x >= box.x && x < box.x + box.width;
  const clearOfAll = free.find(
    (point) => !others.some(({ role, box }) => box && role !== 'scrollbar' && maySlideUnder(point, box)),
  );
  const bar = isSideways ? undefined : others.find((each) => isScrollBarOf(view, line, each))?.box;
  // Without the probe, a widget may take the wheel in a padding that its box leaves out.
  const onBar = bar && centre(bar);
  const isClearForSure = node.driver.probe || node.isInPage || others.every(({ role }) => role === 'scrollbar');
  return (
    (isClearForSure ? (clearOfAll ?? onBar) : (onBar ?? clearOfAll)) ?? (free[0] && { ...free[0], isInTheWay: true })
  );
}

/** Turns the wheel at a point of a view, and waits until the view has come to rest. */
export async function turnWheel(
  ports: Ports,
  progress: Progress,
  node: UiNode,
  at: { view: Box; point: Point & { isInTheWay?: boolean } },
  notches: Point,
): Promise<void> {
  const { input, activity, tree, changes } = ports;
  const { window } = node;
  const to = { progress, window: window.id };
  const { x, y, isInTheWay } = at.point;
  const limit = (count: number): number => (isInTheWay ? Math.max(-1, Math.min(1, count)) : count);
  await input.move(to, { x, y });
  if (notches.x !== 0 && node.driver.conventions.scrollsSidewaysWithShift)
    await input.withModifiers(to, ['Shift'], () => input.wheel(to, { x: 0, y: limit(notches.x) }));
  else await input.wheel(to, { x: limit(notches.x), y: limit(notches.y) }, !isInTheWay);
  await activity.settle([window]);
  await tree.catchUp(window.pid);
  await poll(changes, { limit: MAX_COASTING, interval: 5 }, () => !activity.wasJustRepainted(window.id, at.view));
  await tree.catchUp(window.pid);
}

/** Has the element's page scroll to it, if that is how it is done. True if the element has moved. */
export async function reveal({ input, tree }: Ports, { driver, window }: UiNode): Promise<boolean> {
  if (!driver.reveal) return false;
  const before = await driver.locate();
  await input.sendCommand(window.pid, driver.reveal);
  await tree.catchUp(window.pid);
  return JSON.stringify(await driver.locate()) !== JSON.stringify(before);
}

/** Returns a line for the call log: the caller reads the tree again, and calls again if need be. */
export async function scrollTowards(ports: Ports, progress: Progress, node: UiNode, position?: Point): Promise<string> {
  if (await reveal(ports, node)) return SCROLLING;
  // In nested views the outer one goes first, until a fair part of the inner one shows.
  const line = ancestry(node);
  const sliver = line.slice(1).findLast((each) => visiblePart(each) && isMostlyClipped(each));
  if (sliver && (await scrollTo(ports, progress, sliver)) === SCROLLING) return SCROLLING;
  const inner = line.find((each) => !isEmpty(each.clip)) ?? node;
  return scrollTo(ports, progress, inner, inner === node ? position : undefined);
}

/** The scroll views around the element that have no nodes of their own, from the innermost. */
export function guessedViewsOf(node: UiNode): UiNode[] {
  return ancestry(node).filter(({ role, inferred, unread }) => role === 'generic' && inferred.box && unread?.deferred);
}

/** For a view whose box is only a part that is known to lie in it. The element moves along the view's one axis. */
export async function scrollIntoGuessedView(
  ports: Ports,
  progress: Progress,
  node: UiNode,
  view: UiNode,
): Promise<string> {
  const [{ box }, clip] = [node, visiblePart(view)];
  if (!box || !clip) return STUCK;
  const axis = view.unread?.sideways === 'only' ? 'x' : 'y';
  const position = subtract({ ...centre(clip), [axis]: centre(box)[axis] }, box);
  return scrollTo(ports, progress, { ...node, clip }, position);
}

/** Gives a way to ask where the middle of the element is by now, which was at `start`. */
async function followerOf(node: UiNode, start: Point, position?: Point): Promise<() => Promise<Point | undefined>> {
  const { driver, unlisted } = node;
  // Text may scroll within its widget, so its first letter is followed.
  const letter =
    hasUnreportedParts(unlisted?.run ?? node) || (position && isDocumentText(node))
      ? await driver.locateText(0)
      : undefined;
  const locate = async (): Promise<Point | undefined> => (letter ? driver.locateText(0) : driver.locate());
  const origin = letter ?? (unlisted && (await locate())) ?? start;
  return async () => {
    const now = await locate();
    return now && subtract(start, subtract(origin, now));
  };
}

async function scrollTo(ports: Ports, progress: Progress, node: UiNode, position?: Point): Promise<string> {
  const { box, clip: view, driver } = node;
  if (!box && node.isInPage) return 'the browser does not say where in its list the element is: use selectOption';
  const point = quietPoint(view, node);
  if (!point) return STUCK;
  const turn = (notches: Point): Promise<void> => turnWheel(ports, progress, node, { view, point }, notches);

  // A browser goes on scrolling the last view, wherever the pointer is, until the pointer has left that view.
  if (node.isInPage)
    await ports.input.move(
      { progress, window: node.window.id },
      { x: node.window.bounds.x + 1, y: node.window.bounds.y + 1 },
    );
  const start = box ? centre(box) : await driver.locate();
  if (!start) {
    const notches = notchesByOrder(node);
    if (notches) await turn(notches);
    return notches ? SCROLLING : STUCK;
  }
  const fromCentre = box && position ? subtract(centre(box), add(box, position)) : { x: 0, y: 0 };
  // How far one notch goes is learnt from each turn, by reading the one widget.
  const step: Partial<Point> = {};
  const follow = await followerOf(node, start, position);
  let [place, isMirrored] = [start, false];
  for (let turns = 0; turns < MAX_TURNS; turns++) {
    const distance = subtract(subtract(place, fromCentre), centre(view));
    const share = { x: Math.abs(distance.x) / view.width, y: Math.abs(distance.y) / view.height };
    // Once it is being scrolled, it is brought clear of the view's edge.
    const outside = AXES.find((each) => share[each] >= (step[each] ? 0.4 : 0.5));
    if (!outside && turns > 0) break;
    // If an estimate has put it inside the view, it is just outside.
    const axis = outside ?? (share.x > share.y ? 'x' : 'y');
    const count = notchesFor(distance[axis], step[axis], axis === 'x' ? view.width : view.height);
    await turn({ x: 0, y: 0, [axis]: axis === 'x' && isMirrored ? -count : count });
    const next = await follow();
    if (!next) break;

    const moved = (place[axis] - next[axis]) / count;
    // A view that runs from right to left may take the wheel the other way round.
    if (!(moved > 0) && axis === 'x' && !isMirrored && step.x === undefined) {
      [isMirrored, place] = [true, next];
      continue;
    }
    if (!(moved > 0)) return Object.keys(step).length === 0 ? STUCK : SCROLLING;
    if (point.isInTheWay) break;
    step[axis] = moved;
    place = next;
    progress.throwIfOver();
  }
  return SCROLLING;
}
