// Browsers expose the `id` of an element but not its `data-testid`, so an id that the tree lacks may be on the screen.

import { asLiteral } from '../base/text.js';
import { flatten, type UiNode } from '../tree/node.js';
import type { Gaps } from './query.js';
import type { TextPattern } from './text-match.js';

/** The processes in whose pages a test id has matched, which shows that their tests go by the attribute `id`. */
const goByIds = new Set<number>();

export function checkDataTestId(id: TextPattern): (from: UiNode[], found: UiNode[], gaps: Gaps) => UiNode[] {
  const answers = new WeakMap<UiNode, boolean | undefined>();
  return (from, found, gaps) => {
    for (const { isInPage, window } of found) if (isInPage) goByIds.add(window.pid);
    const page = found.length === 0 ? flatten(from).find(({ isInPage, visible }) => isInPage && visible) : undefined;
    if (!page || !gaps.mayLookFurther()) return [];
    if (!answers.has(page))
      gaps.tasks.set(answers, async (_, scope) => void answers.set(page, await scope.pages?.showsTestId(id)));
    else if (answers.get(page))
      gaps.doubt ??= `a page shows an element with the data-testid ${asLiteral(id)}, which browsers do not expose; find it through app.page()`;
    else if (answers.get(page) === undefined && !goByIds.has(page.window.pid))
      gaps.doubt ??= 'browsers do not expose data-testid, and nothing in this page has been found by its id so far';
    return [];
  };
}
