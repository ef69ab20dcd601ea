// Chromium gives an element that has no size, as under `scale(0)` or `font-size: 0`, the box of its children or of an
// ancestor (AXTree::RelativeToTreeBounds). SHOWING still goes by what is really there, and so contradicts that box.

import { type Box, grow, intersect, isEmpty, overlaps, sameBox } from '../../../../model/geometry.js';
import { mapBox } from '../../extents.js';
import { outermostPage, type RawNode } from '../../raw-node.js';

/** Pages shrink an `input` with such a role to nothing, and draw a label that takes its clicks. */
const CLICKED_BY_LABEL = /^(check_box|radio_button|toggle_button|switch|button)$/;

/** The part of its box that no ancestor can cut off. The list of a select element lies outside all of them. */
function unclippedPart(raw: RawNode, page: RawNode): Box | undefined {
  let part = raw.extents;
  for (let above = raw.parent; above && above !== page.parent; above = above.parent) {
    if (above.isPopup) return undefined;
    // What only touches an edge may count as within it or not.
    part = intersect(part, grow(above.extents, -1));
  }
  return part;
}

function contradictsItsBox(raw: RawNode): boolean {
  const page = outermostPage(raw.parent);
  const part = page?.states.has('showing') && !raw.isPopup ? unclippedPart(raw, page) : undefined;
  if (!page || !part) return false;
  return raw.states.has('showing') ? !overlaps(raw.extents, grow(page.extents, 1)) : !isEmpty(part);
}

export async function hasBorrowedBox(raw: RawNode): Promise<boolean> {
  const { object, role, presence } = raw;
  if (presence !== 'shown' || !contradictsItsBox(raw)) return false;
  if (CLICKED_BY_LABEL.test(role) && (await object.attributes()).tag === 'input') return false;
  // The page may have scrolled between the two answers.
  object.forget('states', 'extents');
  const [states, extents] = await Promise.all([object.states(), object.extents()]);
  return states.has('showing') === raw.states.has('showing') && sameBox(mapBox(extents, raw.mapping), raw.extents);
}
