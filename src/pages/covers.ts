// An element that is hidden from the accessibility tree, such as the backdrop of a dialog, is still in the DOM.

import type { Point } from '../base/geometry.js';

/** An element of the tree, in terms that its page can find it by. Lengths are shares of the page's width and height. */
export interface CoverQuestion {
  title: string;
  point: Point;
  /** A run of text, or the size of a control. */
  element: string | { width: number; height: number };
}

/**
 * Gives the tag of what lies over the element, or undefined if nothing does or the element is not in this frame.
 * It runs in the frame, so it has no named inner functions: the bundler would wrap those in a helper of its own.
 */
export function findCoverInFrame({ title, point, element }: CoverQuestion): string | undefined {
  if (document.visibilityState !== 'visible' || ![title, ''].includes(document.title)) return undefined;
  const [x, y] = [point.x * innerWidth, point.y * innerHeight];
  // Topmost first. The inside of each shadow root goes before its host.
  const stack = document.elementsFromPoint(x, y);
  for (let index = stack.length - 1; index >= 0; index--) {
    const root = stack[index]?.shadowRoot;
    const inner = root?.elementsFromPoint(x, y).filter((each) => each.getRootNode() === root) ?? [];
    stack.splice(index, 0, ...inner);
    index += inner.length;
  }
  const wanted = stack.find((each) => {
    if (each.closest('[aria-hidden=true]')) return false;
    if (typeof element === 'string') {
      const runs = [...each.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
      const [folded = '', ...own] = [element, ...runs].map((text) => text.replace(/\s/g, '').toLowerCase());
      return own.includes(folded);
    }
    const { width, height } = each.getBoundingClientRect();
    const misfit = Math.abs(width - element.width * innerWidth) + Math.abs(height - element.height * innerHeight);
    // The tree rounds each edge outwards.
    return misfit <= 4 && each.matches('[role], input, button, option');
  });
  const [top] = stack;
  if (!top || !wanted || top.closest('label')?.control === wanted) return undefined;
  for (let node: Node | null = top; node; node = node instanceof ShadowRoot ? node.host : node.parentNode)
    if (node === wanted) return undefined;
  return top.localName;
}
