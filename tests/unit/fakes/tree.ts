import { BaseDriver, NO_LIMITS } from '../../../src/model/base-driver.js';
import { blankNode } from '../../../src/model/draft.js';
import { flatten } from '../../../src/model/traversal.js';
import { placeholderWindow } from '../../../src/model/window.js';
import { box } from './widgets.js';

const SCREEN = box(0, 0, 800, 600);
const ROW_HEIGHT = 30;
/** It is above the highest one that Linux gives, so /proc has nothing to say of it. */
export const PID = 2 ** 23;

const shownValue = ({ value, password }) => (password ? '•'.repeat(value.length) : value);

/** Answers from the widget as it is now. */
class FakeDriver extends BaseDriver {
  source = 'atspi';
  isWidget = true;
  limits = NO_LIMITS;

  constructor(tree, widget) {
    super();
    Object.assign(this, { tree, widget, key: widget.key, placement: widget.placement });
    this.seen = JSON.stringify(widget);
  }

  get #live() {
    return this.tree.widgets.includes(this.widget) ? this.widget : undefined;
  }

  async isUnchanged() {
    return JSON.stringify(this.#live) === this.seen;
  }

  async isFocused() {
    return this.#live?.focused === true;
  }

  async requestFocus() {
    if (!this.widget.refusesFocus) for (const each of this.tree.widgets) each.focused = each === this.widget;
    return true;
  }

  async readAttributes() {
    return this.#live?.attributes;
  }

  async readChecked() {
    return this.#live?.checked;
  }

  async readField() {
    if (this.#live?.value === undefined) return undefined;
    const text = shownValue(this.widget);
    return { text, caret: text.length, start: this.widget.isAllSelected ? 0 : text.length, end: text.length };
  }
}

/** Each read makes new nodes of the widgets. One without a box gets a row below those before it. */
export class FakeTree {
  isSettled = true;
  /** Runs before each read, and may wait or throw. */
  beforeRead = () => {};
  #ids = new Map();

  /** `roots` are the windows, bottom first. The last one is active. */
  constructor(roots) {
    this.roots = roots;
  }

  get widgets() {
    return flatten(this.roots);
  }

  get windows() {
    return this.roots.map((root) => {
      const id = this.#ids.get(root) ?? this.#ids.set(root, this.#ids.size + 1).size;
      const [bounds, active] = [root.box ?? SCREEN, root === this.roots.at(-1)];
      const surfaces = [{ id, kind: 'toplevel', parent: null, bounds, geometry: bounds, grab: false }];
      if (root.hasGrab) surfaces.push({ ...surfaces[0], id: -id, kind: 'popup', bounds: box(0, 0, 0, 0), grab: true });
      return {
        ...placeholderWindow({ id, pid: root.pid ?? PID, title: root.name, appId: '', active }),
        bounds,
        surfaces,
      };
    });
  }

  nodes() {
    return this.windows.map((window, index) => {
      let rows = 0;
      const toNode = (widget, paintOrder, parent) => {
        const place = { window, surface: window.id, clip: window.bounds };
        const node = Object.assign(blankNode(widget.role, place, new FakeDriver(this, widget)), { paintOrder }, widget);
        if (widget.value !== undefined) node.text = node.value = shownValue(widget);
        node.visible &&= parent?.visible ?? true;
        Object.assign(node, { parent, inferred: { ...widget.inferred } });
        const top = ROW_HEIGHT * rows;
        node.children = widget.children.map((child, order) => toNode(child, order, node));
        if (node.children.length === 0) rows++;
        const usual = parent ? box(0, top, 100, ROW_HEIGHT * rows - top - 10) : window.bounds;
        node.box = node.visible ? (widget.box ?? usual) : undefined;
        return node;
      };
      return toNode(this.roots[index], 0);
    });
  }

  async read() {
    await this.beforeRead();
    return { windows: this.nodes(), isFresh: true, isSettled: this.isSettled, withoutIds: [] };
  }

  async catchUp() {}
}

/** What a query is evaluated in. */
export function topOf(...roots) {
  const tree = new FakeTree(roots);
  return { children: tree.nodes(), stack: tree.windows };
}

export const nodeOf = (widget, top) => flatten(top.children).find(({ driver }) => driver.key === widget.key);

/** The tree as it is now, as agents and the recorder take it. */
export const viewOf = (tree) => ({ children: tree.nodes(), stack: tree.windows, texts: new Map() });
