// Finds the elements that match a text among the texts that a page has listed.

import type { PageText } from '../../model/page-questions.js';
import { withFlag } from '../../model/text.js';

/** It and the elements around it, up to its block. */
export function withParents(text: PageText): PageText[] {
  return text.parent ? [text, ...withParents(text.parent)] : [text];
}

export interface PageMatch {
  element: PageText;
  /** The text node in which its match begins. */
  first: PageText;
}

function textNodesIn(text: PageText): PageText[] {
  return text.start ? [text] : text.children.flatMap(textNodesIn);
}

/** The innermost elements that match. `part` finds the wanted text within a longer one. */
export function findMatches(texts: PageText[], matches: (text: string) => boolean, part: RegExp): PageMatch[] {
  // The items of a flex box have a line each in the text of that box, also where they show side by side.
  const spellingOf = (element: PageText): string | undefined =>
    [
      element.text,
      textNodesIn(element)
        .map(({ text }) => text)
        .join(''),
    ].find(matches);
  const elements = texts.filter((each) => !each.start && spellingOf(each) !== undefined);
  const outer = new Set(elements.flatMap((element) => withParents(element).slice(1)));
  // A text node has its text as it is written, and may show in capitals.
  const inAnyCase = withFlag(part, 'i');
  return elements.flatMap((element) => {
    const nodes = outer.has(element) ? [] : textNodesIn(element);
    const parts = nodes.map(({ text }) => text);
    const start = parts.join('').search(inAnyCase);
    const first = nodes.find((_, index) => parts.slice(0, index + 1).join('').length > start);
    return first ? { element: { ...element, text: spellingOf(element) ?? '' }, first } : [];
  });
}

/** Those that are elements, each as a match that begins where its text does. */
export function asMatches(texts: PageText[]): PageMatch[] {
  return texts.flatMap((element) => {
    const [first] = element.start ? [] : textNodesIn(element);
    return first ? { element, first } : [];
  });
}
