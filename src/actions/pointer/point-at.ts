// The pipeline of pointer actions: resolve, wait until actionable, aim, make sure, deliver.

import { hasCode } from '../../base/errors.js';
import { pollOrTimeOut } from '../../base/poll.js';
import type { Progress } from '../../base/progress.js';
import { aimPoint, instability, overlayObstacle, popupObstacle } from '../../engine/actionability.js';
import { waitToGiveInput } from '../../engine/input-lock.js';
import { modalObstacle } from '../../engine/modality.js';
import { findPageObstacle } from '../../engine/page-cover.js';
import type { Ports } from '../../engine/ports.js';
import type { QueryResult } from '../../engine/read-query.js';
import { scrollTowards } from '../../engine/scroll.js';
import type { Scope, Target } from '../../engine/target.js';
import { type Box, centre, containsPoint, type Point, sameBox, subtract } from '../../model/geometry.js';
import { type ClickGesture, type Delivery, DOUBLE_CLICK } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import { isMostlyClipped, visiblePart } from '../../model/placement.js';
import { refuseExported } from '../../model/states.js';
import { ancestry, rootOf } from '../../model/traversal.js';
import { clickHosted, deliveryFor } from '../host-delivery.js';
import type { HoverOptions, PointerOptions } from '../options.js';
import { clickExported } from './exported.js';
import { findWords } from './find-words.js';
import { besideControls } from './item-click.js';
import { reactingPart } from './reacting-part.js';

export function obstacleFor(
  ports: Ports,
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
  if (deliveryFor(node, options) === 'semantic') return modalObstacle(ports, node, view);
  if (node.hosted && !node.box) return "the host gives no bounds for it; { delivery: 'semantic' } needs none";
  const point = aimPoint(node, options.position);
  return (
    modalObstacle(ports, node, view, options.force) ??
    popupObstacle(node, view.top) ??
    instability(node, ports) ??
    (point && overlayObstacle(node, point))
  );
}

/** Steps aside from the last click where there is room, since the toolkit would take the two for a double click. */
function avoidDoubleClick({ input }: Pick<Ports, 'input'>, node: UiNode, point: Point, part: Box | undefined): Point {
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
  const { ports } = scope;
  const { seat, input } = ports;
  // Firefox shows a tooltip only once the pointer has moved within the element.
  if (!to.isApproach && point.x > node.clip.x)
    await input.move({ ...to, isApproach: true }, { ...point, x: point.x - 1 });
  await input.move(to, point);
  if (options.force) return undefined;

  const [hit, isUnchanged] = await Promise.all([seat.hitTest(point), isAsItWas(node)]);
  // What was seen lay on top of its window, on whichever surface.
  if (node.pixelMatch && isUnchanged && hit.window === node.window.id) node.surface = hit.surface ?? node.surface;
  if (hit.surface !== node.surface) {
    // What covers it may be a tooltip, which goes when the pointer does.
    await input.leave(to);
    const title = seat.window(hit.window)?.title;
    if (title === undefined) return 'the window takes no input at that point';
    return `${hit.window === node.window.id ? 'a popup of the' : 'the'} window "${title}" intercepts pointer events`;
  }
  const obstacle =
    node.isInPage && node.surface === rootOf(node).surface ? await findPageObstacle(scope, node, point) : undefined;
  if (obstacle) return obstacle;
  return isUnchanged && !hasShifted(ports, node) ? undefined : 'element changed as the pointer reached it';
}

/** Whether the element's surface has moved, or its app has opened a window, since it was read. */
function hasShifted({ seat, activity }: Pick<Ports, 'seat' | 'activity'>, node: UiNode): boolean {
  const boundsIn = (window: UiNode['window'] | undefined): string =>
    JSON.stringify(window?.surfaces.find((surface) => surface.id === node.surface)?.bounds);
  const isOpening = activity.isOpening(node.window.pid) && !ancestry(node).some(({ role }) => /^menu/.test(role));
  return isOpening || boundsIn(seat.window(node.window.id)) !== boundsIn(node.window);
}

/** Clicks the element, or without a gesture hovers over it. Returns the element as it was just before. */
export async function pointAt(
  target: Target,
  progress: Progress,
  options: HoverOptions & { avoidsControls?: boolean },
  gesture?: ClickGesture,
): Promise<UiNode> {
  const { ports } = target.scope;
  const { input } = ports;
  let seenWindows: number[] = [];
  let hasScrolledIntoView = false;
  const attempt = async (node: UiNode, attempts: number): Promise<string | undefined> => {
    if (node.exported) {
      if (options.position || options.modifiers?.length) refuseExported(node);
      await target.scope.ports.instrumentation.beforeInput(progress, node);
      // As in a menu that shows, hovering opens a submenu, but not the first menu.
      const isOpenedByHover = node.exported.open && node.parent?.role === 'menu' && node.enabled;
      if ((gesture || isOpenedByHover) && !options.trial) await clickExported(ports, progress, node, gesture ?? {});
      return undefined;
    }
    const delivery = deliveryFor(node, options);
    const aim = aimPoint(node, options.position, attempts);
    if (delivery === 'semantic' || (delivery && aim && !isMostlyClipped(node))) {
      if (!options.force && !(await node.widget?.isUnchanged(false))) return 'element has changed';
      await target.scope.ports.instrumentation.beforeInput(progress, node);
      return void (await clickHosted({ ports, progress, node, delivery }, options, gesture));
    }
    if (!aim || delivery) return scrollTowards(ports, progress, node, options.position);
    // A sliver at the edge of a view may lie under its border or its scroll bar.
    if (!options.position && !hasScrolledIntoView && isMostlyClipped(node)) {
      hasScrolledIntoView = true;
      return scrollTowards(ports, progress, node);
    }
    const { box: words, obstacle: doubt } = options.position ? {} : await findWords(ports.pixels, node, target.query);
    if (doubt && gesture && !options.force) return doubt;
    if (words && node.box && !containsPoint(node.clip, centre(words)))
      return scrollTowards(ports, progress, node, subtract(centre(words), node.box));
    const clickable = options.position ? undefined : (words ?? (await reactingPart(ports, node)));
    const middle = clickable ? centre(clickable) : aim;
    const usual =
      gesture && !options.position ? avoidDoubleClick(ports, node, middle, clickable ?? visiblePart(node)) : middle;
    const point = options.avoidsControls && !options.position ? besideControls(node, usual) : usual;
    if (gesture && input.doubleClickTimeLeft(point, gesture.clickCount) > 0) {
      await input.waitOutDoubleClick(point, gesture.clickCount);
      return 'waited, so as not to be counted with the last click';
    }
    await target.scope.ports.instrumentation.beforeInput(progress, node, point);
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
  // The first obstacle is mostly one that the attempt itself has removed, as by scrolling.
  const interval = (attempts: number): number => (attempts === 0 ? 0 : 100);
  return pollOrTimeOut(ports.changes, { progress, interval }, async (attempts) => {
    const node = await waitToGiveInput(target, progress, {
      confirmsItself: !options.force,
      takesExported: true,
      obstacle(each, view) {
        seenWindows = view.top.children.map(({ window }) => window.id);
        return obstacleFor(ports, each, view, options, gesture !== undefined);
      },
    });
    // The seat gives this refusal before it delivers a press, so trying again never clicks twice.
    const obstacle = await attempt(node, attempts).catch((error: Error) =>
      hasCode(error, 'wrong_target') ? error.message : Promise.reject(error),
    );
    if (!obstacle) return node;
    return void progress.log(obstacle);
  });
}
