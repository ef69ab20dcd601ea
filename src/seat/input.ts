// Pointer and keyboard gestures. Each resolves once the app that got it has handled it.

import { setTimeout as sleep } from 'node:timers/promises';
import { HandsError } from '../base/errors.js';
import type { Point } from '../model/geometry.js';
import { type ClickGesture, type Delivery, DOUBLE_CLICK, type InputEvent } from '../model/input.js';
import { keyFor, keyUnder, type Modifier, parseChord, typable } from '../model/keys.js';
import type { SeatWindow } from '../model/window.js';
import type { Activity } from './activity.js';
import type { SeatClient } from './client.js';
import { type GlobalShortcut, GlobalShortcuts } from './global-shortcuts.js';
import { isRefusal, MAX_TEXT_LENGTH } from './protocol.js';
import { type Stroke, touchFrames } from './touch.js';
import { type WheelStyle, wheelRequests } from './wheel.js';

/**
 * Toolkits tell a double click, and GTK 3 a click that merely ends the opening of a menu, by the events' timestamps.
 * The seat's clock is put forward by this much before a click, in place of a real wait.
 */
const PAUSE_BEFORE_CLICK: InputEvent = { type: 'idle', ms: 1000 };

/** Qt 6.11 takes no press for a second one if it has the timestamp of the first. */
const PAUSE_WITHIN_CLICKS: InputEvent = { type: 'idle', ms: 1 };

/** In milliseconds, between two reports of a touch screen. */
const TOUCH_FRAME = 16;

const ASTRAL = /([\u{10000}-\u{10ffff}])/u;

/** What only the toolkit of a window knows about its input. */
export interface InputQuirks {
  /** For how many milliseconds after a key the window ignores Enter. */
  enterDelay(window: SeatWindow): Promise<number>;
  /** If the toolkit sends keys on a detour before it handles them, waits until they are back, and says so. */
  waitForRelayedKeys(window: SeatWindow): Promise<boolean>;
  wheelStyle(window: SeatWindow): WheelStyle;
  /** Whether it must have handled the modifiers of a shortcut before it gets the key. */
  needsModifiersFirst(window: SeatWindow): boolean;
  /** Whether characters beyond U+FFFF have to be entered by their codes. */
  dropsAstralKeys(window: SeatWindow): Promise<boolean>;
}

function mayMoveFocus(event: InputEvent): boolean {
  if (event.type === 'text') return /[\t\n]/.test(event.text);
  return (
    event.type === 'button' ||
    event.type === 'touch' ||
    (event.type === 'key' && /Tab|Return|Enter|Escape|Up|Down|Alt|^F\d|[\t\n]/.test(event.key))
  );
}

function isKey({ type }: InputEvent): boolean {
  return type === 'key' || type === 'text';
}

function isEnter(event: InputEvent): boolean {
  if (event.type === 'text') return event.text.startsWith('\n');
  return event.type === 'key' && event.down && ['Return', 'KP_Enter', '\n'].includes(event.key);
}

export class Input {
  /** Undefined while the pointer is off the screen. */
  position: Point | undefined;
  /** Counts the input that may have moved the focus. */
  focusMoves = 0;
  readonly #heldKeys = new Set<string>();
  readonly #shortcuts: GlobalShortcuts;
  /** While a button is held. */
  #pressedAt: Point | undefined;
  #lastKeyAt = Number.NEGATIVE_INFINITY;
  #lastClick: { point: Point; at: number } | undefined;

  constructor(
    private readonly seat: SeatClient,
    private readonly activity: Activity,
    private readonly quirks: InputQuirks,
    globalShortcuts: () => GlobalShortcut[],
  ) {
    this.#shortcuts = new GlobalShortcuts(globalShortcuts, (pid, send) => this.sendCommand(pid, send));
    seat.on('control', () => {
      this.#heldKeys.clear();
      this.focusMoves++;
    });
  }

  get deliveries(): number {
    return this.seat.deliveries;
  }

  /** Runs a request that acts on an app by another route, such as D-Bus, and waits as it does after input. */
  async sendCommand(pid: number | undefined, send: () => Promise<void>): Promise<void> {
    await this.seat.command(send);
    if (pid === undefined) return;
    this.activity.expectPaint(pid);
    await this.activity.acknowledge(pid);
  }

  async move(to: Delivery, point: Point, steps = 1): Promise<void> {
    const from = this.position ?? point;
    for (let step = 1; step <= steps; step++) {
      const along = (start: number, end: number): number => start + ((end - start) * step) / steps;
      const next = { x: along(from.x, point.x), y: along(from.y, point.y) };
      await this.#send(to, [{ type: 'move', ...next }], next);
      this.position = next;
    }
  }

  async leave(to: Delivery): Promise<void> {
    await this.#send(to, [{ type: 'leave' }], this.position);
    this.position = undefined;
  }

  /** For how many more milliseconds the last click would be mixed up with clicks at this point. */
  doubleClickTimeLeft(point: Point, clickCount = 1): number {
    if (!this.#lastClick) return 0;
    const { point: last, at } = this.#lastClick;
    const distance = Math.max(Math.abs(point.x - last.x), Math.abs(point.y - last.y));
    // While the timer runs, GTK counts a double click elsewhere on the same widget as two single ones.
    return distance > DOUBLE_CLICK.distance && clickCount === 1
      ? 0
      : Math.max(0, at + DOUBLE_CLICK.time - performance.now());
  }

  async waitOutDoubleClick(point: Point, clickCount?: number): Promise<void> {
    const timeLeft = this.doubleClickTimeLeft(point, clickCount);
    // Timers may fire a millisecond early.
    if (timeLeft > 0) await sleep(timeLeft + 2);
  }

  /** Clicks where the pointer is. */
  async click(to: Delivery, { button = 'left', clickCount = 1, delay = 0, surface }: ClickGesture): Promise<void> {
    const press: InputEvent = { type: 'button', button, down: true };
    const release: InputEvent = { type: 'button', button, down: false };
    // Only the first press is guarded: it may itself open something under the pointer.
    const presses = Array.from({ length: clickCount }, (_, index) =>
      index === 0 ? [PAUSE_BEFORE_CLICK, { ...press, surface }] : [PAUSE_WITHIN_CLICKS, press],
    );
    if (delay > 0) {
      for (const [index, events] of presses.entries()) {
        // The first click may have closed the window.
        const delivery = index === 0 ? to : { progress: to.progress };
        await this.#hold(delivery, events, [release], () => sleep(delay), this.position);
      }
    } else {
      await this.#send(
        to,
        presses.flatMap((events) => [...events, release]),
        this.position,
      );
    }
    this.#lastClick = this.position && { point: this.position, at: performance.now() };
  }

  /** GTK keeps only the last of the pointer's moves, for the next tick of its frame clock, and only then begins a drag. */
  async letDragArrive(to: Delivery): Promise<void> {
    const hasMoved = this.#pressedAt !== undefined && this.position !== this.#pressedAt;
    const dragged = hasMoved ? await this.#receiver(to.window, this.position) : undefined;
    if (!dragged) return;
    this.activity.expectPaint(dragged.pid);
    await this.activity.settle([dragged]);
    await this.activity.acknowledge(dragged.pid);
  }

  async button(to: Delivery, down: boolean, { button = 'left', clickCount = 1 }: ClickGesture): Promise<void> {
    if (!down) await this.letDragArrive(to);
    this.#pressedAt = down ? this.position : undefined;
    const pause = down ? [clickCount === 1 ? PAUSE_BEFORE_CLICK : PAUSE_WITHIN_CLICKS] : [];
    return this.#send(to, [...pause, { type: 'button', button, down }], this.position);
  }

  /** Runs `gesture` with the left button held. If it fails, a drag that it has begun is cancelled, not dropped. */
  async holdButton(to: Delivery, gesture: () => Promise<void>): Promise<void> {
    if (this.position) await this.waitOutDoubleClick(this.position);
    await this.button(to, true, {});
    await this.#releaseAllIfItFails(gesture);
    await this.button(to, false, {});
  }

  async holdDrag(to: Delivery, begin: () => Promise<void>, gesture: () => Promise<void>): Promise<void> {
    await begin();
    this.position = undefined;
    await this.#releaseAllIfItFails(gesture);
    await this.button(to, false, {});
  }

  /** Lets go of all keys, buttons and fingers, and cancels a drag. */
  async releaseAll(): Promise<void> {
    await this.seat.request('interrupt', {});
    this.#heldKeys.clear();
    this.#pressedAt = undefined;
    await this.#shortcuts.releaseAll();
  }

  requireTouch(): void {
    if (this.seat.can('touch')) return;
    const advice = this.seat.isLive ? 'On a live desktop, hands has none.' : 'Set the option hasTouch: true.';
    throw new HandsError('unsupported', `The desktop has no touch screen. ${advice}`);
  }

  async tap(to: Delivery, point: Point, surface?: number): Promise<void> {
    this.requireTouch();
    const [down = [], up = []] = touchFrames([{ from: point, to: point }], 0, surface);
    await this.#send(to, [PAUSE_BEFORE_CLICK, ...down, PAUSE_WITHIN_CLICKS, ...up], point);
    this.#lastClick = { point, at: performance.now() };
  }

  /** In real time, since toolkits tell the speed of a finger by their own clocks. */
  async stroke(to: Delivery, strokes: Stroke[], steps: number): Promise<void> {
    this.requireTouch();
    await this.#releaseAllIfItFails(async () => {
      for (const [index, events] of touchFrames(strokes, steps).entries()) {
        await Promise.all([
          this.#send(to, index === 0 ? [PAUSE_BEFORE_CLICK, ...events] : events, strokes[0]?.from),
          sleep(TOUCH_FRAME),
        ]);
      }
    });
  }

  /** With `isForScrolling` only the distance matters, and not the notches. */
  async wheel(to: Delivery, notches: Point, isForScrolling = false): Promise<void> {
    const receiver = await this.#receiver(to.window, this.position);
    const style = receiver ? this.quirks.wheelStyle(receiver) : 'plain';
    for (const events of wheelRequests(style, notches, isForScrolling)) {
      await this.#send(to, events, this.position);
      if (receiver && style === 'stepwise') await this.activity.settle([receiver]);
    }
  }

  async key(to: Delivery, name: string, down: boolean): Promise<void> {
    const key = keyUnder(this.#heldKeys, keyFor(name));
    const isTaken = await (down ? this.#shortcuts.press([...this.#heldKeys, key]) : this.#shortcuts.release(key));
    if (!isTaken) await this.#send(to, [{ type: 'key', key, down }]);
    if (down) this.#heldKeys.add(key);
    else this.#heldKeys.delete(key);
  }

  async press(to: Delivery, chord: string, delay = 0): Promise<void> {
    const named = parseChord(chord);
    const keys = named.map((key) => keyUnder([...this.#heldKeys, ...named], key));
    if (await this.#shortcuts.press([...this.#heldKeys, ...keys])) {
      await sleep(delay);
      await this.#shortcuts.release(keys.at(-1) ?? '');
      return;
    }
    const { down, up } = this.#strokes(
      keys.filter((key, index) => index === keys.length - 1 || !this.#heldKeys.has(key)),
    );
    const strike = (presses: InputEvent[], releases: InputEvent[]): Promise<void> =>
      delay > 0 ? this.#hold(to, presses, releases, () => sleep(delay)) : this.#send(to, [...presses, ...releases]);
    const receiver = down.length > 1 ? await this.#receiver(to.window, undefined) : undefined;
    if (!receiver || !this.quirks.needsModifiersFirst(receiver)) return strike(down, up);
    await this.#hold(to, down.slice(0, -1), up.slice(1), () => strike(down.slice(-1), up.slice(0, 1)));
  }

  async pressRepeatedly(to: Delivery, name: string, count: number): Promise<void> {
    const { down, up } = this.#strokes([keyFor(name)]);
    for (let left = count; left > 0; left -= MAX_TEXT_LENGTH) {
      await this.#send(to, Array.from({ length: Math.min(left, MAX_TEXT_LENGTH) }, () => [...down, ...up]).flat());
    }
  }

  /** Runs `gesture` with the modifiers held. */
  withModifiers(to: Delivery, modifiers: Modifier[], gesture: () => Promise<void>): Promise<void> {
    const { down, up } = this.#strokes(modifiers.map(keyFor).filter((key) => !this.#heldKeys.has(key)));
    return down.length > 0 ? this.#hold(to, down, up, gesture) : gesture();
  }

  /** Goes in pieces, each acknowledged, so that neither a slow app's socket nor the keymap overflows. */
  async type(to: Delivery, text: string, delay = 0): Promise<void> {
    // A line break starts a piece, as it may have to wait for the keys before it.
    const piece = new RegExp(`[^][^\\n]{0,${delay > 0 ? 0 : MAX_TEXT_LENGTH - 1}}`, 'gu');
    for (const { 0: characters, index } of typable(text).matchAll(piece)) {
      if (index > 0) to.progress.throwIfOver();
      await this.#typePiece(to, characters);
      if (delay > 0) await sleep(delay);
    }
  }

  /** False if nothing was sent, since no text input is enabled. */
  async ime(to: Delivery, { commit, preedit }: { commit: string; preedit: string }): Promise<boolean> {
    try {
      await this.#send(to, [{ type: 'ime', commit: typable(commit), preedit: typable(preedit) }]);
      return true;
    } catch (error) {
      if (isRefusal(error, 'no_text_input')) return false;
      throw error;
    }
  }

  async #releaseAllIfItFails(gesture: () => Promise<void>): Promise<void> {
    try {
      await gesture();
    } catch (error) {
      await this.releaseAll();
      throw error;
    }
  }

  async #typePiece(to: Delivery, text: string): Promise<void> {
    const receiver = ASTRAL.test(text) ? await this.#receiver(to.window, undefined) : undefined;
    const parts = receiver && (await this.quirks.dropsAstralKeys(receiver)) ? text.split(ASTRAL) : [text];
    for (const [index, part] of parts.entries()) {
      if (index % 2 === 0) {
        if (part) await this.#send(to, [{ type: 'text', text: part }]);
      } else {
        const { down, up } = this.#strokes(['Control_L', 'Shift_L', 'u']);
        await this.#send(to, [...down, ...up, { type: 'text', text: `${part.codePointAt(0)?.toString(16)} ` }]);
      }
    }
  }

  #strokes(keys: string[]): { down: InputEvent[]; up: InputEvent[] } {
    return {
      down: keys.map((key) => ({ type: 'key', key, down: true })),
      up: keys.toReversed().map((key) => ({ type: 'key', key, down: false })),
    };
  }

  /** What went down comes up again, also after a failure, and also if the window has gone in between. */
  async #hold(
    to: Delivery,
    down: InputEvent[],
    up: InputEvent[],
    during: () => Promise<void>,
    point?: Point,
  ): Promise<void> {
    try {
      await this.#send(to, down, point);
      await during();
    } catch (error) {
      await this.seat.input(up);
      throw error;
    }
    await this.#deliver(up, await this.#receiver(to.window, point));
  }

  async #send(to: Delivery, events: InputEvent[], point?: Point): Promise<void> {
    const receiver = await this.#receiver(to.window, point);
    if (receiver && events.some(isEnter)) await this.#waitUntilEnterCounts(receiver);
    to.progress.throwIfAborted();
    const send = async (): Promise<void> => {
      while (!(await this.#offer(events, receiver, to))) to.progress.throwIfOver();
    };
    await (to.guardKeys && events.some(isKey) ? to.guardKeys(send) : send());
  }

  /** False if the seat was busy, and has delivered nothing. */
  async #offer(events: InputEvent[], receiver: SeatWindow | undefined, to: Delivery): Promise<boolean> {
    try {
      await this.#deliver(events, receiver, to);
      return true;
    } catch (error) {
      if (!isRefusal(error, 'busy')) throw error;
      if (receiver) await this.activity.catchUp(receiver.pid);
      return false;
    }
  }

  async #waitUntilEnterCounts(window: SeatWindow): Promise<void> {
    const timeLeft = this.#lastKeyAt + (await this.quirks.enterDelay(window)) - performance.now();
    if (timeLeft <= 0) return;
    await sleep(timeLeft);
    await this.activity.acknowledge(window.pid);
  }

  async #deliver(
    events: InputEvent[],
    receiver: SeatWindow | undefined,
    { window, isApproach }: Partial<Delivery> = {},
  ): Promise<void> {
    if (events.some(mayMoveFocus)) this.focusMoves++;
    const sent = this.seat.input(events, window);
    if (!receiver) return sent;
    if (events.some(({ type }) => type !== 'move' && type !== 'leave')) this.activity.expectPaint(receiver.pid);
    // The seat serves requests in order, so the ping need not wait for the input's reply.
    await Promise.all([
      sent,
      isApproach ? this.activity.catchUp(receiver.pid) : this.activity.acknowledge(receiver.pid),
    ]);
    if (!events.some(isKey)) return;
    if (await this.quirks.waitForRelayedKeys(receiver)) {
      this.activity.expectPaint(receiver.pid);
      await this.activity.acknowledge(receiver.pid);
    }
    this.#lastKeyAt = performance.now();
  }

  /** The window that gets the input: the one addressed, or else what is under the point, or has the focus. */
  async #receiver(window: number | undefined, point: Point | undefined): Promise<SeatWindow | undefined> {
    const id = window ?? (point && (await this.seat.hitTest(point)).window);
    return this.seat.window(id ?? null) ?? this.seat.windows.find(({ active }) => active);
  }
}
