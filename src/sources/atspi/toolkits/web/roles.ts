// The role that a page has given an element, where its browser's own role for it says less.

import type { Detail } from '../../../../model/details.js';
import { BLURRED_ROLES, ROLES, type Role } from '../../../../model/roles.js';
import type { RawNode } from '../../raw-node.js';

/** From "ARIA in HTML". */
const ROLES_OF_TAGS: Record<string, Role> = { address: 'group', details: 'group', fieldset: 'group', form: 'form' };

export async function findGivenRole(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (!details.has('roles') || (raw.role === 'static' && raw.name)) return;
  const { 'xml-roles': given, tag = '' } = await raw.object.attributes();
  // Of several, a browser takes the first that it knows.
  const first = given
    ? given
        .toLowerCase()
        .split(' ')
        .find((name) => ROLES.includes(name as Role))
    : ROLES_OF_TAGS[tag];
  raw.otherRole ??= BLURRED_ROLES.find((role) => role === first);
}
