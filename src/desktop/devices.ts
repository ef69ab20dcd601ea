// The desktop's keyboard and mouse. They act wherever the focus or the pointer is, and wait for no element.

import { noteIfPassword, typeFreely } from '../actions/keyboard/free-typing.js';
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
import type {
  KeyboardPressOptions,
  KeyboardTypeOptions,
  MouseButtonOptions,
  MouseClickOptions,
  MouseDblclickOptions,
  MouseMoveOptions,
} from './device-options.js';

/** At 4 bytes for each character, it fits one message of an input method. */
const IME_PIECE = /.{1,1000}/gsu;

type Gesture = (input: Input, to: Delivery) => Promise<void>;

/** @internal */
export type Devices = Pick<Backend, 'seat' | 'input'> & { scope: Scope };

/** @internal */
export function sendGesture({ scope, input }: Devices, call: CallSpec, gesture: Gesture): Promise<void> {
  return runOperation(scope, call, async (progress) => {
    await scope.ports.activity.settle(scope.windows());
    await scope.confirm();
    await gesture(input, { progress });
  });
}

/**
 * The desktop's keyboard. Its keys go to the window that has the focus. It does not wait for any element, or for a
 * locator's action that is in progress. See docs/reference.md#keys.
 */
export class Keyboard {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /**
   * Presses and releases a key or a shortcut.
   *
   * @example
   * ```ts
   * await desktop.keyboard.press('Control+Shift+S');
   * ```
   */
  press(key: string, options: KeyboardPressOptions = {}): Promise<void> {
    const call: CallSpec = { api: 'keyboard.press', title: keyTitle('Press', key), optionNames: ['delay'], options };
    return sendGesture(this.#devices, call, (input, to) => input.press(to, key, options.delay));
  }

  /** Presses a key, and holds it until you call `up`. It repeats only with the option `keyRepeat`. */
  down(key: string, options?: never): Promise<void> {
    const call: CallSpec = { api: 'keyboard.down', title: keyTitle('Hold', key), options, values: { key } };
    return sendGesture(this.#devices, call, (input, to) => input.key(to, key, true));
  }

  /** Releases a key that `down` has pressed. */
  up(key: string, options?: never): Promise<void> {
    const call: CallSpec = { api: 'keyboard.up', title: keyTitle('Release', key), options, values: { key } };
    return sendGesture(this.#devices, call, (input, to) => input.key(to, key, false));
  }

  /**
   * Types any Unicode text as key presses. Modifiers that are being held do not change the text.
   *
   * @example
   * ```ts
   * await desktop.keyboard.type('Grüße\n');
   * ```
   */
  type(text: string, options: KeyboardTypeOptions = {}): Promise<void> {
    return sendGesture(
      this.#devices,
      { api: 'keyboard.type', title: 'Type', optionNames: ['delay', 'secret'], options },
      (_, to) => {
        if (options.secret) this.#devices.scope.ports.secrets.add(typable(text));
        return typeFreely(this.#devices.scope, to, typable(text), options.delay);
      },
    );
  }

  /**
   * Inserts text into the focused field at once, as an input method does, with no key presses. Where the field takes no
   * input method, as on X11, in Qt before 6.7 and on a live desktop, hands types the text instead.
   */
  insertText(text: string, options: SecretOptions = {}): Promise<void> {
    const { scope, seat } = this.#devices;
    const call: CallSpec = { api: 'keyboard.insertText', title: 'Insert text', optionNames: ['secret'], options };
    return sendGesture(this.#devices, call, async (input, to) => {
      if (options.secret) scope.ports.secrets.add(typable(text));
      else await noteIfPassword(scope, typable(text));
      for (const [commit] of typable(text).matchAll(IME_PIECE))
        if (!seat.can('ime') || !(await input.ime(to, { commit, preedit: '' }))) await typeFreely(scope, to, commit);
    });
  }
}

/**
 * An input method, such as one for Chinese or Japanese, which acts on the focused field. Each call takes up to 4,000
 * bytes of text. It does not work on a live desktop, in X11 apps, or in Qt before 6.7.
 *
 * @example
 * ```ts
 * await desktop.ime.compose('にほん');
 * await desktop.ime.commit('日本');
 * ```
 */
export class Ime {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** Shows unfinished text in the focused field, replacing any earlier unfinished text. An empty string cancels it. */
  compose(text: string, options?: never): Promise<void> {
    return this.#send('compose', 'Compose', { commit: '', preedit: text }, options);
  }

  /** Ends the composition, and inserts the text into the focused field. */
  commit(text: string, options?: never): Promise<void> {
    return this.#send('commit', 'Commit', { commit: text, preedit: '' }, options);
  }

  #send(method: string, title: string, text: { commit: string; preedit: string }, options: undefined): Promise<void> {
    return sendGesture(this.#devices, { api: `ime.${method}`, title, options }, async (input, to) => {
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

/**
 * The desktop's mouse. Its coordinates are logical pixels on the screen, as `locator.boundingBox` returns them. It does
 * not wait for any element, or for a locator's action that is in progress.
 *
 * @example
 * ```ts
 * await desktop.mouse.move(100, 100);
 * await desktop.mouse.down();
 * await desktop.mouse.move(300, 200, { steps: 10 });
 * await desktop.mouse.up();
 * ```
 */
export class Mouse {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** Moves the pointer to a position on the screen. */
  move(x: number, y: number, options: MouseMoveOptions = {}): Promise<void> {
    const call: CallSpec = {
      api: 'mouse.move',
      title: `Move to ${x},${y}`,
      optionNames: ['steps'],
      options,
      values: { x, y },
    };
    return sendGesture(this.#devices, call, async (input, to) => {
      // Otherwise a path would lose its corners.
      await input.letDragArrive(to);
      await input.move(to, { x, y }, Math.ceil(options.steps ?? 1));
    });
  }

  /** Presses a button where the pointer is, and holds it until you call `up`. */
  down(options: MouseButtonOptions = {}): Promise<void> {
    return sendGesture(
      this.#devices,
      { api: 'mouse.down', title: 'Mouse down', optionNames: ['button', 'clickCount'], options },
      (input, to) => input.button(to, true, options),
    );
  }

  /** Releases a button that `down` has pressed. */
  up(options: MouseButtonOptions = {}): Promise<void> {
    return sendGesture(
      this.#devices,
      { api: 'mouse.up', title: 'Mouse up', optionNames: ['button', 'clickCount'], options },
      (input, to) => input.button(to, false, options),
    );
  }

  /** Moves the pointer to a position on the screen, and clicks there. */
  click(x: number, y: number, options: MouseClickOptions = {}): Promise<void> {
    return this.#click('mouse.click', { x, y }, options, options);
  }

  /** Moves the pointer to a position on the screen, and double-clicks there. */
  dblclick(x: number, y: number, options: MouseDblclickOptions = {}): Promise<void> {
    return this.#click('mouse.dblclick', { x, y }, options, { ...options, clickCount: 2 });
  }

  /** Turns the wheel by one notch for each 120 pixels, rounding up. The app decides how far a notch scrolls. */
  wheel(deltaX: number, deltaY: number, options?: never): Promise<void> {
    const notches = (delta: number): number => Math.sign(delta) * Math.ceil(Math.abs(delta) / PIXELS_PER_NOTCH);
    const call: CallSpec = { api: 'mouse.wheel', title: 'Mouse wheel', options, values: { deltaX, deltaY } };
    return sendGesture(this.#devices, call, (input, to) => input.wheel(to, { x: notches(deltaX), y: notches(deltaY) }));
  }

  #click(api: 'mouse.click' | 'mouse.dblclick', point: Point, options: object, gesture: ClickGesture): Promise<void> {
    const optionNames = api === 'mouse.click' ? ['button', 'clickCount', 'delay'] : ['button', 'delay'];
    const call: CallSpec = { api, title: `Click at ${point.x},${point.y}`, options, optionNames, values: { ...point } };
    return sendGesture(this.#devices, call, async (input, to) => {
      await input.waitOutDoubleClick(point, gesture.clickCount);
      await input.move(to, point);
      await input.click(to, gesture);
    });
  }
}
