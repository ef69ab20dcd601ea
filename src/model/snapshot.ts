// What one read of the tree gives, and how it is asked for.

import type { UiNode } from './node.js';
import type { SeatWindow } from './window.js';

/**
 * What costs extra calls to read, so it is read only for the locators that need it.
 * `items` are the cells of a long table, and `cell 2 0` is the one in that row and column of each table.
 * `exported` are the menu bars that windows export, and `menu` only those of windows that show none.
 * `parked` takes the docks behind other tabs for shown, as the first format of aria snapshots did.
 * `roles` are those that a browser tells only in attributes. See given-roles.ts.
 * `marks` are what only an exact aria snapshot has: the sort order, the current item, and the limits of a range.
 * `outline` is the other way round: it leaves out what is in web pages.
 */
export type Detail =
  | 'text'
  | 'labels'
  | 'placeholder'
  | 'id'
  | 'description'
  | 'hidden'
  | 'parked'
  | 'roles'
  | 'marks'
  | 'items'
  | 'exported'
  | 'menu'
  | 'outline'
  | `cell ${number} ${number}`;

export interface Snapshot {
  /** A node for each window, oldest first. */
  windows: UiNode[];
  /** Nothing in it came from a cache. */
  isFresh: boolean;
  /** No change was noticed while it was being read. */
  isSettled: boolean;
  /** The toolkits in it that give their widgets no ids. Known only when ids were asked for. */
  withoutIds: string[];
}

/** How long after its window a tree may come, where nothing tells whether there will be one. */
export const TREE_GRACE = 3000;

export interface Tree {
  read(windows: SeatWindow[], details: ReadonlySet<Detail>, fresh: boolean): Promise<Snapshot>;
  /** Waits until what is read of the app's widgets is as new as what it has painted. `read` does so by itself. */
  catchUp(pid: number): Promise<void>;
  /** Whether its toolkit marks it as a splash screen. For a window that `covers` is true of. */
  isSplash(window: SeatWindow): Promise<boolean>;
  /** Whether the window's tree can be read yet. */
  covers(window: SeatWindow): Promise<boolean>;
}
