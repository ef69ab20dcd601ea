// Narrows down where an element is, if its toolkit may report it too far up and to the left. See `drift` of Unknowns.

import { type Box, containsBox, grow, intersect, isEmpty, type Point } from './geometry.js';
import type { UiNode } from './node.js';
import { ancestry } from './traversal.js';

/** The ink of a letter may stick out of its label by this many pixels. */
const INK_MARGIN = 1;

const AXES = [
  ['x', 'width'],
  ['y', 'height'],
] as const;

const NO_DRIFT: Point = { x: 0, y: 0 };

/** The least and the most that has to be added to an element's box to get its true place. */
export interface Shift {
  least: Point;
  most: Point;
}

/** An element, and where its text was seen on the screen. */
export interface Landmark {
  node: UiNode;
  ink: Box;
}

function driftOf(node: UiNode | undefined): Point {
  return node?.unknown.drift ?? NO_DRIFT;
}

/** All that the element may take up. */
function reachOf(node: UiNode): Box | undefined {
  const { box } = node;
  const { x, y } = driftOf(node);
  return box && grow({ ...box, width: box.width + x, height: box.height + y }, INK_MARGIN);
}

/** The drift that two elements have in common. Siblings share all that their parent adds. */
function sharedDrift(a: UiNode, b: UiNode): Point {
  const [first, second] = [ancestry(a).reverse(), ancestry(b).reverse()];
  const fork = first.findIndex((each, depth) => each !== second[depth]);
  if (fork < 0) return driftOf(a);
  if (!second[fork]) return driftOf(b);
  const [one, other] = [driftOf(first[fork]), driftOf(second[fork])];
  return { x: Math.min(one.x, other.x), y: Math.min(one.y, other.y) };
}

/** Undefined if the landmarks contradict each other. */
export function shiftOf(node: UiNode, landmarks: Landmark[]): Shift | undefined {
  const shift = { least: { ...NO_DRIFT }, most: { ...driftOf(node) } };
  for (const { node: other, ink } of landmarks) {
    const shared = sharedDrift(node, other);
    if (!other.box) continue;
    const box = grow(other.box, INK_MARGIN);
    for (const [start, length] of AXES) {
      const least = ink[start] + ink[length] - box[start] - box[length] - (driftOf(other)[start] - shared[start]);
      const most = ink[start] - box[start] + (driftOf(node)[start] - shared[start]);
      shift.least[start] = Math.max(shift.least[start], least);
      shift.most[start] = Math.min(shift.most[start], most);
    }
  }
  return shift.least.x <= shift.most.x && shift.least.y <= shift.most.y ? shift : undefined;
}

/** The part of the screen that shows the element for every shift in that range, if any does. */
export function certainPart({ box, clip }: UiNode, { least, most }: Shift): Box | undefined {
  if (!box) return undefined;
  const [width, height] = [box.width - most.x + least.x, box.height - most.y + least.y];
  const own = { x: box.x + most.x, y: box.y + most.y, width, height };
  // The view around it has drifted no further than the element.
  const view = { x: clip.x + most.x, y: clip.y + most.y, width: clip.width - most.x, height: clip.height - most.y };
  const part = intersect(own, view);
  return isEmpty(own) || isEmpty(part) ? undefined : part;
}

/** Of the places where an element's text was seen, the one that can be its own and no other element's. */
export function ownInk(node: UiNode, seen: Box[], namesakes: UiNode[]): Box | undefined {
  const mayHold = (each: UiNode, ink: Box): boolean => {
    const reach = reachOf(each);
    return reach !== undefined && containsBox(reach, ink);
  };
  const [ink, second] = seen.filter((each) => mayHold(node, each));
  return ink && !second && !namesakes.some((other) => other !== node && mayHold(other, ink)) ? ink : undefined;
}
