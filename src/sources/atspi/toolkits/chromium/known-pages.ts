// The pages that a walk has met in Chromium, and how to have them bring their trees up to date.

import { centre } from '../../../../model/geometry.js';
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import type { Accessible } from '../../accessible.js';
import { hasSize } from '../../extents.js';
import { isInPage, type RawNode } from '../../raw-node.js';
import type { Classification } from '../toolkit.js';

export class KnownPages {
  readonly #pages = new Set<Accessible>();
  /** Elements that have no size. No event tells that one has got a size, and it has no box for a repaint to touch. */
  readonly #sizeless = new Set<Accessible>();

  /** For each node that is read. Returns its classification. */
  note(raw: RawNode, classification: Classification): Classification {
    if (raw.role === 'document_web' && classification.presence !== 'hidden') this.#pages.add(raw.object);
    if (!hasSize(raw.extents) && isInPage(raw)) this.#sizeless.add(raw.object);
    return classification;
  }

  /** A page holds back its changes for up to 150 ms, and those of positions for 500, but sends them after a hit test. */
  async requestChanges(frames: Accessible[]): Promise<void> {
    const hitTest = async (object: Accessible): Promise<unknown> => {
      object.forget('states', 'extents');
      const [states, extents] = await Promise.all([orWhenRefused(object.states(), undefined), object.extents()]);
      return states?.has('showing') ? object.childAt(centre(extents)) : this.#pages.delete(object);
    };
    await Promise.all([...frames, ...this.#pages].map(hitTest));
    for (const object of this.#sizeless) object.forget('states', 'extents');
    this.#sizeless.clear();
  }
}
