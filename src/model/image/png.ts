import { readFile, stat } from 'node:fs/promises';
import type { PNG } from 'pngjs';
import { messageOf } from '../../base/errors.js';
import { requireFromPackage } from '../../base/package.js';
import type { Size } from '../geometry.js';
import type { Image } from './image.js';

const MAX_BYTES = 128 * 2 ** 20;
const MAX_PIXELS = 64_000_000;
const MAX_SIDE = 32_768;

/** The signature, and the start of the header that has to follow it. */
const START = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const END = Buffer.from('0000000049454e44ae426082', 'hex');

/** Loaded on first use, which a test without pictures never makes. */
function codec(): typeof PNG.sync {
  return requireFromPackage('pngjs').PNG.sync;
}

export function refuseHuge({ width, height }: Size, name: string): void {
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE) {
    throw new Error(
      `${name} is ${width}x${height}. The limit is ${MAX_PIXELS / 1e6} million pixels, and ${MAX_SIDE} on a side.`,
    );
  }
}

/** `name` starts each error. */
export function decodePng(bytes: Buffer, name: string): Image {
  if (bytes.length === 0) throw new Error(`${name} is empty.`);
  if (bytes.subarray(0, 100).includes('version https://git-lfs')) {
    throw new Error(`${name} is a Git LFS pointer, not the image. Run \`git lfs pull\`.`);
  }
  if (!bytes.subarray(0, START.length).equals(START.subarray(0, bytes.length))) {
    throw new Error(`${name} is not a PNG file.`);
  }
  const end = bytes.lastIndexOf(END);
  if (end < 0) throw new Error(`${name} is truncated: the end of the PNG is missing.`);
  refuseHuge({ width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) }, name);
  try {
    const { width, height, data } = codec().read(bytes.subarray(0, end + END.length));
    return { width, height, data };
  } catch (error) {
    throw new Error(`${name} is a damaged PNG file: ${messageOf(error)}.`);
  }
}

/** `kind` says what the file is for, as in "The baseline". */
export async function readPng(path: string, kind: string): Promise<Image> {
  const name = `${kind} ${path}`;
  const fail = (error: NodeJS.ErrnoException): never => {
    throw new Error(error.code === 'ENOENT' ? `${name} does not exist.` : `${name} cannot be read: ${error.message}.`);
  };
  const status = await stat(path).catch(fail);
  if (!status.isFile()) throw new Error(`${name} is not a file.`);
  if (status.size > MAX_BYTES) throw new Error(`${name} is larger than the limit of ${MAX_BYTES / 2 ** 20} MiB.`);
  return decodePng(await readFile(path).catch(fail), name);
}

export function encodePng({ width, height, data }: Image): Buffer {
  // Widgets repeat the row above, so trying the other filters would only cost time.
  return codec().write({ width, height, data } as PNG, { filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
}
