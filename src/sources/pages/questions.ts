// Questions that run in a frame of either browser. They are sent as source text, so they can use nothing around them.
// They share the page's scope, whose scripts may have declared an `Element`, a `Text` or an `innerWidth` of their own.

import type { Box } from '../../model/geometry.js';
import type { ElementQuestion } from '../../model/page-questions.js';

export interface PageFrame {
  evaluate(source: string): Promise<unknown>;
}

export interface FrameView {
  /** Those that match the question's selector. Open shadow roots are searched too. */
  elements: Element[];
  /** The size of the viewport, in CSS pixels. */
  width: number;
  height: number;
  /** It and the elements that a click on it goes up through: the slot that shows it, and the host of a shadow root. */
  pathOf(element: Element): Element[];
  /** Whether it is inert, under `aria-hidden` or behind a modal dialog, and so has no node. */
  isLeftOut(element: Element): boolean;
  /** Whether the frame shows, and may belong to the page with that title. */
  mayBeIn(title: string): boolean;
  /** Whether its width, divided by its height, is about that. */
  hasShape(aspectRatio: number): boolean;
  /** Whether the tree would give that box for it, in shares of the width and height of the viewport. */
  hasBox(own: DOMRect, box: Box): boolean;
}

/** Its argument goes as JSON. In Firefox its answer has to be a plain value, or an object of those. */
export type Question<A, T> = (view: FrameView, argument: A) => T;

function viewOfFrame(selector: string): FrameView {
  const roots: ParentNode[] = [document];
  for (const root of selector === ':root' ? [] : roots)
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  // The inner size is larger by a scroll bar at most, unless a script has overwritten it.
  const [width = 0, height = 0] = [
    [window.innerWidth, clientWidth],
    [window.innerHeight, clientHeight],
  ].map(([inner = 0, client = 0]) => (inner >= client && inner < client + 30 ? inner : client));
  // Each text of a page may be asked about, and to find its dialog takes a search of the whole page.
  const modals = new Map<Document, Element | null>();
  return {
    elements: roots.flatMap((root) => [...root.querySelectorAll(selector)]),
    width,
    height,
    pathOf(element) {
      const path = [element];
      for (const node of path) {
        const next = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
        if (next) path.push(next);
      }
      return path;
    },
    mayBeIn: (title) => document.visibilityState === 'visible' && [title, ''].includes(document.title),
    hasShape: (aspectRatio) => Math.abs(width / height / aspectRatio - 1) <= 0.1,
    hasBox(own, box) {
      // The tree rounds each edge outwards.
      const isNear = (length: number, wanted: number): boolean => Math.abs(length - wanted) <= 3;
      return (
        isNear(own.y, box.y * height) &&
        isNear(own.x, box.x * width) &&
        isNear(own.width, box.width * width) &&
        isNear(own.height, box.height * height) &&
        own.width * own.height > 0
      );
    },
    isLeftOut(element) {
      const path = this.pathOf(element);
      if (path.some((each) => each.matches('[inert], [aria-hidden=true]'))) return true;
      const { ownerDocument } = element;
      // Of several, the top one has the focus.
      if (!modals.has(ownerDocument))
        modals.set(
          ownerDocument,
          ownerDocument.activeElement?.closest('dialog:modal') ?? ownerDocument.querySelector('dialog:modal'),
        );
      const modal = modals.get(ownerDocument);
      const frame = ownerDocument.defaultView?.frameElement;
      return modal && !path.includes(modal) ? true : !!frame && this.isLeftOut(frame);
    },
  };
}

export function sourceOfQuestion<A, T>(selector: string, question: Question<A, T>, argument: A): string {
  return `(${question})((${viewOfFrame})(${JSON.stringify(selector)}), ${JSON.stringify(argument)})`;
}

export function showsElementInFrame(view: FrameView, question: ElementQuestion): boolean {
  const { by, source, flags, within, isLeftOut } = question;
  const pattern = new RegExp(source, flags);
  if (document.visibilityState !== 'visible') return false;
  return view.elements.some((element) => {
    if (isLeftOut && !view.isLeftOut(element)) return false;
    const texts = [by === 'name' ? element.textContent : element.getAttribute(by)];
    if (by === 'name') {
      const { labels, type } = element as HTMLInputElement;
      const ids = (element.getAttribute('aria-labelledby') ?? '').split(' ');
      const others = [...(labels ?? []), ...ids.map((id) => document.getElementById(id))];
      texts.push(...others.map((each) => each?.textContent ?? ''), { submit: 'Submit', reset: 'Reset' }[type] ?? '');
      for (const each of [element, ...element.querySelectorAll('[alt], [aria-label]')])
        for (const name of ['aria-label', 'alt', 'title', 'value', 'placeholder']) texts.push(each.getAttribute(name));
    }
    if (!texts.some((text) => (text ?? '').replace(/\s+/g, ' ').trim().search(pattern) >= 0)) return false;
    // An element with `display: contents` has no box, but what is in it has.
    const content = document.createRange();
    content.selectNodeContents(element);
    const { display, visibility } = getComputedStyle(element);
    const { x, y, width, height } = (display === 'contents' ? content : element).getBoundingClientRect();
    if (width * height === 0 || visibility !== 'visible') return false;
    if (display !== 'contents' && !element.checkVisibility()) return false;
    if (!within) return true;
    const [across, down] = [(x + width / 2) / view.width - within.x, (y + height / 2) / view.height - within.y];
    return across >= 0 && across <= within.width && down >= 0 && down <= within.height;
  });
}

export function readTextAreasInFrame({ elements }: FrameView): string[] {
  const areas = elements as HTMLTextAreaElement[];
  return areas.filter((area) => area.checkVisibility({ visibilityProperty: true })).map(({ value }) => value);
}
