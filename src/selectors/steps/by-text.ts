import type { UiNode } from '../../model/node.js';
import { partsOfLine, textOf, wholeTextOf } from '../../model/node-text.js';
import { takesSecret } from '../../model/secrets/secrets.js';
import { asExpression, type TextPattern, textMatcher } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';
import type { TextOptions } from '../options.js';
import { UnlistedElements } from '../pages/unlisted-elements.js';
import { linesWithPartOf, reportPainted, shows } from '../pixels/painted-text.js';
import { doubtUnreportedLink } from '../pixels/word-places.js';
import type { Selector } from '../selector.js';
import { doubtTextAroundRuns } from './doubts.js';
import { type Finder, finder, stringFinder } from './finder.js';

export function byText(
  text: TextPattern,
  { language, ...options }: TextOptions & { language?: string } = {},
): Selector {
  const own = stringFinder('getByText', text, options, (node) => (node.password ? [] : [node.text]));
  const hasText = textMatcher(text, options.exact);
  // Text that runs over several nodes belongs to the smallest one that has it all.
  const matches = (node: UiNode): boolean =>
    (own.matches(node) && !(node.unlisted && flatten(node.children).some(matches))) ||
    (partsOfLine(node).length > 0 &&
      (hasText(textOf(node)) || hasText(wholeTextOf(node))) &&
      !flatten(node.children).some(matches));
  const search = { pattern: text, exact: options.exact, language };
  const searchInLines = { ...search, readsRuns: true };
  const expression = asExpression(text, options.exact);
  const doubtLink = doubtUnreportedLink(expression);
  const unlisted = new UnlistedElements(text, options.exact);
  const findBeyondTree: Finder['findBeyondTree'] = (from, found, gaps) => {
    if (found.length === 0) {
      doubtLink(from, gaps);
      doubtTextAroundRuns(from, hasText, gaps);
    }
    const findings = gaps.findPainted(from, search);
    const lines = findings?.matches.length === 0 ? linesWithPartOf(text, findings) : [];
    const mixed = lines.length > 0 ? gaps.findPainted(lines, searchInLines) : undefined;
    const all = mixed?.matches.length ? mixed : findings;
    return reportPainted(all, gaps).filter((painted) => !found.some((node) => shows(node, painted)));
  };
  return finder({
    ...own,
    text: expression,
    details: ['text'],
    mayBeItem: true,
    includesSelf: true,
    matches,
    findUnknown: (node) =>
      node.unknown.hidesText && takesSecret(node) && matches(node)
        ? 'a field that may be for a password holds the text, and only the probe tells whether it shows bullets'
        : undefined,
    refine: (from, found, gaps) => unlisted.refine(from, found, gaps),
    findBeyondTree,
  });
}
