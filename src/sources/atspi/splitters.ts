// Few toolkits have a node for the handle of a splitter, and none gives it a role. It is the gap between two panes.

import type { Box } from '../../model/geometry.js';
import { flattenRaw, type RawNode, synthesizeNode } from './raw-node.js';

/** In logical pixels. A child that is no thicker is a handle, and a wider gap has a hidden pane in it. */
const MAX_HANDLE_SIZE = 16;

export function isThin({ width, height }: Box): boolean {
  return Math.min(width, height) <= MAX_HANDLE_SIZE;
}

function gapBetween(first: Box, second: Box): Box {
  const [right, bottom] = [first.x + first.width, first.y + first.height];
  return second.x >= right
    ? { ...first, x: right, width: second.x - right }
    : { ...first, y: bottom, height: second.y - bottom };
}

function addHandles(splitter: RawNode): void {
  const shown = splitter.children.filter(({ presence }) => presence === 'shown');
  const own = shown.filter(
    ({ role, extents, children }) =>
      /^(unknown|filler|panel|separator)$/.test(role) && isThin(extents) && children.length === 0,
  );
  // GTK's hit test gives a pane there, although its splitter takes the press first. So the probe is not asked.
  for (const handle of own)
    Object.assign(handle, { role: 'separator', name: '', isSynthetic: true, paintOrder: Number.MAX_SAFE_INTEGER });
  if (own.length > 0) return;
  const panes = shown.map(({ extents }) => extents).sort((a, b) => a.x - b.x || a.y - b.y);
  const gaps = panes.slice(1).map((pane, index) => gapBetween(panes[index] as Box, pane));
  for (const extents of gaps.filter((gap) => isThin(gap) && gap.width > 0 && gap.height > 0))
    splitter.children.push(synthesizeNode(splitter, 'separator', [], { parent: splitter, extents }));
}

export function addSplitterHandles(root: RawNode): void {
  for (const raw of flattenRaw(root)) if (raw.role === 'split_pane' && !raw.isInPage) addHandles(raw);
}
