// Finds the part of a widget that reacts to a click as the widget, where its tree does not tell.

import type { Ports } from '../../engine/ports.js';
import { type Box, centre, containsPoint, intersect, isEmpty } from '../../model/geometry.js';
import { hasUnreportedParts, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';

/** The buttons may be at either end, and no toolkit tells which way a single widget runs. */
async function textOfSpinButton(ports: Ports, node: UiNode, part: Box): Promise<Box | undefined> {
  const character = await node.driver.locateText(0);
  if (character && containsPoint(part, centre(character))) return { ...character, width: Math.max(1, character.width) };
  // The plus sign is square, the minus sign too flat for a line, and a side of the frame nearly as high as the widget.
  const isText = ({ width, height }: Box): boolean => Math.abs(width - height) > 1 && height < 0.85 * part.height;
  return (await ports.pixels.pixelsOf(node).findInk()).find(isText);
}

/** The box of a run takes in the space between its lines, and in Firefox all of a block that has no other content. */
async function lineOfRun({ pixels }: Pick<Ports, 'pixels'>, node: UiNode, part: Box): Promise<Box | undefined> {
  const boxes = node.isInline ? ((await node.driver.readTextBoxes?.(pixels.pixelsOf(node))) ?? []) : [];
  const lines = boxes.filter((box) => containsPoint(part, centre(box)));
  return lines.find((box) => containsPoint(box, centre(part))) ?? lines[0];
}

/** Undefined if a click anywhere on it will do. */
export async function reactingPart(ports: Ports, node: UiNode): Promise<Box | undefined> {
  const part = visiblePart(node);
  if (!part || node.driver.host) return undefined;
  let found: Box | undefined;
  if (node.isInPage) found = await lineOfRun(ports, node, part);
  else if (node.role === 'spinbutton') found = await textOfSpinButton(ports, node, part);
  // A label may be much wider than the link that is its text.
  else if (node.reactsOnlyOnTitle || (node.role === 'text' && hasUnreportedParts(node)))
    [found] = await ports.pixels.pixelsOf(node).findInk();
  return found && !isEmpty(intersect(found, part)) ? intersect(found, part) : undefined;
}
