// Windows that have one title and one size are told apart only by which of them is active.

import type { UiNode } from '../model/node.js';
import { rootOf } from '../model/traversal.js';
import { activateWindow } from './activate-window.js';
import type { Ports } from './ports.js';
import type { QueryResult } from './read-query.js';

export function identicalWindowObstacle(node: UiNode): string | undefined {
  return rootOf(node).driver.identify && 'telling its window from another with the same title and size';
}

/** Activates each in turn, and then the window that was active. */
export async function identifyWindows(ports: Ports, { top }: QueryResult): Promise<void> {
  const active = ports.seat.windows.find((window) => window.active);
  for (const {
    window,
    driver: { identify },
  } of top.children) {
    if (!identify) continue;
    await activateWindow(ports, window);
    await identify();
  }
  if (active) await activateWindow(ports, active);
}
