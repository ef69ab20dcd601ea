// The pipeline of pointer actions: resolve, wait until actionable, aim, make sure, deliver.

import type { Progress } from '../../base/progress.js';
import { aimPoint, instability, overlayObstacle, popupObstacle } from '../../engine/actionability.js';
import type { Context } from '../../engine/context.js';
import { waitToGiveInput } from '../../engine/input-lock.js';
import { announceInput } from '../../engine/instrumentation.js';
import { modalObstacle } from '../../engine/modality.js';
import { findPageObstacle } from '../../engine/page-cover.js';
import type { QueryResult } from '../../engine/read-query.js';
import { scrollTowards } from '../../engine/scroll.js';
import type { Scope, Target } from '../../engine/target.js';
import { type Box, centre, containsPoint, type Point, sameBox, subtract } from '../../model/geometry.js';
import { type ClickGesture, type Delivery, DOUBLE_CLICK } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import { isMostlyClipped, visiblePart } from '../../model/placement.js';
import { refuseExported } from '../../model/states.js';
import { ancestry, rootOf } from '../../model/traversal.js';
import { isRefusal } from '../../seat/protocol.js';
import { clickHosted, deliveryFor } from '../host-delivery.js';
import type { HoverOptions, PointerOptions } from '../options.js';
import { clickExported } from './exported.js';
import { findWords } from './find-words.js';
import { besideControls } from './item-click.js';
import { reactingPart } from './reacting-part.js';

export function obstacleFor(
  context: Context,
  node: UiNode,
  view: QueryResult,
  options: PointerOptions,
  isClick: boolean,
): string | undefined {
  // Desktops keep a passive tray icon behind an arrow.
  if (!node.visible && !node.tray) return 'element is not visible';
  if (isClick && node.exported?.problem) return node.exported.problem;
  // A real click does nothing to what is disabled or blocked, but an exported command would run.
  if (options.force && !node.exported) return undefined;
  if (isClick && !node.enabled) return 'element is not enabled';
  if (deliveryFor(node, options) === 'semantic') return modalObstacle(context, node, view);
  if (node.hosted && !node.box) return "the host gives no bounds for it; { delivery: 'semantic' } needs none";
  const point = aimPoint(node, options.position);
  return (
    modalObstacle(context, node, view, options.force) ??
    popupObstacle(node, view.top) ??
    instability(node, context.activity) ??
    (point && overlayObstacle(node, point))
  );
}

/** Steps aside from the last click where there is room, since the toolkit would take the two for a double click. */
function avoidDoubleClick({ input }: Context, node: UiNode, point: Point, part: Box | undefined): Point {
  const step = DOUBLE_CLICK.distance + 1;
  if (!part || input.doubleClickTimeLeft(point) === 0) return point;
  const beside = { x: point.x + step, y: point.y };
  const hasRoom = containsPoint(part, { x: beside.x + step, y: beside.y });
  return hasRoom && !overlayObstacle(node, beside) ? beside : point;
}

async function isAsItWas({ pixelMatch, widget, unlisted }: UiNode): Promise<boolean> {
  if (!((await (pixelMatch ?? widget)?.isUnchanged(false)) ?? true)) return false;
  // An element moves within its line when the text before it changes.
  const letter = unlisted && (await widget?.locateText(unlisted.index));
  return !unlisted?.letter || (letter !== undefined && sameBox(letter, unlisted.letter));
}

/** Moves the pointer onto the element, and returns what has come between the two, if anything. */
async function approach(
  scope: Scope,
  to: Delivery,
  node: UiNode,
  point: Point,
  options: PointerOptions,
): Promise<string | undefined> {
  const { context } = scope;
  const { seat, input } = context;
  // Firefox shows a tooltip only once the pointer has moved within the element.
  if (!to.isApproach && point.x > node.clip.x)
    await input.move({ ...to, isApproach: true }, { ...point, x: point.x - 1 });
  await input.move(to, point);
  if (options.force) return undefined;

  const [hit, isUnchanged] = await Promise.all([seat.client.request('hitTest', point), isAsItWas(node)]);
  // What was seen lay on top of its window, on whichever surface.
  if (node.pixelMatch && isUnchanged && hit.window === node.window.id) node.surface = hit.surface ?? node.surface;
  if (hit.surface !== node.surface) {
    // What covers it may be a tooltip, which goes when the pointer does.
    await input.leave(to);
    const title = seat.client.window(hit.window)?.title;
    if (title === undefined) return 'the window takes no input at that point';
    return `${hit.window === node.window.id ? 'a popup of the' : 'the'} window "${title}" intercepts pointer events`;
  }
  const obstacle =
    node.isInPage && node.surface === rootOf(node).surface ? await findPageObstacle(scope, node, point) : undefined;
  if (obstacle) return obstacle;
  return isUnchanged && !hasShifted(context, node) ? undefined : 'element changed as the pointer reached it';
}

/** Whether the element's surface has moved, or its app has opened a window, since it was read. */
function hasShifted({ seat, activity }: Context, node: UiNode): boolean {
  const boundsIn = (window: UiNode['window'] | undefined): string =>
    JSON.stringify(window?.surfaces.find((surface) => surface.id === node.surface)?.bounds);
  const isOpening = activity.isOpening(node.window.pid) && !ancestry(node).some(({ role }) => /^menu/.test(role));
  return isOpening || boundsIn(seat.client.window(node.window.id)) !== boundsIn(node.window);
}

/** Clicks the element, or without a gesture hovers over it. Returns the element as it was just before. */
export async function pointAt(
  target: Target,
  progress: Progress,
  options: HoverOptions & { avoidsControls?: boolean },
  gesture?: ClickGesture,
): Promise<UiNode> {
  const { context } = target.scope;
  const { input } = context;
  let seenWindows: number[] = [];
  let hasScrolledIntoView = false;
  const attempt = async (node: UiNode, attempts: number): Promise<string | undefined> => {
    if (node.exported) {
      if (options.position || options.modifiers?.length) refuseExported(node);
      await announceInput(target.scope, progress, node);
      // As in a menu that shows, hovering opens a submenu, but not the first menu.
      const isOpenedByHover = node.exported.open && node.parent?.role === 'menu' && node.enabled;
      if ((gesture || isOpenedByHover) && !options.trial) await clickExported(context, progress, node, gesture ?? {});
      return undefined;
    }
    const delivery = deliveryFor(node, options);
    const aim = aimPoint(node, options.position, attempts);
    if (delivery === 'semantic' || (delivery && aim && !isMostlyClipped(node))) {
      if (!options.force && !(await node.widget?.isUnchanged(false))) return 'element has changed';
      await announceInput(target.scope, progress, node);
      return void (await clickHosted({ context, progress, node, delivery }, options, gesture));
    }
    if (!aim || delivery) return scrollTowards(context, progress, node, options.position);
    // A sliver at the edge of a view may lie under its border or its scroll bar.
    if (!options.position && !hasScrolledIntoView && isMostlyClipped(node)) {
      hasScrolledIntoView = true;
      return scrollTowards(context, progress, node);
    }
    const { box: words, obstacle: doubt } = options.position ? {} : await findWords(context, node, target.query);
    if (doubt && gesture && !options.force) return doubt;
    if (words && node.box && !containsPoint(node.clip, centre(words)))
      return scrollTowards(context, progress, node, subtract(centre(words), node.box));
    const clickable = options.position ? undefined : (words ?? (await reactingPart(context, node)));
    const middle = clickable ? centre(clickable) : aim;
    const usual =
      gesture && !options.position ? avoidDoubleClick(context, node, middle, clickable ?? visiblePart(node)) : middle;
    const point = options.avoidsControls && !options.position ? besideControls(node, usual) : usual;
    if (gesture && input.doubleClickTimeLeft(point, gesture.clickCount) > 0) {
      await input.waitOutDoubleClick(point, gesture.clickCount);
      return 'waited, so as not to be counted with the last click';
    }
    await announceInput(target.scope, progress, node, point);
    const to = { progress, window: node.window.id };
    let obstacle: string | undefined;
    await input.withModifiers(to, options.modifiers ?? [], async () => {
      const isApproach = gesture !== undefined && !options.trial;
      obstacle = await approach(target.scope, { ...to, isApproach }, node, point, options);
      if (!options.force && target.scope.windows().some(({ id }) => !seenWindows.includes(id)))
        obstacle ??= 'a window has opened';
      if (obstacle || !isApproach) return;
      progress.log(`clicking at ${point.x},${point.y}`);
      await input.click(to, { ...gesture, surface: options.force ? undefined : node.surface });
    });
    return obstacle;
  };
  for (let attempts = 0; ; attempts++) {
    const version = context.changes.version;
    const node = await waitToGiveInput(target, progress, {
      confirmsItself: !options.force,
      takesExported: true,
      obstacle(each, view) {
        seenWindows = view.top.children.map(({ window }) => window.id);
        return obstacleFor(context, each, view, options, gesture !== undefined);
      },
    });
    // The seat gives these two refusals before it delivers a press, so trying again never clicks twice.
    const obstacle = await attempt(node, attempts).catch((error: Error) =>
      isRefusal(error, 'wrong_target', 'no_window') ? error.message : Promise.reject(error),
    );
    if (!obstacle) return node;
    progress.log(obstacle);
    progress.throwIfOver();
    if (attempts > 0) await context.changes.after(version, 100);
  }
}
