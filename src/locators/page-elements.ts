// Elements of a page that a locator means, but whose tree does not show it. The page is asked before they count as absent.

import { type Box, toShares } from '../base/geometry.js';
import { asLiteral } from '../base/text.js';
import type { ElementQuestion } from '../pages/questions.js';
import { flatten, pageOf, type UiNode } from '../tree/node.js';
import type { Gaps } from './query.js';
import { asExpression, type TextPattern, textMatcher } from './text-match.js';

type Finder = (from: UiNode[], found: UiNode[], gaps: Gaps) => UiNode[];

/** The processes in whose pages a test id has matched, which shows that their tests go by the attribute `id`. */
const goByIds = new Set<number>();

/** Its box in shares of the width and height of its page. */
export function placeInPage(node: UiNode): { title: string; box: Box } | undefined {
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
    gaps.tasks.set(node, async (_, { pages }) => {
      answers.set(node, await pages?.showsElement({ ...question, source, flags, within }));
    });
    return false;
  };
}

/** Browsers expose the `id` of an element but not its `data-testid`, and nothing of one that they leave out of the tree. */
export function checkTestId(id: TextPattern): Finder {
  const shows = pageAsker({ selector: '[data-testid]', by: 'data-testid' }, asExpression(id, true));
  const showsLeftOut = pageAsker({ selector: '[id]', by: 'id', isLeftOut: true }, asExpression(id, true));
  return (from, found, gaps) => {
    for (const { isInPage, window } of found) if (isInPage) goByIds.add(window.pid);
    const page = found.length === 0 ? flatten(from).find(({ isInPage, visible }) => isInPage && visible) : undefined;
    if (!page || !gaps.mayLookFurther()) return [];
    const answer = shows(page, gaps);
    const within = page.role === 'document' ? undefined : placeInPage(page)?.box;
    if (showsLeftOut(page, gaps, within))
      gaps.doubt ??= `a page shows an element with the id ${asLiteral(id)}, which it hides from the tree`;
    else if (answer)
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

/** While a page shows a modal dialog, the rest of it is still on the screen, but mostly not in the tree. */
export function doubtBehindDialog(
  selector: string,
  by: ElementQuestion['by'],
  text: TextPattern = /(?:)/,
  exact = false,
): (from: UiNode[], found: UiNode[], gaps: Gaps) => void {
  const shows = pageAsker({ selector, by, isLeftOut: true }, asExpression(text, exact));
  return (from, found, gaps) => {
    const pages = flatten(from).filter(({ role, isInPage, visible }) => role === 'document' && isInPage && visible);
    const dialog = flatten(pages).find(({ role, modal, visible }) => role === 'dialog' && modal && visible);
    if (dialog && (shows(dialog, gaps) ?? found.length === 0))
      gaps.doubt ??=
        'the page may have a match behind its modal dialog, which the browser leaves out of the tree; search within the dialog, or close it first';
  };
}
