// Without the probe, some toolkits report positions that cannot be trusted. The screen then has to bear one out.

import { certainPart, exactShift, type Landmark, middleOf, type Shift, shiftOf } from '../../model/drift.js';
import { add, type Box, centre, containsPoint, type Point } from '../../model/geometry.js';
import { isField, type UiNode } from '../../model/node.js';
import { isUniform } from '../../model/roles.js';
import type { Pixels } from '../../model/screen.js';
import { showsSomething } from '../../selectors/confirm-visible.js';
import { findLandmarks, PROBE_WOULD_TELL } from '../../selectors/pixels/landmarks.js';
import type { PointerOptions } from '../options.js';

const WITHOUT_PROBE = `${PROBE_WOULD_TELL} To click all the same, pass { force: true }`;

/** A point to click, and what bears it out if that is not the tree alone. */
export interface ConfirmedPoint {
  point: Point;
  basis?: string;
  /** Only the focus, which the click has to bring, can show that the element was there. */
  needsFocus?: boolean;
  obstacle?: undefined;
}

export type Confirmation = ConfirmedPoint | { obstacle: string };

function inkWithin(node: UiNode, landmarks: Landmark[]): Box | undefined {
  // The text of a control inside it would press that control.
  const isOwn = (each: UiNode): boolean =>
    each === node || (/^(text|generic)$/.test(each.role) && !!each.parent && isOwn(each.parent));
  return landmarks.find((each) => isOwn(each.node))?.ink;
}

/** `point` itself, moved by the shift, if that is sure to be on the element. Or else another that does the same. */
function aimWithin(node: UiNode, point: Point, shift: Shift, isExact: boolean): Point | undefined {
  const part = certainPart(node, shift);
  if (!part) return undefined;
  const moved = add(point, middleOf(shift));
  if (isExact) return exactShift(shift) && moved;
  if (containsPoint(part, moved)) return moved;
  return isUniform(node) ? centre(part) : undefined;
}

async function confirmDrifting(pixels: Pixels, node: UiNode, point: Point, isExact: boolean): Promise<Confirmation> {
  const byRoom = aimWithin(node, point, shiftOf(node, []), isExact);
  if (byRoom) return { point: byRoom, basis: 'which is on it whatever padding its tree leaves out' };
  const landmarks = await findLandmarks(pixels, node);
  const ink = isUniform(node) && !isExact ? inkWithin(node, landmarks) : undefined;
  if (ink) return { point: centre(ink), basis: 'where OCR has read its text' };
  const byLandmarks = aimWithin(node, point, shiftOf(node, landmarks), isExact);
  if (byLandmarks) return { point: byLandmarks, basis: 'by the texts that OCR has read around it' };
  return {
    obstacle: `its toolkit leaves padding out of its position, and no text on the screen shows where it is. ${WITHOUT_PROBE}`,
  };
}

async function confirmShown(pixels: Pixels, node: UiNode, point: Point, isExact: boolean): Promise<Confirmation> {
  const ink = inkWithin(node, await findLandmarks(pixels, node));
  if (ink) return { point: isUniform(node) && !isExact ? centre(ink) : point, basis: 'where OCR has read its text' };
  return {
    obstacle: `its toolkit does not tell whether it is cut off or covered, and its text is not seen there. ${WITHOUT_PROBE}`,
  };
}

async function confirmPainted(pixels: Pixels, node: UiNode, point: Point, isLeft: boolean): Promise<Confirmation> {
  if (await showsSomething(node, pixels)) return { point, basis: 'where the screen shows something in its box' };
  // An empty field without a frame paints nothing until it has a caret.
  if (isLeft && isField(node) && node.focused === false)
    return { point, basis: 'where the field then has to take the focus', needsFocus: true };
  return {
    obstacle: `its toolkit does not tell whether it is cut off, and nothing is painted in its box. ${WITHOUT_PROBE}`,
  };
}

export async function confirmPlace(
  pixels: Pixels,
  node: UiNode,
  point: Point,
  { position, button = 'left' }: PointerOptions & { button?: string },
): Promise<Confirmation> {
  const isExact = position !== undefined;
  if (node.unknown.drift) return confirmDrifting(pixels, node, point, isExact);
  if (node.unknown.isExposed) return confirmShown(pixels, node, point, isExact);
  return node.unknown.isPainted ? confirmPainted(pixels, node, point, button === 'left') : { point };
}
