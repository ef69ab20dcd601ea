// An element that is hidden from the accessibility tree, such as the backdrop of a dialog, is still in the DOM.

import type { Point } from '../base/geometry.js';

/** An element of the tree, in terms that its page can find it by. Lengths are shares of the page's width and height. */
export interface CoverQuestion {
  title: string;
  point: Point;
  /** The page's width, divided by its height. */
  aspectRatio: number;
  /** A run of text, or what tells an element from the others at that point. */
  element: string | { tag: string; className: string; width: number; height: number };
}

export interface CoverAnswer {
  /** The tag of what lies over the element, if anything does. */
  cover?: string;
  hasPointer: boolean;
}

/** Undefined if the element is not in this frame. */
export function findCoverInFrame(
  [root]: Element[],
  { title, point, aspectRatio, element }: CoverQuestion,
): CoverAnswer | undefined {
  if (document.visibilityState !== 'visible' || ![title, ''].includes(document.title)) return undefined;
  if (Math.abs(innerWidth / innerHeight / aspectRatio - 1) > 0.1) return undefined;
  const [x, y] = [point.x * innerWidth, point.y * innerHeight];
  // Topmost first. The inside of each shadow root goes before its host.
  const stack = document.elementsFromPoint(x, y);
  for (let index = stack.length - 1; index >= 0; index--) {
    const shadow = stack[index]?.shadowRoot;
    const inner = shadow?.elementsFromPoint(x, y).filter((each) => each.getRootNode() === shadow) ?? [];
    stack.splice(index, 0, ...inner);
    index += inner.length;
  }
  const likenesses = stack.map((each) => {
    if (each.closest('[aria-hidden=true]')) return 0;
    if (typeof element === 'string') {
      const runs = [...each.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
      const [folded = '', ...own] = [element, ...runs].map((text) => text.replace(/\s/g, '').toUpperCase());
      // Firefox joins the text of elements that have no node, such as `b`, into one run.
      return own.includes(folded) ? 2 : Number(own.some((text) => text !== '' && folded.includes(text)));
    }
    if (each.localName !== element.tag) return 0;
    const { width, height } = each.getBoundingClientRect();
    const misfit = Math.abs(width - element.width * innerWidth) + Math.abs(height - element.height * innerHeight);
    // The tree rounds each edge outwards. An empty element without a role has no node, so it is the least likely.
    const isBare = !each.hasAttribute('role') && !each.hasChildNodes();
    const hasClass = (each.getAttribute('class') ?? '') === element.className;
    return 1 + (misfit <= 4 ? 4 : 0) + (hasClass ? 2 : 0) + (isBare ? 0 : 1);
  });
  const best = Math.max(0, ...likenesses);
  const [top] = stack;
  const wanted = best > 0 ? stack[likenesses.indexOf(best)] : undefined;
  if (!top || !wanted) return undefined;
  const hasPointer = root?.matches('html:hover') ?? false;
  if (top.closest('label')?.control === wanted) return { hasPointer };
  // A click goes up through the slot that shows an element, and from a shadow root to its host.
  for (let node: Element | undefined = top; node; ) {
    if (node === wanted) return { hasPointer };
    const parent: Node | null = node.assignedSlot ?? node.parentNode;
    node = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : undefined;
  }
  return { cover: top.localName, hasPointer };
}
