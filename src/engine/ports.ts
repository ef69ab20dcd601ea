// What the engine, the actions and the matchers need of the outside world. start.ts supplies the real implementations,
// and tests/unit/fakes has a fake of each.

import type { ChangeSignal } from '../base/change-signal.js';
import type { Clock } from '../base/clock.js';
import type { Progress } from '../base/progress.js';
import type { Box, Point, Size } from '../model/geometry.js';
import type { Image } from '../model/image/image.js';
import type { ClickGesture, Delivery, DragContent } from '../model/input.js';
import type { Modifier } from '../model/keys.js';
import type { Pixels } from '../model/screen.js';
import type { Secrets } from '../model/secrets/secrets.js';
import type { Tree } from '../model/snapshot.js';
import type { SeatWindow, SurfaceHit } from '../model/window.js';
import type { Instrumentation } from './instrumentation.js';
import type { RunningCalls } from './running-calls.js';

/** A window with its popups and nothing over them; a monitor, where '' is the user's; or all of the seat's windows. */
export type CaptureSubject = number | { monitor: string } | undefined;

/** The compositor's knowledge of the windows, and of who is using them. */
export interface SeatPort {
  /** Bottom first. */
  readonly windows: SeatWindow[];
  readonly scale: number;
  /** It is the user's own desktop, and not a private one. */
  readonly isLive: boolean;
  /** Why calls have to wait, while the user has taken over the seat. */
  readonly takeover: string | undefined;
  window(id: number | null): SeatWindow | undefined;
  /** Resolves once the window's app has read all that was sent to it: false if the window has gone. */
  ping(window: number): Promise<boolean>;
  hitTest(point: Point): Promise<SurfaceHit>;
  /** Gives the window the keyboard. Resolves to whether the user had taken that back since the last time. */
  activate(window: number): Promise<boolean>;
  /** `begun` counts the native drags. `accepted` says whether a drop would be taken now. */
  dragState(): Promise<{ begun: number; accepted: boolean }>;
  capture(subject?: CaptureSubject, scale?: number): Promise<Image & { bounds: Box }>;
  /** Calls back when `takeover` changes. Returns the function that stops that. */
  onTakeover(listener: () => void): () => void;
}

/** Pointer and keyboard gestures. Each resolves once the app has handled it. */
export interface InputPort {
  /** Undefined while the pointer is off the screen. */
  readonly position: Point | undefined;
  /** Counts the input that may have done something. */
  readonly deliveries: number;
  /** Counts the input that may have moved the focus. */
  readonly focusMoves: number;
  move(to: Delivery, point: Point, steps?: number): Promise<void>;
  /** If a button is held, waits until the app has taken in where the pointer is. */
  letDragArrive(to: Delivery): Promise<void>;
  leave(to: Delivery): Promise<void>;
  click(to: Delivery, gesture: ClickGesture): Promise<void>;
  holdButton(to: Delivery, gesture: () => Promise<void>): Promise<void>;
  /** As `holdButton`, for a drag that `begin` starts with the button held. */
  holdDrag(to: Delivery, begin: () => Promise<void>, gesture: () => Promise<void>): Promise<void>;
  /** Throws unless the seat has a touch screen. */
  requireTouch(): void;
  tap(to: Delivery, point: Point, surface?: number): Promise<void>;
  wheel(to: Delivery, notches: Point, isForScrolling?: boolean): Promise<void>;
  /** For how many more milliseconds a click at this point would be counted together with the last one. */
  doubleClickTimeLeft(point: Point, clickCount?: number): number;
  waitOutDoubleClick(point: Point, clickCount?: number): Promise<void>;
  press(to: Delivery, chord: string, delay?: number): Promise<void>;
  pressRepeatedly(to: Delivery, key: string, count: number): Promise<void>;
  type(to: Delivery, text: string, delay?: number): Promise<void>;
  withModifiers(to: Delivery, modifiers: Modifier[], gesture: () => Promise<void>): Promise<void>;
  /** Runs a request that acts on an app by another route, such as D-Bus, and counts it as input. */
  sendCommand(pid: number | undefined, send: () => Promise<void>): Promise<void>;
}

/** Tells when apps have caught up with their input, and what they have repainted. */
export interface ActivityPort {
  /** Counts the repaints. */
  readonly paints: number;
  /** Changes whenever the window is repainted. */
  paintsOf(window: number): number;
  /** Makes the next `settle` wait for a repaint by that process. */
  expectPaint(pid: number): void;
  /** Resolves once the handlers of the process's input have returned. */
  acknowledge(pid: number): Promise<void>;
  /** Resolves once the process's main loop sleeps. */
  idle(pid: number): Promise<void>;
  /** Resolves once the windows show what their last input did. */
  settle(windows: SeatWindow[]): Promise<void>;
  /** Resolves once the windows have stopped painting for `time` milliseconds, or have gone on for too long. */
  quiet(windows: SeatWindow[], time?: number): Promise<void>;
  isQuiet(windows: SeatWindow[]): boolean;
  /** Whether the process has made a window or a popup that is not shown yet. */
  isOpening(pid: number): boolean;
  /** `ignoresOpening` leaves out the first paints of a window or a popup. */
  wasJustRepainted(window: number, box: Box, options?: { ignoresOpening: boolean }): boolean;
}

/** What a user does to a window through its title bar. */
export interface WindowManagerPort {
  /** The user's own windows on a live desktop, which hands has not attached to. */
  readonly foreign: SeatWindow[];
  readonly screen: Box;
  /** Without it, a window can only be closed. */
  readonly canArrange: boolean;
  close(window: number): Promise<unknown>;
  resize(window: number, size: Size): Promise<unknown>;
  move(window: number, corner: Point): Promise<unknown>;
  change(window: number, how: 'maximize' | 'minimize' | 'fullscreen' | 'restore'): Promise<unknown>;
}

export interface ClipboardPort {
  /** Whether what is written here can be pasted in that window. */
  reaches(window: SeatWindow): boolean;
  /** `content` has the same thing in one or more MIME types. With `primary` it is the primary selection too. */
  write(content: Record<string, string | Uint8Array>, options?: { primary?: boolean }): Promise<void>;
  /** Null if the clipboard has nothing of that type. */
  read(type: string, progress: Progress): Promise<Buffer | null>;
  /** Whether an app has read what `write` has put there. */
  wasRead(): Promise<boolean>;
  /** Runs `paste` with the text on the clipboard, and then puts back what was there. */
  borrow<T>(text: string, progress: Progress, paste: () => Promise<T>): Promise<T>;
}

export interface DragSourcePort {
  /** Resolves to the function that begins the drag, for `holdDrag`. */
  prepare(content: DragContent): Promise<() => Promise<void>>;
}

/** What may explain a failure. */
export interface DiagnosticsPort {
  /** The stacks of a process's threads. Undefined if hands has not started it. */
  readStacks(pid: number): Promise<string | undefined>;
  /** Says which D-Bus services apps have asked for in vain, if any. */
  describeRefusedServices(): string | undefined;
}

/** What a desktop's shell shows on behalf of apps, and which therefore is in none of their windows. */
export interface ShellPort {
  /** The file choosers that apps have asked the portal for, and that nobody has answered. */
  openFileChoosers(): { title: string; isModal: boolean; pid?: number }[];
  hasOpenMenu(): boolean;
  /** Closes the exported menus that are open. */
  closeMenus(): Promise<void>;
}

/** Tells whether the processes behind something are still alive. */
export interface Health {
  /** Throws if one has crashed. */
  check(): void;
  /** As `check`, but first waits for the exit status of a process that is only now dying. */
  confirm(): Promise<void>;
}

/** The ports of one desktop. A function that needs only a few of them names those with `Pick`. */
export interface Ports {
  readonly clock: Clock;
  readonly changes: ChangeSignal;
  readonly tree: Pick<Tree, 'read' | 'catchUp'>;
  readonly pixels: Pixels;
  readonly seat: SeatPort;
  readonly windowManager: WindowManagerPort;
  readonly input: InputPort;
  readonly activity: ActivityPort;
  readonly clipboard: ClipboardPort;
  readonly dragSource: DragSourcePort;
  readonly shell: ShellPort;
  readonly diagnostics: DiagnosticsPort;
  /** Of the compositor and the buses. */
  readonly health: Health;
  readonly secrets: Secrets;
  readonly calls: RunningCalls;
  readonly instrumentation: Instrumentation;
  /** In milliseconds, for a call that has no timeout of its own. 0 means none. */
  defaultTimeout(): number;
}
