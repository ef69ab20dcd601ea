// The node of a window, as the compositor alone knows it. A source that has a tree for the window builds on this.

import { BaseDriver, NO_LIMITS } from '../model/base-driver.js';
import { blankNode, type NodeDraft } from '../model/draft.js';
import { type Box, intersect } from '../model/geometry.js';
import { type SeatWindow, toplevelOf } from '../model/window.js';

/** Keys for such a window go wherever its own focus is. */
class TreelessDriver extends BaseDriver {
  readonly source = 'compositor';
  readonly key = undefined;
  readonly isWidget = false;
  protected readonly limits = NO_LIMITS;
}

export function windowNode(window: SeatWindow, screen: Box): NodeDraft {
  const role = window.parent === null ? 'window' : 'dialog';
  const place = { window, surface: toplevelOf(window).id, clip: intersect(window.bounds, screen) };
  return Object.assign(blankNode(role, place, new TreelessDriver()), { name: window.title, box: window.bounds });
}
