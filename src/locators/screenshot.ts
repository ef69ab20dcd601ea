import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PNG } from 'pngjs';
import { type Box, enclose, intersect, isEmpty, subtract } from '../base/geometry.js';
import type { SeatClient } from '../seat/client.js';
import type { TimeoutOptions } from './pointer.js';

export interface ScreenshotOptions extends TimeoutOptions {
  /** Also saves the PNG here, making its folder if need be. */
  path?: string;
  /** `device`, the default, has the screen's pixels. `css` has one for each logical pixel. */
  scale?: 'css' | 'device';
}

/** Rounds each edge as the seat does. */
function toPixels({ x, y, width, height }: Box, scale: number): Box {
  const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
  return {
    x: left,
    y: top,
    width: Math.round((x + width) * scale) - left,
    height: Math.round((y + height) * scale) - top,
  };
}

/**
 * A PNG of the windows, bottom first, where they lie on the screen; `undefined` stands for the whole screen.
 * `area` defaults to all that they cover.
 */
export async function takeScreenshot(
  seat: SeatClient,
  windows: (number | undefined)[],
  options: ScreenshotOptions,
  area?: Box,
): Promise<Buffer> {
  const { path } = options;
  const scale = options.scale === 'css' ? 1 : seat.scale;
  const frames = await Promise.all(windows.map((window) => seat.capture(window, scale)));
  const whole = toPixels(area ?? enclose(frames.map((frame) => frame.bounds)), scale);
  const image = new PNG({ width: whole.width, height: whole.height });
  for (const { width, height, rgba, ...frame } of frames) {
    const bounds = toPixels(frame.bounds, scale);
    const part = intersect(bounds, whole);
    if (isEmpty(part)) continue;
    const [from, to] = [subtract(part, bounds), subtract(part, whole)];
    PNG.bitblt({ width, height, data: rgba } as PNG, image, from.x, from.y, part.width, part.height, to.x, to.y);
  }
  const png = PNG.sync.write(image);
  if (path) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, png);
  }
  return png;
}
