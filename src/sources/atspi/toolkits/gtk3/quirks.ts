// GTK 3.24. Extents are relative to the surface that a widget is drawn on, shadow included.

import type { Detail } from '../../../../model/details.js';
import { overlaps } from '../../../../model/geometry.js';
import type { Role } from '../../../../model/roles.js';
import type { SeatWindow } from '../../../../model/window.js';
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import { RELATIONS } from '../../constants.js';
import { fills, hasSize } from '../../extents.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import { GTK_FIELD_KEYS, GTK_FILE_NAME_DELAY, gtkWheelStep } from '../gtk/input.js';
import { movePagesOutOfTabs } from '../gtk/tabs.js';
import { wrapSubmenu } from '../submenus.js';
import type { Classification, StateName, Toolkit } from '../toolkit.js';
import { GTK3_PROBE } from './probe.js';

const NO_POSITION = -(2 ** 31);

function opensSubmenu(raw: RawNode): boolean {
  return raw.role === 'menu' && (raw.parent?.role === 'menu_bar' || raw.parent?.role === 'menu');
}

async function isPopover({ role, parent, object }: RawNode): Promise<boolean> {
  return role === 'panel' && !parent?.parent && (await object.related(RELATIONS.popupFor)).length > 0;
}

/** Undefined where the tree's own answer stands. */
function classifyByProbe({ place, extents, object, parent, role }: RawNode): Classification | undefined {
  if (place?.isMapped === false) return { presence: 'hidden' };
  if (!place?.box || !hasSize(place.box) || parent?.presence !== 'shown') return undefined;
  // ATK misplaces the cells of the column that has the expanders, and a viewport that is scrolled.
  if (role === 'table_cell')
    return overlaps(place.box, parent.extents) ? { presence: 'shown', extents: place.box } : undefined;
  const isScrolledAway = extents.x === Math.round(NO_POSITION * object.app.zoom);
  return isScrolledAway || role === 'viewport' ? { presence: 'shown', extents: place.box } : undefined;
}

async function classify(raw: RawNode): Promise<Classification> {
  const { states, parent } = raw;
  const probed = states.has('visible') ? classifyByProbe(raw) : undefined;
  if (probed) return probed;
  // Not SHOWING, which says the same but changes without an event when a view scrolls.
  // What a view holds has a position also while the view itself is scrolled away.
  const isShowing = raw.extents.x !== Math.round(NO_POSITION * raw.object.app.zoom) && parent?.presence !== 'away';
  // The current page shows even where its tab does not. `repair` hides such a tab once the page is out of it.
  if (raw.role === 'page_tab' && states.has('selected') && parent) return { presence: parent.presence };
  // A viewport tests itself against its own scroll position, and so takes itself for scrolled away.
  if (raw.role === 'viewport' && states.has('visible') && !isShowing && parent?.role === 'scroll_pane') {
    return { presence: parent.presence, extents: parent.extents };
  }
  if (!states.has('visible') || !hasSize(raw.extents)) {
    // A row of a tree view has no size while it is scrolled away.
    return { presence: states.has('visible') && raw.role === 'table_cell' ? 'away' : 'hidden' };
  }
  if (isShowing) {
    const isComboMenu = raw.role === 'menu' && parent?.role === 'combo_box';
    return { presence: 'shown', isPopup: isComboMenu || (await isPopover(raw)) };
  }
  // Closed menus and other tabs stay VISIBLE, and so does what is scrolled away: none of them has a position.
  const isClosed = parent?.role === 'menu' || (parent?.role === 'page_tab' && !parent.states.has('selected'));
  let scroller = parent;
  while (scroller && scroller.role !== 'viewport' && scroller.role !== 'scroll_pane') scroller = scroller.parent;
  return { presence: scroller && !isClosed && raw.role !== 'scroll_bar' ? 'away' : 'hidden' };
}

/** A cell does not follow its renderer's properties, and the child of a flow box is never SELECTED. */
function unknownStates({ role, parent, widget, isEnabledUnknown }: RawNode): StateName[] {
  if (isEnabledUnknown) return ['enabled'];
  if (role === 'table_cell') return widget?.is.GtkCellRenderer ? [] : ['enabled', 'mixed'];
  return role === 'list_item' && parent?.role === 'table' ? ['selected'] : [];
}

/** Gives submenus and notebook pages the nodes that other toolkits have for them. */
function repair(raw: RawNode, window: SeatWindow): RawNode {
  for (const child of raw.children) repair(child, window);
  // One that is not revealed keeps a height of one pixel.
  if (raw.role === 'info_bar' && raw.extents.height <= 1) raw.presence = 'hidden';
  // An app's own view of icons may give its items no such state at all.
  if (raw.role === 'icon' && !raw.states.has('sensitive'))
    Object.assign(raw, { isEnabledUnknown: true, states: raw.states.with('enabled') });
  // On X11 a popover is painted on its window.
  if (window.x11 && raw.role === 'panel') raw.isPopup = false;
  if (opensSubmenu(raw)) wrapSubmenu(raw);
  if (raw.role === 'page_tab_list') movePagesOutOfTabs(raw);
  return raw;
}

/** A switch has this action, and so has a check box in a cell. A toggle button has "click" in its place. */
async function hasToggleAction({ object }: RawNode): Promise<boolean> {
  return (await orWhenRefused(object.call<string>('Action', 'GetName', 'i', 0), '')) === 'toggle';
}

/** Every renderer is a cell. Neither that of a check box nor that of a progress bar has any content. */
async function findCellRenderer(raw: RawNode): Promise<void> {
  const { role, name, children, object } = raw;
  if (role !== 'table_cell' || name !== '' || children.length > 0) return;
  if ((await object.implements('Text')) || (await object.implements('Image'))) return;
  raw.renderer = (await hasToggleAction(raw)) ? 'toggle' : 'other';
}

async function inspect(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (raw.role === 'toggle_button' && details.has('labels')) raw.isNamedByLabel = await hasToggleAction(raw);
  await findCellRenderer(raw);
}

function isInPopover({ parent }: RawNode): boolean {
  return parent !== undefined && ((parent.role === 'panel' && parent.isPopup) || isInPopover(parent));
}

function unreportedRoles(raw: RawNode): Role[] {
  const { role, states, renderer, widget } = raw;
  if (renderer) return renderer === 'other' ? ['progressbar'] : widget ? [] : ['radio'];
  if (!widget && /^(button|check_box|radio_button)$/.test(role) && isInPopover(raw)) return ['menuitem'];
  // A label takes the focus if it has links, or can be selected.
  if (role === 'label') return states.has('focusable') ? ['link'] : [];
  if (role === 'toggle_button') return widget ? [] : ['switch'];
  return role === 'table' || role === 'tree_table' ? ['row'] : [];
}

export function gtk3(base: Toolkit): Toolkit {
  return {
    ...base,
    probe: GTK3_PROBE,
    announcesChanges: true,
    exposesIds: true,
    inspect,
    fieldKeys: GTK_FIELD_KEYS,
    wheelStep: gtkWheelStep,
    isCheckable: ({ role, renderer }) => role === 'toggle_button' || renderer === 'toggle',
    reactsOnlyOnTitle: ({ role, states }) => role === 'toggle_button' && states.has('expandable'),
    unknownStates,
    unreportedRoles,
    // The completions of an entry are a table in a window of their own.
    grabsInput: (raw) => raw.role === 'window' && flattenRaw(raw).some(({ role }) => role === 'table'),
    // An app may fill a submenu only as it opens.
    opensMenu: ({ role, children }) => role === 'menu' || children.length > 0,
    opensOnHover: ({ role, parent }) => role === 'menu' && /^(popup_)?menu$/.test(parent?.role ?? ''),
    labelsHaveText: true,
    // It refuses to give the position of the first cell.
    position: async (cell) =>
      (await cell.implements('TableCell')) ? orWhenRefused(base.position(cell), [0, 0]) : undefined,
    // Any widget has the signal "draw".
    paintsBesideText: (raw) => raw.role === 'label' || base.paintsBesideText(raw),
    scrollArrowHeight: 22,
    isSplash: async (frame) => (await frame.attributes())['window-type'] === 'splashscreen',
    // A cell that holds others has no name.
    isLeaf: ({ role, name }) => role === 'label' || (role === 'table_cell' && name !== ''),
    // A tree view that has never been shown prints criticals when a cell is asked for its extents.
    hasUnplacedChildren: ({ role, presence }) => presence === 'hidden' && /^(table|tree_table|table_cell)$/.test(role),
    namesComboByChoice: ({ place }) => !place?.isNamed,
    classify,
    repair: Object.assign(repair, { isLocal: () => true }),
    // Its name is the first column of its choice that holds a string, which may be the name of an icon.
    choice: async (combo) => (await combo.selectedChild())?.name(),
    enterDelay: (frameRole) => (frameRole === 'file_chooser' ? GTK_FILE_NAME_DELAY : 0),
    placePopup(raw, free) {
      if (!raw.isPopup && raw.parent) return undefined;
      // Menus are met in the order in which they were opened. A popover is a subsurface.
      const isMenu = raw.parent && raw.role !== 'panel';
      const surface = free.find((each) => (isMenu ? each.grab : fills(raw, each.bounds)));
      return surface && { surface, offset: surface.bounds };
    },
    role(raw) {
      if (raw.role === 'page') return 'tabpanel';
      return raw.role === 'menu' && raw.parent && /menu/.test(raw.parent.role) ? 'menuitem' : base.role(raw);
    },
  };
}
