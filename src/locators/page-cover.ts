// Finds what would get a click in place of an element of a web page.

import { NoAnswer } from '../base/errors.js';
import type { Point } from '../base/geometry.js';
import type { UiNode } from '../tree/node.js';
import type { Scope } from './context.js';

/** The tree is asked first, and the page only where the tree's answer leaves room for a cover that has no node. */
export async function findPageObstacle({ pages }: Scope, node: UiNode, point: Point): Promise<string | undefined> {
  const { cover, questions = [] } = (await node.widget?.hitTest(point)) ?? {};
  if (cover) return `${cover} lies over it and intercepts pointer events`;
  try {
    const tag = (await Promise.all(questions.map((question) => pages?.findCover(question)))).find(Boolean);
    return tag && `a <${tag}> that is hidden from the tree lies over it and intercepts pointer events`;
  } catch (error) {
    if (error instanceof NoAnswer) return error.message;
    throw error;
  }
}
