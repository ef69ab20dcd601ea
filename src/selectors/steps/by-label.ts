// The finders of fields: getByLabel and getByPlaceholder.

import { labelsOf, lacksLabel } from '../../model/node.js';
import { asLiteral } from '../../model/text.js';
import type { TextPattern } from '../../model/text-match.js';
import { ancestry } from '../../model/traversal.js';
import type { TextOptions } from '../options.js';
import { LABELLED_ELEMENTS } from '../pages/css-of-roles.js';
import { doubtBehindDialog, findPlaceholderLikeLabel } from '../pages/page-elements.js';
import type { Selector } from '../selector.js';
import { doubtStrayText, doubtUnreportedPlaceholder } from './doubts.js';
import { type Finder, finder, stringFinder } from './finder.js';

/** For the finders of fields, by a text that shows on a field or beside it. */
function doubtUnlistedField(
  text: TextPattern,
  { exact }: TextOptions,
  by: 'name' | 'placeholder',
): Finder['findBeyondTree'] {
  const search = { pattern: text, exact, trustsNames: true };
  const doubtBehind = doubtBehindDialog(LABELLED_ELEMENTS, by, text, exact);
  return (from, found, gaps) => {
    if (found.length === 0) doubtStrayText(from, search, gaps, 'it may belong to a field that is missing too');
    if (found.length === 0 && by === 'placeholder') doubtUnreportedPlaceholder(from, search, gaps);
    doubtBehind(from, found, gaps);
    return [];
  };
}

export function byLabel(text: TextPattern, options: TextOptions = {}): Selector {
  const selector = finder({
    ...stringFinder('getByLabel', text, options, labelsOf),
    details: ['labels', 'hidden'],
    findBeyondTree: doubtUnlistedField(text, options, 'name'),
    isUndecided: (node) => node.visible && !node.box && lacksLabel(node),
  });
  const others = finder({
    ...stringFinder('getByLabel', text, options, ({ isNamedByLabel, name }) => (isNamedByLabel ? [name] : [])),
    subject: ['named by a label', text, options.exact],
    details: ['labels'],
  });
  return {
    ...selector,
    select(from, search) {
      const fields = selector.select(from, search);
      // A button is often named after the field that it belongs to, which is then the one that is meant.
      const named = fields.some(({ visible }) => visible) ? [] : others.select(from, search);
      const all = named.length > 0 ? named : fields;
      // The parts of a date are named after their field, and "Day" may also be the label of another.
      const whole = all.filter((node) => !ancestry(node).some((each) => each !== node && each.dateParts));
      const found = whole.length > 0 ? whole : all;
      for (const {
        role,
        inferred: { label: layoutLabel },
      } of found)
        if (layoutLabel)
          search.gaps.notes.add(
            `the app relates no label to the ${role}, so it was found by layout: ${asLiteral(layoutLabel.text)} ${layoutLabel.place}`,
          );
      return found;
    },
  };
}

export function byPlaceholder(text: TextPattern, options: TextOptions = {}): Selector {
  const own = stringFinder('getByPlaceholder', text, options, (node) => [node.placeholder]);
  const findInPage = findPlaceholderLikeLabel(text, options.exact);
  const doubt = doubtUnlistedField(text, options, 'placeholder');
  return finder({
    ...own,
    details: ['placeholder', 'hidden', 'text'],
    findBeyondTree(from, found, gaps, origin) {
      const more = findInPage(from, found, gaps);
      doubt?.(from, [...found, ...more], gaps, origin);
      return more;
    },
  });
}
