// The desktop's keyboard and mouse. They act wherever the focus or the pointer is, and wait for no element.

import { typeFreely } from '../actions/keyboard/free-typing.js';
import type { SecretOptions } from '../actions/options.js';
import { HandsError } from '../base/errors.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import type { Point } from '../model/geometry.js';
import { type ClickGesture, type Delivery, PIXELS_PER_NOTCH } from '../model/input.js';
import { keyTitle, typable } from '../model/keys.js';
import type { Input } from '../seat/input.js';
import type { Backend } from './backend.js';

type Gesture = (input: Input, to: Delivery) => Promise<void>;

/** @internal */
export type Devices = Pick<Backend, 'seat' | 'input'> & { scope: Scope };

function send({ scope, input }: Devices, call: CallSpec, gesture: Gesture): Promise<void> {
  return runOperation(scope, call, async (progress) => {
    await scope.ports.activity.settle(scope.windows());
    await scope.confirm();
    await gesture(input, { progress });
  });
}

export class Keyboard {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** A key or a shortcut, by Playwright's names: `Enter`, `Control+Shift+S`. */
  press(key: string, options: { delay?: number } = {}): Promise<void> {
    const call: CallSpec = { api: 'keyboard.press', title: keyTitle('Press', key), optionNames: ['delay'], options };
    return send(this.#devices, call, (input, to) => input.press(to, key, options.delay));
  }

  down(key: string, options?: never): Promise<void> {
    const call: CallSpec = { api: 'keyboard.down', title: keyTitle('Hold', key), options, values: { key } };
    return send(this.#devices, call, (input, to) => input.key(to, key, true));
  }

  up(key: string, options?: never): Promise<void> {
    const call: CallSpec = { api: 'keyboard.up', title: keyTitle('Release', key), options, values: { key } };
    return send(this.#devices, call, (input, to) => input.key(to, key, false));
  }

  /** Any Unicode text, as key presses. Held modifiers do not change it. */
  type(text: string, options: { delay?: number } & SecretOptions = {}): Promise<void> {
    return send(
      this.#devices,
      { api: 'keyboard.type', title: 'Type', optionNames: ['delay', 'secret'], options },
      (_, to) => {
        if (options.secret) this.#devices.scope.ports.secrets.add(typable(text));
        return typeFreely(this.#devices.scope, to, typable(text), options.delay);
      },
    );
  }
}

/** An input method, as for Chinese or Japanese, on the field that has the focus. */
export class Ime {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** Shows text that is still being composed, in place of the last. An empty text cancels it. */
  compose(text: string, options?: never): Promise<void> {
    return this.#send('compose', 'Compose', { commit: '', preedit: text }, options);
  }

  /** Ends the composition, and inserts this text. */
  commit(text: string, options?: never): Promise<void> {
    return this.#send('commit', 'Commit', { commit: text, preedit: '' }, options);
  }

  #send(method: string, title: string, text: { commit: string; preedit: string }, options: undefined): Promise<void> {
    return send(this.#devices, { api: `ime.${method}`, title, options }, async (input, to) => {
      if (!this.#devices.seat.can('ime'))
        throw new HandsError('unsupported', "A live desktop's input method is the person's. Use keyboard.type.");
      // An app enables its text input a moment after a field has taken the focus.
      if (await takesEffect(this.#devices.scope.ports, to.progress, () => input.ime(to, text), PROBE_TIME)) return;
      throw new HandsError(
        'unsupported',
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
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  move(x: number, y: number, options: { steps?: number } = {}): Promise<void> {
    const call: CallSpec = {
      api: 'mouse.move',
      title: `Move to ${x},${y}`,
      optionNames: ['steps'],
      options,
      values: { x, y },
    };
    return send(this.#devices, call, (input, to) => input.move(to, { x, y }, Math.ceil(options.steps ?? 1)));
  }

  down(options: MouseButtonOptions = {}): Promise<void> {
    return send(
      this.#devices,
      { api: 'mouse.down', title: 'Mouse down', optionNames: ['button', 'clickCount'], options },
      (input, to) => input.button(to, true, options),
    );
  }

  up(options: MouseButtonOptions = {}): Promise<void> {
    return send(
      this.#devices,
      { api: 'mouse.up', title: 'Mouse up', optionNames: ['button', 'clickCount'], options },
      (input, to) => input.button(to, false, options),
    );
  }

  click(x: number, y: number, options: MouseButtonOptions & { delay?: number } = {}): Promise<void> {
    return this.#click('mouse.click', { x, y }, options, options);
  }

  dblclick(
    x: number,
    y: number,
    options: { button?: MouseButtonOptions['button']; delay?: number } = {},
  ): Promise<void> {
    return this.#click('mouse.dblclick', { x, y }, options, { ...options, clickCount: 2 });
  }

  /** Turns the wheel by one notch for each 120 pixels or part of them. How far that scrolls is up to the app. */
  wheel(deltaX: number, deltaY: number, options?: never): Promise<void> {
    const notches = (delta: number): number => Math.sign(delta) * Math.ceil(Math.abs(delta) / PIXELS_PER_NOTCH);
    const call: CallSpec = { api: 'mouse.wheel', title: 'Mouse wheel', options, values: { deltaX, deltaY } };
    return send(this.#devices, call, (input, to) => input.wheel(to, { x: notches(deltaX), y: notches(deltaY) }));
  }

  #click(api: 'mouse.click' | 'mouse.dblclick', point: Point, options: object, gesture: ClickGesture): Promise<void> {
    const optionNames = api === 'mouse.click' ? ['button', 'clickCount', 'delay'] : ['button', 'delay'];
    const call: CallSpec = { api, title: `Click at ${point.x},${point.y}`, options, optionNames, values: { ...point } };
    return send(this.#devices, call, async (input, to) => {
      await input.waitOutDoubleClick(point, gesture.clickCount);
      await input.move(to, point);
      await input.click(to, gesture);
    });
  }
}
