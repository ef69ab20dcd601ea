// The roles of nodes, and the groups that they fall into.

import { HandsError } from '../base/errors.js';
import type { Detail } from './details.js';
import { asLiteral } from './text.js';

/** The roles that only a web page tells of an element. Its node has another, which is the one that a snapshot shows. */
export const PAGE_ROLES = [
  ...(['alertdialog', 'application', 'banner', 'code', 'complementary', 'contentinfo', 'definition'] as const),
  ...(['deletion', 'emphasis', 'feed', 'figure', 'grid', 'gridcell', 'insertion', 'main', 'navigation'] as const),
  ...(['note', 'radiogroup', 'region', 'rowgroup', 'search', 'searchbox', 'strong', 'subscript'] as const),
  ...(['superscript', 'term', 'time', 'treegrid'] as const),
] as const;

/** ARIA's roles, and two that the web has no need of: `window`, and `text` for a plain label. */
export const ROLES = [
  ...(['alert', 'article', 'blockquote', 'button', 'caption', 'cell', 'checkbox', 'columnheader'] as const),
  ...(['combobox', 'dialog', 'document', 'form', 'generic', 'group', 'heading', 'img', 'link', 'list'] as const),
  ...(['listbox', 'listitem', 'log', 'marquee', 'math', 'menu', 'menubar', 'menuitem', 'menuitemcheckbox'] as const),
  ...(['menuitemradio', 'meter', 'option', 'paragraph', 'progressbar', 'radio', 'row', 'rowheader'] as const),
  ...(['scrollbar', 'separator', 'slider', 'spinbutton', 'status', 'switch', 'tab', 'table', 'tablist'] as const),
  ...(['tabpanel', 'text', 'textbox', 'timer', 'toolbar', 'tooltip', 'tree', 'treeitem', 'window'] as const),
  ...PAGE_ROLES,
] as const;

/**
 * An ARIA role, or one of two roles that the web does not need: `window`, and `text` for a plain label. See
 * docs/reference.md#roles.
 */
export type Role = (typeof ROLES)[number];

/** The part of a node that says what it is. */
interface WithRoles {
  readonly role: Role;
  readonly otherRoles?: readonly Role[];
}

export function isMenuItem(node: WithRoles): boolean {
  return node.role.startsWith('menuitem');
}

/** A label or a mere container, which is known by its text alone. */
export function isPlain({ role }: WithRoles): boolean {
  return role === 'text' || role === 'generic';
}

/** A check box, a radio button or a switch, whatever else its toolkit calls it. */
export function isTick(node: WithRoles): boolean {
  return (['checkbox', 'radio', 'switch'] as const).some((role) => hasRole(node, role));
}

export function isControl({ role }: WithRoles): boolean {
  return /^(button|checkbox|radio|switch|link|tab|menuitem.*|textbox|combobox|spinbutton)$/.test(role);
}

export function hasRole(node: WithRoles, role: Role): boolean {
  // Qt and GTK 4 give a checkable item the plain role, so that role has to cover all three to mean one thing.
  const fits = (own: Role): boolean => own === role || (role === 'menuitem' && own.startsWith(role));
  return fits(node.role) || (node.otherRoles?.some(fits) ?? false);
}

/** Browsers give a toggle button for a switch, and a landmark or a plain container for the others. */
export const BLURRED_ROLES: readonly Role[] = [
  'switch',
  'form',
  'group',
  'log',
  'marquee',
  'math',
  'timer',
  ...PAGE_ROLES,
];

/** Chromium gives plain containers for a table that it takes for mere layout. */
const TABLE_ROLES: readonly Role[] = ['table', 'row', 'cell'];

/**
 * What has to be read to tell which nodes have that role.
 * @internal
 */
export function detailsForRole(role: Role): Detail[] {
  return BLURRED_ROLES.includes(role) || TABLE_ROLES.includes(role) ? ['roles'] : [];
}

/** By role: the wider one that a toolkit gives in its place. */
const WIDER_ROLES: Partial<Record<Role, Role>> = {
  alertdialog: 'dialog',
  searchbox: 'textbox',
  grid: 'table',
  treegrid: 'table',
  gridcell: 'cell',
  radiogroup: 'group',
};

/** Whether an element outside a page may have that role, although its toolkit does not say so. */
export function mayHaveNarrowerRole(node: WithRoles & { isInPage: boolean }, role: Role): boolean {
  return !node.isInPage && node.role === WIDER_ROLES[role];
}

export function validateRole(where: string, role: Role): void {
  if (ROLES.includes(role)) return;
  throw new HandsError(
    'invalid_argument',
    `${where}: no widget has the role ${asLiteral(role)}. The roles are: ${ROLES.toSorted().join(', ')}.`,
  );
}

/** The controls that have a label beside them. */
export const FIELDS_OF_A_FORM = new Set<Role>([
  'textbox',
  'spinbutton',
  'combobox',
  'slider',
  'checkbox',
  'radio',
  'switch',
]);

/** A click does the same anywhere on such an element, which cannot be said of a slider or a canvas. */
export function isUniform({ role }: { role: Role }): boolean {
  return /^(button|checkbox|radio|switch|link|listitem|option|row|cell|combobox|tab|textbox|text|menuitem.*)$/.test(
    role,
  );
}
