import { type Box, intersect, type Point, type Size, sameSize } from '../geometry.js';

export type Rgb = readonly [number, number, number];

/** Four bytes for each pixel: red, green, blue and alpha. */
export interface Image extends Size {
  data: Buffer;
}

export function blankImage({ width, height }: Size): Image {
  return { width, height, data: Buffer.alloc(width * height * 4) };
}

export function boundsOf({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

/** Copies what fits of `source`, with its corner at that point. */
export function draw(target: Image, source: Image, at: Point): void {
  const part = intersect({ ...boundsOf(source), x: at.x, y: at.y }, boundsOf(target));
  for (let y = part.y; part.width > 0 && y < part.y + part.height; y++) {
    const from = ((y - at.y) * source.width + part.x - at.x) * 4;
    source.data.copy(target.data, (y * target.width + part.x) * 4, from, from + part.width * 4);
  }
}

/** What lies outside the image comes out transparent. */
export function crop(image: Image, box: Box): Image {
  const part = blankImage(box);
  draw(part, image, { x: -box.x, y: -box.y });
  return part;
}

/** A copy in which each pixel has become a square of that side. */
export function enlarge(image: Image, factor: number): Image {
  const large = blankImage({ width: image.width * factor, height: image.height * factor });
  for (let y = 0; y < large.height; y++)
    for (let x = 0; x < large.width; x++) {
      const from = Math.floor(y / factor) * image.width + Math.floor(x / factor);
      large.data.writeUInt32LE(image.data.readUInt32LE(4 * from), 4 * (y * large.width + x));
    }
  return large;
}

export function fillBox(image: Image, box: Box, colour: Rgb): void {
  const part = intersect(box, boundsOf(image));
  const pixel = Buffer.from([...colour, 255]);
  for (let y = part.y; part.width > 0 && y < part.y + part.height; y++) {
    const start = (y * image.width + part.x) * 4;
    image.data.fill(pixel, start, start + part.width * 4);
  }
}

export function colourAt({ data, width }: Image, x: number, y: number): Rgb {
  const at = (y * width + x) * 4;
  return [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0];
}

/** In the channel that differs most. */
export function colourDistance(a: Rgb, b: Rgb): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}

export function isOneColour({ data }: Image): boolean {
  return data.subarray(4).equals(data.subarray(0, -4));
}

export function sameImage(a: Image, b: Image): boolean {
  return sameSize(a, b) && a.data.equals(b.data);
}
