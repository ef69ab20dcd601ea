// A tree does not tell which elements cut off what overflows them. It has what is folded away, as in a closed accordion,
// as merely scrolled away, and the text behind an ellipsis as showing.

import type { Clipping, ClippingQuestion } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

type Edges = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** A line of fields for each place, which is empty if nothing in this frame fits it. */
export function findClippingsInFrame(view: FrameView, question: ClippingQuestion): string {
  const { title, aspectRatio, places, wantsOnlyFolded } = question;
  if (!view.mayBeIn(title) || !view.hasShape(aspectRatio)) return '';
  const range = document.createRange();
  const boxOfContent = (node: Node): DOMRect => {
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  };
  const isSizeless = ({ width, height }: DOMRect): boolean => width * height === 0;

  /** The edges at which it cuts off its content. The overflow of the root, and mostly of the body, is the viewport's. */
  const edgesOf = (element: Element): Edges => {
    const style = getComputedStyle(element);
    const hasBox = element.localName === 'svg' || !/^(inline|contents|table-.*(row|group))$/.test(style.display);
    const clips = hasBox && !element.matches('html, body');
    const [across, down] = [style.overflowX, style.overflowY].map(
      (overflow) =>
        clips &&
        (/paint|content|strict/.test(style.contain) || overflow !== 'visible') &&
        !(overflow === 'clip' && Number.parseFloat(style.overflowClipMargin) > 0),
    );
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const border = (side: string): number => Number.parseFloat(style.getPropertyValue(`border-${side}-width`));
    const far = Number.POSITIVE_INFINITY;
    return {
      left: across ? left + border('left') : -far,
      right: across ? right - border('right') : far,
      top: down ? top + border('top') : -far,
      bottom: down ? bottom - border('bottom') : far,
    };
  };
  /** Of the shapes of a `clip-path`, only `inset()` is known. It applies to the element itself too. */
  const insetOf = (element: Element): Edges[] => {
    const lengths = /^inset\(([-\d.px% ]+?)( round.*)?\)$/.exec(getComputedStyle(element).clipPath)?.[1]?.split(' ');
    if (!lengths) return [];
    const [top = '0', right = top, bottom = top, left = right] = lengths;
    const box = element.getBoundingClientRect();
    const pixels = (length: string, whole: number): number =>
      Number.parseFloat(length) * (length.endsWith('%') ? whole / 100 : 1);
    return [
      {
        left: box.left + pixels(left, box.width),
        right: box.right - pixels(right, box.width),
        top: box.top + pixels(top, box.height),
        bottom: box.bottom - pixels(bottom, box.height),
      },
    ];
  };
  const isFold = (element: Element): boolean => {
    if (element.clientWidth > 0 && element.clientHeight > 0) return false;
    const { left, top, right, bottom } = edgesOf(element);
    return Math.min(right - left, bottom - top) < 0.5 && element.getClientRects().length > 0;
  };

  /** An absolute or a fixed element escapes those that are not its containing block, and one in the top layer escapes all. */
  const containersOf = (element: Element): Element[] => {
    const containers: Element[] = [];
    let position = 'static';
    for (const each of view.pathOf(element)) {
      const style = getComputedStyle(each);
      const holdsAll =
        [style.transform, style.translate, style.scale, style.rotate, style.filter].some((value) => value !== 'none') ||
        /transform|filter|paint|layout|content|strict/.test(style.willChange + style.contain);
      if (!holdsAll && (position === 'fixed' || (position === 'absolute' && style.position === 'static'))) continue;
      containers.push(each);
      if (each.matches(':modal, [popover]')) break;
      position = style.position;
    }
    return containers;
  };

  /** A tree gives an element without a size the box of its content, and in Firefox a run that of its element. */
  const shapesOf = (element: Element): { element: Element; node: Node; box: DOMRect; isContent: boolean }[] => {
    const box = element.getBoundingClientRect();
    const texts = [...element.childNodes].filter((node) => node.nodeName === '#text' && node.nodeValue?.trim());
    const shapes = [
      { element, node: element, box: isSizeless(box) ? boxOfContent(element) : box, isContent: isSizeless(box) },
      ...texts.map((node) => ({ element, node, box: boxOfContent(node), isContent: true })),
    ];
    // Chromium gives a frame without its border.
    if (element.localName === 'iframe') {
      const { clientLeft, clientTop, clientWidth, clientHeight } = element;
      const inside = new window.DOMRect(box.x + clientLeft, box.y + clientTop, clientWidth, clientHeight);
      shapes.push({ element, node: element, box: inside, isContent: false });
    }
    // Each box is compared with many, and to read a DOMRect is slow.
    return shapes.map((shape) => ({ ...shape, box: shape.box.toJSON() }));
  };
  type Shape = ReturnType<typeof shapesOf>[number];
  const letters = (text: string | null): string => (text ?? '').replace(/\s/g, '').toUpperCase();
  const fitting = (shapes: Shape[], { box, text }: (typeof places)[number]): Shape[] => {
    const wanted = letters(text);
    // The page may have scrolled since its tree was read, so that something else has that box.
    const fits = shapes.filter((shape) => {
      const own = view.hasBox(shape.box, box) ? letters(shape.node.textContent) : undefined;
      return own !== undefined && (own.includes(wanted) || wanted.includes(own));
    });
    const alike = fits.filter(({ node }) => letters(node.textContent) === wanted);
    return alike.length > 0 ? alike : fits;
  };

  const folds = view.elements.filter(isFold);
  const inFolds = [...new Set(folds.flatMap((fold) => [fold, ...fold.querySelectorAll('*')]))].flatMap(shapesOf);
  // What is folded may have moved since the tree was read, so its text alone is a reason to look closer.
  const foldedTexts = new Set(inFolds.map(({ node }) => letters(node.textContent)).filter(Boolean));
  let all: Shape[] | undefined;
  const lines = places.map((place) => {
    const isUnfolded = wantsOnlyFolded && !foldedTexts.has(letters(place.text)) && !fitting(inFolds, place)[0];
    if (isUnfolded) return '0 0';
    all ??= view.elements.flatMap(shapesOf);
    const answers = fitting(all, place).map(({ element, node, box, isContent }) => {
      const containers = containersOf(element).slice(isContent || place.isRun ? 0 : 1);
      const edges = [box, ...containers.map(edgesOf), ...view.pathOf(element).flatMap(insetOf)];
      const [left, top] = [Math.max(...edges.map((each) => each.left)), Math.max(...edges.map((each) => each.top))];
      const width = Math.max(0, Math.min(...edges.map(({ right }) => right)) - left);
      const height = Math.max(0, Math.min(...edges.map(({ bottom }) => bottom)) - top);
      const inner = node === element ? [...element.querySelectorAll('*')] : [];
      const holdsSizeless = inner.some((each) => each.checkVisibility() && isSizeless(each.getBoundingClientRect()));
      const part = [(left - box.x) / box.width, (top - box.y) / box.height, width / box.width, height / box.height];
      return { shown: width * height, isFolded: containers.some(isFold), holdsSizeless, part };
    });
    // Of several that are alike, the one that shows the most.
    const [best] = answers.sort((a, b) => Number(a.isFolded) - Number(b.isFolded) || b.shown - a.shown);
    return best ? [best.isFolded, best.holdsSizeless, ...best.part].map(Number).join(' ') : '';
  });
  return lines.join('\n');
}

export function parseClippings(answer: string): (Clipping | undefined)[] {
  return answer.split('\n').map((line) => {
    const [isFolded, holdsSizeless, x, y = 0, width = 0, height = 0] = line.split(' ').map(Number);
    const part = x === undefined ? undefined : { x, y, width, height };
    return line ? { isFolded: !!isFolded, holdsSizeless: !!holdsSizeless, part } : undefined;
  });
}
