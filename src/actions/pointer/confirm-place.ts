// Without the probe, some toolkits report positions that cannot be trusted. The screen then has to bear one out.

import { groupBy } from '../../base/collections.js';
import { certainPart, type Landmark, ownInk, type Shift, shiftOf } from '../../model/drift.js';
import { type Box, centre, containsPoint, type Point } from '../../model/geometry.js';
import { isOneColour } from '../../model/image/image.js';
import { findPhrases } from '../../model/image/phrases.js';
import type { UiNode } from '../../model/node.js';
import { isUniform } from '../../model/roles.js';
import { type Pixels, toScreen } from '../../model/screen.js';
import { normalizeSpace } from '../../model/text.js';
import { flatten, rootOf } from '../../model/traversal.js';

/** In pixels: how far a click at a `position` may be off. */
const MAX_POSITION_ERROR = 2;

const WITHOUT_PROBE =
  'The probe would tell, in an app that hands launches. To click all the same, pass { force: true }';

/** A point to click, and what bears it out if that is not the tree alone. Or else why there is none. */
export type Confirmation = { point: Point; basis?: string; obstacle?: undefined } | { obstacle: string };

/** The elements on the same surface whose texts OCR has found, each where only that element can be. */
async function findLandmarks(pixels: Pixels, node: UiNode): Promise<Landmark[]> {
  const root = rootOf(node);
  const capture = await pixels.capture(root);
  if (!capture) return [];
  const lines = await pixels.read(capture);
  const textOf = ({ text }: UiNode): string => normalizeSpace(text);
  const shown = flatten([root]).filter((each) => each.parent && each.visible && !each.password && textOf(each));
  return [...groupBy(shown, textOf)].flatMap(([text, namesakes]) => {
    const seen = findPhrases(lines, text, true).map(({ box }) => toScreen(capture, box));
    return namesakes.flatMap((each) => {
      const ink = each.surface === node.surface ? ownInk(each, seen, namesakes) : undefined;
      return ink ? { node: each, ink } : [];
    });
  });
}

function inkWithin(node: UiNode, landmarks: Landmark[]): Box | undefined {
  // The text of a control inside it would press that control.
  const isOwn = (each: UiNode): boolean =>
    each === node || (/^(text|generic)$/.test(each.role) && !!each.parent && isOwn(each.parent));
  return landmarks.find((each) => isOwn(each.node))?.ink;
}

/** `point` itself, moved by the shift, if that is sure to be on the element. Or else another that does the same. */
function aimWithin(node: UiNode, point: Point, shift: Shift | undefined, isExact: boolean): Point | undefined {
  const part = shift && certainPart(node, shift);
  if (!shift || !part) return undefined;
  const { least, most } = shift;
  const moved = { x: point.x + ((least.x + most.x) >> 1), y: point.y + ((least.y + most.y) >> 1) };
  const error = Math.max(most.x - least.x, most.y - least.y) / 2;
  if (isExact) return error <= MAX_POSITION_ERROR ? moved : undefined;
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

async function confirmPainted(pixels: Pixels, node: UiNode, point: Point): Promise<Confirmation> {
  const capture = await pixels.capture(node);
  if (capture && !isOneColour(capture.image)) return { point, basis: 'where the screen shows something in its box' };
  return {
    obstacle: `its toolkit does not tell whether it is cut off, and nothing is painted in its box. ${WITHOUT_PROBE}`,
  };
}

/** `isExact` says that the user has asked for that very point of the element. */
export async function confirmPlace(
  pixels: Pixels,
  node: UiNode,
  point: Point,
  isExact: boolean,
): Promise<Confirmation> {
  if (node.unknown.drift) return confirmDrifting(pixels, node, point, isExact);
  if (node.unknown.isExposed) return confirmShown(pixels, node, point, isExact);
  return node.unknown.isPainted ? confirmPainted(pixels, node, point) : { point };
}
