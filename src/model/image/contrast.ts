// The contrast of a label with its background, as WCAG 2 defines it.
import { colourAt, colourDistance, type Image, type Rgb } from './image.js';

/** Less than this, in levels of a channel, is the background's own gradient. */
const MIN_INK = 14;

/** In logical pixels: what parts an icon from a word, and how high the ink of text is that WCAG calls large. */
const MIN_GAP = 3;
const LARGE_TEXT = 20;

export interface Contrast {
  /** From 1 to 21. */
  ratio: number;
  /** 4.5 for text, and 3 for large text or an icon. */
  needed: number;
}

function luminance(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = colour.map((level) =>
    level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrastRatio(a: Rgb, b: Rgb): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first, second) / Math.min(first, second);
}

function backgroundOf(image: Image): Rgb {
  const counts = new Map<number, number>();
  let [best, most] = [0, 0];
  for (let at = 0; at < image.width * image.height; at++) {
    const key = image.data.readUInt32BE(at * 4) & 0xf8f8f800;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > most) [best, most] = [at, count];
  }
  return colourAt(image, best, 0);
}

/** Which pixels are ink. Rows and columns that are inked nearly all along are borders, and so are the corners. */
function inkTest(image: Image, background: Rgb, scale: number): (x: number, y: number) => boolean {
  const { width, height } = image;
  const differs = (x: number, y: number): boolean => colourDistance(colourAt(image, x, y), background) >= MIN_INK;
  const isRule = (length: number, test: (at: number) => boolean): boolean =>
    length > 20 * scale &&
    Array.from({ length }, (_, at) => at).filter(test).length > Math.max(length * 0.7, length - 14 * scale);
  const rows = Array.from({ length: height }, (_, y) => isRule(width, (x) => differs(x, y)));
  const columns = Array.from({ length: width }, (_, x) => isRule(height, (y) => differs(x, y)));
  const corner = height > 22 * scale ? 7 * scale : 0;
  const isCorner = (x: number, y: number): boolean =>
    Math.min(x, width - 1 - x) < corner && Math.min(y, height - 1 - y) < corner;
  return (x, y) => !rows[y] && !columns[x] && !isCorner(x, y) && differs(x, y);
}

/** Undefined if nothing is drawn. Each word counts by its strongest pixel, as the others are smoothed. */
export function measureContrast(image: Image, scale: number): Contrast | undefined {
  const background = backgroundOf(image);
  const isInk = inkTest(image, background, scale);
  const words: { left: number; right: number; ratio: number; rows: Set<number> }[] = [];
  for (let x = 0; x < image.width; x++) {
    for (let y = 0; y < image.height; y++) {
      if (!isInk(x, y)) continue;
      let word = words.at(-1);
      if (!word || x - word.right > MIN_GAP * scale) {
        word = { left: x, right: x, ratio: 1, rows: new Set() };
        words.push(word);
      }
      word.right = x;
      word.rows.add(y);
      word.ratio = Math.max(word.ratio, contrastRatio(colourAt(image, x, y), background));
    }
  }
  // The median by width, so that a tick or an icon does not speak for the label beside it.
  const columns = words
    .toSorted((a, b) => a.ratio - b.ratio)
    .flatMap((word) => Array(word.right - word.left + 1).fill(word) as typeof words);
  const typical = columns[columns.length >> 1];
  if (!typical) return undefined;
  let [lineHeight, run] = [0, 0];
  for (let y = 0; y < image.height; y++) {
    run = typical.rows.has(y) ? run + 1 : 0;
    lineHeight = Math.max(lineHeight, run);
  }
  const isIcon =
    words.length === 1 && columns.length < 1.4 * typical.rows.size && columns.length > 0.8 * typical.rows.size;
  return { ratio: typical.ratio, needed: isIcon || lineHeight >= LARGE_TEXT * scale ? 3 : 4.5 };
}
