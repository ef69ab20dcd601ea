// Questions that run in a frame of either browser. They are sent as source text, so they can use nothing around them,
// and have no named inner functions: the bundler would wrap those in a helper of its own. They share the page's scope,
// whose scripts may have declared an `Element`, a `Text` or an `innerWidth` of their own.

import type { Box } from '../base/geometry.js';

export interface PageFrame {
  evaluate(source: string): Promise<unknown>;
}

export interface FrameView {
  /** Those that match the question's selector. Open shadow roots are searched too. */
  elements: Element[];
  /** The size of the viewport, in CSS pixels. */
  width: number;
  height: number;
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
  return { elements: roots.flatMap((root) => [...root.querySelectorAll(selector)]), width, height };
}

export function sourceOfQuestion<A, T>(selector: string, question: Question<A, T>, argument: A): string {
  return `(${question})((${viewOfFrame})(${JSON.stringify(selector)}), ${JSON.stringify(argument)})`;
}

export interface ElementQuestion {
  selector: string;
  /** What has to match: an attribute, or anything that may be its name. */
  by: 'id' | 'data-testid' | 'placeholder' | 'name';
  /** Of a regular expression. */
  source: string;
  flags: string;
  /** The middle of the element has to lie in this part of the page, given in shares of its width and height. */
  within?: Box;
  /** It has to be left out of the tree: inert, under `aria-hidden`, or behind a modal dialog. */
  isLeftOut?: boolean;
}

export function showsElementInFrame(view: FrameView, question: ElementQuestion): boolean {
  const { by, source, flags, within, isLeftOut } = question;
  const pattern = new RegExp(source, flags);
  // Of several, the top one has the focus.
  const modal = document.activeElement?.closest('dialog:modal') ?? document.querySelector('dialog:modal');
  return view.elements.some((element) => {
    const isBehind = modal && !modal.contains(element);
    if (isLeftOut && !isBehind && !element.closest('[inert], [aria-hidden=true]')) return false;
    const labels = (element.getAttribute('aria-labelledby') ?? '').split(' ').map((id) => document.getElementById(id));
    const attributes = by === 'name' ? ['aria-label', 'alt', 'title', 'value', 'placeholder'] : [by];
    const named = by === 'name' ? [element, ...labels, ...((element as HTMLInputElement).labels ?? [])] : [];
    const texts = [...attributes.map((name) => element.getAttribute(name)), ...named.map((each) => each?.textContent)];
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
    const isInside = across >= 0 && across <= within.width && down >= 0 && down <= within.height;
    return isInside && document.visibilityState === 'visible';
  });
}

export function readTextAreasInFrame({ elements }: FrameView): string[] {
  const areas = elements as HTMLTextAreaElement[];
  return areas.filter((area) => area.checkVisibility({ visibilityProperty: true })).map(({ value }) => value);
}
