import type { UiNode } from '../../model/node.js';
import { detailsForRole, hasRole, type Role, validateRole } from '../../model/roles.js';
import { type Finding, ofElement } from '../condition.js';
import { valueMatcher } from '../matcher.js';

/**
 * Ensures that the element has that role, in the sense that `getByRole` would find it by that role.
 *
 * @example
 * ```ts
 * await expect(app.getByTestId('save')).toHaveRole('button');
 * ```
 */
export const toHaveRole = valueMatcher<Role>({
  condition(role) {
    validateRole('toHaveRole', role);
    const test = (node: UiNode): Finding => ({ holds: hasRole(node, role), received: JSON.stringify(node.role) });
    return ofElement(JSON.stringify(role), test, { details: detailsForRole(role) });
  },
  agent: null,
  inspector: null,
});
