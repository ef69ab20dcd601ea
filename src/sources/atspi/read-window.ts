// Makes the nodes of one window from its frame, and finds the popups that lie outside the frame's tree.

import { LRUCache } from 'lru-cache';
import type { NodeDraft } from '../../model/draft.js';
import type { Box } from '../../model/geometry.js';
import type { SeatWindow } from '../../model/window.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import type { Application } from './application.js';
import { readCellEditor } from './cell-editors.js';
import { KeptLayout, type LayOut } from './kept-layout.js';
import { WindowLayout } from './layout.js';
import { labelByLayout } from './layout-labels.js';
import { pairActiveFrame } from './pairing.js';
import { flattenRaw, type RawNode } from './raw-node.js';
import { toolkitOf } from './toolkits/toolkit.js';
import { readNamedNodes } from './unlisted.js';
import type { Walk } from './walk.js';

/** Locators and matchers ask for a few different sets of details in turn. */
const MAX_KEPT_LAYOUTS = 6;

/** What the windows in one read of an app share. */
export interface AppRead {
  app: Application;
  walk: Walk;
  /** The frames that show but have no window. */
  unpaired: Accessible[];
  /** Nothing was cached when it began. */
  isFresh?: boolean;
}

/** A context menu or a tooltip is a frame of its own, or in Qt is known only from the event that it was shown. */
async function adoptPopups({ app, walk, unpaired }: AppRead, layout: WindowLayout): Promise<void> {
  if (layout.freeSurfaces.length === 0) return;
  const objects = [...unpaired, ...app.recentlyShown.toReversed()];
  const alone = await Promise.all(objects.map((object) => orWhenRefused(walk.readAlone(object), undefined)));
  const shown = alone.filter((raw): raw is RawNode => raw?.presence === 'shown');
  // The oldest surface goes first, as its menu may hold the submenus that have the others.
  for (const surface of [...layout.freeSurfaces]) {
    const fitting = shown.filter((raw) => toolkitOf(raw).placePopup(raw, [surface]));
    const popups = await Promise.all(fitting.map(({ object }) => walk.read(object)));
    const holdsOther = (popup?: RawNode): boolean =>
      !!popup && flattenRaw(popup).some((raw) => raw !== popup && fitting.some(({ object }) => object === raw.object));
    for (const popup of [...popups.filter(holdsOther), ...popups])
      if (popup && layout.freeSurfaces.includes(surface)) layout.adopt(popup);
  }
}

/** By window, which is a new object after any change of the windows, and by the screen's size and the details. */
const keptLayouts = new WeakMap<SeatWindow, LRUCache<string, KeptLayout>>();

function layoutsOf(window: SeatWindow): LRUCache<string, KeptLayout> {
  const layouts = keptLayouts.get(window) ?? new LRUCache({ max: MAX_KEPT_LAYOUTS });
  keptLayouts.set(window, layouts);
  return layouts;
}

async function layOutWindow(read: AppRead, window: SeatWindow, frame: RawNode, screen: Box): Promise<NodeDraft> {
  const { app, walk } = read;
  const [named, editor] = await Promise.all([
    readNamedNodes(walk, frame),
    readCellEditor(walk, frame, app.lastFocused),
  ]);
  const layOut: LayOut = (keeps) =>
    new WindowLayout(app, window, screen, walk.details, frame, { named, editor, keeps });
  const followsFromFrame =
    named.length === 0 && !editor && !frame.picture && !walk.asksForCells && app.guests.toolkits.length === 0;
  const [layouts, key] = [layoutsOf(window), `${screen.width} ${screen.height} ${walk.detailsKey}`];
  const last = followsFromFrame && !read.isFresh ? layouts.get(key) : undefined;
  if (last?.update(frame, layOut)) return last.copy();
  layouts.delete(key);
  const layout = layOut();
  if (followsFromFrame && !layout.hasPopups) {
    const kept = new KeptLayout(frame, layout);
    layouts.set(key, kept);
    return kept.copy();
  }
  await adoptPopups(read, layout);
  if (layout.freeSurfaces.some((surface) => surface.grab)) {
    layout.root.unread = { reason: `a popup of the window "${window.title}" has no accessibility tree` };
  }
  return layout.root;
}

export async function buildWindow(read: AppRead, window: SeatWindow, frame: RawNode, screen: Box): Promise<NodeDraft> {
  const { app, walk } = read;
  const root = await layOutWindow(read, window, frame, screen);
  root.driver.identify = app.guessed.has(window.id) ? () => pairActiveFrame(app, window.id) : undefined;
  if (walk.details.has('labels')) labelByLayout(root);
  return root;
}
