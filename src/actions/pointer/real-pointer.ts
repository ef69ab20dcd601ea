// Delivers a click or a hover with the seat's own pointer: scroll, aim, move, check what lies under it, and press.

import { aimPoint, overlayObstacle } from '../../engine/actionability.js';
import { PROBE_TIME, takesEffect } from '../../engine/effect.js';
import { findPageObstacle } from '../../engine/page-cover.js';
import type { Ports } from '../../engine/ports.js';
import { guessedViewsOf, reveal, scrollIntoGuessedView, scrollTowards } from '../../engine/scroll.js';
import { sameWidget } from '../../engine/target.js';
import { currentMatches } from '../../engine/wait.js';
import { type Box, centre, containsPoint, type Point, sameBox, subtract } from '../../model/geometry.js';
import { type Delivery, DOUBLE_CLICK } from '../../model/input.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { isMostlyClipped, visiblePart } from '../../model/placement.js';
import { ancestry, rootOf } from '../../model/traversal.js';
import type { PageGuard } from '../../model/widget-probe.js';
import type { PointerAttempt } from './attempt.js';
import { type Confirmation, confirmPlace } from './confirm-place.js';
import { findWords } from './find-words.js';
import { avoidCovers, clickAt, guardInPage, isInPageItself } from './guarded-click.js';
import { besideControls } from './item-click.js';
import { reactingPart } from './reacting-part.js';
import { pointThatRaises } from './subwindow.js';

/** On X11, GTK may take the first turn of the wheel only as the start of its count. */
const MAX_SCROLLS_INTO_VIEW = 2;

/** Among the first so many attempts, one that cannot confirm a position scrolls. Later ones only wait, and say why. */
const MAX_SCROLLS_TO_CONFIRM = 6;

/** Steps aside from the last click where there is room, since the toolkit would take the two for a double click. */
function avoidDoubleClick({ input }: Pick<Ports, 'input'>, node: UiNode, point: Point, part: Box | undefined): Point {
  const step = DOUBLE_CLICK.distance + 1;
  if (!part || input.doubleClickTimeLeft(point) === 0) return point;
  const beside = { x: point.x + step, y: point.y };
  const hasRoom = containsPoint(part, { x: beside.x + step, y: beside.y });
  return hasRoom && !overlayObstacle(node, beside) ? beside : point;
}

async function isAsItWas({ driver, unlisted }: UiNode): Promise<boolean> {
  if (!(await driver.isUnchanged(false))) return false;
  // An element moves within its line when the text before it changes.
  const letter = unlisted && (await driver.locateText(unlisted.index));
  return !unlisted?.letter || (letter !== undefined && sameBox(letter, unlisted.letter));
}

async function movePointer(
  { target, node, options, number }: PointerAttempt,
  to: Delivery,
  point: Point,
): Promise<void> {
  const { input } = target.scope.ports;
  // Firefox shows a tooltip only once the pointer has moved within the element.
  // A menu of GTK 3 that has opened under the pointer ignores its first move.
  // After a dropped press, GTK 4 needs a move to see which widget is under the pointer now.
  if ((!to.isApproach || number > 0 || node.opensOnHover) && !options.steps && point.x > node.clip.x)
    await input.move({ ...to, isApproach: true }, { ...point, x: point.x - 1 });
  await input.move(to, point, Math.ceil(options.steps ?? 1));
}

/** Moves the pointer onto the element, and gives what has come between the two, or else the surface to press on. */
async function approach(
  attempt: PointerAttempt,
  to: Delivery,
  point: Point,
  guard: PageGuard | undefined,
): Promise<{ obstacle?: string; surface?: number }> {
  const { target, node, options, gesture } = attempt;
  const { scope } = target;
  const { ports } = scope;
  const { seat, input } = ports;
  // A finger comes from above, but its window has to be raised as it is for the pointer.
  await (gesture?.isTouch ? input.leave(to) : movePointer(attempt, to, point));
  if (options.force) return {};
  await guard?.waitForHover();
  const [hit, isUnchanged] = await Promise.all([seat.hitTest(point), guard !== undefined || isAsItWas(node)]);
  // What was seen lay on top of its window, on whichever surface.
  const surface =
    isPixelMatch(node) && isUnchanged && hit.window === node.window.id ? (hit.surface ?? node.surface) : node.surface;
  if (hit.surface !== surface) {
    // What covers it may be a tooltip, which goes when the pointer does.
    await input.leave(to);
    const title = seat.window(hit.window)?.title;
    if (title === undefined) return { obstacle: 'the window takes no input at that point' };
    const owner = hit.window === node.window.id ? 'a popup of the' : 'the';
    return { obstacle: `${owner} window "${title}" intercepts pointer events` };
  }
  const obstacle = isInPageItself(node) && !guard ? await findPageObstacle(scope, node, point) : undefined;
  // What seems to cover it may be what lies beyond the edge of a view that has no node.
  if (obstacle)
    return {
      obstacle: options.scroll !== 'none' && (await reveal(ports, node)) ? 'element was scrolled away' : obstacle,
    };
  return isUnchanged && !hasShifted(ports, node, surface)
    ? { surface }
    : { obstacle: 'element changed as the pointer reached it' };
}

/** Whether the element's surface has moved, or its app has opened a window, since it was read. */
function hasShifted({ seat, activity }: Pick<Ports, 'seat' | 'activity'>, node: UiNode, surface: number): boolean {
  const boundsIn = (window: UiNode['window'] | undefined): string =>
    JSON.stringify(window?.surfaces.find(({ id }) => id === surface)?.bounds);
  const isOpening = activity.isOpening(node.window.pid) && !ancestry(node).some(({ role }) => /^menu/.test(role));
  return isOpening || boundsIn(seat.window(node.window.id)) !== boundsIn(node.window);
}

/** For a plain click on an item with a submenu, once the pointer is on it. */
async function isOpenedByHover({ target, progress, node, gesture }: PointerAttempt): Promise<boolean> {
  const { ports } = target.scope;
  if (!node.opensOnHover || gesture?.isTouch || (gesture?.button ?? 'left') !== 'left') return false;
  const isOpen = async (): Promise<boolean> => {
    const [now] = await currentMatches(sameWidget(target, node), progress, true);
    return now?.children.some(({ visible }) => visible) ?? false;
  };
  return takesEffect(ports, progress, isOpen, PROBE_TIME);
}

/** Has the app, or else the screen, bear out that the element is at that point. */
async function settleOnPoint(attempt: PointerAttempt, point: Point, clickable: Box | undefined): Promise<Confirmation> {
  const { target, progress, node, options } = attempt;
  const { ports } = target.scope;
  if (options.force) return { point };
  if (node.driver.probe) return avoidCovers(attempt, point, clickable);
  const views = guessedViewsOf(node);
  const cover = views.length > 0 ? overlayObstacle(node, point) : undefined;
  const confirmation = cover
    ? { obstacle: cover }
    : await confirmPlace(ports.pixels, node, point, { ...options, ...attempt.gesture });
  const { box, clip } = node;
  const mayScroll = options.scroll !== 'none' && attempt.number < MAX_SCROLLS_TO_CONFIRM;
  if (confirmation.obstacle === undefined || !mayScroll) return confirmation;
  // What is reported just inside the lower edge of a view may be just outside it.
  if (box && node.unknown.drift && !sameBox(clip, rootOf(node).clip))
    return { obstacle: await scrollTowards(ports, progress, node, { x: centre(clip).x - box.x, y: box.height }) };
  // So may a row at either edge of a view whose own box is not known.
  const view = views[attempt.number % views.length];
  return view ? { obstacle: await scrollIntoGuessedView(ports, progress, node, view) } : confirmation;
}

async function raiseSubwindow({ target, progress, node }: PointerAttempt, frame: Point): Promise<string> {
  const { input } = target.scope.ports;
  const to = { progress, window: node.window.id };
  await input.waitOutDoubleClick(frame);
  await input.move(to, frame);
  await input.click(to, {});
  return 'another subwindow lay over it, so the frame of its own was clicked';
}

/** Resolves to what has kept the input from being sent, if anything. */
export async function sendRealPointer(attempt: PointerAttempt): Promise<string | undefined> {
  const { target, progress, node, options, gesture, memory } = attempt;
  const { scope } = target;
  const { ports } = scope;
  const { input } = ports;
  const mayScroll = options.scroll !== 'none';
  const scroll = async (position?: Point): Promise<string> =>
    mayScroll ? scrollTowards(ports, progress, node, position) : 'element is outside of the viewport';
  const aim = aimPoint(node, options.position, attempt.number);
  if (!aim) return scroll(options.position);
  const frame = options.force ? undefined : pointThatRaises(node, aim);
  if (frame) return raiseSubwindow(attempt, frame);
  // A sliver at the edge of a view may lie under its border or its scroll bar.
  if (mayScroll && !options.position && memory.scrollsIntoView < MAX_SCROLLS_INTO_VIEW && isMostlyClipped(node)) {
    memory.scrollsIntoView++;
    return scroll();
  }
  const { box: words, obstacle: doubt } = options.position ? {} : await findWords(ports.pixels, node, target.query);
  if (doubt && gesture && !options.force) return doubt;
  if (words && node.box && !containsPoint(node.clip, centre(words))) return scroll(subtract(centre(words), node.box));
  const checkBox = options.aimsAtCheckBox ? node.checkBox : undefined;
  const clickable = options.position ? undefined : (checkBox ?? words ?? (await reactingPart(ports, node)));
  if (checkBox && node.box && !containsPoint(node.clip, centre(checkBox)))
    return scroll(subtract(centre(checkBox), node.box));
  const middle = clickable ? centre(clickable) : aim;
  const usual =
    gesture && !options.position ? avoidDoubleClick(ports, node, middle, clickable ?? visiblePart(node)) : middle;
  const wanted = options.avoidsControls && !options.position ? besideControls(node, usual) : usual;
  const aimed = await settleOnPoint(attempt, wanted, clickable);
  if (aimed.obstacle !== undefined) return aimed.obstacle;
  const { point } = aimed;
  if (gesture && input.doubleClickTimeLeft(point, gesture.clickCount) > 0) {
    await input.waitOutDoubleClick(point, gesture.clickCount);
    return 'waited, so as not to be counted with the last click';
  }
  await ports.instrumentation.beforeInput(progress, node, point);
  const to = { progress, window: node.window.id };
  let obstacle: string | undefined;
  // Otherwise the page is given a frame to react to the pointer, and is then asked what lies under it.
  const guard = await guardInPage(attempt, point);
  try {
    await input.withModifiers(to, options.modifiers ?? [], async () => {
      const isApproach = gesture !== undefined && !options.trial;
      const arrival = await approach(attempt, { ...to, isApproach }, point, guard);
      obstacle = arrival.obstacle;
      if (!options.force && scope.windows().some(({ id }) => !memory.seenWindows.includes(id)))
        obstacle ??= 'a window has opened';
      if (obstacle || !isApproach || (await isOpenedByHover(attempt))) return;
      obstacle = await clickAt(attempt, to, aimed, { ...gesture, surface: arrival.surface }, guard);
    });
  } finally {
    await guard?.disarm();
  }
  return obstacle;
}
