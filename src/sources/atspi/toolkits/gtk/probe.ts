// What the probe tells of the widgets that GTK 3 and GTK 4 both have.

import type { Watches } from '../../../probe/protocol.js';
import type { RawNode } from '../../raw-node.js';

export const GTK_WATCHES: Watches = { GtkSwitch: ['active', 'state'] };

/** A switch reports the position of its handle. Its app may not have followed yet, or may have refused to. */
export function applyGtkFacts(raw: RawNode): void {
  const { active, state } = raw.widget?.is.GtkSwitch ?? {};
  if (state === undefined) return;
  raw.otherRole = 'switch';
  if (active !== state) raw.states = raw.states.with('checked', false).with('pressed', false).with('indeterminate');
}
