// Exported menus and tray icons lie nowhere on the screen, so a snapshot draws them above it, as a desktop's panel would.
import type { Box, Point } from '../base/geometry.js';
import type { UiNode } from '../tree/node.js';

export const ROW_HEIGHT = 24;

/** In logical pixels, for the monospaced font of the panel. */
const LETTER_WIDTH = 8;

export function labelOf({ name, checked, exported, parent }: UiNode): string {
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
  return boxes;
}
