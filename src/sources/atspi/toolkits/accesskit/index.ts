// AccessKit, which gives egui, Slint and other toolkits written in Rust their trees.

import { mayHaveScrolledAway, type Unread } from '../../../../model/node.js';
import { hasSize } from '../../extents.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import type { ToolkitModule } from '../module.js';
import type { Classification, StateName, Toolkit } from '../toolkit.js';
import { CONTAINER_ROLE } from './scroll-bars.js';
import { markScrollViews } from './scroll-views.js';

/** Each toolkit gives its own name, but the paths have the number of an adapter and then that of a node. */
const NODE_PATH = /^\/org\/a11y\/atspi\/accessible\/\d+\/\d+$/;

/** Only what can be read-only is ever given as disabled, and then as read-only too. */
const TELLS_ENABLED =
  /^(check_box|combo_box|list_box|radio_button|check_menu_item|radio_menu_item|slider|spin_button|entry|password_text)$/;

const MAY_EXPAND = /^(button|toggle_button|tree_item|table_row|combo_box|menu_item)$/;

const SCROLLED_AWAY: Unread = { ...mayHaveScrolledAway('Slint does not tell what is scrolled away'), isMixed: true };

function isField({ role }: RawNode): boolean {
  return role === 'entry' || role === 'password_text';
}

async function classify(raw: RawNode): Promise<Classification> {
  const { role, states, extents, parent, object } = raw;
  return {
    // Slint gives AccessKit a value, which it passes on for neither of these.
    isOpaque: isField(raw)
      ? !(await object.implements('Text'))
      : role === 'combo_box' && (await object.childCount()) === 0,
    presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden',
    // A popup that lies in its window is a window too.
    role: role === 'frame' && parent ? (parent.role === 'combo_box' ? 'list_box' : 'panel') : role,
    states: isField(raw) ? states.with('enabled') : states,
  };
}

function unknownStates(raw: RawNode): StateName[] {
  const isTold = isField(raw) ? !raw.states.has('readOnly') : TELLS_ENABLED.test(raw.role);
  return [...(isTold ? [] : ['enabled' as const]), ...(MAY_EXPAND.test(raw.role) ? ['expanded' as const] : [])];
}

/** Its list is painted over all else, so it goes to the end of the window. */
function takeOutList(combo: RawNode, root: RawNode): void {
  combo.choice = flattenRaw(combo).find(({ states }) => states.has('selected'))?.name ?? '';
  const lists = combo.children.filter(({ role }) => role === 'list_box');
  combo.children = combo.children.filter((child) => !lists.includes(child));
  root.children.push(...lists);
}

function repair(root: RawNode): RawNode {
  markScrollViews(root);
  for (const raw of flattenRaw(root)) if (raw.role === 'combo_box') takeOutList(raw, root);
  return root;
}

/** Any part of a window may be a Flickable, which has no node and need not look like a view. */
function repairSlint(root: RawNode): RawNode {
  for (const raw of flattenRaw(root))
    if (raw === root || (CONTAINER_ROLE.test(raw.role) && raw.parent?.role !== 'combo_box'))
      raw.unread ??= SCROLLED_AWAY;
  return repair(root);
}

function accessKit(base: Toolkit, isSlint: boolean): Toolkit {
  return {
    ...base,
    classify,
    unknownStates,
    unreportedRoles: ({ role }) => (role === 'toggle_button' ? ['switch'] : []),
    needsPicture: true,
    repair: isSlint ? repairSlint : repair,
    clips: (raw) => raw.isClipping === true,
    frameBox: (surface) => surface.geometry,
  };
}

export const accessKitModule: ToolkitModule = {
  detect: ({ name, framePath }, base) => (NODE_PATH.test(framePath) ? accessKit(base, name === 'slint') : undefined),
};
