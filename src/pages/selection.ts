// An item that a page hides has no node in the tree, but may still be selected.

export const LISTS = ':is(select, [role=listbox], [role=tree], [role=grid], [role=treegrid]):visible';

/** Gives the text of each list that has such an item, with the labels in it. It runs in the frame. */
export function listsWithHiddenSelection(lists: Element[]): string[] {
  return lists.flatMap((list) => {
    const selected = [...list.querySelectorAll('option:checked, [aria-selected=true]')];
    // An option of a select element is drawn by that element, and so need not have a box of its own.
    const isAnyHidden = selected.some((item) =>
      item instanceof HTMLOptionElement
        ? getComputedStyle(item).display === 'none'
        : !item.checkVisibility({ visibilityProperty: true }),
    );
    const labels = [...list.querySelectorAll('[aria-label]')].map(({ ariaLabel }) => ariaLabel);
    return isAnyHidden ? [list.textContent, ...labels].join(' ') : [];
  });
}
