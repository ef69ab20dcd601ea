// What one read of the tree gives, and how it is asked for.

import type { Detail } from './details.js';
import type { UiNode } from './node.js';
import type { SeatWindow } from './window.js';

export interface Snapshot<Node = UiNode> {
  /** A node for each window, oldest first. */
  windows: Node[];
  /** Nothing in it came from a cache. */
  isFresh: boolean;
  /** No change was noticed while it was being read. */
  isSettled: boolean;
  /** The toolkits in it that give their widgets no ids. Known only when ids were asked for. */
  withoutIds: string[];
}

/** The windows that a call is about. */
export interface WindowSet {
  /** Of the tray, whose roots are its icons and no windows. */
  readonly tree?: Pick<Tree, 'read'>;
  /** Oldest first. */
  windows(): SeatWindow[];
}

/** How long after its window a tree may come, where nothing tells whether there will be one. */
export const TREE_GRACE = 3000;

/**
 * What a read may take from the cache. `cached`: whatever has shown no sign of change. `tracked`: only the widgets that
 * the probe has just found unchanged. `fresh`: nothing.
 */
export type Freshness = 'cached' | 'tracked' | 'fresh';

/** Sources that build on each other pass drafts. */
export interface Tree<Node = UiNode> {
  read(windows: SeatWindow[], details: ReadonlySet<Detail>, freshness: Freshness): Promise<Snapshot<Node>>;
  /** Waits until what is read of the app's widgets is as new as what it has painted. `read` does so by itself. */
  catchUp(pid: number): Promise<void>;
  /** Whether its toolkit marks it as a splash screen. For a window that `covers` is true of. */
  isSplash(window: SeatWindow): Promise<boolean>;
  /** Whether the window's tree can be read yet. */
  covers(window: SeatWindow): Promise<boolean>;
}
