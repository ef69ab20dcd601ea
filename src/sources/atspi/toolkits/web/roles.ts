// The role that a page has given an element, where its browser's own role for it says less.

import type { Detail } from '../../../../model/details.js';
import { BLURRED_ROLES, ROLES, type Role } from '../../../../model/roles.js';
import type { RawNode } from '../../raw-node.js';

/** From "ARIA in HTML". Browsers tell the landmarks themselves, as those depend on where an element lies. */
const ROLES_OF_TAGS: Record<string, Role> = {
  ...({ address: 'group', details: 'group', fieldset: 'group', form: 'form', figure: 'figure' } as const),
  ...({ code: 'code', em: 'emphasis', strong: 'strong', del: 'deletion', ins: 'insertion', time: 'time' } as const),
  ...({ sub: 'subscript', sup: 'superscript', dfn: 'term', dt: 'term', dd: 'definition' } as const),
  ...({ thead: 'rowgroup', tbody: 'rowgroup', tfoot: 'rowgroup' } as const),
};

function isInGrid({ parent }: RawNode): Promise<boolean> | boolean {
  if (!parent) return false;
  if (!/^(tree_)?table$/.test(parent.role)) return isInGrid(parent);
  return parent.object.attributes().then((attributes) => /\b(tree)?grid\b/.test(attributes['xml-roles'] ?? ''));
}

async function implicitRoleOf(raw: RawNode, attributes: Record<string, string>): Promise<Role | undefined> {
  if (attributes['text-input-type'] === 'search') return 'searchbox';
  if (raw.role === 'table_cell') return (await isInGrid(raw)) ? 'gridcell' : undefined;
  return ROLES_OF_TAGS[attributes.tag ?? ''];
}

export async function findGivenRole(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (!details.has('roles') || (raw.role === 'static' && raw.name && raw.children.length === 0)) return;
  const attributes = await raw.object.attributes();
  // Of several, a browser takes the first that it knows.
  const first =
    attributes['xml-roles']
      ?.toLowerCase()
      .split(' ')
      .find((name) => ROLES.includes(name as Role)) ?? (await implicitRoleOf(raw, attributes));
  const role = BLURRED_ROLES.find((each) => each === first);
  if (role && role !== raw.otherRole) raw.pageRole = role;
}
