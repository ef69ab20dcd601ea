// Finds the nodes of the elements that have a `data-testid`. The page tells where each lies, and what it shows.

import { blankNode } from '../../model/draft.js';
import { type Box, containsBox, fromShares, grow } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import type { PageElement, PageQuestions } from '../../model/page-questions.js';
import { asLiteral } from '../../model/text.js';
import { ancestry, flatten, pageOf } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import { placeMatches, textsOf } from './element-places.js';
import { asMatches } from './page-texts.js';

/** In pixels. A tree rounds each edge outwards. */
const SLACK = 3;

function fold(text: string): string {
  return text.replace(/\s/g, '').toUpperCase();
}

function hasBox(box: Box | undefined, wanted: Box): boolean {
  return box !== undefined && containsBox(grow(box, SLACK), wanted) && containsBox(grow(wanted, SLACK), box);
}

async function findOwnNode(nodes: UiNode[], { tag }: PageElement, box: Box): Promise<UiNode | undefined> {
  const placed = nodes.filter((node) => node.runText === undefined && hasBox(node.box, box));
  const tags = await Promise.all(placed.map(async ({ driver }) => (await driver.readAttributes())?.tag));
  const own = placed.filter((_, index) => tags[index] === tag);
  // Of several that lie inside each other, the outermost has all that any of them has.
  return own.every((node) => own[0] && ancestry(node).includes(own[0])) ? own[0] : undefined;
}

/** A browser has no node for a `div` that only holds others. They are the siblings that lie in its box or overflow it, and have its text. */
function makeContainer(nodes: UiNode[], { text }: PageElement, box: Box, overflow: Box[]): UiNode | undefined {
  const isInside = (node: UiNode | undefined): boolean =>
    [box, ...overflow].some((part) => node?.box && containsBox(grow(part, SLACK), node.box));
  const children = nodes.filter((node) => isInside(node) && !isInside(node.parent));
  const [first] = children;
  if (!first || children.some(({ parent, isInline }) => parent !== first.parent || isInline)) return undefined;
  const shown = flatten(children).flatMap((node) => (node.visible && node.value === undefined ? fold(node.text) : []));
  if (
    fold(text).length > 0 !== shown.some(Boolean) ||
    !flatten(children).every(({ runText = '' }) => fold(text).includes(fold(runText)))
  )
    return undefined;
  const { parent, enabled, driver } = first.parent?.box ? { ...first, driver: first.parent.driver } : first;
  return { ...blankNode('generic', first, driver), box, parent, enabled, children, isInPage: true };
}

/** Nor has it one for a `span`, which is known by where its first letter lies. */
async function findInLine(
  page: UiNode,
  pages: PageQuestions,
  element: PageElement,
  view: Box,
): Promise<UiNode | undefined> {
  const box = fromShares(element.box, view);
  const texts = ((await textsOf(page, pages)) ?? []).filter(
    (each) => hasBox(fromShares(each.box, view), box) && fold(each.text) === fold(element.text),
  );
  return (await placeMatches(asMatches(texts).slice(0, 1), flatten([page]), view))[0];
}

/** Undefined for an element whose node is not known, and in place of all if the page cannot be asked. */
async function nodesInPage(
  page: UiNode,
  pages: PageQuestions | undefined,
  matches: (id: string) => boolean,
): Promise<(UiNode | undefined)[] | undefined> {
  const { box: view, name } = page;
  const elements = view && (await pages?.listTestIds(name, view.width / view.height));
  if (!view || !pages || !elements) return undefined;
  const nodes = flatten(page.children).filter((node) => node.visible && pageOf(node) === page);
  const find = async (element: PageElement): Promise<UiNode | undefined> => {
    const box = fromShares(element.box, view);
    return (
      (await findOwnNode(nodes, element, box)) ??
      makeContainer(
        nodes,
        element,
        box,
        element.overflow.map((part) => fromShares(part, view)),
      ) ??
      findInLine(page, pages, element, view)
    );
  };
  return Promise.all(elements.filter(({ testId }) => matches(testId)).map(find));
}

/** Selectors do not wait, so the first call for a page leaves a task. Gives undefined until each has been asked, or if one cannot be. */
export function findByDataTestId(
  matches: (id: string) => boolean,
  printed: string | RegExp,
): (from: UiNode[], gaps: Gaps) => UiNode[] | undefined {
  const answers = new WeakMap<UiNode, (UiNode | undefined)[] | undefined>();
  return (from, gaps) => {
    const scope = new Set(flatten(from).filter(({ isInPage, visible }) => isInPage && visible));
    const pages = [...new Set([...scope].flatMap((node) => pageOf(node) ?? []))];
    for (const page of pages.filter((each) => !answers.has(each)))
      gaps.tasks.set(
        page.driver,
        async (lookups) => void answers.set(page, await nodesInPage(page, lookups.pages, matches)),
      );
    if (!pages.every((page) => answers.get(page))) return undefined;
    const nodes = pages.flatMap((page) => answers.get(page) ?? []);
    if (nodes.includes(undefined))
      gaps.doubt ??= `a page shows an element with the data-testid ${asLiteral(printed)}, for which its browser has no node; find it through app.page()`;
    const isInScope = (node: UiNode): boolean =>
      !from.includes(node) && [node, node.unlisted?.run, node.children[0]].some((each) => each && scope.has(each));
    return nodes.filter((node): node is UiNode => node !== undefined && isInScope(node));
  };
}
