// The locator for what the person has pointed at: by the tree, by text on the screen, by an image, or by its place.

import { queryForNode } from '../codegen/locators.js';
import { isWhole } from '../codegen/node-at.js';
import type { Scope } from '../engine/target.js';
import { type Box, centre, containsPoint, grow, intersect, type Point, subtract } from '../model/geometry.js';
import { boundsOf, crop, type Image } from '../model/image/image.js';
import { findPhrases, phrasesOf, UNREADABLE } from '../model/image/phrases.js';
import { toTemplate } from '../model/image/template.js';
import { hasUnreportedParts, isField, type UiNode } from '../model/node.js';
import { inReadingOrder } from '../model/reading-order.js';
import { isControl } from '../model/roles.js';
import { type NodeCapture, toPixels } from '../model/screen.js';
import { flatten, rootOf } from '../model/traversal.js';
import { type Query, type Step, step } from '../selectors/query.js';
import { findImage } from '../sources/pixels/image-search.js';
import { SLOP, type Spot } from './gestures.js';

const ICON_SIZE = 32;

/** Stricter than a replay, so that there is room between the match and its nearest rival. */
const RIVAL_THRESHOLD = 0.7;

export interface Naming {
  query: Query;
  /** Where in it, if that matters. */
  position?: Point;
}

/** Resolves to the path of the PNG, as a spec gives it. */
export type ImageKeeper = (image: Image) => string;

export function positionIn({ box }: UiNode, point: Point): Point | undefined {
  const { x, y } = box ? subtract(point, box) : point;
  return box && { x: Math.round(x), y: Math.round(y) };
}

async function byText({ ports: { pixels } }: Scope, capture: NodeCapture, at: Point): Promise<Query | undefined> {
  const lines = await pixels.read(capture);
  const phrases = phrasesOf(lines).filter(({ text }) => !text.includes(UNREADABLE));
  const phrase = phrases.find(({ box }) => containsPoint(grow(box, SLOP * capture.scale), at));
  if (!phrase) return undefined;
  const call = (text: string): Step =>
    step(
      capture.container.isTreeless ? 'getByText' : 'getByScreenText',
      text,
      text.length > 3 && findPhrases(lines, text).length === 1 ? {} : { exact: true },
    );
  const twins = inReadingOrder(findPhrases(lines, phrase.text, true), ({ box }) => box);
  if (twins.length <= 1) return twins[0] && [call(phrase.text)];
  const isInLine = ({ box }: { box: Box }): boolean =>
    Math.abs(centre(box).y - centre(phrase.box).y) < phrase.box.height / 2;
  const label = phrases.findLast(
    (each) => isInLine(each) && each.box.x < phrase.box.x && findPhrases(lines, each.text, true).length === 1,
  );
  if (label && twins.filter(isInLine).length === 1) return [call(phrase.text), step('rightOf', [call(label.text)])];
  return [
    call(phrase.text),
    step(
      'nth',
      twins.findIndex(({ box }) => containsPoint(box, centre(phrase.box))),
    ),
  ];
}

async function byImage({ image, scale }: NodeCapture, box: Box, keep: ImageKeeper): Promise<Query | undefined> {
  const part = crop(image, intersect(box, boundsOf(image)));
  // A plain area makes no template.
  const search = async (): Promise<number> =>
    (await findImage(image, toTemplate(part, 'It'), { scale, takenAt: scale, threshold: RIVAL_THRESHOLD })).matches
      .length;
  return (await search().catch(() => 0)) === 1 ? [step('getByImage', keep(part))] : undefined;
}

export async function nameSpot(
  scope: Scope,
  { view, point, capture }: Spot,
  node: UiNode,
  keep?: ImageKeeper,
): Promise<Naming> {
  const query = queryForNode(node, view);
  // A click into a text puts the caret there, which matters to a paste.
  const isAlikeAllOver =
    isWhole(node) || (isField(node) ? !node.text || node.password : /^(text|img|combobox|heading)$/.test(node.role));
  const hasParts = !isControl(node) && flatten([node]).some(hasUnreportedParts) && /\S\s+\S/.test(node.text);
  const byTree = { query, position: isAlikeAllOver && !hasParts ? undefined : positionIn(node, point) };
  const isIcon = node.role === 'button' && query.at(-1)?.method === 'nth';
  if (!capture || (node.parent && !isIcon)) return byTree;
  const around = toPixels(capture, grow({ ...point, width: 0, height: 0 }, ICON_SIZE / 2));
  const own =
    (!isIcon && (await byText(scope, capture, centre(around)))) ||
    (keep && (await byImage(capture, isIcon && node.box ? toPixels(capture, node.box) : around, keep)));
  const window = view.children.length > 1 ? queryForNode(rootOf(node), view) : [];
  return own ? { query: [...window, ...own] } : byTree;
}
