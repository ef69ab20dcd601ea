// The selectors that go by where things lie: beside another element, or in a row and a column.
import { type Box, overlaps } from '../base/geometry.js';
import { vetOptions } from '../base/options.js';
import { ancestry, type Detail, flatten, hasRole, type UiNode } from '../tree/node.js';
import { gapBetween, gapTowards, type Side } from '../tree/sides.js';
import { visiblePart } from './actionability.js';
import type { DistanceOptions } from './options.js';
import { codeOf, detailsOf, type Gaps, isNode, type Query, resolve, type Selector } from './query.js';
import { describeNode } from './suggest.js';

const NEAR = 50;

/** What is scrolled out of a view that `other` is not in does not lie where its box is, but in that view. */
function placeBeside(node: UiNode, other: UiNode): Box | undefined {
  const [{ box }, part] = [node, visiblePart(node)];
  if (!box || part) return part && visiblePart(other) ? part : box;
  const shared = ancestry(other);
  return ancestry(node).findLast((each) => !shared.includes(each) && each.box && !overlaps(each.box, box))?.box ?? box;
}

/** Keeps what lies that way from any match of `other` in the same window, nearest first. */
export function beside(relation: Side | 'near', other: Query, options: DistanceOptions = {}): Selector {
  vetOptions(relation, options, ['maxDistance']);
  const { maxDistance } = options;
  const limit = maxDistance ?? (relation === 'near' ? NEAR : Number.POSITIVE_INFINITY);
  const distance = (node: UiNode, anchor: UiNode): number => {
    const isRelated = ancestry(anchor).includes(node) || ancestry(node).includes(anchor);
    const [own, other] = [placeBeside(node, anchor), placeBeside(anchor, node)];
    if (!own || !other || node.surface !== anchor.surface || isRelated) return Number.NaN;
    return relation === 'near' ? gapBetween(own, other) : (gapTowards(relation, own, other) ?? Number.NaN);
  };
  return {
    code: `${relation}(${codeOf(other)}${maxDistance === undefined ? '' : `, { maxDistance: ${maxDistance} }`})`,
    details: detailsOf(other),
    isExhaustive: true,
    select(from, { origin, gaps }) {
      const anchors = resolve(other, origin, gaps);
      const candidates = from.filter(isNode);
      const placeless = [...anchors, ...(anchors.length > 0 && /above|below/.test(relation) ? candidates : [])].find(
        ({ box, visible }) => visible && !box,
      );
      if (placeless)
        gaps.addUnseen(placeless, `${describeNode(placeless)} is scrolled away, and its toolkit does not say where to`);
      return candidates
        .map((node) => ({
          node,
          gap: Math.min(...anchors.map((anchor) => distance(node, anchor)).filter((gap) => gap <= limit)),
        }))
        .filter(({ gap }) => Number.isFinite(gap))
        .sort((a, b) => a.gap - b.gap)
        .map(({ node }) => node);
    },
  };
}

/** The rows that have cells, which leaves out a row of headers and the rows of a table inside a cell. */
function rowsOf(container: UiNode): UiNode[] {
  return container.children
    .toSorted((a, b) => a.paintOrder - b.paintOrder)
    .filter(({ visible }) => visible)
    .flatMap((child) =>
      child.role !== 'row' ? rowsOf(child) : child.children.some(({ role }) => role === 'cell') ? [child] : [],
    );
}

function cellByRows(table: UiNode, row: number, column: number, gaps: Gaps): UiNode | undefined {
  const rows = rowsOf(table);
  const partial = flatten([table]).find(({ unread }) => unread);
  if (!partial?.unread) {
    if (rows.length === 0 && flatten([table]).some(({ isOpaque }) => isOpaque))
      gaps.add('the table does not expose its rows');
    return cellsOf(rows[row])[column];
  }
  const found = rows.find(({ rowIndex }) => rowIndex === row);
  if (!found && rows.some(({ rowIndex }) => rowIndex !== undefined)) gaps.addUnread(partial);
  else if (!found)
    gaps.add('the table makes its rows on demand, and does not say which they are: find the row by its text');
  return cellsOf(found)[column];
}

function cellsOf(row: UiNode | undefined): UiNode[] {
  return (row?.children ?? [])
    .filter(({ role }) => role === 'cell' || role === 'rowheader')
    .sort((a, b) => a.paintOrder - b.paintOrder);
}

export function cell(row: number, column: number): Selector {
  if (![row, column].every((index) => Number.isInteger(index) && index >= 0 && index < 2 ** 31)) {
    throw new Error(`cell: the row and the column are whole numbers from 0, not ${row} and ${column}.`);
  }
  const detail: Detail = `cell ${row} ${column}`;
  return {
    code: `cell(${row}, ${column})`,
    details: [detail],
    isExhaustive: true,
    select: (from, { gaps }) =>
      from.filter(isNode).flatMap((table) => {
        if (table.grid) {
          const { rows, columns, cells } = table.grid;
          if (row < rows && column < columns && !cells.has(detail)) gaps.add('the table did not give that cell');
          return cells.get(detail) ?? [];
        }
        if (!hasRole(table, 'table') && !hasRole(table, 'tree'))
          throw new Error(`cell: ${describeNode(table)} is not a table.`);
        return cellByRows(table, row, column, gaps) ?? [];
      }),
  };
}
