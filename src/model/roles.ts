// The roles of nodes, and the groups that they fall into.

import { HandsError } from '../base/errors.js';
import type { Detail } from './details.js';
import { asLiteral } from './text.js';

/** ARIA's roles, and two that the web has no need of: `window`, and `text` for a plain label. */
export const ROLES = [
  ...(['alert', 'article', 'blockquote', 'button', 'caption', 'cell', 'checkbox', 'columnheader'] as const),
  ...(['combobox', 'dialog', 'document', 'form', 'generic', 'group', 'heading', 'img', 'link', 'list'] as const),
  ...(['listbox', 'listitem', 'log', 'marquee', 'math', 'menu', 'menubar', 'menuitem', 'menuitemcheckbox'] as const),
  ...(['menuitemradio', 'meter', 'option', 'paragraph', 'progressbar', 'radio', 'row', 'rowheader'] as const),
  ...(['scrollbar', 'separator', 'slider', 'spinbutton', 'status', 'switch', 'tab', 'table', 'tablist'] as const),
  ...(['tabpanel', 'text', 'textbox', 'timer', 'toolbar', 'tooltip', 'tree', 'treeitem', 'window'] as const),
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
export const BLURRED_ROLES: readonly Role[] = ['switch', 'form', 'group', 'log', 'marquee', 'math', 'timer'];

/** Chromium gives plain containers for a table that it takes for mere layout. */
const TABLE_ROLES: readonly Role[] = ['table', 'row', 'cell'];

/**
 * What has to be read to tell which nodes have that role.
 * @internal
 */
export function detailsForRole(role: Role): Detail[] {
  return BLURRED_ROLES.includes(role) || TABLE_ROLES.includes(role) ? ['roles'] : [];
}

/** ARIA roles that toolkits do not tell apart from another. */
const ROLE_SYNONYMS = new Map(
  Object.entries({ alertdialog: 'dialog', searchbox: 'textbox', grid: 'table', treegrid: 'table', gridcell: 'cell' }),
);

export function validateRole(where: string, role: Role): void {
  if (ROLES.includes(role)) return;
  const synonym = ROLE_SYNONYMS.get(role);
  const fix = synonym ? `Use '${synonym}'.` : `The roles are: ${ROLES.join(', ')}.`;
  throw new HandsError('invalid_argument', `${where}: no widget has the role ${asLiteral(role)}. ${fix}`);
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
