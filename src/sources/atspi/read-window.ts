// Makes the nodes of one window from its frame, and finds the popups that lie outside the frame's tree.

import type { NodeDraft } from '../../model/draft.js';
import type { Box } from '../../model/geometry.js';
import type { SeatWindow } from '../../model/window.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import type { Application } from './application.js';
import { WindowLayout } from './layout.js';
import { labelByLayout } from './layout-labels.js';
import { pairActiveFrame } from './pairing.js';
import type { RawNode } from './raw-node.js';
import { readNamedNodes } from './unlisted.js';
import type { Walk } from './walk.js';

/** What the windows in one read of an app share. */
export interface AppRead {
  app: Application;
  walk: Walk;
  /** The frames that show but have no window. */
  unpaired: Accessible[];
}

export async function buildWindow(
  { app, walk, unpaired }: AppRead,
  window: SeatWindow,
  frame: RawNode,
  screen: Box,
): Promise<NodeDraft> {
  const { details } = walk;
  const layout = new WindowLayout(app, window, screen, details, frame, await readNamedNodes(walk, frame));
  // A context menu or a tooltip is a frame of its own, or in Qt is known only from the event that it was shown.
  for (const candidate of [...unpaired, ...app.recentlyShown.toReversed()]) {
    if (layout.freeSurfaces.length === 0) break;
    const alone = await orWhenRefused(walk.readAlone(candidate), undefined);
    const fits = alone?.presence === 'shown' && app.toolkit.placePopup(alone, layout.freeSurfaces);
    const popup = fits ? await walk.read(candidate) : undefined;
    if (popup) layout.adopt(popup);
  }
  if (layout.freeSurfaces.some((surface) => surface.grab)) {
    layout.root.unread = { reason: `a popup of the window "${window.title}" has no accessibility tree` };
  }
  if (app.guessed.has(window.id)) layout.root.driver.identify = () => pairActiveFrame(app, window.id);
  if (details.has('labels')) labelByLayout(layout.root);
  return layout.root;
}
