// The smaller ports of src/engine/ports.ts.
import { blankNode } from '../../../src/model/draft.js';
import { containsPoint } from '../../../src/model/geometry.js';
import { flatten } from '../../../src/model/traversal.js';
import { PixelDriver } from '../../../src/sources/pixels/driver.js';
import { box } from './widgets.js';

const nothing = async () => {};

export function fakeSeat(tree, changes) {
  const listeners = new Set();
  return {
    scale: 1,
    isLive: false,
    takeover: undefined,
    isHung: false,
    get windows() {
      return tree.windows;
    },
    window: (id) => tree.windows.find((window) => window.id === id),
    ping() {
      return this.isHung ? new Promise(() => {}) : Promise.resolve(true);
    },
    async hitTest(point) {
      const id = tree.windows.findLast(({ bounds }) => containsPoint(bounds, point))?.id ?? null;
      return { window: id, surface: id };
    },
    activate: async () => false,
    onTakeover(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** Without a reason, the user gives the seat back. */
    setTakeover(reason) {
      this.takeover = reason;
      for (const listener of listeners) listener();
      changes.notify();
    },
  };
}

/** The app is always idle. */
export function fakeActivity() {
  return {
    paints: 0,
    expectPaint() {},
    acknowledge: nothing,
    idle: nothing,
    settle: nothing,
    quiet: nothing,
    isQuiet: () => true,
    isOpening: () => false,
    wasJustRepainted: () => false,
  };
}

/** OCR reads what each widget `paints` as one word, and an image is found on the widgets that have it as their `icon`. */
export function fakePixels() {
  const partsWith = (fact, { container }) => flatten([container]).filter((node) => node.visible && node[fact]);
  return {
    capture: async (container) => ({ container, origin: { x: 0, y: 0 }, scale: 1, at: 0 }),
    isStill: () => true,
    anticipate() {},
    hasSeen: () => false,
    readRegions: nothing,
    read: async (capture) =>
      partsWith('paints', capture).map(({ paints, box }) => [{ text: paints, confidence: 0.99, box }]),
    loadTemplate: async (path) => ({ path }),
    findImage: async (capture, { path }) => ({
      matches: partsWith('icon', capture).filter(({ icon }) => icon === path),
    }),
    toNode({ container }, role, box, text = '') {
      return {
        ...blankNode(role, container, new PixelDriver(async () => true)),
        box,
        name: text,
        text,
        parent: container,
      };
    },
  };
}

export function fakeClipboard(input) {
  return {
    reaches: () => true,
    wasRead: async () => false,
    async borrow(text, _progress, paste) {
      const { onInput } = input;
      input.onInput = (line) => (line === 'press Control+V' ? input.insert(text) : onInput(line));
      return paste().finally(() => Object.assign(input, { onInput }));
    },
  };
}

export function fakeShell() {
  const choosers = [];
  return { choosers, openFileChoosers: () => choosers, hasOpenMenu: () => false, closeMenus: nothing };
}

export function fakeWindowManager(tree) {
  const close = async (id) => tree.roots.splice(tree.windows.map((window) => window.id).indexOf(id), 1);
  return { foreign: [], screen: box(0, 0, 800, 600), canArrange: false, close };
}

/** A test sets `failure` to the error of a crash. */
export function fakeHealth() {
  const health = {
    failure: undefined,
    check() {
      if (health.failure) throw health.failure;
    },
    confirm: async () => health.check(),
  };
  return health;
}
