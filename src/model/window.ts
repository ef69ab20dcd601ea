// Windows and their surfaces, as the compositor describes them.

import type { Box } from './geometry.js';

export interface SeatSurface {
  id: number;
  kind: 'toplevel' | 'popup' | 'subsurface';
  parent: number | null;
  /** The whole surface, with its shadow. */
  bounds: Box;
  /** The part that is not shadow. */
  geometry: Box;
  grab: boolean;
}

export interface SeatWindow {
  id: number;
  pid: number;
  title: string;
  appId: string;
  parent: number | null;
  active: boolean;
  /** On a live desktop: this client has not claimed it. */
  foreign?: boolean;
  maximized: boolean;
  /** A live desktop does not tell these two. A dialog is minimized together with its parent. */
  fullscreen?: boolean;
  minimized?: boolean;
  /** Its app has made a window or a popup that is not shown yet. */
  opening: boolean;
  /** Its app wants the compositor to give it a title bar. */
  decorated: boolean;
  /** Its app says that it is a splash screen. */
  splash: boolean;
  /** Its app has given it _NET_WM_STATE_MODAL, as not all do with a modal window. A live desktop does not tell. */
  modal?: boolean;
  x11: boolean;
  bounds: Box;
  /** Bottom first. */
  surfaces: SeatSurface[];
}

/** How a window is shown. A window that is minimized or full screen may be maximized underneath. */
export type WindowState = 'normal' | 'minimized' | 'maximized' | 'fullscreen';

/** @internal */
export function windowStateOf(window: SeatWindow): WindowState {
  return (['minimized', 'fullscreen', 'maximized'] as const).find((state) => window[state]) ?? 'normal';
}

export interface SurfaceHit {
  window: number | null;
  surface: number | null;
}

/** For nodes that lie on no surface of the seat, since every node has a window. */
export function placeholderWindow(facts: Pick<SeatWindow, 'id' | 'pid' | 'title' | 'appId' | 'active'>): SeatWindow {
  const flags = { maximized: false, opening: false, decorated: false, splash: false, x11: false };
  return { ...facts, ...flags, parent: null, bounds: { x: 0, y: 0, width: 0, height: 0 }, surfaces: [] };
}

export function toplevelOf(window: SeatWindow): SeatSurface {
  const toplevel = window.surfaces.find((surface) => surface.kind === 'toplevel');
  if (!toplevel) throw new Error(`The seat lists no toplevel surface for the window "${window.title}".`);
  return toplevel;
}

/** The ids, from the window last worked in. A dialog stands for its parent too. `stack` is bottom first. */
export function byRecentUse(stack: SeatWindow[]): number[] {
  const order = new Set<number>();
  for (const top of stack.toSorted((a, b) => Number(a.active) - Number(b.active)).reverse()) {
    for (
      let next: SeatWindow | undefined = top;
      next && !order.has(next.id);
      next = stack.find(({ id }) => id === next?.parent)
    )
      order.add(next.id);
  }
  return [...order];
}

export function isPlaceholderWindow({ surfaces }: SeatWindow): boolean {
  return surfaces.length === 0;
}
