// The selector of a table's cell by its row and column.

import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import type { Detail } from '../../model/details.js';
import type { UiNode } from '../../model/node.js';
import { hasRole } from '../../model/roles.js';
import { flatten } from '../../model/traversal.js';
import type { Gaps } from '../gaps.js';
import { isNode, type Selector } from '../selector.js';

/** Not those of a table inside a cell. */
function rowsOf(container: UiNode): UiNode[] {
  return container.children
    .toSorted((a, b) => a.paintOrder - b.paintOrder)
    .filter(({ visible }) => visible)
    .flatMap((child) => (hasRole(child, 'row') ? [child] : rowsOf(child)));
}

/** By row: its cell in that column. One that spans several rows or columns is in all of them. */
function cellsInColumn(rows: UiNode[], wanted: number): Map<UiNode, UiNode | undefined> {
  const grid = rows.map((): UiNode[] => []);
  for (const [index, row] of rows.entries()) {
    let column = 0;
    for (const each of cellsOf(row)) {
      const { rows: height = 1, columns: width = 1 } = each.span ?? {};
      while (grid[index]?.[column]) column++;
      for (const line of grid.slice(index, index + height))
        for (let step = 0; step < width && column + step <= wanted; step++) line[column + step] ??= each;
    }
  }
  return new Map(rows.map((row, index) => [row, grid[index]?.[wanted]]));
}

function cellByRows(table: UiNode, row: number, column: number, gaps: Gaps): UiNode | undefined {
  const cells = cellsInColumn(rowsOf(table), column);
  // A row of headers does not count.
  const rows = [...cells.keys()].filter(({ children }) => children.some((child) => hasRole(child, 'cell')));
  const cellIn = (found: UiNode | undefined): UiNode | undefined => found && cells.get(found);
  const partial = flatten([table]).find(({ unread }) => unread);
  if (!partial?.unread) {
    if (rows.length === 0 && flatten([table]).some(({ isOpaque }) => isOpaque))
      gaps.add('the table does not expose its rows');
    return cellIn(rows[row]);
  }
  const found = rows.find(({ rowIndex }) => rowIndex === row);
  if (!found && rows.some(({ rowIndex }) => rowIndex !== undefined)) gaps.addUnread(partial);
  else if (!found)
    gaps.add('the table makes its rows on demand, and does not say which they are: find the row by its text');
  return cellIn(found);
}

function cellsOf(row: UiNode): UiNode[] {
  return row.children
    .filter((child) => hasRole(child, 'cell') || child.role === 'rowheader')
    .sort((a, b) => a.paintOrder - b.paintOrder);
}

export function cell(row: number, column: number): Selector {
  if (![row, column].every((index) => Number.isInteger(index) && index >= 0 && index < 2 ** 31)) {
    throw new HandsError(
      'invalid_argument',
      `cell: the row and the column are whole numbers from 0, not ${row} and ${column}.`,
    );
  }
  const detail: Detail = `cell ${row} ${column}`;
  return {
    details: [detail],
    isExhaustive: true,
    select: (from, { gaps }) =>
      from.filter(isNode).flatMap((table) => {
        if (table.grid) {
          const { rows, columns, cells } = table.grid;
          const isMissing = row < rows && column < columns && !cells.has(detail);
          if (isMissing && table.unread?.deferred) gaps.addUnread(table);
          else if (isMissing) gaps.add('the table did not give that cell');
          return cells.get(detail) ?? [];
        }
        if (!hasRole(table, 'table') && !hasRole(table, 'tree'))
          throw new HandsError('unsupported', `cell: ${describeNode(table)} is not a table.`);
        return cellByRows(table, row, column, gaps) ?? [];
      }),
  };
}
