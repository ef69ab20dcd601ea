// What all pointer actions share: wait until the element is actionable, deliver by its route, and retry if need be.

import { hasCode } from '../../base/errors.js';
import { pollOrTimeOut } from '../../base/poll.js';
import type { Progress } from '../../base/progress.js';
import { aimPoint, instability, overlayObstacle, popupObstacle } from '../../engine/actionability.js';
import { waitToGiveInput } from '../../engine/input-lock.js';
import { modalObstacle } from '../../engine/modality.js';
import type { Ports } from '../../engine/ports.js';
import type { QueryResult } from '../../engine/read-query.js';
import { guessedViewsOf } from '../../engine/scroll.js';
import type { Target } from '../../engine/target.js';
import type { ClickGesture } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import { clickHosted, deliveryFor } from '../host-delivery.js';
import type { DeliveryOptions, PointerOptions } from '../options.js';
import type { PointerAttempt } from './attempt.js';
import { clickExported } from './exported.js';
import { sendRealPointer } from './real-pointer.js';
import { pointThatRaises } from './subwindow.js';

export function obstacleFor(
  ports: Ports,
  node: UiNode,
  view: QueryResult,
  options: PointerOptions,
  isClick: boolean,
): string | undefined {
  // Desktops keep a passive tray icon behind an arrow.
  if (!node.visible && !node.tray) return 'element is not visible';
  if (isClick && node.driver.exported?.problem) return node.driver.exported.problem;
  // A real click does nothing to what is disabled or blocked, but an exported command would run.
  if (options.force && !node.driver.exported) return undefined;
  if (isClick && node.enabled === false) return 'element is not enabled';
  if (deliveryFor(node, options) === 'semantic') return modalObstacle(ports, node, view);
  if (node.driver.host && !node.box) return "the host gives no bounds for it; { delivery: 'semantic' } needs none";
  const point = aimPoint(node, options.position);
  // The probe's hit test is asked just before the pointer moves. In a guessed view, a cover is a reason to scroll.
  const isCheckedLater = node.driver.probe || guessedViewsOf(node).length > 0;
  return (
    modalObstacle(ports, node, view, options.force) ??
    popupObstacle(node, view.top) ??
    instability(node, ports) ??
    (point && !isCheckedLater && !pointThatRaises(node, point) ? overlayObstacle(node, point) : undefined)
  );
}

/** The ways in which a click can reach an element. Each resolves to what has kept it from being sent, if anything. */
const ROUTES = { pointer: sendRealPointer, host: clickHosted, menu: clickExported };

function routeTo(node: UiNode, options: DeliveryOptions): keyof typeof ROUTES {
  if (node.driver.exported) return 'menu';
  return deliveryFor(node, options) ? 'host' : 'pointer';
}

/** Clicks the element, or without a gesture hovers over it. Returns the element as it was just before. */
export function pointAt(
  target: Target,
  progress: Progress,
  options: PointerAttempt['options'],
  gesture?: ClickGesture,
): Promise<UiNode> {
  const { ports } = target.scope;
  const memory: PointerAttempt['memory'] = { scrollsIntoView: 0, seenWindows: [] };
  // The first obstacle is mostly one that the attempt itself has removed, as by scrolling.
  const interval = (number: number): number => (number === 0 ? 0 : 100);
  return pollOrTimeOut(ports.changes, { progress, interval }, async (number) => {
    const node = await waitToGiveInput(target, progress, {
      confirmsItself: !options.force,
      takesExported: true,
      staysInPlace: options.scroll === 'none',
      obstacle(each, view) {
        memory.seenWindows = view.top.children.map(({ window }) => window.id);
        return obstacleFor(ports, each, view, options, gesture !== undefined);
      },
    });
    const send = ROUTES[routeTo(node, options)];
    // The seat gives this refusal before it delivers a press, so trying again never clicks twice.
    const obstacle = await send({ target, progress, node, options, gesture, number, memory }).catch((error) =>
      hasCode(error, 'wrong_target') ? error.message : Promise.reject(error),
    );
    return obstacle ? void progress.log(obstacle) : node;
  });
}
