// Bringing a drag to its target, and learning whether that takes it.

import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { aimPoint } from '../../engine/actionability.js';
import { findPageObstacle } from '../../engine/page-cover.js';
import type { Ports } from '../../engine/ports.js';
import { type Scope, sameWidget, type Target } from '../../engine/target.js';
import { currentMatches, waitForElement } from '../../engine/wait.js';
import { describeNode } from '../../model/describe-node.js';
import { add, centre, containsPoint, type Point, subtract } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { textOf } from '../../model/node-text.js';
import { visiblePart } from '../../model/placement.js';
import { ancestry, flatten } from '../../model/traversal.js';
import type { DragOptions } from '../options.js';
import { findWords } from './find-words.js';

const MAX_APPROACHES = 6;

/** In pixels. */
const MAX_DRIFT = 3;

export const FORCE_ADVICE = 'To let go over it all the same, pass { force: true }.';

const OUT_OF_REACH = 'the target does not show together with the source, and nothing scrolls during a drag';

interface Drag {
  /** Undefined if the drag comes from no app. */
  dragged?: UiNode;
  /** From where the target's tree puts it to where it was seen to be. */
  shift: Point;
  /** Whether the app has begun a drag and drop of the seat's. */
  isNative(): Promise<boolean>;
}

export function towards(from: Point, to: Point, distance: number): Point {
  const share = Math.min(1, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Both apps have to hear of each other before a drop counts. */
export async function waitForApps(
  { activity, tree }: Pick<Ports, 'activity' | 'tree'>,
  nodes: UiNode[],
): Promise<void> {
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
  dragged: UiNode | undefined,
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
  const isDragged = (node: UiNode): boolean => flatten([node]).some(({ driver }) => driver.key === dragged?.driver.key);
  const others = line.flatMap(({ parent }) => parent?.children ?? []).filter((each) => !line.includes(each));
  const intruder = others.find((each) => isAtPoint(each) && textOf(each) !== '' && !isDragged(each));
  return intruder && `it has moved, and ${describeNode(intruder)} is under the pointer`;
}

async function positionOfWords({ scope, query }: Target, node: UiNode): Promise<Point | undefined> {
  const { box } = node.isInPage ? await findWords(scope.ports.pixels, node, query) : {};
  return box && node.box && subtract(centre(box), node.box);
}

/** The target may move as the pointer comes: a view scrolls by itself, or the drop zones on the way grow. */
export async function reachTarget(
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
    const involved = dragged ? [node, dragged] : [node];
    const targetPosition = given ?? (await positionOfWords(target, node));
    const point = aimPoint(node, targetPosition);
    if (!point) throw new HandsError('unsupported', `Cannot drop on the ${describeNode(node)}: ${OUT_OF_REACH}.`);
    const onScreen = add(point, shift);
    progress.log(`dragging to ${onScreen.x},${onScreen.y}`);
    const justBefore = towards(onScreen, input.position ?? { x: 0, y: 0 }, 1);
    await input.move({ progress }, justBefore, approaches > 1 ? 1 : Math.max(1, Math.ceil(steps)));
    await waitForApps(ports, involved);
    await input.move({ progress }, onScreen);
    await waitForApps(ports, involved);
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
      throw new HandsError(
        'unsupported',
        `Cannot drop on the ${describeNode(node)}: ${obstacle}.${dragged ? ` ${FORCE_ADVICE}` : ''}`,
      );
    progress.log(obstacle ?? 'the target has moved');
  }
}

/** For an element that the pointer is on: from where its tree puts it to where it was seen to be. */
export function shiftOf({ input }: Pick<Ports, 'input'>, goal: UiNode, position: Point | undefined): Point {
  const reported = goal.unknown.drift && aimPoint(goal, position);
  return reported && input.position ? subtract(input.position, reported) : { x: 0, y: 0 };
}

/** If it is not, this moves the pointer a little, since a page answers only for the element that it has moved within. */
export async function isDropAccepted(
  { seat, input }: Pick<Ports, 'seat' | 'input'>,
  progress: Progress,
): Promise<boolean> {
  if ((await seat.dragState()).accepted) return true;
  const { position } = input;
  for (const point of position ? [towards(position, { x: 0, y: 0 }, 1), position] : [])
    await input.move({ progress }, point);
  return false;
}
