// Finds what would get a click in place of an element of a web page.

import type { Point } from '../base/geometry.js';
import type { UiNode } from '../tree/node.js';
import type { Scope } from './context.js';

/** The tree is asked first, and the page only where the tree's answer may stand for a cover that has no node. */
export async function findPageCover({ pages }: Scope, node: UiNode, point: Point): Promise<string | undefined> {
  const { cover, questions = [] } = (await node.widget?.hitTest(point)) ?? {};
  if (cover) return cover;
  const tag = (await Promise.all(questions.map((question) => pages?.findCover(question)))).find(Boolean);
  return tag && `a <${tag}> that is hidden from the tree`;
}
