// A click that its app verifies: the probe, or a web page, drops a press that would reach another widget.

import { HandsError } from '../../base/errors.js';
import { takesEffect } from '../../engine/effect.js';
import type { Ports } from '../../engine/ports.js';
import { describeNode } from '../../model/describe-node.js';
import { type Box, containsPoint, type Point } from '../../model/geometry.js';
import type { ClickGesture, Delivery } from '../../model/input.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { isUniform } from '../../model/roles.js';
import { flatten, rootOf } from '../../model/traversal.js';
import type { InputGuard, InputReport, PageGuard, WidgetProbe } from '../../model/widget-probe.js';
import { PROBE_WOULD_TELL } from '../../selectors/pixels/landmarks.js';
import type { PointerAttempt } from './attempt.js';
import type { Confirmation, ConfirmedPoint } from './confirm-place.js';

/** A release may never come to the app, as when its press has begun a drag. In milliseconds. */
const RELEASE_TIME = 1000;

/** The other places that are tried if the middle is covered, in shares of the width and the height. */
const OTHER_PLACES = [0.25, 0.75, 0.1, 0.9].flatMap((share) => [
  { x: share, y: 0.5 },
  { x: 0.5, y: share },
]);

/** It shows something, and takes no input of its own. */
function isPassive({ role }: UiNode): boolean {
  return /^(text|img|generic|group|heading|paragraph|progressbar|meter|status|separator)$/.test(role);
}

/** Undefined if the app has no probe, or if the user has asked for no checks, or for a point beside the element. */
function probeFor({ node: { driver, box }, options }: PointerAttempt, point: Point): WidgetProbe | undefined {
  return !options.force && box && containsPoint(box, point) ? driver.probe : undefined;
}

/** A point of `area` that nothing covers, and where no control inside the element lies. */
async function findUncoveredPoint(node: UiNode, area: Box): Promise<Point | undefined> {
  if (!isUniform(node)) return undefined;
  const controls = flatten(node.children).flatMap((each) => (isPassive(each) ? [] : (visiblePart(each) ?? [])));
  const points = OTHER_PLACES.map(({ x, y }) => ({
    x: area.x + Math.floor(x * area.width),
    y: area.y + Math.floor(y * area.height),
  })).filter((point) => !controls.some((box) => containsPoint(box, point)));
  const reports = await Promise.all(points.map((point) => node.driver.probe?.hitTest(point, isPassive(node))));
  return points.find((_, index) => reports[index] && !reports[index].obstacle);
}

/** Runs the app's hit test, and if `point` is covered, looks for another in the part that a click is meant for. */
export async function avoidCovers(
  attempt: PointerAttempt,
  point: Point,
  clickable: Box | undefined,
): Promise<Confirmation> {
  const { node, options, gesture } = attempt;
  const { obstacle, isCovered, isDisabled } = (await probeFor(attempt, point)?.hitTest(point, isPassive(node))) ?? {};
  if (!obstacle || (isDisabled && !gesture)) return { point };
  const area = isCovered && !options.position ? (clickable ?? visiblePart(node)) : undefined;
  const other = area && (await findUncoveredPoint(node, area));
  return other ? { point: other } : { obstacle };
}

async function waitForReport(
  ports: Ports,
  { progress }: Delivery,
  read: () => Promise<InputReport | undefined>,
  limit?: number,
): Promise<InputReport | undefined> {
  let report: InputReport | undefined;
  const hasCome = async (): Promise<boolean> => {
    report = await read();
    return report !== undefined;
  };
  await takesEffect(ports, progress, hasCome, limit);
  return report;
}

/** What a click relies on, for the call log. */
function describeBasis({ node, options }: PointerAttempt, isTested: boolean, isGuarded: boolean): string {
  if (isGuarded) return `where ${node.isInPage ? 'the page' : 'the probe'} verifies the press`;
  if (isTested) return "by the probe's hit test";
  if (options.force) return 'without checks';
  if (isPixelMatch(node)) return 'by what the screen shows';
  return node.isInPage ? "by the page's hit test" : 'by the position in its tree';
}

async function clickGuarded(
  ports: Ports,
  to: Delivery,
  node: UiNode,
  gesture: ClickGesture,
  guard: InputGuard,
): Promise<string | undefined> {
  await ports.input.click(to, gesture);
  const press = await waitForReport(ports, to, guard.readPress);
  if (!press)
    throw new HandsError(
      'no_effect',
      `The app has not passed the press on to the ${describeNode(node)}. A popup or a dialog may have taken it.`,
    );
  if (press.obstacle) return `the press was dropped before the app handled it: ${press.obstacle}`;
  // Another button mostly opens a menu, which is often the job of an item that lies over the element.
  if ((gesture.button ?? 'left') !== 'left') return undefined;
  const release = await waitForReport(ports, to, guard.readRelease, RELEASE_TIME);
  if (release?.obstacle)
    throw new HandsError(
      'no_effect',
      release.isCovered
        ? `An element that lies over the ${describeNode(node)} has taken the click.`
        : `The ${describeNode(node)} moved away between the press and the release, so it was not clicked.`,
    );
  return undefined;
}

/** It is not in a popup that its page has opened, such as the list of a select element. */
export function isInPageItself(node: UiNode): boolean {
  return node.isInPage && node.surface === rootOf(node).surface;
}

/** For the first try at a plain click. The caller disarms the guard. */
export async function guardInPage(
  { node, options, gesture, number }: PointerAttempt,
  point: Point,
): Promise<PageGuard | undefined> {
  const { button = 'left', clickCount = 1, delay, isTouch } = gesture ?? {};
  const isPlainClick = gesture && button === 'left' && clickCount === 1 && !delay && !isTouch;
  const hasOptions = options.force || options.trial || options.steps || options.modifiers?.length;
  const isElement = isInPageItself(node) && !node.unlisted && !node.opensOnHover;
  return isPlainClick && !hasOptions && isElement && number === 0 ? node.driver.guardPagePress?.(point) : undefined;
}

/** Clicks where the pointer is. Resolves to why the app has not got the press, and then it is safe to try again. */
export async function clickAt(
  attempt: PointerAttempt,
  to: Delivery,
  { point, basis, needsFocus }: ConfirmedPoint,
  gesture: ClickGesture,
  pageGuard?: InputGuard,
): Promise<string | undefined> {
  const { target, progress, node } = attempt;
  const { ports } = target.scope;
  const probe = probeFor(attempt, point);
  // The probe follows buttons, and not fingers.
  const { guard, obstacle } = (gesture.isTouch ? undefined : await probe?.guardPress(point, isPassive(node))) ?? {};
  if (obstacle) return obstacle;
  progress.log(
    `${gesture.isTouch ? 'tapping' : 'clicking'} at ${point.x},${point.y}, ${basis ?? describeBasis(attempt, probe !== undefined, (guard ?? pageGuard) !== undefined)}`,
  );
  if (pageGuard) return clickGuarded(ports, to, node, gesture, pageGuard);
  if (guard) return clickGuarded(ports, to, node, gesture, guard).finally(() => guard.disarm());
  await (gesture.isTouch ? ports.input.tap(to, point, gesture.surface) : ports.input.click(to, gesture));
  if (needsFocus && !(await takesEffect(ports, progress, () => node.driver.isFocused())))
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} did not take the focus from the click, so a view may have cut it off. ${PROBE_WOULD_TELL}`,
    );
  return undefined;
}
