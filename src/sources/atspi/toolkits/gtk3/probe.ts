// What the probe adds to GTK 3's tree.

import type { Role } from '../../../../model/roles.js';
import type { RawNode } from '../../raw-node.js';
import { applyGtkFacts, GTK_WATCHES } from '../gtk/probe.js';
import type { ProbeQuirks } from '../toolkit.js';

const MENU_ROLES: Record<string, Role> = { check_box: 'menuitemcheckbox', radio_button: 'menuitemradio' };

/** A cell's accessible follows its renderer only when the model says that the row has changed. */
function applyRenderer(raw: RawNode): void {
  const { GtkCellRenderer: renderer, GtkCellRendererText: label, GtkCellRendererToggle: toggle } = raw.widget?.is ?? {};
  if (!renderer) return;
  const isEnabled = renderer.sensitive === true;
  raw.states = raw.states.with('enabled', isEnabled).with('sensitive', isEnabled);
  if (label) raw.name = String(label.text ?? '');
  if (toggle) {
    if (toggle.radio === true) raw.otherRole = 'radio';
    raw.states = raw.states.with('checked', toggle.active === true).with('indeterminate', toggle.inconsistent === true);
  }
}

export const GTK3_PROBE: ProbeQuirks = {
  toolkit: 'gtk3',
  watches: {
    GtkSocket: [],
    ...GTK_WATCHES,
    GtkCellRenderer: ['sensitive'],
    GtkCellRendererText: ['text'],
    GtkCellRendererToggle: ['active', 'inconsistent', 'radio'],
    GtkModelButton: [],
  },
  apply(raw) {
    applyGtkFacts(raw);
    applyRenderer(raw);
    // The entry of a popover menu is a button to ATK.
    if (raw.widget?.is.GtkModelButton) raw.otherRole = MENU_ROLES[raw.role] ?? 'menuitem';
  },
  currentText: ({ is }) => is.GtkCellRendererText && String(is.GtkCellRendererText.text ?? ''),
};
