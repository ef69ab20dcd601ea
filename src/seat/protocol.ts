// The seat protocol's messages. docs/seat-protocol.md gives their meaning.

import type { ErrorCode } from '../base/error-code.js';
import { HandsError } from '../base/errors.js';
import type { Box, Point, Size } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';
import type { SeatWindow, SurfaceHit } from '../model/window.js';

export const PROTOCOL_VERSION = 1;

/** The most characters in one `text` event. */
export const MAX_TEXT_LENGTH = 32;

/** The most notches, along each axis, in one `wheel` event. */
export const MAX_WHEEL_NOTCHES = 100;

export type Capability =
  | 'claim'
  | 'resize'
  | 'arrange'
  | 'touch'
  | 'drop'
  | 'screen-input'
  | 'screen-capture'
  | 'x11'
  | 'clipboard'
  | 'drag'
  | 'ime'
  | 'menus'
  | 'person';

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
  minimize: Method<OfWindow>;
  fullscreen: Method<OfWindow>;
  restore: Method<OfWindow>;
  move: Method<OfWindow & Point>;
  startDrag: Method<{ epoch: number; files: Record<string, string> }>;
  menus: Method<OfWindow, MenuAddresses>;
  x11: Method<object, { display: string }>;
  drag: Method<object, { begun: number; active: boolean; accepted: boolean }>;
  clipboardTypes: Method<object, { types: string[]; reads: number }>;
  clipboardRead: Method<{ type: string }, { path: string }>;
  clipboardWrite: Method<{ files: Record<string, string>; primary?: boolean }>;
}

export type ServerMessage =
  | { event: 'windows'; windows: SeatWindow[] }
  | ({ event: 'damage' } & Damage)
  | { event: 'epoch'; epoch: number }
  | { event: 'control'; person: boolean; why?: string }
  | { event: 'screen'; screen: Greeting['screen'] }
  | { event: 'copied' }
  | { event: 'person'; events: InputEvent[] }
  | { event?: undefined; id: number; result?: unknown; error?: { code: string; message: string } };

const CODES_OF_REFUSALS = new Map<string, ErrorCode>([
  ['wrong_target', 'wrong_target'],
  ['no_window', 'wrong_target'],
  ['taken_over', 'taken_over'],
  ['unsupported', 'unsupported'],
]);

/** The seat refused a request. `type` is the protocol's error code. */
export class SeatError extends HandsError {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(CODES_OF_REFUSALS.get(type) ?? 'failed', message);
  }
}

export function isRefusal(error: unknown, ...types: string[]): boolean {
  return error instanceof SeatError && types.includes(error.type);
}

export function hasEffect({ type }: InputEvent): boolean {
  return type !== 'move' && type !== 'leave' && type !== 'idle';
}
