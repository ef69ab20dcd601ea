// What the probe adds to GTK 3's tree.

import type { RawNode } from '../../raw-node.js';
import { applyGtkFacts, GTK_WATCHES } from '../gtk/probe.js';
import type { ProbeQuirks } from '../toolkit.js';

/** A cell's accessible follows its renderer only when the model says that the row has changed. */
function applyRenderer(raw: RawNode): void {
  const { GtkCellRenderer: renderer, GtkCellRendererText: label, GtkCellRendererToggle: toggle } = raw.widget?.is ?? {};
  if (!renderer) return;
  const isEnabled = renderer.sensitive === true;
  raw.states = raw.states.with('enabled', isEnabled).with('sensitive', isEnabled);
  if (label) raw.name = String(label.text ?? '');
  if (toggle) {
    raw.states = raw.states.with('checked', toggle.active === true).with('indeterminate', toggle.inconsistent === true);
  }
}

export const GTK3_PROBE: ProbeQuirks = {
  toolkit: 'gtk3',
  watches: {
    ...GTK_WATCHES,
    GtkCellRenderer: ['sensitive'],
    GtkCellRendererText: ['text'],
    GtkCellRendererToggle: ['active', 'inconsistent'],
  },
  apply(raw) {
    applyGtkFacts(raw);
    applyRenderer(raw);
  },
  currentText: ({ is }) => is.GtkCellRendererText && String(is.GtkCellRendererText.text ?? ''),
};
