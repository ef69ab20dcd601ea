// Reads a table by the cells that are asked for or on the screen. Asking a spreadsheet for its children hangs it.

import type { Detail } from '../../model/details.js';
import { add, type Box, centre, isEmpty, type Point, subtract } from '../../model/geometry.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import type { Reference } from './constants.js';

/** More than fit on any screen. */
const MAX_LINES = 500;

/** The first cell lies within this many pixels of the table's corner, behind the headers. */
const MAX_HEADER_SIZE = 120;
const PROBE_STEP = 8;

export interface TableSize {
  rows: number;
  columns: number;
}

export async function tableSize(table: Accessible): Promise<TableSize> {
  const [rows = 0, columns = 0] = await Promise.all(
    ['NRows', 'NColumns'].map((name) => table.property<number>('Table', name)),
  );
  return { rows, columns };
}

/** How many rows and columns a cell takes. */
export async function spanOf(cell: Accessible): Promise<TableSize> {
  const read = async (name: string): Promise<number> =>
    Math.max(1, await orWhenRefused(cell.property<number>('TableCell', name), 1));
  const [rows, columns] = await Promise.all([read('RowSpan'), read('ColumnSpan')]);
  return { rows, columns };
}

/** For a cell that lacks the interface TableCell. */
export async function positionByIndex(cell: Accessible): Promise<number[] | undefined> {
  const table = await cell.other(cell.property('Accessible', 'Parent'));
  if (!(await table?.implements('Table'))) return undefined;
  const index = await cell.call<number>('Accessible', 'GetIndexInParent');
  const ask = (method: string): Promise<number> | undefined => table?.call('Table', method, 'i', index);
  const [row = -1, column = -1] = await Promise.all([ask('GetRowAtIndex'), ask('GetColumnAtIndex')]);
  return row < 0 || column < 0 ? undefined : [row, column];
}

/** By detail. Only cells within the table are asked for, as toolkits do not check. */
export async function askedCells(
  table: Accessible,
  size: TableSize,
  details: Iterable<Detail>,
): Promise<Map<Detail, Accessible>> {
  const cells = new Map<Detail, Accessible>();
  for (const detail of details) {
    const [kind, row, column] = detail.split(' ');
    if (kind !== 'cell' || Number(row) >= size.rows || Number(column) >= size.columns) continue;
    const cell = await table.other(table.call('Table', 'GetAccessibleAt', 'ii', Number(row), Number(column)));
    if (cell) cells.set(detail, cell);
  }
  return cells;
}

/** The headers of the columns, and of the first row, which shows how much room the rows' headers take. */
export async function headersOf(table: Accessible, { rows, columns }: TableSize): Promise<Accessible[]> {
  if (rows === 0 || columns > MAX_LINES) return [];
  const replies = Array.from({ length: columns }, (_, index) =>
    table.call<Reference>('Table', 'GetColumnHeader', 'i', index),
  );
  const headers = await Promise.all(
    [...replies, table.call<Reference>('Table', 'GetRowHeader', 'i', 0)].map((reply) => table.other(reply)),
  );
  return headers.filter((header) => header !== undefined);
}

async function cellAt(table: Accessible, point: Point): Promise<{ cell: Accessible; box: Box } | undefined> {
  const cell = await table.childAt(point);
  if (!cell || !/^(table_cell|list_item)$/.test(await cell.role())) return undefined;
  const box = await cell.extents();
  return isEmpty(box) ? undefined : { cell, box };
}

async function firstCell(table: Accessible, view: Box): Promise<Point | undefined> {
  for (let inset = 2; inset < MAX_HEADER_SIZE; inset += PROBE_STEP) {
    const point = { x: view.x + Math.min(inset, view.width - 1), y: view.y + inset };
    if (await cellAt(table, point)) return point;
  }
  return undefined;
}

/** A coordinate within each line of cells. Indexes would be simpler, but those of a spreadsheet overflow. */
async function linesAlong(table: Accessible, view: Box, start: Point, axis: 'x' | 'y'): Promise<number[]> {
  const length = axis === 'x' ? 'width' : 'height';
  const lines: number[] = [];
  let lastStart: number | undefined;
  for (let at = start[axis]; at < view[axis] + view[length] && lines.length < MAX_LINES; ) {
    const box = (await cellAt(table, { ...start, [axis]: at }))?.box;
    if (box && box[axis] !== lastStart) lines.push(at);
    lastStart = box?.[axis] ?? lastStart;
    at = box ? Math.max(at + 2, box[axis] + box[length] + 1) : at + PROBE_STEP;
  }
  return lines;
}

/** Row by row. */
export async function cellsOnScreen(table: Accessible): Promise<Accessible[]> {
  const view = await table.extents();
  const start = await firstCell(table, view);
  if (!start) return [];
  const [xs, ys] = await Promise.all([linesAlong(table, view, start, 'x'), linesAlong(table, view, start, 'y')]);
  const cells = await Promise.all(ys.flatMap((y) => xs.map((x) => table.childAt({ x, y }))));
  return cells.filter((cell) => cell !== undefined);
}

/** A point on a cell, as near to the middle as the rows reach. */
async function pointOnCell(table: Accessible, view: Box): Promise<Point | undefined> {
  const middle = centre(view);
  for (const point of [middle, { ...middle, x: view.x + PROBE_STEP }]) if (await cellAt(table, point)) return point;
  return firstCell(table, view);
}

/** About how far a cell that has no position is from the middle of its table, from how many cells lie between. */
export async function distanceByIndex(
  table: Accessible,
  cell: Accessible,
  positionOf: (cell: Accessible) => Promise<number[] | undefined>,
): Promise<Point | undefined> {
  const view = await table.extents();
  const point = await pointOnCell(table, view);
  const shown = point && (await cellAt(table, point));
  if (!point || !shown) return undefined;
  const position = async (each: Accessible | undefined): Promise<number[] | undefined> =>
    each && orWhenRefused(positionOf(each), undefined);
  const edges = [view.x + PROBE_STEP, view.x + view.width - PROBE_STEP].map(async (x) =>
    position((await cellAt(table, { ...point, x }))?.cell),
  );
  const [to, from, left, right] = await Promise.all([position(cell), position(shown.cell), ...edges]);
  if (!to || !from) return undefined;
  const [rows = 0, columns = 0] = to.map((index, axis) => index - (from[axis] ?? 0));
  const direction = ((left ?? from)[1] ?? 0) > ((right ?? from)[1] ?? 0) ? -1 : 1;
  return add(subtract(point, centre(view)), { x: direction * columns * shown.box.width, y: rows * shown.box.height });
}
