// Leaps towards a text in a list whose rows are in order, as a person would. It only saves time: it proves no absence.

/** Fewer rows may be in order by chance. */
const MIN_ROWS = 5;

const FIRST_NOTCHES = 4;

/** By which a leap grows until one has gone too far. */
const GROWTH = 4;

const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** 1 if the text lies after these rows, -1 if before them, and 0 if among them or if they are in no order. */
export function sideOfRows(rows: string[], wanted: string): number {
  const [first = '', last = ''] = [rows[0], rows.at(-1)];
  const order = Math.sign(compare(last, first));
  const isSorted = rows.slice(1).every((row, index) => order * compare(row, rows[index] ?? '') >= 0);
  if (rows.length < MIN_ROWS || order === 0 || !isSorted) return 0;
  if (order * compare(wanted, last) > 0) return 1;
  return order * compare(wanted, first) < 0 ? -1 : 0;
}

export class SortedSeek {
  #notches = 0;
  #hasOvershot = false;
  #lastRows: string | undefined;
  #isOver = false;

  constructor(private readonly wanted: string) {}

  /** Gives the notches to turn the wheel by, with these rows in view. From the first time that it gives 0, it always does. */
  next(rows: string[]): number {
    const side = sideOfRows(rows, this.wanted);
    const isAtEnd = rows.join() === this.#lastRows;
    this.#lastRows = rows.join();
    this.#hasOvershot ||= side * this.#notches < 0;
    const size = Math.abs(this.#notches);
    const next = this.#hasOvershot ? size >> 1 : size * GROWTH || FIRST_NOTCHES;
    this.#notches = side * next;
    this.#isOver ||= isAtEnd || this.#notches === 0;
    return this.#isOver ? 0 : this.#notches;
  }
}
