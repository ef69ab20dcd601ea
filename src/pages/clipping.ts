// A tree does not tell which elements cut off what overflows them, and has the text behind an ellipsis as showing.

import type { FrameView, PlaceQuestion } from './questions.js';

export interface Clipping {
  /** The share of an element that those around it do not cut off. */
  share: number;
  /** One of those has no width or no height, so that no scrolling brings it into view. */
  isFolded: boolean;
}

/** Of several with that box, the one that shows the most. Undefined if this frame has none. */
export function findClippingInFrame(view: FrameView, { title, box }: PlaceQuestion): Clipping | undefined {
  if (document.visibilityState !== 'visible' || ![title, ''].includes(document.title)) return undefined;
  const wanted = [box.x * view.width, box.y * view.height, box.width * view.width, box.height * view.height];
  // The tree rounds each edge outwards.
  const fits = ({ x, y, width, height }: DOMRect): boolean =>
    width * height > 0 && [x, y, width, height].every((length, index) => Math.abs(length - (wanted[index] ?? 0)) <= 3);
  const clippingOf = (own: DOMRect, ancestors: Element[], ownPosition: string): Clipping => {
    let [{ left, top, right, bottom }, position] = [own, ownPosition];
    let isFolded = false;
    // The overflow of the root, and mostly that of the body, applies to the viewport.
    for (const ancestor of ancestors.filter((each) => !each.matches('html, body'))) {
      const style = getComputedStyle(ancestor);
      const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
      if (escapes && style.transform === 'none') continue;
      position = style.position;
      if (/^(inline|contents)$/.test(style.display)) continue;
      const edges = ancestor.getBoundingClientRect();
      const [cutsAcross, cutsDown] = [style.overflowX, style.overflowY].map((overflow) => overflow !== 'visible');
      if ((cutsAcross && edges.width === 0) || (cutsDown && edges.height === 0)) isFolded = true;
      if (cutsAcross) [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
      if (cutsDown) [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
    }
    return { share: (Math.max(0, right - left) * Math.max(0, bottom - top)) / (own.width * own.height), isFolded };
  };
  const range = document.createRange();
  const clippings = view.elements.flatMap((element) =>
    [element, ...element.childNodes].flatMap((node) => {
      if (node !== element && node.nodeName !== '#text') return [];
      if (node !== element) range.selectNodeContents(node);
      const own = (node === element ? element : range).getBoundingClientRect();
      if (!fits(own)) return [];
      const path = view.pathOf(element);
      // What is in the top layer lies outside all that is around it.
      const layer = path.findIndex((each) => each.matches(':modal, [popover]'));
      const around = path.slice(node === element ? 1 : 0, layer < 0 ? undefined : layer + 1);
      return clippingOf(own, around, node === element ? getComputedStyle(element).position : 'static');
    }),
  );
  return clippings.sort((a, b) => b.share - a.share)[0];
}
