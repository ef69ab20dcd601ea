// Without the probe, some toolkits report positions that cannot be trusted. The texts on the screen then show where
// elements are.

import { groupBy } from '../../base/collections.js';
import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import { exactShift, type Landmark, ownInk, type Shift, shiftOf, sweep } from '../../model/drift.js';
import { type Box, intersect, type Point } from '../../model/geometry.js';
import { findPhrases } from '../../model/image/phrases.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { type Pixels, toScreen } from '../../model/screen.js';
import { normalizeSpace } from '../../model/text.js';
import { ancestry, flatten, rootOf } from '../../model/traversal.js';

export const PROBE_WOULD_TELL = 'The probe would tell, in an app that hands launches.';

/** The elements on the same surface whose texts OCR has found, each where only that element can be. */
export async function findLandmarks(pixels: Pixels, node: UiNode): Promise<Landmark[]> {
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

export function unknownPlace(node: UiNode): HandsError {
  return new HandsError(
    'unknown_state',
    `The toolkit leaves padding out of the position of the ${describeNode(node)}, and no text on the screen shows exactly where it is. ${PROBE_WOULD_TELL}`,
  );
}

/** How far a drifting element may be from its box, by the tree and by the texts of the elements that `counts` accepts. */
async function findShift(pixels: Pixels, node: UiNode, counts: (landmark: UiNode) => boolean): Promise<Shift> {
  const byRoom = shiftOf(node, []);
  if (exactShift(byRoom)) return byRoom;
  const landmarks = await findLandmarks(pixels, node);
  return shiftOf(
    node,
    landmarks.filter((each) => counts(each.node)),
  );
}

/** What has to be added to an element's box to get its true place. Throws if that is not known. */
export async function findExactShift(pixels: Pixels, node: UiNode): Promise<Point> {
  const shift = exactShift(await findShift(pixels, node, () => true));
  if (!shift) throw unknownPlace(node);
  return shift;
}

/** A part of the screen that holds all that shows of a drifting element. Only its own texts count, so that no other can change its picture. */
export async function findEnclosingPart(pixels: Pixels, node: UiNode): Promise<Box | undefined> {
  const { box, clip, window, surface } = node;
  const bounds = window.surfaces.find(({ id }) => id === surface)?.bounds;
  if (!box || !bounds) return undefined;
  const shift = await findShift(pixels, node, (each) => ancestry(each).includes(node));
  const view = intersect(sweep(clip, { ...shift, least: { x: 0, y: 0 } }), bounds);
  return visiblePart({ ...node, box: sweep(box, shift), clip: view });
}

/** The part of the screen that a drifting element takes, and hardly more. The texts that are `masked` vary, and so do not count. */
export async function findMaskedPart(pixels: Pixels, node: UiNode, masked: UiNode[]): Promise<Box | undefined> {
  const { box } = node;
  if (!box) return undefined;
  const varying = new Set(flatten(masked).map(({ driver }) => driver.key));
  const shift = await findShift(pixels, node, ({ driver }) => !varying.has(driver.key));
  const part = visiblePart({ ...node, box: sweep(box, shift) });
  if (part && !exactShift(shift)) throw unknownPlace(node);
  return part;
}
