import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { aimPoint } from '../engine/actionability.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { findPageObstacle } from '../engine/page-cover.js';
import type { Ports } from '../engine/ports.js';
import { type Scope, sameWidget, type Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { add, centre, containsPoint, type Point, subtract } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { visiblePart } from '../model/placement.js';
import { ancestry, flatten } from '../model/traversal.js';
import type { DragOptions } from './options.js';
import { findWords } from './pointer/find-words.js';
import { pointAt } from './pointer/point-at.js';

/** Toolkits start a drag once the pointer has gone up to 10 pixels, and some need a further event to do so. */
const START = { distance: 24, steps: 4 };

const MAX_APPROACHES = 6;

/** In pixels. */
const MAX_DRIFT = 3;

const FORCE_ADVICE = 'To let go over it all the same, pass { force: true }.';

const OUT_OF_REACH = 'the target does not show together with the source, and nothing scrolls during a drag';

interface Drag {
  dragged: UiNode;
  /** From where the target's tree puts it to where it was seen to be. */
  shift: Point;
  /** Whether the app has begun a drag and drop of the seat's. */
  isNative(): Promise<boolean>;
}

function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(1, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Both apps have to hear of each other before a drop counts. */
async function waitForApps({ activity, tree }: Pick<Ports, 'activity' | 'tree'>, nodes: UiNode[]): Promise<void> {
  for (const { window } of [...nodes, ...nodes]) {
    // GTK keeps the pointer's moves for the next tick of its frame clock.
    activity.expectPaint(window.pid);
    await activity.settle([window]);
    await activity.acknowledge(window.pid);
    await tree.catchUp(window.pid);
  }
}

/** What would get the drop in place of the target. A target that has only made room for the dragged element has none. */
async function findDropObstacle(
  scope: Scope,
  target: UiNode,
  dragged: UiNode,
  point: Point,
  { targetPosition, isNative }: Pick<DragOptions, 'targetPosition'> & { isNative: boolean },
): Promise<string | undefined> {
  const aim = aimPoint(target, targetPosition);
  const isAtPoint = (node: UiNode): boolean => {
    const part = node.visible && node.surface === target.surface ? visiblePart(node) : undefined;
    return part !== undefined && containsPoint(part, point);
  };
  if (isAtPoint(target) || (aim?.x === point.x && aim.y === point.y)) {
    // In a drag by the pointer alone, what lies over the target is the dragged element.
    return isNative && target.isInPage ? findPageObstacle(scope, target, point) : undefined;
  }
  const line = ancestry(target);
  const isDragged = (node: UiNode): boolean => flatten([node]).some(({ driver }) => driver.key === dragged.driver.key);
  const others = line.flatMap(({ parent }) => parent?.children ?? []).filter((each) => !line.includes(each));
  const intruder = others.find((each) => isAtPoint(each) && textOf(each) !== '' && !isDragged(each));
  return intruder && `it has moved, and ${describeNode(intruder)} is under the pointer`;
}

async function positionOfWords({ scope, query }: Target, node: UiNode): Promise<Point | undefined> {
  const { box } = node.isInPage ? await findWords(scope.ports.pixels, node, query) : {};
  return box && node.box && subtract(centre(box), node.box);
}

/** The target may move as the pointer comes: a view scrolls by itself, or the drop zones on the way grow. */
async function reachTarget(
  target: Target,
  progress: Progress,
  { dragged, shift, isNative }: Drag,
  { force, targetPosition: given, steps = 5 }: DragOptions,
): Promise<UiNode> {
  const { ports } = target.scope;
  const { input } = ports;
  for (let approaches = 1; ; approaches++) {
    // The start of a drag may have moved the target, or scrolling to the source may have hidden it.
    const node = await waitForElement(target, progress, {
      obstacle: (each) => (aimPoint(each, given) ? undefined : OUT_OF_REACH),
    });
    const targetPosition = given ?? (await positionOfWords(target, node));
    const point = aimPoint(node, targetPosition);
    if (!point) throw new HandsError('unsupported', `Cannot drop on the ${describeNode(node)}: ${OUT_OF_REACH}.`);
    const onScreen = add(point, shift);
    progress.log(`dragging to ${onScreen.x},${onScreen.y}`);
    const justBefore = towards(onScreen, input.position ?? onScreen, 1);
    await input.move({ progress }, justBefore, approaches > 1 ? 1 : Math.max(1, Math.ceil(steps)));
    await waitForApps(ports, [node, dragged]);
    await input.move({ progress }, onScreen);
    await waitForApps(ports, [node, dragged]);
    // The runs of a line in Firefox are all one widget.
    const same = node.isInline ? target : sameWidget(target, node);
    const [now] = force ? [] : await currentMatches(same, progress, true, ['text']);
    if (!now) return node;
    const how = { targetPosition, isNative: await isNative() };
    const obstacle = await findDropObstacle(target.scope, now, dragged, point, how);
    // Near its edge, a row takes a drop as one beside it.
    const aim = how.isNative && !now.isInPage ? aimPoint(now, targetPosition) : undefined;
    const hasDrifted = aim !== undefined && Math.abs(aim.y - point.y) > MAX_DRIFT;
    if (!obstacle && (!hasDrifted || approaches === MAX_APPROACHES)) return node;
    if (approaches === MAX_APPROACHES)
      throw new HandsError('unsupported', `Cannot drop on the ${describeNode(node)}: ${obstacle}. ${FORCE_ADVICE}`);
    progress.log(obstacle ?? 'the target has moved');
  }
}

export async function dragTo(
  source: Target,
  progress: Progress,
  target: Target | undefined,
  options: DragOptions,
): Promise<void> {
  const { ports } = source.scope;
  if (target?.scope.ports !== ports)
    throw new HandsError('invalid_argument', 'The target must be a locator of the same desktop.');
  const { input, seat } = ports;
  const { force, trial, scroll, sourcePosition, targetPosition } = options;
  const goal = await pointAt(target, progress, { force, scroll, position: targetPosition });
  const reported = goal.unknown.drift && aimPoint(goal, targetPosition);
  const shift = reported && input.position ? subtract(input.position, reported) : { x: 0, y: 0 };
  const dragged = await pointAt(source, progress, { force, scroll, position: sourcePosition });
  const from = input.position;
  if (trial || !from) return;
  if (dragged.window.x11 && !goal.window.x11) {
    throw new HandsError(
      'unsupported',
      'XWayland cannot drag from an X11 app to a Wayland one. Launch both with { x11: true }, or neither.',
    );
  }
  // Not addressed to a window: the pointer goes from one to another.
  const to = { progress };
  const before = await seat.dragState();
  const isNative = async (): Promise<boolean> => (await seat.dragState()).begun !== before.begun;
  await input.holdButton(to, async () => {
    await input.move(to, towards(from, aimPoint(goal, targetPosition) ?? from, START.distance), START.steps);
    await waitForApps(ports, [dragged]);
    if (goal.window.id !== dragged.window.id) await seat.activate(goal.window.id);
    const node = await reachTarget(target, progress, { dragged, shift, isNative }, options);
    const isAccepted = async (): Promise<boolean> => {
      const { accepted } = await seat.dragState();
      // Without a drag of the seat's, the app moves something by the pointer alone, or X11 does the dragging.
      if (accepted || !(await isNative())) return true;
      // A page answers only for the element that the pointer has moved within.
      const { position = from } = input;
      for (const point of [towards(position, from, 1), position]) await input.move(to, point);
      return false;
    };
    if (!(await takesEffect(ports, progress, isAccepted, force ? PROBE_TIME : undefined)) && !force) {
      throw new HandsError('no_effect', `The ${describeNode(node)} does not accept the drop. ${FORCE_ADVICE}`);
    }
  });
  await waitForApps(ports, [goal, dragged]);
}
