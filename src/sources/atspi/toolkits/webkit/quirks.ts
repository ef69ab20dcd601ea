// The pages of WebKitGTK 2.50. Extents are relative to the view, which its plug's mapping corrects.

import type { Detail } from '../../../../model/details.js';
import { type Box, overlaps } from '../../../../model/geometry.js';
import { normalizeSpace } from '../../../../model/text.js';
import { EMBEDDED, RELATIONS } from '../../constants.js';
import { hasSize, mapBox } from '../../extents.js';
import { flattenRaw, isInPage, type RawNode } from '../../raw-node.js';
import { ariaRole, FIELD_ROLES, LABELLED_ROLES } from '../../roles.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { contentOfField, describeDateField, expandText } from '../web/fields.js';
import { classifyWeb, inspectWeb, isSelectList, repairWeb } from '../web/quirks.js';
import { insertRuns, readRuns } from '../web/runs.js';
import { boxesByCharacter } from '../web/text.js';

function classifyPlace(raw: RawNode): Classification {
  const { role, parent, states } = raw;
  const mapping = parent?.mapping;
  const extents = mapBox(raw.extents, mapping);
  // The scroll pane around each page and frame is neither VISIBLE nor SHOWING.
  if (role === 'scroll_pane' && !states.has('visible')) {
    const shown = states.with('visible').with('showing').with('focused', false);
    return { presence: hasSize(extents) ? 'shown' : 'hidden', role: 'filler', states: shown, extents, mapping };
  }
  // A document has the extents of all its content.
  if (role === 'document_web' && parent) return { presence: parent.presence, extents: parent.extents, mapping };
  // GTK opens a list of its own for a select element, and only one that has the focus can be open.
  if (isSelectList(raw)) return { presence: parent?.states.has('focused') ? 'away' : 'hidden', mapping };
  if (parent && isSelectList(parent)) return { presence: 'away', mapping };
  const isListMarker = role === 'text' && parent?.role === 'list_item' && !states.has('editable');
  return { presence: isListMarker ? 'hidden' : classifyWeb(raw).presence, extents, mapping };
}

async function nameOf({ role, name, parent, object }: RawNode): Promise<string> {
  // A cell has only its text.
  if (name === '' && /^(table_cell|(column|row)_header)$/.test(role))
    return (await expandText(object, (await object.text()) ?? '')).replaceAll(EMBEDDED, '');
  if (parent?.role !== 'label' || !LABELLED_ROLES.has(ariaRole(role))) return name;
  // The name of a field that lies inside its label takes in its own value.
  const label = normalizeSpace((await parent.object.text())?.replaceAll(EMBEDDED, '') ?? '');
  const isByLabel = (await object.related(RELATIONS.labelledBy)).includes(parent.object);
  return isByLabel && label.split(' ').every((word) => name.includes(word)) ? label : name;
}

/** Every `input` that takes text is an entry. One for a number holds its two arrows. */
async function roleOf({ role, states, object }: RawNode): Promise<string> {
  if (role !== 'entry' || states.has('multiLine')) return role;
  if (states.has('hasPopup')) return 'combo_box';
  const parts = await Promise.all((await object.children()).map((child) => child.role()));
  return parts.join() === 'unknown,unknown' ? 'spin_button' : role;
}

/** The extents of a check box or a radio button take in its label. */
async function ownExtents({ role, object, extents }: RawNode): Promise<Box> {
  const [label] = /^(check_box|radio_button|toggle_button)$/.test(role)
    ? await object.related(RELATIONS.labelledBy)
    : [];
  const characters = [...((await label?.text()) ?? '')];
  const isLetter = (character: string): boolean => character !== EMBEDDED && character.trim() !== '';
  const [first, last] = [characters.findIndex(isLetter), characters.findLastIndex(isLetter)];
  const text = label && first >= 0 ? await label.rangeExtents(first, last + 1) : undefined;
  if (!text || !overlaps(text, extents)) return extents;
  // The label wraps, and a click on its text does as well.
  if (extents.height > 1.5 * text.height) return text;
  const before = { ...extents, width: text.x - extents.x };
  const after = { ...extents, x: text.x + text.width, width: extents.x + extents.width - text.x - text.width };
  return [before, after].filter(hasSize).sort((a, b) => b.width - a.width)[0] ?? extents;
}

async function classify(raw: RawNode): Promise<Classification> {
  const [name, role, extents] = await Promise.all([nameOf(raw), roleOf(raw), ownExtents(raw)]);
  return { name, role, ...classifyPlace({ ...raw, extents }) };
}

/** No attribute tells where a name comes from, but one from the content has the element's own text. */
async function isNamedByLabel({ name, role, object, parent }: RawNode): Promise<boolean> {
  if (!name || /^(image|static|document_web|internal_frame)$/.test(role) || !isInPage(parent)) return false;
  const text = await expandText(object, (await object.text()) ?? '');
  return !text.includes(EMBEDDED) && normalizeSpace(text) !== normalizeSpace(name);
}

/** A part that is empty shows that of today or of 12:30, and has 0 for its value. So a true 0 has to show as one. */
async function inspectDateField(raw: RawNode): Promise<void> {
  const parts = flattenRaw(raw).filter(({ role }) => role === 'spin_button');
  const readPart = async ({ object, name }: RawNode): Promise<number> => {
    const [text = '', { valuetext }] = await Promise.all([object.text(), object.attributes()]);
    if (name === 'AM/PM') return /^[ap]/i.test(valuetext ?? '') ? Number(/^p/i.test(text)) : Number.NaN;
    return Number(valuetext) === Number(text) ? Number(text) : Number.NaN;
  };
  if (parts.length > 0) describeDateField(raw, parts, await Promise.all(parts.map(readPart)));
}

async function inspect(raw: RawNode, details: ReadonlySet<Detail>, toolkit: Toolkit): Promise<void> {
  const wantsText = details.has('text') || details.has('labels');
  const hasRuns = wantsText && raw.presence === 'shown' && isInPage(raw) && !FIELD_ROLES.has(ariaRole(raw.role));
  await Promise.all([inspectWeb(raw, details, toolkit), hasRuns && readRuns(toolkit, raw)]);
  if (raw.role === 'entry' && !raw.states.has('editable')) await inspectDateField(raw);
  if (details.has('labels')) raw.isNamedByLabel = await isNamedByLabel(raw);
}

/** A label has no mark in the text of its line, which has the label's own text and marks in its place. */
function dissolveLabels(raw: RawNode): void {
  if (!raw.runs?.length) return;
  raw.children = raw.children.flatMap((child) => (child.role === 'label' ? child.children : child));
  for (const child of raw.children) child.parent = raw;
}

function repair(raw: RawNode): void {
  dissolveLabels(raw);
  raw.children.forEach(repair);
  insertRuns(raw);
}

/** With `listsChoices`, the list that the host opens for a select element has nodes for its rows. */
export function webKit(base: Toolkit, listsChoices: boolean): Toolkit {
  return {
    ...base,
    hidesScrollViews: true,
    focusesWholeDates: true,
    classify,
    inspect,
    expandText: (field, text) => contentOfField(field, text, true),
    textBoxes: (run) => boxesByCharacter(base, run),
    repair(root, { surfaces }) {
      repair(root);
      repairWeb(root);
      const standsIn = !listsChoices && surfaces.some(({ grab }) => grab);
      for (const list of flattenRaw(root).filter(isSelectList))
        list.presence = standsIn && list.parent?.states.has('focused') ? 'away' : 'hidden';
      return root;
    },
  };
}
