// Qt Widgets 5.15 to 6.8. On Wayland "screen" extents are relative to where Qt guesses that a window or popup is.

import type { Detail } from '../../../../model/details.js';
import type { Role } from '../../../../model/roles.js';
import { COORDINATES, LINE_QUERIES } from '../../constants.js';
import { anchor, fills, hasSize } from '../../extents.js';
import { flattenRaw, isProbed, type RawNode } from '../../raw-node.js';
import type { Classification, StateName, Toolkit } from '../toolkit.js';
import { addUnlistedItems } from './branches.js';
import { doubtSubwindows } from './doubts.js';
import { holdsFocus, isItem, isView, repairFocus, requestFocus } from './focus.js';
import { QT_PROBE } from './probe.js';
import { misplacesCharacter, scrolledLines } from './text.js';

const UNREPORTED_ROLES: Record<string, Role[]> = {
  label: ['link'],
  menu_item: ['menuitemcheckbox', 'menuitemradio'],
  table: ['row'],
  tree: ['row'],
};

function isComboList({ role, parent }: RawNode): boolean {
  return parent?.role === 'combo_box' && (role === 'list' || role === 'tree' || role === 'table');
}

/** A main window does not hide a dock whose tab is not chosen, but moves it this far beyond its top left corner. */
const PARKING_DISTANCE = 500;

function isParked({ object, extents: { x, y, width, height }, parent }: RawNode): boolean {
  const isThatFar = (distance: number): boolean => Math.abs(distance / object.app.zoom - PARKING_DISTANCE) < 1;
  return !!parent && isThatFar(parent.extents.x - x - width) && isThatFar(parent.extents.y - y - height);
}

function classify(raw: RawNode): Classification {
  // Unlike a widget, an item that is scrolled away is not SHOWING. One that is hidden has no size.
  const isItem = raw.parent?.states.has('managesDescendants') && /^(table_cell|list_item)$/.test(raw.role);
  const isShown = (isItem || raw.states.has('showing')) && hasSize(raw.extents);
  return {
    presence: isShown ? 'shown' : 'hidden',
    isPopup: raw.role === 'popup_menu' || isComboList(raw),
    isParked: isShown && isParked(raw),
  };
}

/** One that can be checked. */
function isGroupBox({ role, children }: RawNode): boolean {
  return /^(check_box|toggle_button)$/.test(role) && children.some(({ presence }) => presence === 'shown');
}

function unreportedRoles(raw: RawNode): Role[] {
  if (isGroupBox(raw)) return raw.widget ? [] : ['group'];
  // Qt calls every button that can be checked a check box.
  if (raw.role === 'check_box' && !raw.widget) return ['button'];
  // Only the probe tells an item that is not checked from one that has no check box.
  const mayBeUnchecked = isItem(raw) && !raw.widget && raw.parent?.children.some(({ states }) => states.has('checked'));
  return mayBeUnchecked && !raw.states.has('checked') ? ['checkbox'] : (UNREPORTED_ROLES[raw.role] ?? []);
}

/** Up to 6.8 a spin box says neither that it can be edited nor that it cannot. */
function isSilentSpinBox({ role, states }: RawNode): boolean {
  return role === 'spin_button' && !states.has('editable') && !states.has('readOnly');
}

/** The cells under a span have its extents, in a tree with the indent too. Only the first is drawn, and takes the clicks. */
function hideSpannedText(view: RawNode): void {
  const ends = new Set<string>();
  for (const cell of view.children.filter(({ role, presence }) => role === 'table_cell' && presence === 'shown')) {
    const end = `${cell.extents.x + cell.extents.width} ${cell.extents.y}`;
    if (ends.has(end) && cell.name === '') cell.paintOrder = -1;
    else if (ends.has(end)) Object.assign(cell, { presence: 'hidden', states: cell.states.with('selected', false) });
    ends.add(end);
  }
}

function repair(root: RawNode): RawNode {
  const all = flattenRaw(root);
  all.filter(isView).forEach(hideSpannedText);
  for (const raw of all) raw.isSubwindow = raw.role === 'frame' && raw.parent?.role === 'layered_pane';
  if (!root.place) all.forEach(doubtSubwindows);
  repairFocus(root);
  for (const raw of all.filter(isSilentSpinBox))
    Object.assign(raw, { states: raw.states.with('editable'), isEditableUnknown: true });
  return root;
}

/** Checked against 5.15, 6.4, 6.8 and 6.11. Tabs and items are always ENABLED, and in Qt 5 so are views. */
function unknownStates(raw: RawNode, major: number): StateName[] {
  const isUnknown: Partial<Record<StateName, boolean>> = {
    enabled: raw.widget?.isEnabled === undefined && (isItem(raw) || (major === 5 && isView(raw))),
    editable: raw.isEditableUnknown,
    focused: raw.isFocusUnknown,
    mixed: isItem(raw) && raw.widget?.checkState === undefined,
  };
  return (Object.keys(isUnknown) as StateName[]).filter((state) => isUnknown[state]);
}

/** A progress bar is made indeterminate by giving it the range from 0 to 0. */
async function isIndeterminate({ object }: RawNode): Promise<boolean> {
  const limits = await Promise.all(
    ['MinimumValue', 'MaximumValue'].map((name) => object.property<number>('Value', name)),
  );
  return limits.every((limit) => limit === 0);
}

async function inspect(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (raw.role === 'progress_bar' && raw.number !== undefined) raw.hasNoValue = await isIndeterminate(raw);
  if (isView(raw) && raw.role !== 'tree' && !raw.unread) await addUnlistedItems(raw, details);
}

export function qt(base: Toolkit, major: number): Toolkit {
  return {
    ...base,
    probe: QT_PROBE,
    // Qt 5's window extents are garbage.
    coordinates: COORDINATES.screen,
    exposesModality: false,
    relaysKeys: true,
    countsUtf16: true,
    // A QTextBrowser is a label with text. Those of a field leave out its alignment and its scrolling.
    placesCharacters: ({ role, text, states }) =>
      role === 'label' ? text !== undefined : role === 'text' && states.has('multiLine'),
    // 5.15 and 6.4 lack the current one.
    lineQuery: LINE_QUERIES.deprecated,
    misplacesCharacter,
    scrolledLines,
    zoomsOnWayland: true,
    isLeaf: ({ role, parent }) => parent?.states.has('managesDescendants') === true && /^(table_|list_item)/.test(role),
    namesComboByChoice: () => true,
    classify,
    inspect,
    reactsOnlyOnTitle: isGroupBox,
    unknownStates: (raw) => unknownStates(raw, major),
    unreportedRoles,
    isCheckable(raw) {
      const { checkState, is } = raw.widget ?? {};
      // An item or an action that can be checked has been given that state.
      return checkState !== undefined || is?.QAction ? false : base.isCheckable(raw);
    },
    // Only its text tells which links a QTextBrowser may have.
    namingText: ({ role, states, object }) => (role === 'label' && states.has('multiLine') ? object.text() : undefined),
    opensMenu: ({ children }) => children.length > 0,
    focusBy: 'clicks',
    // Without a modifier, a view also takes these for the start of an edit or of a search.
    expandKeys: ['Alt++', 'Alt+-'],
    holdsFocus,
    isSplash: async (frame) => (await frame.widget())?.is.QSplashScreen !== undefined,
    repair: Object.assign(repair, { isLocal: isProbed }),
    frameBox: (surface) => surface.geometry,
    placePopup(raw, free) {
      if (!raw.isPopup && raw.parent) return undefined;
      const surface = free.find((each) => (isComboList(raw) ? each.grab : fills(raw, each.geometry)));
      if (!surface) return undefined;
      // A combo box's list sits in the middle of a frame.
      const { x, y, width, height } = surface.geometry;
      const corner = { x: x + ((width - raw.extents.width) >> 1), y: y + ((height - raw.extents.height) >> 1) };
      return anchor(surface, corner, raw.extents);
    },
    // Every widget clips its children, and nothing marks a scroll area as one.
    clips: ({ role }) => role !== 'menu_item' && role !== 'table_cell',
    // A menu item's shortcut follows a tab.
    cleanName: ({ name, role }) => (role === 'menu_item' ? name.replace(/\t.*/, '') : name),
    // From 6.5 the id is the path of object names, or class names, that leads to the widget.
    ids: (id) => [id, id.slice(id.lastIndexOf('.') + 1)],
    // A line edit's description is its placeholder, unless the app has set another.
    placeholder: (object) => object.description(),
    requestFocus,
  };
}
