// Exported menus and tray icons lie nowhere on the screen, so a snapshot draws them above it, as a desktop's panel would.
// A host that has no window is listed below that, as an outline.

import type { Box, Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { ancestry, flatten } from '../model/traversal.js';
import { isPlaceholderWindow } from '../model/window.js';

export const ROW_HEIGHT = 24;

/** In logical pixels, for the monospaced font of the panel. */
const LETTER_WIDTH = 8;

const MAX_LISTED = 200;

export function labelOf(node: UiNode): string {
  const {
    name,
    checked,
    parent,
    role,
    value,
    driver: { exported },
  } = node;
  if (node.driver.host) return `${role} ${name}${value ? ` = ${value}` : ''}${checked ? ' ✓' : ''}`;
  return parent?.role === 'menu' ? `${checked ? '✓' : ' '} ${name}${exported?.open ? ' ▸' : ''}` : name;
}

function widthOf(node: UiNode): number {
  return (Math.min(labelOf(node).length, 60) + 2) * LETTER_WIDTH;
}

/** The places of the entries that show, in a bar whose bottom left corner is at `corner`. */
export function layOutPanel(roots: UiNode[], corner: Point): Map<UiNode, Box> {
  const boxes = new Map<UiNode, Box>();
  const layOutMenu = (item: UiNode, { x, y }: Point): void => {
    const entries = item.children.flatMap(({ children }) => children);
    const width = Math.max(0, ...entries.map(widthOf));
    for (const [row, entry] of entries.entries()) {
      boxes.set(entry, { x, y: y + row * ROW_HEIGHT, width, height: ROW_HEIGHT });
      layOutMenu(entry, { x: x + width, y: y + row * ROW_HEIGHT });
    }
  };
  const bars = roots.flatMap(({ exportedBar }) => exportedBar ?? []);
  const bar =
    bars.find(({ children }) => children.some(({ expanded }) => expanded)) ??
    bars.find(({ window }) => window.active) ??
    bars[0];
  let { x } = corner;
  for (const item of bar?.children ?? roots.filter(({ tray }) => tray)) {
    boxes.set(item, { x, y: corner.y - ROW_HEIGHT, width: widthOf(item), height: ROW_HEIGHT });
    layOutMenu(item, { x, y: corner.y });
    x += widthOf(item);
  }
  const listed = flatten(
    roots.filter(({ window, driver: { host: hosted } }) => hosted && isPlaceholderWindow(window)),
  ).filter(({ visible }) => visible);
  for (const [row, node] of listed.slice(0, MAX_LISTED).entries()) {
    const x = corner.x + (ancestry(node).length - 1) * 2 * LETTER_WIDTH;
    boxes.set(node, { x, y: corner.y + row * ROW_HEIGHT, width: widthOf(node), height: ROW_HEIGHT });
  }
  return boxes;
}
