import type { Box } from '../base/geometry.js';
import { requireFromPackage } from '../base/package.js';
import { nativePart } from './location.js';

interface Pixels {
  width: number;
  height: number;
  data: Buffer;
}

interface Addon {
  /** The places that look like the template once it is enlarged by `zoom`, best first, or else the best that does not. */
  matchImage(
    frame: Pixels,
    template: Pixels,
    how: { zoom: number; scale: number; isShape: boolean; threshold: number },
  ): Promise<{ box: Box; score: number }[]>;
  /** Copies an xrgb8888 frame out of shared memory, as RGBA. */
  readFrame(path: string, width: number, height: number, stride: number): Promise<Buffer>;
  /** For each D-Bus call its reply's values, or the name of its error. Gives up after `patience` ms without a reply. */
  callMany(address: string, isBus: boolean, calls: object[], patience: number): Promise<(unknown[] | string)[]>;
}

/** Loaded on first use, so that hands can be imported before `hands install` has run. */
export function addon(): Addon {
  return requireFromPackage(nativePart('addon.node'));
}
