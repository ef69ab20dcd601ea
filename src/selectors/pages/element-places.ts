// Makes nodes for the elements that a page has found. An element belongs to the run that has its first letter at the
// same place, which tells it from one with the same text that lies over it, or is scrolled behind it.

import { blankNode } from '../../model/draft.js';
import { type Box, centre, containsPoint, fromShares, grow, isEmpty } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { partsOfLine, textOf } from '../../model/node-text.js';
import type { PageQuestions, PageText } from '../../model/page-questions.js';
import { escapeRegExp, normalizeSpace } from '../../model/text.js';
import { ancestry, flatten, pageOf } from '../../model/traversal.js';
import { asMatches, type PageMatch } from './page-texts.js';

/** In pixels: how far a page and its tree may differ in where a character lies. */
const SLACK = 2;

interface Place {
  run: UiNode;
  index: number;
  box?: Box;
}

/** By run, so that two locators which find the same element give the same node. */
const nodes = new WeakMap<UiNode, Map<string, UiNode>>();

/** The block that a run or a link lies in. */
export function lineOf(node: UiNode): UiNode {
  return ancestry(node).find(({ isInline }) => !isInline) ?? node;
}

/** Also those in its links. A run gives itself. */
export function runsIn(node: UiNode): UiNode[] {
  return node.runText === undefined ? partsOfLine(node).flatMap(runsIn) : [node];
}

/**
 * The texts of a page of the tree. Of several frames with its shape, the one that has the most of its runs.
 * Undefined if it cannot be asked, or has not answered.
 */
export async function textsOf(page: UiNode, pages: PageQuestions | undefined): Promise<PageText[] | undefined> {
  const frames = (page.box && (await pages?.listTexts(page.box.width / page.box.height)))?.filter(
    ({ length }) => length,
  );
  if (!frames || frames.length < 2) return frames?.[0];
  const fold = (text = ''): string => text.replace(/\s/g, '').toUpperCase();
  const runs = flatten([page]).flatMap((node) => (node.runText && pageOf(node) === page ? fold(node.runText) : []));
  const scores = frames.map((texts) => {
    const whole = fold(texts.map(({ start, text }) => (start ? text : '')).join(''));
    return runs.filter((run) => whole.includes(run)).length;
  });
  return frames[scores.indexOf(Math.max(...scores))];
}

function findPlaces(runs: UiNode[], letters: string): Promise<Place[]> {
  const expression = new RegExp(`(?=${escapeRegExp(letters)})`, 'giu');
  const places = runs.flatMap((run) =>
    [...(run.runText ?? '').matchAll(expression)].map(({ index }) => ({ run, index })),
  );
  return Promise.all(places.map(async (place) => ({ ...place, box: await place.run.driver.locateText(place.index) })));
}

function nodeFor({ element, first }: PageMatch, { run, index, box: letter }: Place, page: Box): UiNode {
  const [text, box] = [normalizeSpace(element.text), fromShares(element.box, page)];
  const known = nodes.get(run) ?? new Map<string, UiNode>();
  const key = JSON.stringify([text, box]);
  const made = known.get(key);
  if (made) return made;
  const isInside = (node: UiNode): boolean =>
    !node.mayJoinElements &&
    !!node.box &&
    containsPoint(box, centre(node.box)) &&
    text.includes(normalizeSpace(textOf(node)));
  const { enabled, driver, parent } = run;
  const listed = lineOf(run).children.filter(isInside);
  // In Firefox all the runs of a line are one widget, so the elements inside this one need no place of their own.
  const inner = asMatches(run.mayJoinElements ? element.children : []).filter(
    (each) => !listed.some((child) => normalizeSpace(textOf(child)) === normalizeSpace(each.element.text)),
  );
  const node: UiNode = {
    ...blankNode('text', run, driver),
    ...{ name: text, text, box, enabled, parent, isInPage: true, isInline: true },
    visible: !isEmpty(element.box),
    children: [...listed, ...inner.map((each) => nodeFor(each, { run, index }, page))],
    ids: element.id ? [element.id] : [],
    unlisted: { run, index, letter, firstText: first.text, firstLine: fromShares(first.box, page) },
  };
  nodes.set(run, known.set(key, node));
  return node;
}

/** Gives a node for each match that begins in one of these runs, and undefined for the others. */
export function placeMatches(matches: PageMatch[], runs: UiNode[], page: Box): Promise<(UiNode | undefined)[]> {
  const places = new Map<string, Promise<Place[]>>();
  const place = async (match: PageMatch): Promise<UiNode | undefined> => {
    const { text, start } = match.first;
    // In capitals a "ß" is two letters.
    const [letters] = /\S(?:(?!ß)[\p{L}\p{N}]){0,20}/u.exec(text) ?? [];
    if (!letters || !start) return undefined;
    const asked = places.get(letters) ?? findPlaces(runs, letters);
    places.set(letters, asked);
    const [candidates, point] = [await asked, fromShares(start, page)];
    const within = (slack: number): Place | undefined =>
      candidates.find(({ box }) => box && containsPoint(grow(box, slack), point));
    // A text of no size has letters without a box.
    const holdsIt = ({ run, box }: Place): boolean => !box && !!run.box && containsPoint(grow(run.box, SLACK), point);
    const own = isEmpty(match.first.box) ? candidates.find(holdsIt) : (within(0) ?? within(SLACK));
    return own && nodeFor(match, own, page);
  };
  return Promise.all(matches.map(place));
}
