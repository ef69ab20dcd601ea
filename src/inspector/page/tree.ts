// The app's tree, as one list that the arrow keys move through.
import type { Row } from '../messages.js';
import { byId, element } from './link.js';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e6, Home: -1e6 };

export class Tree {
  readonly #list = byId('tree');
  #rows: Row[] = [];
  #selected: string | undefined;

  constructor(
    private readonly onChoose: (row: Row) => void,
    private readonly onHover: (row: Row | undefined) => void,
  ) {
    this.#list.onpointerleave = () => onHover(undefined);
    this.#list.onkeydown = (event) => {
      const index = this.#rows.findIndex(({ key }) => key === this.#selected) + (STEPS[event.key] ?? Number.NaN);
      const row = this.#rows[Math.max(0, Math.min(this.#rows.length - 1, index))];
      if (!row) return;
      event.preventDefault();
      this.#choose(row);
    };
  }

  show(rows: Row[]): void {
    if (JSON.stringify(rows) === JSON.stringify(this.#rows)) return;
    this.#rows = rows;
    this.#list.replaceChildren(...rows.map((row, index) => this.#itemFor(row, index)));
    this.select(this.#selected);
  }

  select(key: string | undefined): void {
    const isNew = key !== this.#selected;
    this.#selected = key;
    const item = this.#list.children[this.#rows.findIndex((row) => row.key === key)];
    this.#list.querySelector('[aria-selected]')?.removeAttribute('aria-selected');
    this.#list.setAttribute('aria-activedescendant', item?.id ?? '');
    item?.setAttribute('aria-selected', 'true');
    if (isNew) item?.scrollIntoView({ block: 'nearest' });
  }

  #choose(row: Row): void {
    this.select(row.key);
    this.onChoose(row);
  }

  #itemFor(row: Row, index: number): HTMLElement {
    const properties = { id: `row-${index}`, role: 'treeitem', ariaLevel: `${row.depth + 1}` };
    const item = element('div', properties, element('b', {}, row.role), ` ${row.text}`);
    item.style.paddingLeft = `${12 + row.depth * 14}px`;
    item.onclick = () => this.#choose(row);
    item.onpointerenter = () => this.onHover(row);
    return item;
  }
}
