// The pages of QtWebEngine 5.15 to 6.8, in the roles and the states that Qt has for them.

import type { PageHit } from '../../../../model/driver.js';
import { centre, overlaps } from '../../../../model/geometry.js';
import { PAGE_ROLES, type Role } from '../../../../model/roles.js';
import type { Accessible } from '../../accessible.js';
import { anchor, hasSize } from '../../extents.js';
import { flattenRaw, isWithin, type RawNode } from '../../raw-node.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { describeDateField } from '../web/fields.js';
import { classifyWeb, inspectWeb, isSelectList, repairWeb } from '../web/quirks.js';

/** As Chromium's own bridge calls them. */
const ROLES: Record<string, string> = { text: 'entry', popup_menu: 'menu' };

/** In pixels, on average. */
const MIN_LETTER_WIDTH = 4;

/** By the role that Qt gives in their place. */
const UNREPORTED_ROLES: Record<string, Role[]> = {
  button: ['switch'],
  entry: ['searchbox'],
  dialog: ['alertdialog'],
  table: ['grid', 'treegrid'],
  table_cell: ['gridcell'],
  ...Object.fromEntries(['section', 'panel', 'landmark', 'filler'].map((role) => [role, [...PAGE_ROLES]])),
};

function roleOf({ role, name, parent }: RawNode): string {
  if (role === 'label' && name !== '') return 'static';
  if (role === 'table_cell' && parent?.role !== 'table_row') return 'tree_item';
  return ROLES[role] ?? role;
}

function classify(raw: RawNode): Classification {
  const { parent, extents } = raw;
  const role = roleOf(raw);
  if (role === 'document_web') return { presence: hasSize(extents) ? 'shown' : 'hidden' };
  const isPopup = isSelectList({ ...raw, role });
  // What is scrolled away is neither VISIBLE nor SHOWING. What is hidden has no node.
  const states = raw.states
    .with('visible', !isPopup || parent?.states.has('expanded') === true)
    .with('managesDescendants', false)
    .with('expandable', raw.states.has('expanded') || raw.states.has('collapsed'));
  // The options of a select element have its extents.
  const presence = parent?.isPopup ? 'away' : classifyWeb({ ...raw, role, states }).presence;
  return { presence, role, states, isPopup };
}

async function choice(combo: Accessible): Promise<string | undefined> {
  const [menu] = await combo.children();
  if (!menu || (await menu.role()) !== 'popup_menu') return combo.text();
  const options = await menu.children();
  const states = await Promise.all(options.map((option) => option.states()));
  return (await options[states.findIndex((each) => each.has('selected'))]?.name()) ?? '';
}

/** Whether a part that has the value 0 holds a zero, and is not just empty. Undefined without the probe. */
async function holdsZero({ app, reference: [, path] }: Accessible): Promise<boolean | undefined> {
  const text = (await app.probe?.facts(path))?.valueText;
  return typeof text === 'string' ? /^\p{Nd}{2}/u.test(text) : undefined;
}

async function inspectDateField(raw: RawNode): Promise<void> {
  const parts = raw.children.flatMap((child) => flattenRaw(child)).filter(({ role }) => role === 'spin_button');
  let mayBeEmpty = false;
  const readPart = async ({ object, name }: RawNode): Promise<number> => {
    const [value, [minimum = 0]] = await Promise.all([object.readNumber(), object.readLimits()]);
    if (value < minimum) return Number.NaN;
    if (name.startsWith('AM/PM')) return value - 1;
    const isFilled = value !== 0 || (await holdsZero(object));
    mayBeEmpty ||= isFilled === undefined;
    return isFilled === false ? Number.NaN : value;
  };
  const values = await Promise.all(parts.map(readPart));
  describeDateField(raw, parts, values);
  if (raw.date?.value && mayBeEmpty) raw.isOpaque = true;
}

/** A switch is a button to Qt. One that is too narrow to show its name has it from a label. */
function isNamedByLabel({ role, name, extents, children }: RawNode): boolean {
  return role === 'button' && children.length === 0 && extents.width < MIN_LETTER_WIDTH * name.length;
}

/** Nothing tells which of two elements that overlap lies on top. Runs of text that wrap only seem to overlap. */
function doubtOverlaps(page: RawNode): void {
  const isSolid = ({ presence, states, children, role }: RawNode): boolean =>
    presence === 'shown' && states.has('showing') && (children.length === 0 || role === 'dialog');
  const all = flattenRaw(page).filter(({ presence, states }) => presence === 'shown' && states.has('showing'));
  const solid = all.filter(isSolid);
  for (const raw of all) {
    const middle = { ...centre(raw.extents), width: 1, height: 1 };
    const isRival = (other: RawNode): boolean =>
      overlaps(other.extents, middle) &&
      !(other.isInline && raw.isInline) &&
      !isWithin(other, raw.object) &&
      !isWithin(raw, other.object) &&
      other !== raw;
    raw.mayBeObscured = solid.some(isRival);
  }
}

function repair(page: RawNode): RawNode {
  // A list box is a combo box to Qt.
  for (const raw of flattenRaw(page))
    if (raw.role === 'combo_box' && raw.children.some(({ role }) => role === 'list_item')) raw.role = 'list_box';
  repairWeb(page);
  doubtOverlaps(page);
  return page;
}

/** Qt's own gives the first child whose extents have the point. Chromium clears SHOWING for what is cut off. */
async function hitTest({ object }: RawNode): Promise<PageHit[]> {
  object.forget('states');
  return [(await object.states()).has('showing') ? { isOwn: true } : { cover: 'the edge of a scrolled view' }];
}

export function webEngine(base: Toolkit, qt: Toolkit): Toolkit {
  const { coordinates, countsUtf16, lineQuery, requestFocus } = qt;
  return {
    ...base,
    coordinates,
    countsUtf16,
    lineQuery,
    requestFocus,
    dropsAstralText: true,
    focusesWholeDates: true,
    // It notes the command of a shortcut at once, and runs it for each key that Qt then gets back from the registry.
    needsModifiersFirst: true,
    exposesIds: false,
    exposesModality: false,
    classify,
    choice,
    hitTest,
    async inspect(raw, details, toolkit) {
      await inspectWeb(raw, details, toolkit);
      raw.isNamedByLabel ||= isNamedByLabel(raw);
      if (/^(unknown|spin_button)$/.test(raw.role)) await inspectDateField(raw);
    },
    unreportedRoles: ({ role }) => UNREPORTED_ROLES[role] ?? [],
    isCheckable: ({ role, children }) =>
      role === 'button' && children.length === 0 ? undefined : role === 'toggle_button',
    isLeaf: ({ role }) => role === 'static' || role === 'entry' || role === 'password_text',
    repair,
    placePopup(raw, free) {
      const surface = raw.isPopup ? free.find(({ kind }) => kind === 'popup') : undefined;
      return surface && anchor(surface, surface.geometry, raw.extents);
    },
  };
}
