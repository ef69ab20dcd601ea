// What only an exact aria snapshot has of a node.

/** The values of `aria-current` that say more than `true`. */
export const CURRENT_KINDS = ['page', 'step', 'location', 'date', 'time'];

/** The values of `aria-sort`, but for `none`. */
export const SORT_ORDERS = ['ascending', 'descending', 'other'];

export interface Marks {
  current?: string;
  sort?: string;
  /** Where a link leads, or the address of a page. */
  url?: string;
  /** The limits of a range. */
  min?: number;
  max?: number;
}
