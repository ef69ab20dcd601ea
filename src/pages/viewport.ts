// A tree does not tell which elements cut off what overflows them, and has the text behind an ellipsis as showing.

import type { FrameView, PlaceQuestion } from './questions.js';

/** The share of it that the elements around it do not cut off. Undefined if nothing in this frame has that box. */
export function measureUnclippedInFrame(view: FrameView, { title, box }: PlaceQuestion): number | undefined {
  if (document.visibilityState !== 'visible' || ![title, ''].includes(document.title)) return undefined;
  const wanted = [box.x * view.width, box.y * view.height, box.width * view.width, box.height * view.height];
  // The tree rounds each edge outwards.
  const fits = ({ x, y, width, height }: DOMRect): boolean =>
    width * height > 0 && [x, y, width, height].every((length, index) => Math.abs(length - (wanted[index] ?? 0)) <= 3);
  const shareOf = (own: DOMRect, ancestors: Element[], ownPosition: string): number => {
    let [{ left, top, right, bottom }, position] = [own, ownPosition];
    // The overflow of the root, and mostly that of the body, applies to the viewport.
    for (const ancestor of ancestors.filter((each) => !each.matches('html, body'))) {
      const style = getComputedStyle(ancestor);
      const escapes = position === 'fixed' || (position === 'absolute' && style.position === 'static');
      if (escapes && style.transform === 'none') continue;
      position = style.position;
      if (/^(inline|contents)$/.test(style.display)) continue;
      const edges = ancestor.getBoundingClientRect();
      if (style.overflowX !== 'visible') [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
      if (style.overflowY !== 'visible') [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
    }
    return (Math.max(0, right - left) * Math.max(0, bottom - top)) / (own.width * own.height);
  };
  const range = document.createRange();
  const shares = view.elements.flatMap((element) =>
    [element, ...element.childNodes].flatMap((node) => {
      if (node !== element && node.nodeName !== '#text') return [];
      if (node !== element) range.selectNodeContents(node);
      const own = (node === element ? element : range).getBoundingClientRect();
      if (!fits(own)) return [];
      const path = view.pathOf(element);
      // What is in the top layer lies outside all that is around it.
      const layer = path.findIndex((each) => each.matches(':modal, [popover]'));
      const around = path.slice(node === element ? 1 : 0, layer < 0 ? undefined : layer + 1);
      return shareOf(own, around, node === element ? getComputedStyle(element).position : 'static');
    }),
  );
  return shares.length > 0 ? Math.max(...shares) : undefined;
}
