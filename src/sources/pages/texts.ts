// The texts of a page and the elements around them. A tree has no nodes for elements without a role, such as `span`.

import type { Box } from '../../model/geometry.js';
import type { PageText } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

/**
 * Lists the text nodes that the tree has, and the elements around each up to its block. The answer is a line of fields for
 * each, since Firefox sends no nested values and a page may have replaced `JSON`.
 */
export function listTextsInFrame(view: FrameView, aspectRatio: number): string {
  const { elements, width, height } = view;
  if (document.visibilityState !== 'visible' || !view.hasShape(aspectRatio)) return '';
  const range = document.createRange();
  const listed = new Map<Node, { parent?: Element; text: string; box: DOMRect; start?: number[] }>();
  for (const element of elements) {
    for (const node of [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])]) {
      const text = node.nodeName === '#text' ? (node.nodeValue ?? '') : '';
      const letter = /\S/u.exec(text);
      if (!letter || view.isLeftOut(element)) continue;
      range.setStart(node, letter.index);
      range.setEnd(node, text.trimEnd().length);
      const rects = [...range.getClientRects()];
      // Firefox has a text of no size in the run around it.
      const line = rects.find((each) => each.width > 0) ?? rects[0];
      if (!line || getComputedStyle(element).visibility !== 'visible') continue;
      range.setEnd(node, letter.index + letter[0].length);
      const first = [...range.getClientRects()].find((each) => each.width > 0) ?? line;
      const start = [(first.x + first.width / 2) / width, (first.y + first.height / 2) / height];
      listed.set(node, { parent: element, text, box: line, start });
      for (let next: Element | undefined = element; next && !listed.has(next); next = listed.get(next)?.parent) {
        const { display } = getComputedStyle(next);
        const around = next.parentElement ?? undefined;
        const isInLine =
          /^(inline|contents)/.test(display) || (around && getComputedStyle(around).display.endsWith('flex'));
        range.selectNodeContents(next);
        listed.set(next, {
          parent: isInLine ? around : undefined,
          // biome-ignore lint/performance/useDomNodeTextContent: the text that shows is wanted. An SVG has only the other.
          text: (next as HTMLElement).innerText ?? next.textContent,
          box: (display === 'contents' ? range : next).getBoundingClientRect(),
        });
      }
    }
  }
  const inOrder = [...listed].sort(([a], [b]) =>
    a.compareDocumentPosition(b) & a.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  const indexes = new Map<Node | undefined, number>(inOrder.map(([node], index) => [node, index]));
  const lines = inOrder.map(([node, { parent, text, box, start = [] }]) => {
    const lengths = [box.x / width, box.y / height, box.width / width, box.height / height, ...start];
    return [
      ...[text, (node as Element).id ?? ''].map((each) => `${each}`.replace(/\s+/g, ' ')),
      indexes.get(parent) ?? -1,
      ...lengths,
    ].join('\t');
  });
  return lines.join('\n');
}

/** In the order of the page. */
export function parseTexts(answer: string): PageText[] {
  const rows = answer.split('\n').flatMap((line) => (line ? [line.split('\t')] : []));
  const boxOf = ([x = 0, y = 0, width = 0, height = 0]: number[]): Box => ({ x, y, width, height });
  const texts = rows.map(([text = '', id = '', , ...fields]): PageText => {
    const lengths = fields.map(Number);
    const [x, y = 0] = lengths.slice(4);
    return { text, id, box: boxOf(lengths), start: x === undefined ? undefined : { x, y }, children: [] };
  });
  for (const [index, text] of texts.entries()) {
    text.parent = texts[Number(rows[index]?.[2])];
    text.parent?.children.push(text);
  }
  return texts;
}
