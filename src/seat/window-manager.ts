import type { Box, Size } from '../model/geometry.js';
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

  get canResize(): boolean {
    return this.seat.can('resize');
  }

  close(window: number): Promise<unknown> {
    return this.seat.request('close', { window });
  }

  resize(window: number, size: Size): Promise<unknown> {
    return this.seat.request('resize', { window, ...size });
  }

  maximize(window: number): Promise<unknown> {
    return this.seat.request('maximize', { window });
  }
}
