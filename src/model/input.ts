// The vocabulary of pointer and keyboard input, which the actions and the seat share.

import type { Progress } from '../base/progress.js';
import type { HostDelivery } from './embedded-host.js';
import type { Point } from './geometry.js';

export type MouseButton = 'left' | 'right' | 'middle';

/** Playwright measures a turn of the wheel in pixels. */
export const PIXELS_PER_NOTCH = 120;

/** GTK's gestures ignore timestamps: they count presses that are this close, by a timer of 400 ms.
 * For as long, the list of a Qt combo box ignores a click within 9 pixels of the one that opened it. */
export const DOUBLE_CLICK = { distance: 9, time: 420 };

/** Calls `send`, which delivers some keys, in such a way that they reach the widget which they are meant for. */
export type KeyGuard = (send: () => Promise<void>) => Promise<void>;

/** Where input goes, and on whose behalf. Without a window it goes wherever the focus or the pointer is. */
export interface Delivery {
  progress: Progress;
  window?: number;
  /** More input follows, which will be acknowledged for both. */
  isApproach?: boolean;
  guardKeys?: KeyGuard;
}

export interface ClickGesture {
  /** It is a tap of a finger, and the pointer stays where it is. */
  isTouch?: boolean;
  button?: MouseButton;
  clickCount?: number;
  /** Between press and release, in milliseconds. */
  delay?: number;
  /** The seat refuses the press with `wrong_target` if another surface is under the pointer. */
  surface?: number;
}

/** What a drag that comes from no app carries. A string is the path of a file. */
export interface DragContent {
  files: (string | { name: string; buffer: Uint8Array })[];
  data: Record<string, string>;
}

/** Something that moves is repainted more often than this. */
export const ANIMATION_GAP = 40;

/** What an embedded host can be asked to do to one of its nodes, in place of real input. */
export type HostCommand = { delivery?: HostDelivery } & (
  | { op: 'click' }
  | { op: 'key'; key: string }
  | { op: 'type'; text: string }
  | { op: 'set_value'; value: string }
);

export type InputEvent =
  | ({ type: 'move' } & Point)
  | { type: 'leave' }
  | { type: 'button'; button: MouseButton; down: boolean; surface?: number }
  | ({ type: 'wheel'; smooth?: boolean } & Point)
  | { type: 'key'; key: string; down: boolean }
  | { type: 'text'; text: string }
  | { type: 'ime'; commit: string; preedit: string }
  | ({ type: 'touch'; phase: 'down' | 'move'; finger: number; surface?: number } & Point)
  | { type: 'touch'; phase: 'up'; finger: number }
  | { type: 'idle'; ms: number };
