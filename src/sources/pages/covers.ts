// An element that is hidden from the accessibility tree, such as the backdrop of a dialog, is still in the DOM.

import type { CoverQuestion } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

export interface CoverAnswer {
  /** The tag of what lies over the element, or empty if nothing does. */
  cover: string;
  hasPointer: boolean;
}

/** Undefined if the element is not in this frame. */
export function findCoverInFrame(
  view: FrameView,
  { title, aspectRatio, point, size, element }: CoverQuestion,
): CoverAnswer | undefined {
  const { elements, width, height } = view;
  const hasPointer = elements[0]?.matches('html:hover') ?? false;
  // The title may have changed since the tree was read.
  const mayBePage = hasPointer || view.mayBeIn(title);
  if (!mayBePage || !view.hasShape(aspectRatio)) return undefined;
  const [x, y] = [point.x * width, point.y * height];
  // Topmost first. The inside of each shadow root goes before its host.
  const stack = document.elementsFromPoint(x, y);
  for (let index = stack.length - 1; index >= 0; index--) {
    const shadow = stack[index]?.shadowRoot;
    const inner = shadow?.elementsFromPoint(x, y).filter((each) => each.getRootNode() === shadow) ?? [];
    stack.splice(index, 0, ...inner);
    index += inner.length;
  }
  const [top] = stack;
  if (!top) return undefined;
  const path = view.pathOf(top);
  // A label passes it on to its control, which a page may have shrunk to nothing.
  const control = top.closest('label')?.control;
  if (control) path.push(control);
  // Firefox lists no element that has no area of its own, such as a row, or a link in an SVG.
  stack.push(...path.filter((each) => !stack.includes(each)));
  // The tree rounds each edge outwards.
  const misfits = stack.map((each) => {
    const box = each.getBoundingClientRect();
    return [box.width - size.width * width, box.height - size.height * height];
  });
  const likenesses = stack.map((each, index) => {
    if (each.closest('[aria-hidden=true]')) return 0;
    if (typeof element === 'string') {
      const nodes = [...each.childNodes, ...(each.shadowRoot?.childNodes ?? [])];
      const runs = nodes.flatMap((node) => (node.nodeName === '#text' ? (node.nodeValue ?? '') : []));
      const [folded = '', ...own] = [element, ...runs].map((text) => text.replace(/\s/g, '').toUpperCase());
      // Firefox joins the text of elements that have no node, such as `b`, into one run.
      return own.includes(folded) ? 2 : Number(own.some((text) => text !== '' && folded.includes(text)));
    }
    if (each.localName !== element.tag) return 0;
    const hasSize = misfits[index]?.every((misfit) => Math.abs(misfit) <= 2);
    const hasClass = (each.getAttribute('class') ?? '') === element.className;
    // An empty element without a role has no node, so it is the least likely.
    const isBare = !each.hasAttribute('role') && !each.hasChildNodes();
    return 1 + (hasSize ? 4 : 0) + (hasClass ? 2 : 0) + (isBare ? 0 : 1);
  });
  const best = Math.max(0, ...likenesses);
  const wanted = best > 0 ? stack[likenesses.indexOf(best)] : undefined;
  if (!wanted) {
    // It may lie in a closed shadow root, as the parts of a date field do. Its own parts are smaller than it is.
    const isBackdrop = top.closest('[aria-hidden=true]') && misfits[0]?.every((misfit) => misfit >= -2);
    return hasPointer && isBackdrop ? { cover: top.localName, hasPointer } : undefined;
  }
  return { cover: path.includes(wanted) ? '' : top.localName, hasPointer };
}
