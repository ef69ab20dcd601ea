// Puts a host's nodes into its windows, and each in its place on the screen.

import { blankNode, type NodeDraft } from '../../model/draft.js';
import type { Driver } from '../../model/driver.js';
import { type Box, intersect, type Point, subtract, translate } from '../../model/geometry.js';
import { isPlaceholderWindow, type SeatWindow, toplevelOf } from '../../model/window.js';
import { windowNode } from '../window-node.js';
import { GpuiDriver } from './driver.js';
import type { HostLink } from './link.js';
import type { WireNode } from './protocol/replies.js';
import { boxOf, describeWire, roleOf } from './wire.js';

const ORIGIN = { x: 0, y: 0 };

/** By title, and the rest in the order in which they came. */
function pair(frames: WireNode[], windows: SeatWindow[]): Map<WireNode, SeatWindow> {
  const pairs = new Map<WireNode, SeatWindow>();
  for (const byTitle of [true, false]) {
    for (const frame of frames.filter((each) => !pairs.has(each))) {
      const taken = [...pairs.values()];
      const window = windows.find((each) => !taken.includes(each) && (!byTitle || each.title === frame.name));
      if (window) pairs.set(frame, window);
    }
  }
  return pairs;
}

/** An app that draws its own shadow may count from the corner of that. */
function offsetOf(frame: WireNode, window: SeatWindow): Point {
  const [own, whole] = [boxOf(frame), toplevelOf(window).bounds];
  return subtract(own?.width === whole.width && own.height === whole.height ? whole : window.bounds, own ?? ORIGIN);
}

export class HostLayout {
  readonly #placements: HostLink['placements'] = new Map();

  constructor(
    private readonly link: HostLink,
    private readonly screen: Box,
  ) {}

  /** A window that the host does not list, such as a toolkit's file chooser, gets no root. */
  build(nodes: WireNode[]): NodeDraft[] {
    const windows = this.link.windows();
    const [first] = windows;
    if (!first) return [];
    const listed = nodes.filter(({ role, visible }) => role === 'window' && visible !== false);
    const loose = nodes.filter(({ role }) => role !== 'window');
    const [main = { id: '', role: 'window', name: first.title, enabled: true }, ...others] = listed;
    const frames = [{ ...main, children: [...(main.children ?? []), ...loose] }, ...others];
    const pairs = isPlaceholderWindow(first) ? new Map(frames.map((frame) => [frame, first])) : pair(frames, windows);
    const roots = [...pairs].map(([frame, window]) => this.#root(frame, window));
    const late = frames.find((frame) => !pairs.has(frame));
    if (late && roots[0]) roots[0].unread = { reason: `the host's window "${late.name}" is not on the screen` };
    this.link.placements = this.#placements;
    return roots;
  }

  #root(frame: WireNode, window: SeatWindow): NodeDraft {
    const place = { window: { ...window, title: frame.name }, surface: 0, clip: window.bounds };
    const offset = isPlaceholderWindow(window) ? undefined : offsetOf(frame, window);
    const driver = this.#driverFor(frame, window, offset, offset && window.bounds);
    const root = offset ? windowNode(window, this.screen) : { ...blankNode('window', place, driver), name: frame.name };
    const { ids, enabled, modal } = describeWire({ ...frame, role: root.role });
    Object.assign(root, { ids, enabled, modal, driver });
    this.#addChildren(root, frame, offset, root.clip);
    return root;
  }

  #child(parent: NodeDraft, wire: WireNode, offset: Point | undefined, clip: Box, paintOrder: number): NodeDraft {
    const visible = parent.visible && wire.visible !== false;
    const own = visible ? boxOf(wire) : undefined;
    const box = own && offset && translate(own, offset);
    const driver = this.#driverFor(wire, parent.window, offset, box, paintOrder);
    const node = {
      ...blankNode(roleOf(wire), { ...parent, clip }, driver),
      ...describeWire(wire),
      parent,
      paintOrder,
      visible,
      box,
    };
    this.#addChildren(node, wire, offset, box && wire.role === 'scroll' ? intersect(box, clip) : clip);
    return node;
  }

  #driverFor(wire: WireNode, window: SeatWindow, offset = ORIGIN, bounds?: Box, paintOrder = 0): Driver {
    const key = `${window.id} ${wire.id} ${paintOrder}`;
    const [box, last] = [JSON.stringify(bounds ?? null), this.link.placements.get(key)];
    const placement = last?.box === box ? last : { box, since: performance.now(), hasMoved: last !== undefined };
    if (bounds) this.#placements.set(key, placement);
    return new GpuiDriver(this.link, wire, offset, placement);
  }

  #addChildren(node: NodeDraft, wire: WireNode, offset: Point | undefined, innerClip: Box): void {
    node.children = (wire.children ?? []).map((child, index) => this.#child(node, child, offset, innerClip, index));
  }
}
