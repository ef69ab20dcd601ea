// GTK 3 sends no event when a widget moves or scrolls, is packed into a box, or is renamed through a label inside
// it. All of those are repainted, so what has been repainted is read again.

import { area, intersect } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import type { Damage } from '../../seat/protocol.js';
import type { Accessible } from './accessible.js';
import { AtspiDriver } from './driver.js';
import { flattenRaw } from './raw-node.js';
import { NAMED_BY_CONTENT } from './roles.js';

export class Repaints {
  /** Touched anywhere, so a child may have come. */
  readonly #touched = new Set<Accessible>();
  /** Repainted for the most part, as a widget that changes is. Less is a child's or a neighbour's doing. */
  readonly #redone = new Set<Accessible>();

  add(node: UiNode, damage: Damage): void {
    const seen = node.box && node.surface === damage.surface ? intersect(node.box, node.clip) : undefined;
    const repainted = seen ? damage.boxes.reduce((sum, box) => sum + area(intersect(seen, box)), 0) : 0;
    if (seen && repainted > 0 && node.driver instanceof AtspiDriver) {
      const { original } = node.driver;
      const isContainer = node.children.length > 0 || !NAMED_BY_CONTENT.has(node.role);
      // The size of a table is checked before it is asked for its children, so the walk has to do that.
      if (original.states.has('managesDescendants')) original.object.forget('childCount', 'children');
      else if (isContainer) {
        this.#touched.add(original.object);
      }
      if (repainted * 2 > area(seen)) for (const { object } of flattenRaw(original)) this.#redone.add(object);
    }
    for (const child of node.children) this.add(child, damage);
  }

  forget(): void {
    for (const object of this.#touched) object.forget('children');
    for (const object of this.#redone) object.forget('extents', 'name', 'widget');
  }

  /** Asks for all that was forgotten at once, where a walk would ask level by level. The walk meets any error. */
  async readAgain(): Promise<void> {
    await Promise.allSettled([
      ...[...this.#touched].map((object) => object.children()),
      ...[...this.#redone].flatMap((object) => [object.extents(), object.name(), object.widget()]),
    ]);
  }
}
