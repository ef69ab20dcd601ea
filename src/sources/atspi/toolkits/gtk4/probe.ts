// What the probe adds to GTK 4's tree.

import type { RawNode } from '../../raw-node.js';
import { applyGtkFacts, GTK_WATCHES } from '../gtk/probe.js';
import type { ProbeQuirks } from '../toolkit.js';

/** A field keeps its focus and its states in a GtkText, which not every field passes on. */
function applyInnerText(raw: RawNode): void {
  const { widget } = raw;
  const text = widget?.is.GtkText;
  if (!widget || !text) return;
  const isEditable = text.editable === true;
  raw.states = raw.states
    .with('focusable')
    .with('focused', widget.hasFocus === true)
    .with('editable', isEditable)
    .with('readOnly', !isEditable);
}

export const GTK4_PROBE: ProbeQuirks = {
  toolkit: 'gtk4',
  watches: {
    ...GTK_WATCHES,
    GtkText: ['visibility', 'editable', 'placeholder-text'],
    GtkToggleButton: [],
    GtkEditableLabel: ['editing'],
    GtkPaned: [],
    GtkTooltipWindow: [],
  },
  placesWidgets: true,
  apply(raw) {
    applyGtkFacts(raw);
    applyInnerText(raw);
    const { GtkEditableLabel: label, GtkPaned: paned } = raw.widget?.is ?? {};
    if (label?.editing === true) Object.assign(raw, { role: 'text', name: '' });
    if (paned) raw.role = 'split_pane';
  },
  hidesText: ({ is }) => is.GtkText?.visibility === false,
  placeholderOf: ({ is }) => (is.GtkText ? String(is.GtkText['placeholder-text'] ?? '') : undefined),
};
