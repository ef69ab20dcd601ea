import type { Box, Point, Size } from '../model/geometry.js';
import type { SeatWindow } from '../model/window.js';
import type { SeatClient } from './client.js';

/** The requests of the seat protocol that change a window. */
export class WindowManager {
  constructor(private readonly seat: SeatClient) {}

  get foreign(): SeatWindow[] {
    return this.seat.foreign;
  }

  get screen(): Box {
    return this.seat.screen;
  }

  get canArrange(): boolean {
    return this.seat.can('arrange');
  }

  close(window: number): Promise<unknown> {
    return this.seat.request('close', { window });
  }

  resize(window: number, size: Size): Promise<unknown> {
    return this.seat.request('resize', { window, ...size });
  }

  move(window: number, corner: Point): Promise<unknown> {
    return this.seat.request('move', { window, ...corner });
  }

  change(window: number, how: 'maximize' | 'minimize' | 'fullscreen' | 'restore'): Promise<unknown> {
    return this.seat.request(how, { window });
  }
}
