// The elements of a page that have a `data-testid`, which no browser puts into its tree.

import type { PageElement } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

/** The answer is a line of fields for each element that shows, since Firefox sends no nested values. */
export function listTestIdsInFrame(
  view: FrameView,
  { title, aspectRatio }: { title: string; aspectRatio: number },
): string {
  const { elements, width, height } = view;
  if (!view.mayBeIn(title) || !view.hasShape(aspectRatio)) return '';
  const lines = elements.flatMap((element) => {
    const box = element.getBoundingClientRect();
    if (box.width * box.height === 0 || !element.checkVisibility({ visibilityProperty: true })) return [];
    // biome-ignore lint/performance/useDomNodeTextContent: the text that shows is wanted.
    const texts = [element.getAttribute('data-testid'), element.localName, (element as HTMLElement).innerText ?? ''];
    const lengths = [box.x / width, box.y / height, box.width / width, box.height / height];
    return [[...texts.map((text) => `${text}`.replace(/\s+/g, ' ')), ...lengths].join('\t')];
  });
  return lines.join('\n');
}

export function parseTestIds(answer: string): PageElement[] {
  return answer.split('\n').flatMap((line) => {
    const [testId = '', tag = '', text = '', ...lengths] = line.split('\t');
    const [x = 0, y = 0, width = 0, height = 0] = lengths.map(Number);
    return line ? [{ testId, tag, text, box: { x, y, width, height } }] : [];
  });
}
