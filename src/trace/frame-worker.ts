// The thread that turns frames into PNG files, named after their pixels.
import { createHash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { PNG } from 'pngjs';
import { messageOf } from '../base/errors.js';

export interface FrameRequest {
  folder: string;
  width: number;
  height: number;
  pixels: ArrayBuffer;
}

export type FrameReply = { name: string } | { problem: string };

function store({ folder, width, height, pixels }: FrameRequest): FrameReply {
  try {
    const data = Buffer.from(pixels);
    const name = `${createHash('sha1').update(`${width} `).update(data).digest('hex')}.png`;
    const path = join(folder, name);
    // Filtering in JavaScript would take longer than all the rest.
    if (!existsSync(path))
      writeFileSync(
        path,
        PNG.sync.write({ width, height, data } as PNG, { filterType: 0, deflateLevel: 3, deflateStrategy: 0 }),
      );
    return { name };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

parentPort?.on('message', (request: FrameRequest) => parentPort?.postMessage(store(request)));
