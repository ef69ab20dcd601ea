// The desktop's keyboard and mouse. They act wherever the focus or the pointer is, and wait for no element.

import type { Scope } from '../locators/context.js';
import { takesEffect } from '../locators/effect.js';
import { runOperation } from '../locators/operation.js';
import type { Delivery, Input } from '../seat/input.js';
import { keyTitle } from '../seat/keys.js';
import { PIXELS_PER_NOTCH } from '../seat/protocol.js';

type Gesture = (input: Input, to: Delivery) => Promise<void>;

function send(scope: Scope, api: string, title: string, gesture: Gesture): Promise<void> {
  return runOperation(scope, { api, title }, async (progress) => {
    await scope.context.activity.settle(scope.windows());
    await scope.confirm();
    await gesture(scope.context.input, { progress });
  });
}

export class Keyboard {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** A key or a shortcut, by Playwright's names: `Enter`, `Control+Shift+S`. */
  press(key: string, { delay }: { delay?: number } = {}): Promise<void> {
    return send(this.#scope, 'keyboard.press', keyTitle('Press', key), (input, to) => input.press(to, key, delay));
  }

  down(key: string): Promise<void> {
    return send(this.#scope, 'keyboard.down', keyTitle('Hold', key), (input, to) => input.key(to, key, true));
  }

  up(key: string): Promise<void> {
    return send(this.#scope, 'keyboard.up', keyTitle('Release', key), (input, to) => input.key(to, key, false));
  }

  /** Any Unicode text, as key presses. Held modifiers do not change it. */
  type(text: string, { delay }: { delay?: number } = {}): Promise<void> {
    return send(this.#scope, 'keyboard.type', 'Type', (input, to) => input.type(to, text, delay));
  }
}

/** An input method, as for Chinese or Japanese, on the field that has the focus. */
export class Ime {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Shows text that is still being composed, in place of the last. An empty text cancels it. */
  compose(text: string): Promise<void> {
    return this.#send('compose', 'Compose', { commit: '', preedit: text });
  }

  /** Ends the composition, and inserts this text. */
  commit(text: string): Promise<void> {
    return this.#send('commit', 'Commit', { commit: text, preedit: '' });
  }

  #send(method: string, title: string, text: { commit: string; preedit: string }): Promise<void> {
    return send(this.#scope, `ime.${method}`, title, async (input, to) => {
      if (!this.#scope.context.seat.client.can('ime'))
        throw new Error("A live desktop's input method is the person's. Use keyboard.type.");
      // An app enables its text input a moment after a field has taken the focus.
      if (await takesEffect(this.#scope.context, () => input.ime(to, text))) return;
      throw new Error(
        'The focus is in no field that takes an input method. X11 apps, and Qt before 6.7, never do, as they lack the protocol text-input-v3. Use keyboard.type.',
      );
    });
  }
}

export interface MouseButtonOptions {
  button?: 'left' | 'right' | 'middle';
  clickCount?: number;
}

/** Coordinates are those of the screen, as `boundingBox` gives them. */
export class Mouse {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  move(x: number, y: number, { steps = 1 }: { steps?: number } = {}): Promise<void> {
    return send(this.#scope, 'mouse.move', `Move to ${x},${y}`, (input, to) =>
      input.move(to, { x, y }, Math.max(1, Math.ceil(steps))),
    );
  }

  down(options: MouseButtonOptions = {}): Promise<void> {
    return send(this.#scope, 'mouse.down', 'Mouse down', (input, to) => input.button(to, true, options));
  }

  up(options: MouseButtonOptions = {}): Promise<void> {
    return send(this.#scope, 'mouse.up', 'Mouse up', (input, to) => input.button(to, false, options));
  }

  click(x: number, y: number, options: MouseButtonOptions & { delay?: number } = {}): Promise<void> {
    return send(this.#scope, 'mouse.click', `Click at ${x},${y}`, async (input, to) => {
      await input.waitOutDoubleClick({ x, y }, options.clickCount);
      await input.move(to, { x, y });
      await input.click(to, options);
    });
  }

  dblclick(
    x: number,
    y: number,
    options: { button?: MouseButtonOptions['button']; delay?: number } = {},
  ): Promise<void> {
    return this.click(x, y, { ...options, clickCount: 2 });
  }

  /** Turns the wheel by one notch for each 120 pixels or part of them. How far that scrolls is up to the app. */
  wheel(deltaX: number, deltaY: number): Promise<void> {
    const notches = (delta: number): number => Math.sign(delta) * Math.ceil(Math.abs(delta) / PIXELS_PER_NOTCH);
    return send(this.#scope, 'mouse.wheel', 'Mouse wheel', (input, to) => {
      if (![deltaX, deltaY].every(Number.isFinite)) throw new Error('The deltas must be numbers.');
      return input.wheel(to, { x: notches(deltaX), y: notches(deltaY) });
    });
  }
}
