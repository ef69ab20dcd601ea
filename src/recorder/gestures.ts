// Passes the person's input on, and makes gestures of it, each with the app as it was just before.

import { withTimeLimit } from '../base/clock.js';
import { Queue } from '../base/queue.js';
import { isWhole, nodeAt, surfaceAt } from '../codegen/node-at.js';
import type { AppView } from '../codegen/view.js';
import type { Scope } from '../engine/target.js';
import type { Point } from '../model/geometry.js';
import type { InputEvent, MouseButton } from '../model/input.js';
import { type Modifier, nameOfKey } from '../model/keys.js';
import { labelsOf, type UiNode } from '../model/node.js';
import type { NodeCapture } from '../model/screen.js';
import { rootOf } from '../model/traversal.js';
import type { SeatClient } from '../seat/client.js';
import { hasEffect } from '../seat/protocol.js';
import type { SnapshotPrefetcher } from './snapshot-prefetcher.js';

/** In pixels. A hand moves less than this during a click. */
export const SLOP = 6;

/** In milliseconds, as GTK and Qt have it. */
export const DOUBLE_CLICK_TIME = 400;

const CHECK_TIMEOUT = 200;
const PAINT_TIMEOUT = 1000;

export interface Spot {
  view: AppView;
  point: Point;
  /** Undefined beside all windows. */
  node?: UiNode;
  isOnPopup: boolean;
  /** Its window, where the tree may not be enough to find it by. */
  capture?: NodeCapture;
}

export type Gesture =
  | { kind: 'click'; spot: Spot; button: MouseButton; modifiers: Modifier[]; at: number }
  | { kind: 'drag'; from: Spot; to: Spot }
  | { kind: 'wheel'; spot: Spot; notches: Point }
  /** Text that follows text has no view. */
  | { kind: 'text'; text: string; view?: AppView }
  | { kind: 'key'; chord: string; view: AppView }
  /** The app gave no tree in time. */
  | { kind: 'lost' };

/** Whether it works on what was typed before, as far as its shortcut or its English name tells. */
export function editingCommandOf(gesture: Gesture): 'undo' | 'paste' | 'cut' | undefined {
  const node = gesture.kind === 'click' ? gesture.spot.node : undefined;
  const name = gesture.kind === 'key' ? gesture.chord : node && isWhole(node) ? node.name : '';
  if (/^(Control\+(Shift\+)?Z|Control\+Y)$|^(Undo|Redo)\b/.test(name)) return 'undo';
  if (/^(Control\+(Shift\+)?V|Shift\+Insert)$|^Paste\b/.test(name)) return 'paste';
  return /^(Control\+(X|Backspace|Delete)|Shift\+Delete|Cut)$/.test(name) ? 'cut' : undefined;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Gestures {
  readonly #modifiers = new Set<Modifier>();
  #point: Point = { x: 0, y: 0 };
  #press: Extract<Gesture, { kind: 'click' }> | undefined;
  #last: Gesture | undefined;
  readonly #queue = new Queue();

  constructor(
    private readonly scope: Scope,
    private readonly seat: Pick<SeatClient, 'forward'>,
    private readonly prefetcher: SnapshotPrefetcher,
    private readonly onGesture: (gesture: Gesture) => void,
  ) {}

  get isPressing(): boolean {
    return this.#press !== undefined;
  }

  /** Resolves once these, and all before them, have been delivered. */
  feed(events: InputEvent[]): Promise<unknown> {
    const at = performance.now();
    const pass = async (): Promise<void> => {
      const gestures: Gesture[] = [];
      for (const event of events) gestures.push(...[(await this.#follow(event, at)) ?? []].flat());
      await this.seat.forward(events);
      if (events.some(hasEffect)) this.prefetcher.invalidate();
      this.#last = gestures.at(-1) ?? this.#last;
      gestures.forEach(this.onGesture);
      if (events.some((event) => event.type === 'button' && event.down)) await this.#waitUntilRead();
    };
    // What the seat refuses has not happened.
    return this.#queue.run(pass).catch(() => {});
  }

  /** A press that was held up would arrive with its release, which GTK 4 may lose if the press closes a submenu. */
  async #waitUntilRead(): Promise<void> {
    const { seat } = this.scope.ports;
    await withTimeLimit(CHECK_TIMEOUT, Promise.all(this.scope.windows().map(({ id }) => seat.ping(id))));
  }

  async #follow(event: InputEvent, at: number): Promise<Gesture | undefined> {
    if (event.type === 'move') this.#point = { x: event.x, y: event.y };
    if (event.type === 'button') return event.down ? this.#beginPress(event.button, at) : this.#endPress();
    if (event.type === 'key') return this.#key(nameOfKey(event.key), event.down);
    if (event.type === 'text') {
      if (this.#last?.kind === 'text') return { kind: 'text', text: event.text };
      const view = await this.prefetcher.current();
      return view ? { kind: 'text', text: event.text, view } : { kind: 'lost' };
    }
    if (event.type !== 'wheel') return undefined;
    const spot = this.#last?.kind === 'wheel' ? this.#last.spot : await this.#spot();
    return spot && { kind: 'wheel', spot, notches: { x: event.x, y: event.y } };
  }

  async #key(name: string | undefined, down: boolean): Promise<Gesture | undefined> {
    if (name === 'Control' || name === 'Alt' || name === 'Shift' || name === 'Meta')
      return void this.#modifiers[down ? 'add' : 'delete'](name);
    if (!down) return undefined;
    const view = await this.prefetcher.current();
    if (!view || !name) return { kind: 'lost' };
    const key = this.#modifiers.size > 0 && /^[a-z]$/.test(name) ? name.toUpperCase() : name;
    return { kind: 'key', chord: [...this.#modifiers, key].join('+'), view };
  }

  async #beginPress(button: MouseButton, at: number): Promise<Gesture | undefined> {
    // Waiting would part a double click, and what it means is what the first click meant.
    const last = this.#last;
    const isSecond =
      last?.kind === 'click' && at - last.at < DOUBLE_CLICK_TIME && distance(last.spot.point, this.#point) <= SLOP;
    const spot = isSecond && last.spot.node?.role !== 'button' ? last.spot : await this.#spot();
    this.#press = spot && { kind: 'click', spot, button, modifiers: [...this.#modifiers], at };
    return spot ? undefined : { kind: 'lost' };
  }

  async #endPress(): Promise<Gesture | undefined> {
    const press = this.#press;
    this.#press = undefined;
    if (!press || distance(press.spot.point, this.#point) <= SLOP) return press;
    const to = await this.#spot();
    return to ? { kind: 'drag', from: press.spot, to } : { kind: 'lost' };
  }

  /** A repaint alone is mostly the pointer's own doing, so a control that is still there is trusted. */
  async #spot(): Promise<Spot | undefined> {
    const { prefetcher, scope } = this;
    const point = this.#point;
    let view = await prefetcher.current();
    let node = view && nodeAt(scope, view, point);
    if (view && !prefetcher.isStill && !node?.isTreeless) {
      const holds =
        node?.driver.isWidget &&
        isWhole(node) &&
        (await withTimeLimit(CHECK_TIMEOUT, node.driver.isUnchanged(false)).catch(() => false));
      if (!holds) view = await prefetcher.current({ anew: true });
      node = view && nodeAt(scope, view, point);
    }
    const root = node && (!node.parent || !(node.name || node.text || labelsOf(node)[0])) ? rootOf(node) : undefined;
    const isOnPopup = node?.window.surfaces.find(({ id }) => id === surfaceAt(scope, point))?.kind === 'popup';
    return view && { view, point, node, isOnPopup, capture: root && (await this.#capture(root)) };
  }

  /** An X11 app shows its painting stroke by stroke, so what the pointer has just reached may be blank. */
  async #capture(root: UiNode): Promise<NodeCapture | undefined> {
    const { activity, pixels } = this.scope.ports;
    await withTimeLimit(
      PAINT_TIMEOUT,
      activity.acknowledge(root.window.pid).then(() => activity.quiet([root.window])),
    );
    return pixels.capture(root);
  }
}
