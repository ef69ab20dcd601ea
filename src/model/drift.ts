// Narrows down where an element is, if its toolkit may report it too far up and to the left. See `drift` of Unknowns.

import { type Box, containsBox, grow, intersect, isEmpty, type Point } from './geometry.js';
import type { UiNode } from './node.js';
import { ancestry } from './traversal.js';

/** The ink of a letter may stick out of its label by this many pixels. */
const INK_MARGIN = 1;

/** In pixels: how far a position may be off, and still count as exact. */
const MAX_POSITION_ERROR = 2;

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

/** All that a box may take up, if it is shifted by something in that range. */
export function sweep({ x, y, width, height }: Box, { least, most }: Shift): Box {
  return { x: x + least.x, y: y + least.y, width: width + most.x - least.x, height: height + most.y - least.y };
}

function reachOf(node: UiNode): Box | undefined {
  return node.box && grow(sweep(node.box, { least: NO_DRIFT, most: driftOf(node) }), INK_MARGIN);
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

/** Landmarks that contradict each other tell nothing. */
export function shiftOf(node: UiNode, landmarks: Landmark[]): Shift {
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
  return shift.least.x <= shift.most.x && shift.least.y <= shift.most.y ? shift : shiftOf(node, []);
}

export function middleOf({ least, most }: Shift): Point {
  return { x: (least.x + most.x) >> 1, y: (least.y + most.y) >> 1 };
}

/** Undefined unless the range is so narrow that its middle can stand for all of it. */
export function exactShift(shift: Shift): Point | undefined {
  const { least, most } = shift;
  return Math.max(most.x - least.x, most.y - least.y) <= 2 * MAX_POSITION_ERROR ? middleOf(shift) : undefined;
}

/** The least and the most of a box that shows through its clip. The clip may have drifted too, but no further than the box. */
export function sharesInView(box: Box, clip: Box, { most }: Shift): [least: number, most: number] {
  const shares: [number, number] = [1, 1];
  for (const [start, length] of AXES) {
    const shareAt = (shift: number): number => {
      const end = Math.min(box[start] + shift + box[length], clip[start] + clip[length]);
      return Math.max(0, end - Math.max(box[start] + shift, clip[start])) / box[length];
    };
    shares[0] *= Math.min(shareAt(0), shareAt(most[start]));
    shares[1] *= shareAt(Math.max(0, Math.min(clip[start] - box[start], most[start])));
  }
  return shares;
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
