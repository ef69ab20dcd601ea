// Where on the screen a node can be seen.

import { type Box, centre, containsPoint, intersect, isEmpty } from './geometry.js';
import type { UiNode } from './node.js';

/** The part of an element that is not scrolled away or off the screen. */
export function visiblePart({ box, clip }: UiNode): Box | undefined {
  const part = box && intersect(box, clip);
  return part && !isEmpty(part) ? part : undefined;
}

export function isMostlyClipped({ box, clip }: UiNode): boolean {
  return box !== undefined && box.height <= clip.height && box.width <= clip.width && !containsPoint(clip, centre(box));
}
