// A click that is only meant to select an item must not press a control that lies in it.

import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import type { Point } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { gapBetween } from '../../model/sides.js';
import { flatten } from '../../model/traversal.js';

const CONTROL = /^(button|checkbox|radio|switch|link|textbox|combobox|spinbutton|slider)$/;

/** In logical pixels: the distance from a control that is safe. The box of a button in GTK 4.8 lacks its padding. */
const CLEARANCE = 24;
const STEP = 4;

/** The nearest place to the left or the right of `aim` that is clear of controls. */
export function besideControls(item: UiNode, aim: Point): Point {
  const part = visiblePart(item);
  // A control that has the item's own name, such as the link in an item of a tree, stands for the item.
  const isOther = ({ role, name }: UiNode): boolean => CONTROL.test(role) && (name === '' || name !== item.name);
  const controls = flatten(item.children)
    .filter(isOther)
    .flatMap((each) => visiblePart(each) ?? []);
  const roomAt = (point: Point): number =>
    Math.min(CLEARANCE, ...controls.map((box) => gapBetween(box, { ...point, width: 0, height: 0 })));
  if (!part || roomAt(aim) === CLEARANCE) return aim;
  const points = Array.from({ length: Math.floor(part.width / STEP) - 1 }, (_, step) => ({
    x: part.x + (step + 1) * STEP,
    y: aim.y,
  }));
  const [best = aim] = points.sort((a, b) => roomAt(b) - roomAt(a) || Math.abs(a.x - aim.x) - Math.abs(b.x - aim.x));
  if (roomAt(best) === 0)
    throw new HandsError(
      'unsupported',
      `Controls fill the ${describeNode(item)}, and a click to select it would press one.`,
    );
  return best;
}
