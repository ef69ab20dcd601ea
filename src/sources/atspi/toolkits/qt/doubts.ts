// Without the probe, Qt tells neither which of two elements lies on top, nor where a view of Qt Quick cuts off its rows.

import { groupBy } from '../../../../base/collections.js';
import { overlaps, sameSize } from '../../../../model/geometry.js';
import { mayHaveScrolledAway } from '../../../../model/node.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';

/** So many siblings in a row that are alike are taken for the delegates of a view. */
const MIN_DELEGATES = 3;

const LAYOUT_ROLES = /^(filler|panel|frame|layered_pane|dialog|popup_menu|list|scroll_bar|tool_tip)$/;

function isWithin(raw: RawNode | undefined, ancestor: RawNode): boolean {
  return raw !== undefined && (raw === ancestor || isWithin(raw.parent, ancestor));
}

function layerOf(raw: RawNode): RawNode {
  return !raw.parent || /^(dialog|popup_menu|tool_tip)$/.test(raw.role) ? raw : layerOf(raw.parent);
}

function isDelegate({ role, name, extents, parent }: RawNode): boolean {
  const column = (parent?.children ?? []).filter(
    (each) => each.role === role && each.extents.x === extents.x && sameSize(each.extents, extents),
  );
  // OCR cannot bear out the lone signs of a keypad, which is seldom scrolled.
  return column.length >= MIN_DELEGATES && /\p{L}{2}/u.test(name);
}

/** Items of one role that stand in line may be the delegates of a view, which makes only those near the ones that show. */
function mayHoldView({ children }: RawNode): boolean {
  // Those of controls are known to be in a view, and are wrapped in one.
  const items = children.filter(({ presence, role }) => presence === 'shown' && !/^(list|menu)_item$/.test(role));
  const hasLine = (axis: 'x' | 'y'): boolean =>
    [...groupBy(items, ({ role, extents }) => `${role} ${extents[axis]}`).values()].some(
      ({ length }) => length >= MIN_DELEGATES,
    );
  return hasLine('x') || hasLine('y');
}

/** A view has no node, so a row that it has cut off is still reported, over whatever lies beyond the view. */
export function doubtQuickItems(root: RawNode): void {
  const items = flattenRaw(root).filter(({ presence, role }) => presence === 'shown' && !LAYOUT_ROLES.test(role));
  for (const raw of items) {
    const isRival = (other: RawNode): boolean =>
      overlaps(other.extents, raw.extents) &&
      !isWithin(other, raw) &&
      !isWithin(raw, other) &&
      layerOf(other) === layerOf(raw);
    // A label may lie on a field as its title or its placeholder.
    raw.mayBeObscured = isDelegate(raw) || items.some((other) => other.role !== 'label' && isRival(other));
    raw.mayBeCutOff = true;
  }
  for (const raw of flattenRaw(root).filter(mayHoldView))
    raw.unread ??= mayHaveScrolledAway(
      'without the probe, Qt Quick does not tell whether items in a line are all the rows of a view',
    );
}

/** A QMdiArea lists its windows in the order of their creation. Only the active one is known to be on top. */
export function doubtSubwindows({ role, children }: RawNode): void {
  if (role !== 'layered_pane') return;
  const shown = children.filter(({ presence }) => presence === 'shown');
  const active = shown.find((window) => flattenRaw(window).some(({ states }) => states.has('focused')));
  for (const window of shown) {
    // None covers another for sure, apart from the active one.
    window.paintOrder = window === active ? 1 : 0;
    const others = window === active ? [] : shown.filter((other) => other !== window);
    for (const raw of flattenRaw(window))
      raw.mayBeObscured = others.some(({ extents }) => overlaps(extents, raw.extents));
  }
}
