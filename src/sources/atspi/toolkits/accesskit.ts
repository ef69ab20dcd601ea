// AccessKit, which gives egui, Slint and other toolkits written in Rust their trees.

import { containsBox } from '../../../model/geometry.js';
import { hasSize } from '../extents.js';
import { flattenRaw, type RawNode } from '../raw-node.js';
import type { ToolkitModule } from './module.js';
import type { Classification, StateName, Toolkit } from './toolkit.js';

/** Each toolkit gives its own name, but the paths have the number of an adapter and then that of a node. */
const NODE_PATH = /^\/org\/a11y\/atspi\/accessible\/\d+\/\d+$/;

/** Only what can be read-only is ever given as disabled, and then as read-only too. */
const TELLS_ENABLED =
  /^(check_box|combo_box|list_box|radio_button|check_menu_item|radio_menu_item|slider|spin_button|entry|password_text)$/;

const MAY_EXPAND = /^(button|toggle_button|tree_item|table_row|combo_box|menu_item)$/;

function isField({ role }: RawNode): boolean {
  return role === 'entry' || role === 'password_text';
}

function classify(raw: RawNode): Classification {
  const { role, states, extents, parent } = raw;
  return {
    presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden',
    // A popup that lies in its window is a window too.
    role: role === 'frame' && parent ? 'panel' : role,
    states: isField(raw) ? states.with('enabled') : states,
  };
}

function unknownStates(raw: RawNode): StateName[] {
  const isTold = isField(raw) ? !raw.states.has('readOnly') : TELLS_ENABLED.test(raw.role);
  return [...(isTold ? [] : ['enabled' as const]), ...(MAY_EXPAND.test(raw.role) ? ['expanded' as const] : [])];
}

/** A scroll view is a plain panel. Of what it cuts off, only the first node on each side is listed. */
function markScrollViews(root: RawNode): RawNode {
  for (const view of flattenRaw(root).filter(({ role, parent }) => role === 'panel' || !parent)) {
    const outside = view.children.filter(
      (child) => child.presence === 'shown' && !containsBox(view.extents, child.extents),
    );
    if (outside.length === 0) continue;
    view.isClipping = true;
    view.deferred = { startsAtTop: outside.every(({ extents }) => extents.y >= view.extents.y) };
  }
  return root;
}

function accessKit(base: Toolkit): Toolkit {
  return {
    ...base,
    classify,
    unknownStates,
    unreportedRoles: ({ role }) => (role === 'toggle_button' ? ['switch'] : []),
    repair: markScrollViews,
    clips: (raw) => raw.isClipping === true,
    frameBox: (surface) => surface.geometry,
  };
}

export const accessKitModule: ToolkitModule = {
  detect: ({ framePath }, base) => (NODE_PATH.test(framePath) ? accessKit(base) : undefined),
};
