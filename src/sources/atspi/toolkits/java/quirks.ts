// Swing, checked against OpenJDK 17 with java-atk-wrapper 0.40. Extents are those of the X11 screen.

import { type Box, enclose, translate } from '../../../../model/geometry.js';
import type { Accessible } from '../../accessible.js';
import { COORDINATES } from '../../constants.js';
import { anchor, fills, hasSize } from '../../extents.js';
import { waitUntilIdle } from '../../pages.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import { movePagesOutOfTabs } from '../gtk/tabs.js';
import { withoutMarkup } from '../markup.js';
import type { Classification, Toolkit } from '../toolkit.js';

/** One reads the events of X11, and the other handles them. */
const EVENT_THREADS = /^AWT-/;

/** An item has the role of the label or the check box that paints it. */
const ITEM_ROLES: Record<string, string> = {
  list: 'list_item',
  table: 'table_cell',
  tree: 'tree_item',
  tree_item: 'tree_item',
};

/** Every component is FOCUSABLE. A spinner takes the focus itself if it is asked to, and not its field. */
const NEVER_FOCUSED = /^(panel|filler|label|.*_pane|viewport|spin_button|menu_bar)$/;

/** A window has no extents. Its root pane fills it. */
async function extentsOfWindow({ object, extents }: RawNode): Promise<Box> {
  const parts = hasSize(extents) ? [] : await Promise.all((await object.children()).map((child) => child.extents()));
  return parts.some(hasSize) ? enclose(parts.filter(hasSize)) : extents;
}

/**
 * The wrapper adds a component's position within its container to that of its accessible parent. Those differ for the
 * item of a menu, the list of a combo box, and the page of a tab.
 */
async function extentsOf(raw: RawNode): Promise<Box> {
  const { object, role, parent, extents } = raw;
  if (!parent) return extentsOfWindow(raw);
  const isInPopup = role === 'popup_menu' || parent.role === 'popup_menu';
  const container = parent.role === 'page_tab' ? parent.parent : isInPopup ? parent : undefined;
  return container && hasSize(extents) ? translate(await object.extentsFrom('parent'), container.extents) : extents;
}

/** The titles of a table's columns have no height. */
function classifyHeader({ role, extents, parent }: RawNode): Classification | undefined {
  if (role !== 'label' || extents.height !== 0 || extents.width <= 0 || parent?.parent?.role !== 'viewport')
    return undefined;
  return {
    presence: parent.presence,
    role: 'table_column_header',
    extents: { ...extents, height: parent.extents.height },
  };
}

function classifyItem({ role, states, extents, parent }: RawNode, itemRole: string): Classification {
  const isFolded = parent?.role === 'tree_item' && !parent.states.has('expanded');
  return {
    presence: isFolded ? 'hidden' : hasSize(extents) ? 'shown' : 'away',
    role: itemRole,
    states: states.with('checkable', role === 'check_box').with('focusable', false),
  };
}

async function classify(raw: RawNode): Promise<Classification> {
  const { role, parent, states } = raw;
  const itemRole = parent && ITEM_ROLES[parent.role];
  // An editor takes the place of its cell.
  if (itemRole && !states.has('editable')) return classifyItem(raw, itemRole);
  // A window is also listed by the one that owns it, and the list of a combo box by the layer that it is painted on.
  if (parent && (/^(frame|dialog|window)$/.test(role) || (role === 'popup_menu' && parent.role === 'combo_box')))
    return { presence: 'hidden', isIgnored: true };
  const extents = await extentsOf(raw);
  return (
    classifyHeader(raw) ?? {
      presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden',
      extents,
      // An entry is CHECKED while its menu is open.
      states:
        role === 'menu'
          ? states.with('checked', false)
          : states.with('focusable', states.has('focusable') && !NEVER_FOCUSED.test(role)),
    }
  );
}

/** A menu that fits into its window is painted on a layer of that. The newest comes first. */
function liftPopups(root: RawNode): void {
  const isPopupLayer = ({ parent, children }: RawNode): boolean =>
    parent?.role === 'layered_pane' && children.some(({ role }) => role === 'popup_menu');
  const layers = flattenRaw(root).filter((raw) => raw.presence === 'shown' && isPopupLayer(raw));
  for (const layer of layers) layer.parent?.children.splice(layer.parent.children.indexOf(layer), 1);
  const popups = layers.toReversed().flatMap(({ children }) => children);
  for (const popup of popups) popup.parent = root;
  // A click beside it only closes it.
  if (popups[0]) popups[0].states = popups[0].states.with('modal');
  root.children.push(...popups);
}

function repair(root: RawNode): RawNode {
  for (const raw of flattenRaw(root)) {
    // The first child is painted last.
    if (/^(layered_pane|root_pane|desktop_frame)$/.test(raw.role))
      for (const [index, child] of raw.children.entries()) child.paintOrder = -index;
    if (raw.role === 'page_tab_list') movePagesOutOfTabs(raw);
    raw.isSubwindow = raw.role === 'internal_frame';
  }
  // A popup that is a window of its own is only a shell around its menu.
  if (root.role === 'window') return flattenRaw(root).find(({ role }) => /^(popup_menu|tool_tip)$/.test(role)) ?? root;
  liftPopups(root);
  return root;
}

/** The wrapper gives a text with a character beyond U+FFFF in an encoding that the bus refuses, and so as empty. */
async function readText(object: Accessible, text: string): Promise<string> {
  const length = text === '' ? await object.property<number>('Text', 'CharacterCount') : 0;
  const units = Array.from({ length }, (_, at) => object.call<number>('Text', 'GetCharacterAtOffset', 'i', at));
  return text || (await Promise.all(units)).map((unit) => String.fromCodePoint(unit)).join('');
}

export function swing(base: Toolkit): Toolkit {
  return {
    ...base,
    coordinates: COORDINATES.screen,
    countsUtf16: true,
    completeText: readText,
    dropsAstralText: true,
    namesComboByChoice: () => true,
    // Three rows, which are about this high.
    wheelStep: () => 50,
    scrollsSidewaysWithShift: true,
    expandKeys: ['ArrowRight', 'ArrowLeft'],
    classify,
    // An entry lists the items of its menu, which are met again where they are painted.
    isLeaf: ({ role }) => /^(menu|label|list_item|table_cell)$/.test(role),
    repair,
    placePopup(raw, free) {
      const surface =
        raw.parent && raw.role !== 'popup_menu' && raw.role !== 'tool_tip'
          ? undefined
          : free.find(({ bounds }) => fills(raw, bounds));
      return surface && anchor(surface, surface.bounds, raw.extents);
    },
    role: (raw) => (({ menu: 'menuitem', page: 'tabpanel' }) as const)[raw.role] ?? base.role(raw),
    cleanName: ({ name }) => (/^<html>/i.test(name) ? withoutMarkup(name) : name),
    opensMenu: ({ role }) => role === 'menu',
    // It answers no pings. Each call on the bus runs on its event thread, after the events that are queued there.
    catchUp: (process) => waitUntilIdle(process, undefined, EVENT_THREADS),
  };
}
