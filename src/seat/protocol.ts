// The seat protocol's messages. docs/seat-protocol.md gives their meaning.
import type { Box, Point, Size } from '../base/geometry.js';

export const PROTOCOL_VERSION = 1;

/** The most characters in one `text` event. */
export const MAX_TEXT_LENGTH = 32;

/** The most notches, along each axis, in one `wheel` event. */
export const MAX_WHEEL_NOTCHES = 100;

export type Capability =
  'claim' | 'resize' | 'screen-input' | 'screen-capture' | 'x11' | 'clipboard' | 'drag' | 'ime' | 'menus' | 'person';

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
  /** Its app has made a window or a popup that is not shown yet. */
  opening: boolean;
  /** Its app wants the compositor to give it a title bar. */
  decorated: boolean;
  /** Its app says that it is a splash screen. */
  splash: boolean;
  x11: boolean;
  bounds: Box;
  /** Bottom first. */
  surfaces: SeatSurface[];
}

export type MouseButton = 'left' | 'right' | 'middle';

export type InputEvent =
  | ({ type: 'move' } & Point)
  | { type: 'leave' }
  | { type: 'button'; button: MouseButton; down: boolean; surface?: number }
  | ({ type: 'wheel' } & Point)
  | { type: 'key'; key: string; down: boolean }
  | { type: 'text'; text: string }
  | { type: 'ime'; commit: string; preedit: string }
  | { type: 'idle'; ms: number };

export interface Greeting {
  version: number;
  server: string;
  capabilities: Capability[];
  screen: Size & { scale: number };
  epoch: number;
  person?: boolean;
  why?: string;
  windows: SeatWindow[];
}

export interface SurfaceHit {
  window: number | null;
  surface: number | null;
}

export interface Damage {
  window: number;
  surface: number;
  boxes: Box[];
}

/** Where on the session bus a window's menus are, as far as its app has told. */
export interface MenuAddresses {
  gtkBus?: string;
  gtkMenuBar?: string;
  gtkAppMenu?: string;
  gtkAppActions?: string;
  gtkWindowActions?: string;
  dbusMenuBus?: string;
  dbusMenuPath?: string;
  x11Window?: number;
}

type Method<Params, Result = object> = { params: Params; result: Result };
type OfWindow = { window: number };

export interface Methods {
  hello: Method<{ version: number }, Greeting>;
  hitTest: Method<Point & Partial<OfWindow>, SurfaceHit>;
  input: Method<{ epoch: number; events: InputEvent[] } & Partial<OfWindow>>;
  ping: Method<OfWindow, { answered: boolean }>;
  capture: Method<
    Partial<OfWindow> & { scale?: number; monitor?: string },
    Size & { path: string; stride: number; bounds: Box }
  >;
  interrupt: Method<object, { epoch: number }>;
  person: Method<{ events: InputEvent[] }>;
  control: Method<{ person: boolean }>;
  watch: Method<{ pointer?: boolean; divert?: boolean }>;
  claim: Method<OfWindow | { pid: number; workspace: string }>;
  release: Method<{ pid: number }>;
  activate: Method<OfWindow, { regained?: boolean }>;
  close: Method<OfWindow>;
  resize: Method<OfWindow & Size>;
  maximize: Method<OfWindow>;
  menus: Method<OfWindow, MenuAddresses>;
  x11: Method<object, { display: string }>;
  drag: Method<object, { begun: number; active: boolean; accepted: boolean }>;
  clipboardTypes: Method<object, { types: string[]; reads: number }>;
  clipboardRead: Method<{ type: string }, { path: string }>;
  clipboardWrite: Method<{ files: Record<string, string> }>;
}

export type ServerMessage =
  | { event: 'windows'; windows: SeatWindow[] }
  | ({ event: 'damage' } & Damage)
  | { event: 'epoch'; epoch: number }
  | { event: 'control'; person: boolean; why?: string }
  | { event: 'screen'; screen: Greeting['screen'] }
  | { event: 'person'; events: InputEvent[] }
  | { event?: undefined; id: number; result?: unknown; error?: { code: string; message: string } };

/** The seat refused a request. */
export class SeatError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof SeatError && codes.includes(error.code);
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

export function hasEffect({ type }: InputEvent): boolean {
  return type !== 'move' && type !== 'leave' && type !== 'idle';
}

/** Playwright measures a turn of the wheel in pixels. */
export const PIXELS_PER_NOTCH = 120;
