// An item that a page hides has no node in the tree, but may still be selected.

import type { PlaceQuestion } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

export const LISTS = 'select, [role=listbox], [role=tree], [role=grid], [role=treegrid]';

/** How many items of that list are selected, with a row and its cells as one. Zero if it is none of these. */
export function countSelectedInFrame(view: FrameView, { title, box }: PlaceQuestion): number {
  if (!view.mayBeIn(title)) return 0;
  const lists = view.elements;
  const list = lists.find((each) => {
    const { x, y, width } = each.getBoundingClientRect();
    const misfits = [x - box.x * view.width, y - box.y * view.height, width - box.width * view.width];
    // The tree rounds each edge outwards.
    return width > 0 && misfits.every((misfit) => Math.abs(misfit) <= 3);
  });
  if (list?.localName === 'select') return (list as HTMLSelectElement).selectedOptions.length;
  const items = ':is([role=option], [role=treeitem], [role=row], tr, [role=gridcell], td)[aria-selected=true]';
  return [...(list?.querySelectorAll(items) ?? [])].filter(
    (item) =>
      lists.findLast((each) => each.contains(item)) === list &&
      !item.parentElement?.closest(':is([role=row], tr)[aria-selected=true]'),
  ).length;
}
