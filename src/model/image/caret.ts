// No toolkit can be told from outside to hide its caret for a moment, so it is painted out of the picture.
import { type Box, intersect, overlaps } from '../geometry.js';
import { boundsOf, colourAt, colourDistance, crop, fillBox, type Image, type Rgb } from './image.js';

/** In logical pixels. The stem of a letter in a field is lower than the first. */
const HEIGHT = { least: 13, most: 80 };

const MIN_CONTRAST = 48;

const GROUND_SAMPLES = 32;

export interface CaretPlace {
  field: Box;
  /** The scroll bars and buttons inside the field. */
  controls: Box[];
  /** Where the toolkit says that it is. A stroke elsewhere is content. */
  near?: Box;
}

interface Stroke extends Box {
  background: Rgb;
}

/** From the bottom up, as a caret may touch the top of its field. Each is one pixel wide. */
function strokesIn(image: Image, x: number, top: number, bottom: number, scale: number): Stroke[] {
  const strokes: Stroke[] = [];
  for (let below = bottom - 1; below > top; below--) {
    const background = colourAt(image, x, below);
    let y = below;
    while (
      y > top &&
      colourDistance(colourAt(image, x, y - 1), background) >= MIN_CONTRAST &&
      below - y <= HEIGHT.most * scale
    )
      y--;
    const height = below - y;
    if (height >= HEIGHT.least * scale && height <= HEIGHT.most * scale)
      strokes.push({ x, y, width: 1, height, background });
  }
  return strokes;
}

/** The thin strokes in a field that have nothing beside their tops, the highest first. */
function findStrokes(image: Image, scale: number, { field, controls }: CaretPlace): Stroke[] {
  const { x: left, y: top, width, height } = intersect(field, boundsOf(image));
  const strokes = new Map<string, Stroke>();
  for (let x = left; x < left + width; x++) {
    for (const stroke of strokesIn(image, x, top, top + height, scale)) {
      const before = strokes.get(`${x} ${stroke.y} ${stroke.height}`);
      strokes.delete(`${x} ${stroke.y} ${stroke.height}`);
      strokes.set(`${x + 1} ${stroke.y} ${stroke.height}`, before ? { ...before, width: before.width + 1 } : stroke);
    }
  }
  const isClear = ({ y, background }: Stroke, x: number): boolean =>
    x < left || x >= left + width || colourDistance(colourAt(image, x, y), background) < MIN_CONTRAST;
  return [...strokes.values()]
    .filter((each) => each.width <= Math.max(2, each.height / 10) && each.height < height - 2 * scale)
    .filter((each) => !controls.some((control) => overlaps(control, each)))
    .filter((each) => isClear(each, each.x - 1) && isClear(each, each.x + each.width))
    .sort((a, b) => b.height - a.height);
}

function highestOf([first, second]: Stroke[]): Stroke | undefined {
  return first?.height === second?.height ? undefined : first;
}

/** The most common one along its diagonal. */
function groundOf(image: Image, field: Box): Rgb | undefined {
  const { x, y, width, height } = intersect(field, boundsOf(image));
  const colours = Array.from({ length: GROUND_SAMPLES }, (_, step) =>
    colourAt(image, x + Math.floor((width * step) / GROUND_SAMPLES), y + Math.floor((height * step) / GROUND_SAMPLES)),
  );
  const countOf = (colour: Rgb): number => colours.filter((each) => colourDistance(each, colour) === 0).length;
  return colours.sort((a, b) => countOf(b) - countOf(a))[0];
}

/**
 * The caret is the highest stroke that is not a mere gap between two lines of text. Baselines of the first format
 * version have such a gap painted over in its place. Where that applies, the result is the picture as they have it.
 */
export function eraseCaret(image: Image, scale: number, place: CaretPlace): Image | undefined {
  const strokes = findStrokes(image, scale, place);
  const ground = strokes.length > 0 ? groundOf(image, place.field) : undefined;
  const isGap = ({ x, y, height }: Stroke): boolean =>
    !ground || colourDistance(colourAt(image, x, y + (height >> 1)), ground) < MIN_CONTRAST;
  const [highest, caret] = [highestOf(strokes), highestOf(strokes.filter((each) => !isGap(each)))];
  const stored = highest === caret ? undefined : crop(image, boundsOf(image));
  if (stored && highest) paintOver(stored, highest);
  if (caret && overlaps(place.near ?? place.field, caret)) paintOver(image, caret);
  return stored;
}

function paintOver(image: Image, caret: Stroke): void {
  const { x, width, background } = caret;
  // A smoothed caret has faint sides.
  const isFaintSide = (column: number): boolean =>
    column >= 0 &&
    column < image.width &&
    [caret.y, caret.y + caret.height - 1].every((y) => colourDistance(colourAt(image, column, y), background) > 0) &&
    colourDistance(colourAt(image, column, caret.y + caret.height), background) === 0;
  const [left, right] = [isFaintSide(x - 1) ? x - 1 : x, isFaintSide(x + width) ? x + width + 1 : x + width];
  for (let y = caret.y; y < caret.y + caret.height; y++) {
    // Only a letter that goes on at both sides is taken to lie under it.
    const [fainter = background] = [Math.max(0, left - 1), Math.min(image.width - 1, right)]
      .map((column) => colourAt(image, column, y))
      .sort((a, b) => colourDistance(a, background) - colourDistance(b, background));
    fillBox(image, { x: left, y, width: right - left, height: 1 }, fainter);
  }
}
