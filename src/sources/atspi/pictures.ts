// The pixels of the windows whose toolkits need them to repair a tree.

import { type Box, subtract } from '../../model/geometry.js';
import { crop, type Image } from '../../model/image/image.js';
import type { SeatWindow } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import { isRefusal } from '../../seat/protocol.js';

/** A window gives the same image until it is repainted, so that what has been found in that image can be kept. */
export class WindowPictures {
  readonly #pictures = new Map<number, Promise<Image>>();

  constructor(private readonly seat: SeatClient) {
    seat.on('windows', () => this.#pictures.clear());
    seat.on('damage', ({ window }) => this.#pictures.delete(window));
  }

  /** Undefined if the window has gone, or if a live desktop allows no screenshot of it. */
  async get({ id }: SeatWindow, box: Box): Promise<Image | undefined> {
    const picture =
      this.#pictures.get(id) ??
      this.seat.capture(id, 1).then((frame) => crop(frame, { ...box, ...subtract(box, frame.bounds) }));
    this.#pictures.set(id, picture);
    try {
      return await picture;
    } catch (error) {
      this.#pictures.delete(id);
      if (isRefusal(error, 'no_window', 'forbidden', 'taken_over')) return undefined;
      throw error;
    }
  }
}
