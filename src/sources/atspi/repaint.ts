// Even a toolkit that announces its changes sends no event when a node moves or scrolls, and GTK 3 none when a widget is
// packed into a box, or is renamed through a label inside it. All of those are repainted, so what has been repainted is
// read again, unless the probe tracks it.

import { area, type Box, enclose, intersect, overlaps } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import type { Damage } from '../../seat/protocol.js';
import type { Accessible } from './accessible.js';
import { AtspiDriver } from './driver.js';
import { flattenRaw, type RawNode } from './raw-node.js';
import { NAMED_BY_CONTENT } from './roles.js';
import { toolkitOf } from './toolkits/toolkit.js';

const reaches = new WeakMap<UiNode, Box | undefined>();

/** The probe notices a new child only if that is a widget. */
function isTracked({ place, children }: RawNode): boolean {
  return place?.isTracked === true && children.every((child) => child.place?.isTracked);
}

/** The box around those of a node and its descendants that are not tracked. */
function reachOf(node: UiNode): Box | undefined {
  const { box, driver, children } = node;
  const own = driver instanceof AtspiDriver && !isTracked(driver.original) ? box : undefined;
  if (children.length === 0) return own;
  if (!reaches.has(node)) {
    const boxes = [own, ...children.map(reachOf)].filter((each) => each !== undefined);
    reaches.set(node, boxes.length > 0 ? enclose(boxes) : undefined);
  }
  return reaches.get(node);
}

export class Repaints {
  /** Touched anywhere, so a child may have come. */
  readonly #touched = new Set<Accessible>();
  /** Repainted for the most part, as a widget that changes is. Less is a child's or a neighbour's doing. */
  readonly #redone = new Set<Accessible>();
  /** Only the walk can tell whether these have a place by now. */
  readonly #unplaced = new Set<Accessible>();

  add(node: UiNode, damages: Damage[]): void {
    const reach = reachOf(node);
    if (!reach || !damages.some(({ boxes }) => boxes.some((box) => overlaps(box, reach)))) return;
    for (const damage of damages) if (node.surface === damage.surface) this.#note(node, damage);
    for (const child of node.children) this.add(child, damages);
  }

  forget(): void {
    for (const object of this.#touched) object.forget('children', 'extents');
    for (const object of this.#redone) object.forget('extents', 'name', 'states', 'widget');
  }

  /** Asks for all that was forgotten at once, where a walk would ask level by level. The walk meets any error. */
  async readAgain(): Promise<void> {
    await Promise.allSettled([
      ...[...this.#touched].flatMap((object) => [object.children(), object.extents()]),
      ...[...this.#redone].flatMap((object) => [object.name(), object.states(), object.widget()]),
      ...[...this.#redone].map((object) => !this.#unplaced.has(object) && object.extents()),
    ]);
  }

  #note({ box, clip, children, role, driver }: UiNode, damage: Damage): void {
    const seen = box && intersect(box, clip);
    const repainted = seen ? damage.boxes.reduce((sum, each) => sum + area(intersect(seen, each)), 0) : 0;
    if (!seen || repainted === 0 || !(driver instanceof AtspiDriver) || isTracked(driver.original)) return;
    const { original } = driver;
    const isContainer = children.length > 0 || !NAMED_BY_CONTENT.has(role);
    // The size of a table is checked before it is asked for its children, so the walk has to do that.
    if (original.states.has('managesDescendants')) original.object.forget('childCount', 'children');
    else if (isContainer) this.#touched.add(original.object);
    if (repainted * 2 <= area(seen) || original.object.isTracked) return;
    for (const { object, parent } of flattenRaw(original)) {
      if (!object.isTracked) this.#redone.add(object);
      if (parent && toolkitOf(parent).hasUnplacedChildren?.(parent)) this.#unplaced.add(object);
    }
  }
}
