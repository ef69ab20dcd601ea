// The roles that a browser may tell only in an element's attributes, which cost a call each.

import type { Detail, Role } from './node.js';

/** Browsers give a toggle button for a switch, and a landmark or a plain container for the others. */
export const BLURRED_ROLES: readonly Role[] = ['switch', 'form', 'group', 'log', 'marquee', 'math', 'timer'];

/** Chromium gives plain containers for a table that it takes for mere layout. */
const TABLE_ROLES: readonly Role[] = ['table', 'row', 'cell'];

/** What has to be read to tell which nodes have that role. */
export function detailsForRole(role: Role): Detail[] {
  return BLURRED_ROLES.includes(role) || TABLE_ROLES.includes(role) ? ['roles'] : [];
}
