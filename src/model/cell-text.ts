// Whether a cell has a value that was typed or pasted into it.

import { holdsText } from './field-text.js';
import type { UiNode } from './node.js';
import { textOf } from './node-text.js';

/** A spreadsheet changes the case and the spaces of a formula, and the marks between its arguments. */
function essenceOf(formula: string): string {
  return formula.replace(/[\s,;]/g, '').toUpperCase();
}

/** A formula may give the very text that the cell had, so only the cell's own formula tells that it was taken. */
export async function cellHolds(cell: UiNode, value: string): Promise<boolean> {
  if (holdsText(value, textOf(cell))) return true;
  const start = value.startsWith('=') ? await cell.driver.readFormulaStart() : undefined;
  return start !== undefined && essenceOf(value.slice(1)).startsWith(essenceOf(start));
}
