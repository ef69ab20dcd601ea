// Finds what would get a click in place of an element of a web page.

import { hasCode } from '../base/errors.js';
import type { Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import type { Scope } from './target.js';

/** The tree is asked first, and the page only where the tree's answer leaves room for a cover that has no node. */
export async function findPageObstacle({ pages }: Scope, node: UiNode, point: Point): Promise<string | undefined> {
  const hits = (await node.driver.hitTest(point)) ?? [];
  const covers = hits.map(async ({ cover, question }, index) => {
    // Another element of the same run may lie over it.
    const element = index === 0 ? node.unlisted?.firstText : undefined;
    const tag = question && (await pages?.findCover({ ...question, element: element ?? question.element }));
    return tag === undefined ? cover : tag && `a <${tag}> that is hidden from the tree`;
  });
  try {
    const cover = (await Promise.all(covers)).find(Boolean);
    return cover && `${cover} lies over it and intercepts pointer events`;
  } catch (error) {
    if (hasCode(error, 'not_ready')) return error.message;
    throw error;
  }
}
