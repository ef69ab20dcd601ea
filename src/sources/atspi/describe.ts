// What a node is: its role, name, text and states. Where it is, is the job of layout.ts.

import type { NodeDraft } from '../../model/draft.js';
import type { Fact } from '../../model/node.js';
import { isMenuItem, type Role } from '../../model/roles.js';
import { normalizeSpace } from '../../model/text.js';
import { ancestry, flatten } from '../../model/traversal.js';
import type { States } from './constants.js';
import type { RawNode } from './raw-node.js';
import { FIELD_ROLES, LABELLED_ROLES, NAMED_BY_CONTENT, RANGE_ROLES } from './roles.js';
import type { StateName, Toolkit } from './toolkits/toolkit.js';

const CHECKABLE = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const SOMETIMES_CHECKABLE = new Set(['button', 'cell', 'menuitem']);
const ROLES_IN_A_COMBO_BOX: Partial<Record<Role, Role>> = {
  menuitem: 'option',
  listitem: 'option',
  menu: 'listbox',
  list: 'listbox',
};
const TICKS = new Set(['checkbox', 'radio', 'switch']);
/** Their names are not on the screen. */
const UNTITLED = new Set(['tablist', 'table', 'document']);
/** In a page, only the name of such an element stands for what it shows. An empty status has no text, whatever its name. */
const MAY_BE_PICTURES = new Set(['img', 'slider', 'progressbar', 'meter', 'math', 'generic', 'text']);
const SELECTABLE = new Set(['tab', 'option', 'listitem', 'treeitem', 'row', 'cell']);

/** A toggle button that is down is CHECKED in some toolkits, and PRESSED in others. */
export function checkedFrom(states: States, role: Role): boolean | 'mixed' {
  if (states.has('indeterminate')) return 'mixed';
  return states.has('checked') || (role === 'button' && states.has('pressed'));
}

function describeChecked(toolkit: Toolkit, node: NodeDraft, raw: RawNode): void {
  const { object, states } = raw;
  const state = checkedFrom(states, node.role);
  const saysSo =
    states.has('checked') ||
    ((raw.isInPage || raw.widget?.isPart || raw.role === 'list_item') && states.has('checkable'));
  if (!CHECKABLE.has(node.role) && !SOMETIMES_CHECKABLE.has(node.role) && !saysSo) return;
  if (state !== false) object.noteChecked();
  const isCheckable =
    CHECKABLE.has(node.role) || object.wasChecked || states.has('checkable') || toolkit.isCheckable(raw);
  if (isCheckable !== false) node.checked = state;
  node.unknown.isCheckable = isCheckable === undefined;
}

/** Only a popup is modal inside a window, so a dialog there that the probe does not call one is not. */
function modalityOf(toolkit: Toolkit, { role }: NodeDraft, { states, place, parent }: RawNode): Fact<boolean> {
  if (toolkit.exposesModality || role !== 'dialog') return states.has('modal');
  return place?.isModal ?? (place && parent ? false : 'unknown');
}

/** Empty unless ids have been asked for. */
export function idsOf(toolkit: Toolkit, { id, widget }: RawNode): string[] {
  if (id === undefined) return [];
  return [...(id ? toolkit.ids(id) : []), ...(widget?.id ? [widget.id] : [])];
}

/** Needs the node's parent, and is done before its children. */
export function describeStates(toolkit: Toolkit, node: NodeDraft, raw: RawNode): void {
  const { states } = raw;
  const roleInCombo = ROLES_IN_A_COMBO_BOX[node.role];
  if (roleInCombo && ancestry(node).some(({ role }) => role === 'combobox')) node.role = roleInCombo;
  // Some toolkits set only one of the two, and GTK 4 does not hand it down.
  const around = raw.parent?.isFieldset ? node.parent?.parent : node.parent;
  const unknown = toolkit.unknownStates?.(raw) ?? [];
  const factOf = (state: StateName, value: boolean): Fact<boolean> => (unknown.includes(state) ? 'unknown' : value);
  // It is surely disabled or read-only if its toolkit says so, or says so of what holds it.
  node.enabled =
    (states.has('enabled') || states.has('sensitive')) && around?.enabled !== false && factOf('enabled', true);
  node.focused = factOf('focused', states.has('focused'));
  node.focusable = states.has('focusable');
  node.editable = states.has('editable') && !states.has('readOnly') && factOf('editable', true);
  node.invalid = states.has('invalidEntry');
  node.required = states.has('required');
  node.marks = raw.marks;
  node.unknown.isMixed = unknown.includes('mixed');
  node.unknown.isExpanded = unknown.includes('expanded');
  node.unknown.isDrawn = unknown.includes('visible');
  node.multiline = raw.isMultiline ?? states.has('multiLine');
  node.unknown.finalBreak = raw.mayLackFinalBreak;
  node.password = raw.role === 'password_text';
  node.unknown.hidesText = raw.role === 'text' && !node.multiline && !toolkit.marksPasswords && !raw.place;
  node.isTerminal = raw.role === 'terminal';
  node.isRightToLeft = raw.object.app.isRightToLeft;
  node.modal = modalityOf(toolkit, node, raw);
  if (isMenuItem(node)) node.opensMenu = states.has('hasPopup') || states.has('expandable') || toolkit.opensMenu?.(raw);
  node.opensOnHover = toolkit.opensOnHover?.(raw);
  describeChecked(toolkit, node, raw);
  if (node.role === 'button') node.pressed = node.checked ?? false;
  if (states.has('expandable') || states.has('expanded')) node.expanded = states.has('expanded');
  if (SELECTABLE.has(node.role))
    Object.assign(node, { selected: factOf('selected', states.has('selected')), selectable: states.has('selectable') });
}

/** The descendants that are drawn as part of a node: not a menu that it opens, nor another control inside it. */
function partsOf(node: NodeDraft): NodeDraft[] {
  return node.children
    .filter((child) => child.surface === node.surface && child.visible === node.visible)
    .flatMap((child) => (child.role === 'generic' || child.role === 'group' ? [child, ...partsOf(child)] : [child]));
}

/** Makes a part plain, so that its owner is the one element that locators find. */
function absorb(owner: NodeDraft, part: NodeDraft): void {
  if (part.focused === true && owner.focused === false) owner.focused = true;
  owner.focusable ||= part.focusable;
  // Its ink is accounted for only if the owner goes on to give its text.
  part.hasExactText &&= FIELD_ROLES.has(owner.role)
    ? owner.role === 'textbox' || part.role === 'textbox'
    : normalizeSpace(part.text) === owner.name;
  // A label is still found by its own id, and an inner control stands for its owner.
  if (part.role !== 'text') [owner.ids, part.ids] = [[...owner.ids, ...part.ids], []];
  else if (part.ids.length > 0) part.absorbedText = part.text;
  Object.assign(part, {
    role: 'generic',
    otherRoles: [],
    name: '',
    text: '',
    value: undefined,
    labels: [],
    placeholder: '',
  });
}

/** Takes over the control that a toolkit builds a button, combo box or spin button around. */
function absorbInnerControl(node: NodeDraft): NodeDraft | undefined {
  const isCompound = node.role === 'combobox' || node.role === 'spinbutton';
  const parts = isCompound || node.role === 'button' ? partsOf(node) : [];
  const field = isCompound ? parts.find((part) => part.role === 'textbox') : undefined;
  const buttons = node.role === 'spinbutton' ? [] : parts.filter((part) => part.role === 'button');
  // The one button inside an expander or a group box is a control of its own.
  const isFilledBy = ({ box }: NodeDraft): boolean =>
    !node.reactsOnlyOnTitle || !box || !node.box || box.y - node.box.y < box.height / 2;
  const button = buttons.length === 1 ? buttons.find(isFilledBy) : undefined;
  const inner = field ?? button;
  const taken = inner && { ...inner };
  // That the field inside is editable says nothing of a spin button whose own state is unknown.
  const editable = field?.editable !== false && node.editable === 'unknown' ? 'unknown' : field?.editable;
  if (field) Object.assign(node, { editable, placeholder: field.placeholder || node.placeholder });
  if (button && !isCompound) {
    const { pressed, checked, enabled } = button;
    Object.assign(node, { pressed, checked, enabled });
    node.unknown.isCheckable = button.unknown.isCheckable;
  }
  for (const part of [field, button]) if (part) absorb(node, part);
  return taken;
}

/** GTK 4 shows the choice in a label inside a button, and libadwaita in a list of one item beside the title. */
function shownChoice(combo: NodeDraft, title: string): string | undefined {
  const parts = flatten(combo.children).filter((each) => each.surface === combo.surface && each.box);
  const text = (
    parts.find(({ role }) => role === 'option') ?? parts.findLast(({ role, name }) => role === 'text' && name !== title)
  )?.name;
  for (const part of parts)
    if (text && (part.role !== 'text' || [title, text].includes(part.name))) absorb(combo, part);
  return text;
}

function describeField(
  toolkit: Toolkit,
  node: NodeDraft,
  raw: RawNode,
  name: string,
  label: string,
  inner: NodeDraft | undefined,
): void {
  node.name = label || name;
  // The text inside an editable part of a page is the field's own.
  if (node.isInPage) for (const part of flatten(node.children)) if (part.role === 'text') absorb(node, part);
  const isCombo = node.role === 'combobox';
  const isNamedByChoice =
    raw.isNamedByChoice ??
    (isCombo &&
      toolkit.namesComboByChoice(raw) &&
      name !== label &&
      (inner?.role !== 'textbox' || inner.text === name));
  if (isNamedByChoice) node.name = label || (raw.choice ?? name);
  const choice = isCombo
    ? (raw.choice ?? (inner?.text || shownChoice(node, label || name) || (isNamedByChoice ? name : '')))
    : undefined;
  node.text =
    inner?.role === 'textbox' ? inner.text : (choice ?? raw.content ?? raw.text ?? raw.number?.toString() ?? '');
  node.value = node.text;
  node.labels = [isNamedByChoice ? label : node.name];
  // A GtkComboBox of GTK 4 is a button with nothing in it that has text.
  if (choice === '' && raw.choice === undefined && inner?.role === 'button') node.isOpaque = true;
}

function describeControl(node: NodeDraft, texts: NodeDraft[], name: string): void {
  const shown = texts.map((text) => text.name);
  node.name = name || normalizeSpace(isMenuItem(node) ? (shown[0] ?? '') : shown.join(' '));
  // The label that says the name is the control itself, and a menu item's other label is its shortcut.
  // A row that holds a control is more than its title.
  const holdsControl = node.role === 'listitem' && partsOf(node).some(({ role }) => LABELLED_ROLES.has(role));
  const own = holdsControl
    ? []
    : texts.filter((text) => (isMenuItem(node) && !node.isInPage) || text.name === node.name);
  for (const text of own) absorb(node, text);
  const isTextInside = node.isInPage && flatten(node.children).some(({ text }) => text);
  if (own.length > 0 || (texts.length === 0 && !isTextInside)) node.text = node.name;
}

/** A label that is related to a plain container means the one field in it. */
function handLabelsToField(node: NodeDraft, labels: string[]): void {
  const fields =
    node.role === 'generic' || node.role === 'group'
      ? flatten(node.children).filter(({ role }) => FIELD_ROLES.has(role))
      : [];
  (fields.length === 1 ? (fields[0] ?? node) : node).labels.push(...labels);
}

/** A row of libadwaita that is a switch holds the switch that is drawn. */
function absorbInnerTick(row: NodeDraft): void {
  const [inner, other] = partsOf(row).filter(({ role }) => role === row.role);
  if (!inner || other || row.reactsOnlyOnTitle) return;
  row.otherRoles.push(...inner.otherRoles);
  absorb(row, inner);
  Object.assign(inner, { checked: undefined, unknown: {}, inferred: {} });
}

/** In GTK 4 a row of a tree holds an expander, which holds the row's content. */
function takeOverExpander(row: NodeDraft): void {
  const isExpander = ({ role, expanded }: NodeDraft): boolean => expanded !== undefined && role !== 'cell';
  const expander =
    row.children.find(isExpander) ??
    partsOf(row).find((part) => isExpander(part) && /^(generic|group)$/.test(part.role));
  if (!expander) return;
  row.expanded = expander.expanded;
  absorb(row, expander);
}

/** Toolkits build trees and lists of choices from tables and plain lists, so those answer to both roles. */
function addOtherRoles(node: NodeDraft, raw: RawNode): void {
  // A snapshot prints it as text.
  if (node.role === 'generic' && node.text.trim()) node.otherRoles.push('text');
  for (const role of [raw.otherRole, raw.pageRole]) if (role) node.otherRoles.push(role);
  if (node.isInPage) return;
  const items = node.children.filter(({ role }) => role === 'cell' || role === 'listitem');
  if (node.role === 'tree' || raw.role === 'tree_table' || items.some(({ expanded }) => expanded !== undefined)) {
    node.otherRoles.push('tree');
    // A cell that has an icon beside its text holds a cell for each, and only those have names.
    const inner = items.flatMap(({ name, children }) =>
      name ? [] : (children.find((each) => each.name && each.role === 'cell') ?? []),
    );
    for (const item of new Set([...items, ...inner]))
      if (!item.otherRoles.includes('treeitem')) item.otherRoles.push('treeitem');
  }
  if (node.role === 'list' || node.role === 'listbox') {
    node.otherRoles.push('list', 'listbox');
    for (const item of items) item.otherRoles.push('option');
  }
}

/** Needs the node's children. */
export function describeContent(toolkit: Toolkit, node: NodeDraft, raw: RawNode): void {
  const inner = absorbInnerControl(node);
  if (/^(listitem|cell)$/.test(node.role) && !node.isInPage) takeOverExpander(node);
  if (TICKS.has(node.role) && !node.isInPage) absorbInnerTick(node);
  const texts = NAMED_BY_CONTENT.has(node.role) ? partsOf(node).filter(({ role }) => role === 'text') : [];
  const related = raw.labels.map((label) => normalizeSpace(label.name)).filter(Boolean);
  const content = [...texts.map((text) => text.name), ...related];
  const name = normalizeSpace(toolkit.cleanName(raw, content));
  const label = related.join(' ');

  node.description = normalizeSpace(raw.description ?? '');
  node.placeholder ||= raw.placeholder ?? '';
  node.ids = [...idsOf(toolkit, raw), ...node.ids];
  if (FIELD_ROLES.has(node.role)) {
    describeField(toolkit, node, raw, name, label, inner);
  } else if (NAMED_BY_CONTENT.has(node.role)) {
    describeControl(node, texts, name || inner?.name || (texts.length > 0 ? '' : label));
    if (texts.length === 0) node.text = raw.content || raw.text || node.text;
    if (raw.tooltip && texts.length === 0 && !inner?.text && !label)
      Object.assign(node, { name: normalizeSpace(raw.tooltip), text: '' });
    // The text of such a tick is that of a label elsewhere. Where `runs` are read, all text has nodes of its own.
    if (
      texts.length === 0 &&
      TICKS.has(node.role) &&
      (label === node.name || raw.hasLabelNode || raw.runs !== undefined)
    )
      node.text = '';
  } else {
    node.name = name || label;
    if (
      node.role === 'generic' &&
      raw.role === 'panel' &&
      !raw.states.has('expandable') &&
      node.name &&
      node.children.length > 0
    )
      node.role = 'group';
    if (RANGE_ROLES.has(node.role))
      node.value = raw.hasNoValue || raw.states.has('indeterminate') ? '' : (raw.number?.toString() ?? '');
    const holdsText = name !== '' && flatten(node.children).some((each) => each.text);
    const isUntitled = node.isInPage ? !MAY_BE_PICTURES.has(node.role) : UNTITLED.has(node.role);
    node.text = raw.text || (label || holdsText || isUntitled ? '' : name);
  }
  // GTK 4 also relates a button to the label inside it.
  if (LABELLED_ROLES.has(node.role) || [raw.otherRole, raw.pageRole].includes('switch'))
    node.labels = [...(FIELD_ROLES.has(node.role) ? node.labels : [node.name]), ...related];
  else if (texts.length === 0 && related.length > 0) handLabelsToField(node, related);
  if (raw.date) {
    const { units, value, isEditable } = raw.date;
    Object.assign(node, {
      dateParts: units,
      value,
      text: value,
      labels: [node.name],
      editable: isEditable ?? 'unknown',
    });
  }
  if (raw.isCanvasFallback) node.text = '';
  // With children it is an element, whose name is its tooltip.
  if (node.isInline && node.role === 'text' && node.children.length === 0) node.text = raw.name;
  addOtherRoles(node, raw);
}
