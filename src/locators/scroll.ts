// Brings an element into view with the wheel, as a person would.
import { type Box, centre, containsPoint, type Point } from '../base/geometry.js';
import type { Progress } from '../base/progress.js';
import { ancestry, flatten, type UiNode } from '../tree/node.js';
import { visiblePart } from './actionability.js';
import type { Context } from './context.js';

/** No toolkit scrolls much further for one notch, so a turn sized by this does not overshoot. */
const MAX_PIXELS_PER_NOTCH = 100;

/** The wheel changes the value of these, or scrolls them instead. */
const TAKES_WHEEL = new Set(['combobox', 'slider', 'spinbutton', 'scrollbar', 'tab']);

function notchesTowards(goal: number, start: number, length: number): number {
  if (goal >= start && goal < start + length) return 0;
  const distance = goal - (start + length / 2);
  return Math.sign(distance) * Math.ceil(Math.abs(distance) / Math.max(MAX_PIXELS_PER_NOTCH, length ** (2 / 3)));
}

/** Where the toolkit gives no position, the element's place among its siblings tells the direction. */
function notchesByOrder(node: UiNode): Point | undefined {
  const away = ancestry(node).findLast((each) => !each.box);
  const siblings = away?.parent?.children ?? [];
  const index = away ? siblings.indexOf(away) : 0;
  const shown = siblings.flatMap((each, position) => (each.box && each.role !== 'columnheader' ? [position] : []));
  const [first, last] = [shown[0], shown.at(-1)];
  if (first === undefined || last === undefined || (index > first && index < last)) return undefined;
  const screens = (index < first ? index - first : index - last) / shown.length;
  const notches = Math.sign(screens) * Math.ceil(Math.abs(screens));
  const parent = away?.parent;
  const isWide = parent?.box && parent.box.width > parent.clip.width && parent.box.height <= parent.clip.height;
  return isWide ? { x: notches, y: 0 } : { x: 0, y: notches };
}

/** A point of the view at which the wheel scrolls it, and does nothing else. */
function quietPoint(view: Box, node: UiNode): Point | undefined {
  const line = ancestry(node);
  const avoided = flatten(line.slice(-1))
    .filter((each) => TAKES_WHEEL.has(each.role) || (each.multiline && each.role === 'textbox'))
    .flatMap((each) => (line.includes(each) ? [] : (visiblePart(each) ?? [])));
  const middle = centre(view);
  const xs = [middle.x, view.x + 2, view.x + Math.floor(view.width * 0.75)];
  const ys = [middle.y, view.y + 2, view.y + view.height - 3];
  return xs
    .flatMap((x) => ys.map((y) => ({ x, y })))
    .find((point) => !avoided.some((box) => containsPoint(box, point)));
}

/** Turns the wheel once. Returns a line for the call log: the caller looks again, and calls again if need be. */
export async function scrollTowards(
  { input }: Context,
  progress: Progress,
  node: UiNode,
  position?: Point,
): Promise<string> {
  // In nested views the outer one goes first, until the inner one shows.
  const inner = ancestry(node).find((each) => each.clip.width > 0 && each.clip.height > 0) ?? node;
  const { box, clip } = inner;
  const goal = box && (position && inner === node ? { x: box.x + position.x, y: box.y + position.y } : centre(box));
  const notches = goal
    ? { x: notchesTowards(goal.x, clip.x, clip.width), y: notchesTowards(goal.y, clip.y, clip.height) }
    : notchesByOrder(inner);
  const point = quietPoint(clip, inner);
  if (!notches || !point) return 'element is outside of the viewport, and cannot be scrolled to';
  const to = { progress, window: node.window.id };
  await input.move(to, point);
  await input.wheel(to, notches);
  return 'element is outside of the viewport: scrolling towards it';
}
