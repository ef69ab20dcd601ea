// What Chromium and Firefox have in common: a window of the browser's own widgets, with web pages inside it.

import type { Detail } from '../../../../model/details.js';
import { enclose, grow, overlaps, sameBox } from '../../../../model/geometry.js';
import type { Role } from '../../../../model/roles.js';
import type { Accessible } from '../../accessible.js';
import { EMBEDDED } from '../../constants.js';
import { hasSize } from '../../extents.js';
import { waitForPages } from '../../pages.js';
import { mayStillFill } from '../../plugs.js';
import { flattenRaw, isInPage, type RawNode } from '../../raw-node.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { contentOfField, inspectDateField, mayBeDateField } from './fields.js';
import { findGivenRole } from './roles.js';

const CONTAINERS = new Set([
  ...['section', 'panel', 'form', 'landmark', 'list', 'menu', 'article', 'label', 'unknown'],
  ...['link', 'list_item', 'paragraph', 'heading', 'dialog', 'tool_bar', 'page_tab_list', 'header', 'footer'],
]);
const NEVER_CLIPS = new Set(['label', 'link', 'table_row', 'menu_bar', 'menu_item']);
/** Those of the ARIA roles that pages give to a canvas: application, img, group and figure, region, document and grid. */
const CANVAS_ROLES = /^(embedded|image|panel|landmark|document_frame|table)$/;
/** In pixels: those on two opposite sides of an element, with what rounding adds. */
const MAX_BORDERS = 5;
const LIST_MARKER = /^[•◦▪]\s*/;

const ROLES_IN_A_PAGE: Record<string, Role> = {
  dialog: 'dialog',
  label: 'generic',
  scroll_pane: 'tabpanel',
  tree_table: 'table',
};

export function isSelectList({ role, parent }: RawNode): boolean {
  return role === 'menu' && parent?.role === 'combo_box';
}

/** In a page, what is only scrolled away is VISIBLE without SHOWING. */
export function classifyWeb({ role, states, extents, parent }: RawNode): Classification {
  if (!isInPage(parent)) {
    // A browser has hundreds of hidden widgets, and tabs that it keeps in reserve.
    if (!states.has('showing')) return { presence: 'hidden', isIgnored: parent !== undefined };
    return { presence: hasSize(extents) || role === 'document_web' ? 'shown' : 'hidden' };
  }
  // An element without a size may have children that overflow it. `repairWeb` hides those that have none.
  return { presence: states.has('visible') && (hasSize(extents) || CONTAINERS.has(role)) ? 'shown' : 'hidden' };
}

/** A virtualised list says so through aria-setsize or aria-rowcount. */
async function findVirtualisedRows(raw: RawNode): Promise<void> {
  const isTable = raw.role.endsWith('table');
  const own = raw.children.flatMap((child) =>
    child.role === 'section' || child.role === 'panel' ? child.children : child,
  );
  const rows = own.filter(({ role }) => /^(list_item|tree_item|table_row)$/.test(role));
  if (!rows[0]) return;
  const [whole, first] = await Promise.all([raw.object.attributes(), rows[0].object.attributes()]);
  const total = Number(isTable ? whole.rowcount : first.setsize);
  if (!(total > rows.length || total < 0)) return;
  raw.deferred = { startsAtTop: !isTable && first.posinset === '1' };
  if (!isTable) return;
  const headers = rows.filter((row) => row.children.every(({ role }) => role === 'column_header')).length;
  for (const row of rows) {
    const index = Number((await row.object.attributes()).rowindex) - 1 - headers;
    if (index >= 0) row.rowIndex = index;
  }
}

async function isCanvas(raw: RawNode): Promise<boolean> {
  const mayHaveAriaRole = CANVAS_ROLES.test(raw.role) && isInPage(raw);
  return raw.role === 'canvas' || (mayHaveAriaRole && (await raw.object.attributes()).tag === 'canvas');
}

/** The name of a picture is its alternative text, and that of a frame its title. */
async function isNamedByLabel(raw: RawNode): Promise<boolean> {
  if (!raw.name || /^(static|document_web|internal_frame)$/.test(raw.role) || !isInPage(raw)) return false;
  const attributes = await raw.object.attributes();
  return attributes['explicit-name'] === 'true' && attributes.tag !== 'img';
}

async function isLoading({ states, extents, object, parent }: RawNode): Promise<boolean> {
  if (states.has('busy') || !hasSize(extents)) return true;
  // A web view starts with an empty page, and is not BUSY while it fetches the first real one.
  return (
    object.guest !== undefined && !isInPage(parent) && (await object.children()).length === 0 && mayStillFill(object)
  );
}

export async function inspectWeb(raw: RawNode, details: ReadonlySet<Detail>, toolkit: Toolkit): Promise<void> {
  raw.isNamedByLabel = details.has('labels') && (await isNamedByLabel(raw));
  raw.isCanvas = await isCanvas(raw);
  if (isInPage(raw)) await findGivenRole(raw, details);
  if (/^(panel|grouping)$/.test(raw.role) && !raw.states.has('enabled') && isInPage(raw))
    raw.isFieldset = (await raw.object.attributes()).tag === 'fieldset';
  if (raw.role === 'document_web') raw.isLoading = await isLoading(raw);
  if (mayBeDateField(raw) && isInPage(raw)) await inspectDateField(raw);
  else if (raw.text && (raw.role === 'entry' || (raw.text.includes(EMBEDDED) && raw.states.has('editable'))))
    raw.content = await toolkit.expandText?.(raw.object, raw.text);
  if (/^(list|list_box|tree|table|tree_table)$/.test(raw.role) && isInPage(raw)) await findVirtualisedRows(raw);
}

/** What a canvas holds is never drawn. Only its controls stay, since they do take keys. */
function hideFallback(canvas: RawNode): void {
  // In Firefox a run of text has the states of its element.
  const isControl = ({ role, states }: RawNode): boolean => role !== 'static' && states.has('focusable');
  for (const raw of flattenRaw(canvas).slice(1)) {
    raw.isCanvasFallback = flattenRaw(raw).some(isControl);
    if (!raw.isCanvasFallback) raw.presence = 'hidden';
  }
}

/** For an element with nothing on the screen inside it. Chromium gives one without a size the box around its children. */
function collapseOf(raw: RawNode, shown: RawNode[]): RawNode['collapse'] {
  const { role, states, extents, hasBorrowedBox, isCanvasFallback } = raw;
  if (role === 'document_web' || isCanvasFallback) return undefined;
  if (shown.length === 0) return hasBorrowedBox ? 'likely' : states.has('showing') ? undefined : 'possible';
  const isEmptied = hasBorrowedBox || sameBox(extents, enclose(shown.map((each) => each.extents)));
  return isEmptied && shown.every(({ collapse }) => collapse === 'likely') ? 'likely' : 'possible';
}

/** Returns those of `raw` and its descendants that are on the screen. */
function repairPage(raw: RawNode): RawNode[] {
  if (raw.isCanvas) hideFallback(raw);
  const showing = raw.children.flatMap(repairPage);
  const shown = raw.children.filter(({ presence }) => presence === 'shown');
  raw.collapse = showing.some(({ collapse }) => !collapse) ? undefined : collapseOf(raw, shown);
  // Chromium has the content of a fold with a border as SHOWING.
  if (hasSize(raw.extents) && Math.min(raw.extents.width, raw.extents.height) <= MAX_BORDERS)
    for (const each of shown.flatMap((child) => flattenRaw(child))) each.collapse ??= 'possible';
  if (!hasSize(raw.extents) && raw.role !== 'document_web' && raw.presence !== 'away') {
    if (shown.length > 0) raw.extents = enclose(shown.map(({ extents }) => extents));
    else raw.presence = 'hidden';
  }
  // Nothing says whether an element cuts off what overflows it, but for what is SHOWING outside it.
  // To Chromium, what only touches the edge is still SHOWING.
  const reach = grow(raw.extents, 1);
  // A submenu often starts a little inside its menu.
  const isOutside = ({ role, extents: { x, y, width, height } }: RawNode): boolean =>
    !overlaps({ x, y, width, height }, reach) ||
    (role === 'menu' && (x < reach.x || x + width > reach.x + reach.width));
  raw.isClipping = raw.role === 'document_web' || (!NEVER_CLIPS.has(raw.role) && !showing.some(isOutside));
  raw.isInline = raw.role === 'static' || raw.role === 'link';
  raw.isInPage = true;
  if (raw.role === 'static' && LIST_MARKER.test(raw.name) && raw.parent?.children[0] === raw) {
    const text = raw.name.replace(LIST_MARKER, '');
    if (raw.runStart !== undefined) raw.runStart += raw.name.length - text.length;
    raw.name = text;
  }
  return raw.presence === 'shown' && raw.states.has('showing') ? [raw, ...showing] : showing;
}

export function repairWeb(raw: RawNode): RawNode {
  if (raw.role === 'document_web') repairPage(raw);
  else raw.children.forEach(repairWeb);
  return raw;
}

/** The options of a select element are in a menu, its only child. */
async function choice(combo: Accessible): Promise<string | undefined> {
  const [menu] = await combo.children();
  if (menu && (await menu.role()) === 'menu') return (await (await menu.selectedChild())?.name()) ?? '';
  return (await combo.text())?.replaceAll(EMBEDDED, '') ?? '';
}

function isInListBox({ parent }: RawNode): boolean {
  return parent !== undefined && parent.role !== 'list' && (parent.role === 'list_box' || isInListBox(parent));
}

export function web(base: Toolkit): Toolkit {
  return {
    ...base,
    exposesIds: true,
    computesNames: true,
    isBrowser: true,
    catchUp: waitForPages,
    expandKeys: ['ArrowRight', 'ArrowLeft'],
    choice,
    expandText: contentOfField,
    isCheckable: ({ role }) => role === 'toggle_button',
    unknownStates: ({ isCanvasFallback }) => (isCanvasFallback ? ['visible'] : []),
    clips: (raw) => raw.isClipping === true,
    role(raw) {
      if (raw.role === 'list_item' && isInListBox(raw)) return raw.parent?.role === 'list_item' ? 'generic' : 'option';
      if (raw.role === 'internal_frame') return 'generic';
      return (
        (raw.isInPage ? ROLES_IN_A_PAGE[raw.role] : raw.role === 'dialog' ? 'dialog' : undefined) ?? base.role(raw)
      );
    },
    cleanName(raw) {
      if (raw.role === 'label' && raw.isInPage) return '';
      return raw.role === 'list_item' ? raw.name.replace(LIST_MARKER, '') : raw.name;
    },
    id: async (object) => (await object.attributes()).id ?? '',
  };
}
