import { HandsError } from '../base/errors.js';
import type { CallSpec } from '../engine/operation.js';
import { containsPoint, type Point } from '../model/geometry.js';
import { pinchStrokes, type Stroke } from '../seat/touch.js';
import type { PinchOptions, SwipeOptions } from './device-options.js';
import { type Devices, sendGesture } from './devices.js';

const DEFAULT_STEPS = 12;

/** In pixels, between the fingers of a pinch when they are nearest to each other. */
const NEAREST_FINGERS = 60;

/**
 * The desktop's touch screen, which needs the option `hasTouch: true`. Its coordinates are logical pixels on the screen,
 * as `locator.boundingBox` returns them. It does not wait for any element.
 */
export class Touchscreen {
  readonly #devices: Devices;

  /** @internal */
  constructor(devices: Devices) {
    this.#devices = devices;
  }

  /** Puts a finger on a position, and lifts it. */
  tap(x: number, y: number, options?: never): Promise<void> {
    const call: CallSpec = {
      api: 'touchscreen.tap',
      title: `Tap at ${x},${y}`,
      optionNames: [],
      options,
      values: { x, y },
    };
    return sendGesture(this.#devices, call, async (input, to) => {
      await input.waitOutDoubleClick({ x, y });
      await input.tap(to, { x, y });
    });
  }

  /**
   * Moves one finger in a straight line, and lifts it while it is still moving, so a list may go on scrolling.
   *
   * @example
   * ```ts
   * await desktop.touchscreen.swipe({ x: 800, y: 600 }, { x: 800, y: 400 });
   * ```
   */
  swipe(from: Point, to: Point, options: SwipeOptions = {}): Promise<void> {
    const call: CallSpec = {
      api: 'touchscreen.swipe',
      title: 'Swipe',
      optionNames: ['steps'],
      options,
      values: { from, to },
    };
    return this.#stroke(call, options, () => [{ from, to }]);
  }

  /**
   * Moves two fingers apart, or for a `scale` below 1 towards each other, until their distance is `scale` times what it
   * was.
   *
   * @example
   * ```ts
   * await desktop.touchscreen.pinch({ x: 800, y: 500 }, 2);
   * ```
   */
  pinch(centre: Point, scale: number, options: PinchOptions = {}): Promise<void> {
    const optionNames = ['distance', 'steps'];
    return this.#stroke(
      { api: 'touchscreen.pinch', title: 'Pinch', optionNames, options, values: { centre } },
      options,
      () => {
        if (!(Number.isFinite(scale) && scale > 0))
          throw new HandsError('invalid_argument', `The scale must be a number above 0, not ${scale}.`);
        return pinchStrokes(centre, scale, options.distance ?? NEAREST_FINGERS / Math.min(1, scale));
      },
    );
  }

  #stroke(call: CallSpec, options: SwipeOptions, plan: () => Stroke[]): Promise<void> {
    const { screen } = this.#devices.seat;
    return sendGesture(this.#devices, call, (input, to) => {
      const strokes = plan();
      const outside = strokes
        .flatMap((stroke) => [stroke.from, stroke.to])
        .find((point) => !containsPoint(screen, point));
      if (outside)
        throw new HandsError(
          'invalid_argument',
          `A finger would be at ${outside.x},${outside.y}, outside the ${screen.width}x${screen.height} screen.`,
        );
      return input.stroke(to, strokes, Math.ceil(options.steps ?? DEFAULT_STEPS));
    });
  }
}
