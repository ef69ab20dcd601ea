import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { findTestIdInPage } from '../pages/page-elements.js';
import type { Selector } from '../selector.js';
import { finder, sourceOf } from './finder.js';

export function byTestId(id: TextPattern): Selector {
  const matches = textMatcher(id, true);
  return finder({
    subject: ['getByTestId', id],
    findBeyondTree: findTestIdInPage(id),
    details: ['id', 'hidden'],
    wanted: { text: sourceOf(id) },
    mayBeItem: false,
    isOfKind: (node) => node.ids.length > 0,
    matches: (node) => node.ids.some(matches),
  });
}
