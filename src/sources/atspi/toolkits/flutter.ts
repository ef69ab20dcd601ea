// Flutter, from the source of fl_accessible_node.cc. Its view is a socket in a window of GTK 3, with the plug in the
// same process.

import { hasSize, mapBox } from '../extents.js';
import type { RawNode } from '../raw-node.js';
import type { ToolkitModule } from './module.js';
import type { Classification, StateName, Toolkit } from './toolkit.js';

const LIBRARY = 'libflutter_linux_gtk';

/** Older releases give such a control neither ENABLED nor SENSITIVE while it is disabled, as newer ones do if it never is. */
const CONTROLS = /^(button|check_box|radio_button|toggle_button|slider|text|password_text)$/;

async function roleOf({ role, name, object }: RawNode): Promise<string> {
  if (role === 'header') return 'heading';
  return role === 'panel' && name !== '' && (await object.childCount()) === 0 ? 'label' : role;
}

async function classify(raw: RawNode): Promise<Classification> {
  const { states, parent } = raw;
  const mapping = parent?.mapping;
  // SENSITIVE says only that it can be disabled, which a container cannot.
  const isEnabled = states.has('enabled') || !states.has('sensitive');
  return {
    // What is scrolled away lacks VISIBLE, and a password field SHOWING. What is hidden has no node.
    presence: hasSize(raw.extents) ? 'shown' : 'hidden',
    role: await roleOf(raw),
    extents: mapBox(raw.extents, mapping),
    mapping,
    states: states.with('enabled', isEnabled).with('sensitive', isEnabled),
    isEnabledUnknown: CONTROLS.test(raw.role) && !states.has('enabled') && !states.has('sensitive'),
  };
}

/** A view lists a few of the rows that it cuts off, and makes the others as they are scrolled to. */
function repair(raw: RawNode): RawNode {
  const away = raw.children.filter(({ states, role }) => role !== 'filler' && !states.has('visible'));
  raw.isClipping = away.length > 0;
  if (raw.isClipping) raw.deferred = { startsAtTop: away.every(({ extents }) => extents.y >= raw.extents.y) };
  if (raw.role === 'toggle_button') raw.otherRole = 'switch';
  raw.children.forEach(repair);
  return raw;
}

function flutter(base: Toolkit): Toolkit {
  return {
    ...base,
    classify,
    repair,
    clips: (raw) => raw.isClipping === true,
    unknownStates: ({ isEnabledUnknown, role }): StateName[] => [
      ...(isEnabledUnknown ? ['enabled' as const] : []),
      ...(role === 'button' ? ['expanded' as const] : []),
    ],
    placesCharacters: () => false,
    // Its nodes cannot be asked for it.
    requestFocus: async () => false,
  };
}

export const flutterModule: ToolkitModule = {
  detectGuest: ({ object, parent }) =>
    parent?.isSocket && object.reference[0] === parent.object.reference[0] && object.app.process.usesLibrary(LIBRARY)
      ? { name: 'Flutter', create: flutter }
      : undefined,
  pageLibraries: [LIBRARY],
};
