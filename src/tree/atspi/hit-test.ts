// Asks a page what lies at a point, since the order of its nodes does not tell.
import type { Point } from '../../base/geometry.js';
import type { Accessible } from './accessible.js';
import { RELATIONS } from './constants.js';
import { waitForPages } from './pages.js';
import type { RawNode } from './walk.js';

/** What is hit, and its ancestors below the page, innermost first. */
async function lineAt(page: Accessible, point: Point): Promise<Accessible[]> {
  const seen = [page];
  for (let hit = await page.childAt(point); hit && !seen.includes(hit); hit = await hit.childAt(point)) seen.push(hit);
  const line: Accessible[] = [];
  for (
    let next = seen.at(-1);
    next && next !== page && !line.includes(next);
    next = await next.other(next.property('Accessible', 'Parent'))
  )
    line.push(next);
  return line;
}

function isWithin({ parent }: RawNode, object: Accessible): boolean {
  return parent !== undefined && (parent.object === object || isWithin(parent, object));
}

/** Names what would get a click at that point of the window in place of `raw`, if anything. */
export async function coverOf(raw: RawNode, point: Point): Promise<string | undefined> {
  let page = raw;
  while (page.parent && page.role !== 'document_web') page = page.parent;
  const { toolkit } = page.object.app;
  const { scale = (await toolkit.hitTestScale?.(page)) ?? 1, x = 0, y = 0 } = { ...page.mapping };
  const inPage = { x: (point.x - x) * scale, y: (point.y - y) * scale };
  if (toolkit.flush) {
    // Chromium answers from the hit test before, and starts a new one.
    await page.object.childAt(inPage);
    await waitForPages(page.object.app);
  }
  const [line, labels] = await Promise.all([lineAt(page.object, inPage), raw.object.related(RELATIONS.labelledBy)]);
  const [hit] = line;
  const isOwn = raw === page || [raw.object, ...labels].some((object) => line.includes(object));
  if (isOwn || (raw.role === 'static' && (hit ?? page.object) === raw.parent?.object)) return undefined;
  if (toolkit.evadesHitTests?.(raw) && isWithin(raw, hit ?? page.object)) return undefined;
  if (!hit) return 'the page itself';
  const name = await hit.name();
  return name ? JSON.stringify(name) : 'another element';
}
