// Asks a page what lies at a point, since the order of its nodes does not tell.

import type { PageHit } from '../../model/driver.js';
import { centre, type Point, toShares } from '../../model/geometry.js';
import { withoutImageHint } from '../../model/image-hint.js';
import type { CoverQuestion } from '../../model/page-questions.js';
import type { Accessible } from './accessible.js';
import { RELATIONS } from './constants.js';
import { waitForPages } from './pages.js';
import { isInPage, isWithin, type RawNode } from './raw-node.js';
import type { Toolkit } from './toolkits/toolkit.js';

/** What is hit, and its ancestors below the page, innermost first. */
async function lineAt(toolkit: Toolkit, page: RawNode, point: Point): Promise<Accessible[]> {
  const { object } = page;
  const { scale = (await toolkit.hitTestScale?.(page)) ?? 1, x = 0, y = 0 } = { ...page.mapping };
  const inPage = { x: (point.x - x) * scale, y: (point.y - y) * scale };
  if (toolkit.hitTestLags) {
    await object.childAt(inPage);
    await waitForPages(object.app.process);
  }
  const seen = [object];
  for (let hit = await object.childAt(inPage); hit && !seen.includes(hit); hit = await hit.childAt(inPage))
    seen.push(hit);
  const line: Accessible[] = [];
  for (
    let next = seen.at(-1);
    next && next !== object && !line.includes(next);
    next = await next.other(next.property('Accessible', 'Parent'))
  )
    line.push(next);
  return line;
}

async function askPage({ object, role, name, extents }: RawNode, page: RawNode, point: Point): Promise<PageHit> {
  const { tag = '', class: className = '' } = role === 'static' ? {} : await object.attributes();
  const question: CoverQuestion = {
    title: withoutImageHint(page.name),
    point: toShares(point, page.extents),
    aspectRatio: page.extents.width / page.extents.height,
    size: toShares(extents, page.extents),
    element: role === 'static' ? name : { tag, className },
  };
  return { question };
}

async function hitTestInPage(toolkit: Toolkit, raw: RawNode, page: RawNode, point: Point): Promise<PageHit> {
  const [line, labels] = await Promise.all([lineAt(toolkit, page, point), raw.object.related(RELATIONS.labelledBy)]);
  const isOwn = (hits: Accessible[]): boolean => [raw.object, ...labels].some((object) => hits.includes(object));
  if (raw === page) return { isOwn: true };
  if (isOwn(line)) return { isOwn: true, ...(toolkit.hitTestSkipsHidden && (await askPage(raw, page, point))) };
  const [hit = page.object] = line;
  const evades = toolkit.evadesHitTests?.(raw);
  if (evades ? !isWithin(raw, hit) : raw.role !== 'static' || hit !== raw.parent?.object) {
    const name = hit === page.object ? undefined : await hit.name();
    const cover = name === undefined ? 'the page itself' : name ? JSON.stringify(name) : 'another element';
    // Firefox gives the picture for a link or a group in an SVG.
    return toolkit.hitTestSkipsHidden && isWithin(raw, hit)
      ? { ...(await askPage(raw, page, point)), cover }
      : { cover };
  }
  // The answer may be that of an earlier hit test. After one that finds its edge, only a cover gives an ancestor.
  const edge = { x: raw.extents.x + 2, y: centre(raw.extents).y };
  if (evades && isOwn(await lineAt(toolkit, page, edge)) && isOwn(await lineAt(toolkit, page, point)))
    return { isOwn: true };
  return askPage(raw, page, point);
}

/** What would get a click at that point of the window. A frame knows nothing of what lies over it in its parent. */
export async function hitTest(toolkit: Toolkit, raw: RawNode, point: Point): Promise<PageHit[]> {
  if (toolkit.hitTest) return toolkit.hitTest(raw);
  let page = raw;
  while (page.parent && page.role !== 'document_web') page = page.parent;
  const frame = isInPage(page.parent) ? page.parent : undefined;
  const hit = await hitTestInPage(toolkit, raw, page, point);
  return frame && (hit.question || !hit.cover) ? [hit, ...(await hitTest(toolkit, frame, point))] : [hit];
}
