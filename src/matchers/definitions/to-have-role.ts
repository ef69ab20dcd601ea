import type { UiNode } from '../../model/node.js';
import { detailsForRole, hasRole, mayHaveNarrowerRole, type Role, validateRole } from '../../model/roles.js';
import { type Finding, ofElement } from '../condition.js';
import { valueMatcher } from '../matcher.js';

function findRole(node: UiNode, role: Role): Finding {
  const received = JSON.stringify(node.role);
  if (hasRole(node, role)) return { holds: true, received };
  // The rows that a toolkit leaves out are parts of a table, and never the table itself.
  const mayHaveIt = (role !== 'row' && node.unknown.roles?.includes(role)) || mayHaveNarrowerRole(node, role);
  if (!mayHaveIt) return { holds: false, received };
  return { holds: undefined, received: `${received}, which is also what its toolkit calls a ${role}` };
}

/**
 * Ensures that the element has that role, in the sense that `getByRole` would find it by that role. If its toolkit
 * does not tell that role from the element's own, both this and its negation fail.
 *
 * @example
 * ```ts
 * await expect(app.getByTestId('save')).toHaveRole('button');
 * ```
 */
export const toHaveRole = valueMatcher<Role>({
  condition(role) {
    validateRole('toHaveRole', role);
    return ofElement(JSON.stringify(role), (node) => findRole(node, role), { details: detailsForRole(role) });
  },
  agent: null,
  inspector: null,
});
