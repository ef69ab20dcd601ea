// The thread that turns frames into PNG files, named after their pixels.
import { createHash } from 'node:crypto';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { PNG } from 'pngjs';
import { messageOf } from '../base/errors.js';
import type { Image } from '../model/image/image.js';

/** A frame that differs from the last whole one in more than this share of its pixels is stored whole too. */
const MAX_PATCHED_SHARE = 0.15;

/** In bytes: how much may go into whole frames that only the film strip needs, at once and then for each second. */
const FILM_BUDGET = { burst: 1_000_000, perSecond: 20_000 };

const MAX_REELS = 4;

export interface FrameRequest {
  folder: string;
  width: number;
  height: number;
  pixels: ArrayBuffer;
  mayPatch: boolean;
}

export interface StoredFrame {
  /** The files that show it when they are laid over each other, top first. */
  layers: string[];
  /** One file that shows it all, if there is one. */
  whole?: string;
}

export type FrameReply = StoredFrame | { problem: string; code?: string };

interface Reel {
  base: Image;
  name: string;
  credit: number;
  at: number;
}

/** By folder. */
const reels = new Map<string, Reel>();

function nameOf({ width, data }: Image): string {
  return `${createHash('sha1').update(`${width} `).update(data).digest('hex')}.png`;
}

function write(folder: string, image: Image, name = nameOf(image)): string {
  const path = join(folder, name);
  // Filtering in JavaScript would take longer than all the rest.
  if (!existsSync(path))
    writeFileSync(path, PNG.sync.write(image as PNG, { filterType: 0, deflateLevel: 4, deflateStrategy: 0 }));
  return name;
}

/** Transparent where the two are the same. Undefined if too little is, or if the base would show through a change. */
function patchOf(base: Image, image: Image): Image | undefined {
  if (base.width !== image.width || base.height !== image.height) return undefined;
  const patch = { ...image, data: Buffer.alloc(image.data.length) };
  const wordsOf = ({ data }: Image): Uint32Array => new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  const [before, now, changes] = [wordsOf(base), wordsOf(image), wordsOf(patch)];
  for (let [index, room] = [0, now.length * MAX_PATCHED_SHARE]; index < now.length; index++) {
    if (before[index] === now[index]) continue;
    if (--room < 0 || image.data[index * 4 + 3] !== 255) return undefined;
    changes[index] = now[index] as number;
  }
  return patch;
}

function store({ folder, width, height, pixels, mayPatch }: FrameRequest): StoredFrame {
  const image = { width, height, data: Buffer.from(pixels) };
  const name = nameOf(image);
  if (!mayPatch || existsSync(join(folder, name))) return { layers: [write(folder, image, name)], whole: name };
  const [last, at] = [reels.get(folder), performance.now()];
  const earned = last ? last.credit + ((at - last.at) / 1000) * FILM_BUDGET.perSecond : FILM_BUDGET.burst;
  const patch = last && earned < 0 && existsSync(join(folder, last.name)) && patchOf(last.base, image);
  if (patch) return { layers: [write(folder, patch), last.name] };
  const { size } = statSync(join(folder, write(folder, image, name)));
  reels.delete(folder);
  reels.set(folder, { base: image, name, credit: Math.max(0, Math.min(earned, FILM_BUDGET.burst)) - size, at });
  for (const oldest of [...reels.keys()].slice(0, -MAX_REELS)) reels.delete(oldest);
  return { layers: [name], whole: name };
}

parentPort?.on('message', (request: FrameRequest) => {
  try {
    parentPort?.postMessage(store(request));
  } catch (error) {
    parentPort?.postMessage({ problem: messageOf(error), code: (error as NodeJS.ErrnoException).code });
  }
});
