// Runs in a page of Chromium, in an isolated world that the page's scripts cannot see. It is sent as source text, so it
// can use nothing around it.

import type { Box, Point } from '../../model/geometry.js';

/** The element that a press is meant for, as its node has it. Places are in shares of the page's width and height. */
export interface PressQuestion {
  title: string;
  aspectRatio: number;
  tag: string;
  box: Box;
  point: Point;
}

/** `unseen` means that no press has come to the page's listeners. */
export type PressVerdict = 'reaches' | 'covered' | 'changed' | 'unseen';

export interface Watcher {
  /** Whether the page shows, and has changed its elements or scrolled since `mark` or `nextFrame`. */
  hasChanged(): boolean;
  mark(): void;
  /** Resolves once the page has made its next frame, and has sent the changes of its tree with that. */
  nextFrame(): Promise<void>;
  /** Guards the next press, if this page surely has that element, and has it on top at that point. */
  guardPress(question: PressQuestion): boolean;
  /** The guarded element and all that its events go up through. */
  guardedPath(): EventTarget[];
  /** Resolves once the page has got the pointer's last move with one frame, and shown its reaction with the next. */
  twoFrames(): Promise<void>;
  /** These two resolve as the event arrives, before the page's own listeners get it. */
  press(): Promise<PressVerdict>;
  release(): Promise<void>;
  disarm(): Promise<PressVerdict>;
}

declare const scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };

export function createWatcher(): Watcher {
  const EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'];
  let hasChanged = true;
  const noteChange = (): void => {
    hasChanged = true;
  };
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(noteChange).observe(document, all);
  addEventListener('scroll', noteChange, { capture: true, passive: true });

  const pathOf = (element: Element | null | undefined): Element[] =>
    element
      ? [element, ...pathOf(element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot)?.host)]
      : [];
  const topAt = (root: DocumentOrShadowRoot, x: number, y: number): Element | null => {
    const top = root.elementFromPoint(x, y);
    return top?.shadowRoot && top.shadowRoot !== root ? (topAt(top.shadowRoot, x, y) ?? top) : top;
  };
  const lookOf = (element: Element): string =>
    JSON.stringify([
      element.textContent,
      element.matches(':disabled'),
      ...['aria-label', 'aria-disabled', 'role'].map((name) => element.getAttribute(name)),
    ]);
  const findTarget = ({ title, aspectRatio, tag, box, point }: PressQuestion): Element | undefined => {
    const [width, height] = [window.innerWidth, window.innerHeight];
    const isPage = document.visibilityState === 'visible' && [title, ''].includes(document.title);
    // A press that went to a frame would pass unseen.
    if (!isPage || Math.abs(width / height / aspectRatio - 1) > 0.01 || window.length > 0) return undefined;
    const wanted = [box.x * width, box.y * height, box.width * width, box.height * height];
    const [only, other] = pathOf(topAt(document, point.x * width, point.y * height)).filter((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      // The tree rounds each edge outwards.
      const hasBox = [x, y, width, height].every((length, index) => Math.abs(length - (wanted[index] ?? 0)) <= 2);
      return hasBox && element.localName === tag;
    });
    // A twin that lies over it, and has no node, has its tag and its box too.
    const isTwin = (element: Element): boolean =>
      element.localName === tag && !pathOf(only).includes(element) && !pathOf(element).includes(only as Element);
    const hasTwin = document.elementsFromPoint(point.x * width, point.y * height).some(isTwin);
    return other || hasTwin ? undefined : only;
  };

  const pending = <T>(): { promise: Promise<T>; resolve(value: T): void } => {
    let resolve = (_: T): void => {};
    const promise = new Promise<T>((each) => {
      resolve = each;
    });
    return { promise, resolve };
  };

  let [press, release] = [pending<PressVerdict>(), pending<void>()];
  let listening = new AbortController();
  let guarded: Element | undefined;
  const listen = (target: Element): void => {
    const look = lookOf(target);
    let verdict: PressVerdict | undefined;
    const handle = (event: Event): void => {
      if (!event.isTrusted) return;
      verdict ??= event.composedPath().includes(target) ? (lookOf(target) === look ? 'reaches' : 'changed') : 'covered';
      press.resolve(verdict);
      if (verdict !== 'reaches') event.stopImmediatePropagation();
      // To cancel a pointer event would hide its mouse event, whose default is to move the focus.
      if (verdict !== 'reaches' && !event.type.startsWith('pointer')) event.preventDefault();
      if (!event.type.endsWith('up')) return;
      release.resolve();
      if (verdict === 'reaches') listening.abort();
    };
    for (const type of EVENTS) addEventListener(type, handle, { capture: true, signal: listening.signal });
  };

  return {
    hasChanged: () => hasChanged && document.visibilityState === 'visible',
    mark() {
      hasChanged = false;
    },
    async nextFrame() {
      if (document.visibilityState !== 'visible') return;
      await new Promise(requestAnimationFrame);
      hasChanged = false;
      await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    },
    guardPress(question) {
      listening.abort();
      guarded = hasChanged ? undefined : findTarget(question);
      [press, release, listening] = [pending(), pending(), new AbortController()];
      if (guarded) listen(guarded);
      return guarded !== undefined;
    },
    guardedPath: () => [...pathOf(guarded), document],
    async twoFrames() {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    },
    press: () => press.promise,
    release: () => release.promise,
    disarm() {
      listening.abort();
      press.resolve('unseen');
      release.resolve();
      return press.promise;
    },
  };
}
