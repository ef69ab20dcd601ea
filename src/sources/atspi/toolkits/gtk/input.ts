// How GTK 3 and GTK 4 both take keys and the wheel.

import type { FieldKeys } from '../../../../model/field-keys.js';

/** GTK's file chooser enables its default button this long after the last change of the name (LOCATION_CHANGED_TIMEOUT). */
export const GTK_FILE_NAME_DELAY = 150;

/**
 * A window of GTK runs its accelerators before a field sees the key, and many apps have some on Control+A and Control+V.
 * The second is there to paste into the app's text view, which may take a paste in no other way.
 */
export const GTK_FIELD_KEYS: FieldKeys = {
  singleLine: { selectAll: ['Home', 'Shift+End'], paste: 'Shift+Insert', end: 'Control+End' },
  multiline: { selectAll: ['Control+Home', 'Control+Shift+End'], paste: 'Control+V', end: 'Control+End' },
};

/** A scrolled window moves this far for one notch (`scroll_unit` in gtkscrolledwindow.c). */
export function gtkWheelStep(viewLength: number): number {
  return viewLength ** (2 / 3);
}
