/** A position, in logical pixels. */
export interface Point {
  /** The distance from the left edge. */
  x: number;
  /** The distance from the top edge. */
  y: number;
}

/** A size, in logical pixels. */
export interface Size {
  /** The horizontal extent. */
  width: number;
  /** The vertical extent. */
  height: number;
}

/** A rectangle, given by its top left corner and its size. */
export interface Box extends Point, Size {}

export function isEmpty(size: Size): boolean {
  return size.width <= 0 || size.height <= 0;
}

export function area(size: Size): number {
  return size.width * size.height;
}

export function centre(box: Box): Point {
  return { x: box.x + Math.floor(box.width / 2), y: box.y + Math.floor(box.height / 2) };
}

export function translate(box: Box, by: Point): Box {
  return { x: box.x + by.x, y: box.y + by.y, width: box.width, height: box.height };
}

export function grow({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function add(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function subtract(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function intersect(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, width, height };
}

export function overlaps(a: Box, b: Box): boolean {
  return !isEmpty(intersect(a, b));
}

export function containsPoint(box: Box, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

export function containsBox(outer: Box, inner: Box): boolean {
  return area(intersect(outer, inner)) === area(inner);
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && sameSize(a, b);
}

/** Rounds each edge by itself, as the seat does. */
export function scaleBox({ x, y, width, height }: Box, scale: number): Box {
  const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
  return {
    x: left,
    y: top,
    width: Math.round((x + width) * scale) - left,
    height: Math.round((y + height) * scale) - top,
  };
}

/** The smallest box that holds them all. */
export function enclose(boxes: Box[]): Box {
  return boxes.reduce((a, b) => {
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return {
      x,
      y,
      width: Math.max(a.x + a.width, b.x + b.width) - x,
      height: Math.max(a.y + a.height, b.y + b.height) - y,
    };
  });
}

/** From the corner of `whole`, in shares of its width and height. A page and its tree measure in different units. */
export function toShares({ x, y, width = 0, height = 0 }: Point & Partial<Size>, whole: Box): Box {
  return {
    x: (x - whole.x) / whole.width,
    y: (y - whole.y) / whole.height,
    width: width / whole.width,
    height: height / whole.height,
  };
}

export function fromShares({ x, y, width = 0, height = 0 }: Point & Partial<Size>, whole: Box): Box {
  return {
    x: Math.round(whole.x + x * whole.width),
    y: Math.round(whole.y + y * whole.height),
    width: Math.round(width * whole.width),
    height: Math.round(height * whole.height),
  };
}
