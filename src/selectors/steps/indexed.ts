// The one selector that locator() takes. The trace viewer's picker gives it for the seventh or later of like widgets.

import { HandsError } from '../../base/errors.js';
import { ROLES, type Role } from '../../model/roles.js';
import { asLiteral } from '../../model/text.js';
import type { Selector } from '../selector.js';
import { byRole } from './by-role.js';
import { nth } from './refiners.js';

/** Without the `#`. */
export function indexSelector(role: Role, index: number): string {
  return `${role}-${index}`;
}

export function byIndex(selector: string): Selector {
  const [, role, index] = /^#([a-z]+)-(\d+)$/.exec(selector) ?? [];
  if (!ROLES.includes(role as Role)) {
    throw new HandsError(
      'invalid_argument',
      `locator: a desktop has no CSS, so ${asLiteral(selector)} means nothing. Use getByRole or getByText. The only selector is '#button-7', which is getByRole('button').nth(7).`,
    );
  }
  const [all, one] = [byRole(role as Role), nth(Number(index))];
  return {
    details: all.details,
    isExhaustive: true,
    isIndex: true,
    select: (from, search) => one.select(all.select(from, { ...search, isAboutViewport: false }), search),
  };
}
