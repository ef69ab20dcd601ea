// Elements of a page that a locator means, but whose tree does not show it. The page is asked before they count as absent.

import { groupBy } from '../../base/collections.js';
import { type Box, toShares } from '../../model/geometry.js';
import { findNodes, nodeTest } from '../../model/lazy-tree.js';
import type { UiNode } from '../../model/node.js';
import type { ElementQuestion, PlaceQuestion } from '../../model/page-questions.js';
import { hasRole, type Role } from '../../model/roles.js';
import { asLiteral } from '../../model/text.js';
import { asExpression, type TextPattern, textMatcher, withoutAnchors } from '../../model/text-match.js';
import { flatten, pageOf, rootOf } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import type { Container } from '../selector.js';
import { selectorOfRole } from './css-of-roles.js';
import { placeMatches, textsOf } from './element-places.js';
import { asMatches } from './page-texts.js';
import { findByDataTestId } from './test-ids.js';

type Finder = (from: UiNode[], found: UiNode[], gaps: Gaps) => UiNode[];

/** Where the page cannot be asked, only these may be missing. */
const UNLISTED_ROLES = /^(rowgroup|code|emphasis|strong|time|term|subscript|superscript)$/;

const SHOWN_PAGE = nodeTest(['page'], ({ role, isInPage, visible }) => role === 'document' && isInPage && visible);
const SHOWN_DIALOG = nodeTest(['dialog'], (node) => node.visible && hasRole(node, 'dialog'));

/** The processes in whose pages a test id has matched, which shows that their tests go by the attribute `id`. */
const goByIds = new Set<number>();

/** Its box in shares of the width and height of its page. */
export function placeInPage(node: UiNode): PlaceQuestion | undefined {
  const page = pageOf(node);
  if (!node.isInPage || !node.box || !page?.box) return undefined;
  return { title: page.name, box: toShares(node.box, page.box) };
}

/** Selectors do not wait, so the first call for a node leaves a task and gives false. Undefined if the page cannot tell. */
function pageAsker(
  question: Pick<ElementQuestion, 'selector' | 'by' | 'isLeftOut'>,
  { source, flags }: RegExp,
): (node: UiNode, gaps: Gaps, within?: Box) => boolean | undefined {
  const answers = new WeakMap<UiNode, boolean | undefined>();
  return (node, gaps, within) => {
    if (answers.has(node)) return answers.get(node);
    gaps.tasks.set(node, async ({ pages }) => {
      answers.set(node, await pages?.showsElement({ ...question, source, flags, within }));
    });
    return false;
  };
}

/** Firefox has no node for an element within a line of text, even if that has an id. */
function findIdInRuns(matches: (id: string) => boolean): (from: UiNode[], gaps: Gaps) => UiNode[] {
  const answers = new WeakMap<UiNode, UiNode[]>();
  return (from, gaps) => {
    const joined = flatten(from).filter(({ visible, mayJoinElements }) => visible && mayJoinElements);
    return [...groupBy(joined, pageOf)].flatMap(([page, runs]) => {
      const [key] = runs;
      if (!key || !page?.box || answers.has(key)) return (key && answers.get(key)) ?? [];
      const { box } = page;
      gaps.tasks.set(key, async ({ pages }) => {
        const elements = (await textsOf(page, pages))?.filter(({ id }) => id && matches(id)) ?? [];
        const nodes = await placeMatches(asMatches(elements), runs, box);
        answers.set(
          key,
          nodes.filter((node) => node !== undefined),
        );
      });
      return [];
    });
  };
}

/** Browsers expose the `id` of most elements. A `data-testid` counts where no element has that id. */
export function findTestIdInPage(id: TextPattern): (...args: [...Parameters<Finder>, origin: Container]) => UiNode[] {
  const [matches, expression] = [textMatcher(id, true), asExpression(id, true)];
  const [findInRuns, findByAttribute] = [findIdInRuns(matches), findByDataTestId(matches, id)];
  const showsTestId = pageAsker({ selector: '[data-testid]', by: 'data-testid' }, expression);
  const showsId = pageAsker({ selector: '[id]', by: 'id' }, expression);
  return (from, found, gaps, origin) => {
    for (const { isInPage, window } of found) if (isInPage) goByIds.add(window.pid);
    const page = found.length === 0 ? flatten(from).find(({ isInPage, visible }) => isInPage && visible) : undefined;
    if (!page || !gaps.mayLookFurther()) return [];
    const isElsewhere = flatten([rootOf(page), ...origin.children]).some(({ ids }) => ids.some(matches));
    const inRuns = isElsewhere ? [] : findInRuns(from, gaps);
    if (inRuns.length > 0) return inRuns;
    const byAttribute = findByAttribute(from, gaps);
    if (byAttribute?.length) return byAttribute;
    const answer = showsTestId(page, gaps);
    const within = page.role === 'document' ? undefined : placeInPage(page)?.box;
    if (!isElsewhere && showsId(page, gaps, within))
      gaps.doubt ??= `a page shows an element with the id ${asLiteral(id)}, which its browser leaves out of the tree`;
    else if (answer && !byAttribute)
      gaps.doubt ??= `a page shows an element with the data-testid ${asLiteral(id)}, which browsers do not expose; find it through app.page()`;
    else if (answer === undefined && !goByIds.has(page.window.pid))
      gaps.doubt ??= 'browsers do not expose data-testid, and nothing in this page has been found by its id so far';
    return [];
  };
}

/** Firefox leaves out a placeholder that says the same as the field's label. */
export function findPlaceholderLikeLabel(text: TextPattern, exact = false): Finder {
  const [matches, shows] = [
    textMatcher(text, exact),
    pageAsker({ selector: '[placeholder]', by: 'placeholder' }, asExpression(text, exact)),
  ];
  return (from, _, gaps) =>
    flatten(from).filter((node) => {
      const mayHaveIt = node.visible && /^(textbox|combobox|spinbutton)$/.test(node.role) && !node.placeholder;
      const within = mayHaveIt && matches(node.name) ? placeInPage(node)?.box : undefined;
      return within && shows(node, gaps, within);
    });
}

/** Browsers have no nodes for some elements that only mark up their text, or group rows. */
export function doubtUnlistedRole(role: Role): (from: UiNode[], gaps: Gaps) => void {
  const shows = pageAsker({ selector: selectorOfRole(role), by: 'name' }, /(?:)/);
  return (from, gaps) => {
    const page = flatten(from).find(({ isInPage, visible }) => isInPage && visible);
    if (!page || flatten([rootOf(page)]).some((node) => hasRole(node, role))) return;
    if (shows(page, gaps, page.role === 'document' ? undefined : placeInPage(page)?.box) ?? UNLISTED_ROLES.test(role))
      gaps.doubt ??= `the browser has no node for an element with the role ${role}, which its page may show; use getByText`;
  };
}

/** While a page shows a dialog, the rest of it is still on the screen, but may not be in the tree. */
export function doubtBehindDialog(
  selector: string,
  by: ElementQuestion['by'],
  text: TextPattern = /(?:)/,
  exact = false,
): (from: UiNode[], found: UiNode[], gaps: Gaps) => void {
  const expression = asExpression(text, exact);
  // A name may be made of a part of an element's text.
  const shows = pageAsker({ selector, by, isLeftOut: true }, by === 'name' ? withoutAnchors(expression) : expression);
  return (from, found, gaps) => {
    const [dialog] = findNodes(findNodes(from, SHOWN_PAGE), SHOWN_DIALOG);
    if (dialog && (shows(dialog, gaps) ?? (dialog.modal !== false && found.length === 0)))
      gaps.doubt ??=
        'the page may have a match behind its modal dialog, which the browser leaves out of the tree; search within the dialog, or close it first';
  };
}
