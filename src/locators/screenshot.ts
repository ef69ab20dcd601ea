import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PNG } from 'pngjs';
import { type Box, intersect, isEmpty } from '../base/geometry.js';
import type { Frame } from '../seat/client.js';
import type { TimeoutOptions } from './pointer.js';

export interface ScreenshotOptions extends TimeoutOptions {
  /** Also saves the PNG here, making its folder if need be. */
  path?: string;
}

function enclose(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** A PNG of the frames, bottom first, where they lie on the screen. `area` defaults to all that they cover. */
export async function toPng(frames: Frame[], { path }: ScreenshotOptions, area?: Box): Promise<Buffer> {
  const whole = area ?? enclose(frames.map((frame) => frame.bounds));
  const image = new PNG({ width: whole.width, height: whole.height });
  for (const { bounds, width, height, rgba } of frames) {
    const part = intersect(bounds, whole);
    if (isEmpty(part)) continue;
    const source = { width, height, data: rgba } as PNG;
    PNG.bitblt(
      source,
      image,
      part.x - bounds.x,
      part.y - bounds.y,
      part.width,
      part.height,
      part.x - whole.x,
      part.y - whole.y,
    );
  }
  const png = PNG.sync.write(image);
  if (path) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, png);
  }
  return png;
}
