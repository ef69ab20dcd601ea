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
    const overflow = [...element.querySelectorAll('*')]
      .map((inner) => inner.getBoundingClientRect())
      .filter((each) => each.width * each.height > 0)
      .filter(
        ({ left, top, right, bottom }) => left < box.left || top < box.top || right > box.right || bottom > box.bottom,
      );
    const lengths = [box, ...overflow].flatMap((each) => [
      each.x / width,
      each.y / height,
      each.width / width,
      each.height / height,
    ]);
    return [[...texts.map((text) => `${text}`.replace(/\s+/g, ' ')), ...lengths].join('\t')];
  });
  return lines.join('\n');
}

export function parseTestIds(answer: string): PageElement[] {
  return answer.split('\n').flatMap((line) => {
    const [testId = '', tag = '', text = '', ...lengths] = line.split('\t');
    const [box, ...overflow] = Array.from({ length: lengths.length / 4 }, (_, index) => {
      const [x = 0, y = 0, width = 0, height = 0] = lengths.slice(4 * index, 4 * index + 4).map(Number);
      return { x, y, width, height };
    });
    return box ? [{ testId, tag, text, box, overflow }] : [];
  });
}
