// The texts of a page and the elements around them. A tree has no nodes for elements without a role, such as `span`.

import type { Box, Point } from '../base/geometry.js';
import { withFlag } from '../base/text.js';
import type { FrameView } from './questions.js';

/** A text node or an element. Lengths are shares of the width and height of its page. */
export interface PageText {
  /** As it shows, for an element. */
  text: string;
  /** Of a text node, that of its first line. */
  box: Box;
  /** The middle of the first character of a text node. */
  start?: Point;
  /** Of an element. */
  id: string;
  parent?: PageText;
  children: PageText[];
}

/**
 * Lists the text nodes that the tree has, and the elements around each up to its block. The answer is a line of fields for
 * each, since Firefox sends no nested values and a page may have replaced `JSON`.
 */
export function listTextsInFrame(view: FrameView, aspectRatio: number): string {
  const { elements, width, height } = view;
  if (document.visibilityState !== 'visible' || Math.abs(width / height / aspectRatio - 1) > 0.1) return '';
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
