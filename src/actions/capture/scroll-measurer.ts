// Measures how far a view has scrolled between two pictures. A guess could join two different contents into one picture.

import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import type { Driver } from '../../model/driver.js';
import { type Box, grow, intersect } from '../../model/geometry.js';
import { barLooksMoved, findShifts, looksScrolled } from '../../model/image/stitch.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { ancestry, flatten } from '../../model/traversal.js';
import type { Picture } from './picture.js';

/** In logical pixels: how far from its view a scroll bar may lie. */
const BAR_GAP = 6;

/** A bar whose value goes further than this for a notch counts pixels. Others count lines or rows. */
const MAX_LINES_PER_NOTCH = 15;

/** How far the tree says that the content has moved up, in the picture's pixels. */
function shiftInTree(upper: Picture, lower: Picture): number | undefined {
  const places = new Map(flatten(upper.subjects).map((node) => [`${node.driver.key} ${node.name}`, node.box]));
  const shifts = flatten(lower.subjects).flatMap(({ driver, name, box }) => {
    const before = places.get(`${driver.key} ${name}`);
    return before && box && before.y > box.y && before.height === box.height ? before.y - box.y : [];
  });
  const median = shifts.sort((a, b) => a - b)[shifts.length >> 1];
  return median && median * upper.scale;
}

/** The upright bar along a side of the view, among the nearest of its relatives, with its parts: one has the value. */
function scrollBarOf(node: UiNode, view: Box): Driver[] {
  const isAlongside = ({ role, visible, box }: UiNode): boolean => {
    if (role !== 'scrollbar' || !visible || !box || box.width >= box.height) return false;
    const isAtASide = [view.x, view.x + view.width].some(
      (x) => Math.abs(box.x + box.width / 2 - x) <= box.width + BAR_GAP,
    );
    return isAtASide && intersect(grow(box, BAR_GAP * 4), view).height > view.height / 2;
  };
  const bar = ancestry(node)
    .slice(0, 3)
    .flatMap((each) => flatten(each.children))
    .find(isAlongside);
  return flatten(bar ? [bar] : []).flatMap(({ driver }) => driver ?? []);
}

export class ScrollMeasurer {
  readonly #bar: Driver[];
  #value: number | undefined;
  /** The picture's pixels for one unit of the bar. */
  #unit: number | undefined;

  constructor(
    private readonly node: UiNode,
    view: Box,
  ) {
    this.#bar = scrollBarOf(node, view);
  }

  /** Counts from where the view is now. */
  async reset(): Promise<void> {
    this.#value = (await Promise.all(this.#bar.map((each) => each.readRange()))).find(Boolean)?.value;
  }

  /** In the picture's pixels. `notches` is how far the wheel was turned down. */
  async measure(before: Picture, after: Picture, notches: number): Promise<number> {
    const { node } = this;
    const { scale } = before;
    const [upper, lower] = notches > 0 ? [before, after] : [after, before];
    const last = this.#value;
    await this.reset();
    const [from, to] = last === undefined || this.#value === undefined ? [0, 0] : [last, this.#value];
    // GTK keeps fractions of a pixel, and draws without them.
    const units = Math.abs(Math.floor(to) - Math.floor(from));
    const inTree = shiftInTree(upper, lower);
    const isOnlyPixels = node.isTreeless || isPixelMatch(node) || node.isOpaque;
    const looksMoved =
      looksScrolled(upper.image, lower.image, scale) ||
      (isOnlyPixels && barLooksMoved(upper.image, lower.image, scale));
    if (units === 0 && inTree === undefined && (this.#value !== undefined || !looksMoved)) return 0;

    const countsPixels = units > MAX_LINES_PER_NOTCH * Math.abs(notches) || !Number.isInteger(to - from);
    if (countsPixels) this.#unit = scale;
    const told = [inTree ?? [], units > 0 && this.#unit ? units * this.#unit : []].flat();
    const [shift, other] = findShifts(upper.image, lower.image, scale, told);
    if (shift === undefined || other !== undefined) {
      throw new HandsError(
        'unsupported',
        `fullPage: the parts of ${describeNode(node)} cannot be joined. It changes as it scrolls, or it is blank or repeats itself and nothing tells how far it went.`,
      );
    }
    if (units > 0 && this.#unit !== scale) this.#unit = shift / units;
    return shift;
  }
}
