// GTK 2.24. Its tree comes from the module GAIL, which GTK 3 has taken over, so it has the shape of GTK 3's.

import type { SeatSurface } from '../../../../model/window.js';
import { COORDINATES } from '../../constants.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import { positionByIndex } from '../../table.js';
import { gtk3 } from '../gtk3/quirks.js';
import type { Toolkit } from '../toolkit.js';

/** In pixels, between the items of a menu and the edge of its window. */
const MAX_MENU_BORDER = 8;

/** The items of a menu that has closed keep their places, and no state tells it from an open one. */
function isOnSurface({ extents: { x, y, width, height } }: RawNode, { bounds, grab }: SeatSurface): boolean {
  const isBorder = (gap: number): boolean => gap >= 0 && gap <= MAX_MENU_BORDER;
  const [above, below] = [y - bounds.y, bounds.y + bounds.height - y - height];
  const isScrolled = height > bounds.height && above <= 3 * MAX_MENU_BORDER && below <= 3 * MAX_MENU_BORDER;
  return (
    grab &&
    isBorder(x - bounds.x) &&
    isBorder(bounds.x + bounds.width - x - width) &&
    (isScrolled || (isBorder(above) && isBorder(below)))
  );
}

export function gtk2(base: Toolkit): Toolkit {
  const later = gtk3(base);
  return {
    ...later,
    probe: undefined,
    // Its events have not been checked to name all that changes.
    announcesChanges: false,
    exposesIds: false,
    // Its cells lack the interface TableCell.
    position: positionByIndex,
    // It runs only on X11, where it knows its place.
    coordinates: COORDINATES.screen,
    async classify(raw) {
      // Only its notebook tells which tab is the current one.
      const isCurrent = raw.role === 'page_tab' && (await raw.parent?.object.selectedChild()) === raw.object;
      const states = isCurrent ? raw.states.with('selected') : raw.states;
      return { states, ...(await later.classify({ ...raw, states })) };
    },
    repair(root, window) {
      later.repair(root, window);
      for (const menu of flattenRaw(root).filter(({ isSynthetic, isPopup }) => isSynthetic && isPopup))
        if (!window.surfaces.some((surface) => isOnSurface(menu, surface))) menu.presence = 'hidden';
      return root;
    },
    placePopup(raw, free) {
      const own = raw.isSynthetic ? free.filter((surface) => isOnSurface(raw, surface)) : free;
      const surface = later.placePopup(raw, own)?.surface;
      return surface && { surface, offset: { x: 0, y: 0 } };
    },
  };
}
