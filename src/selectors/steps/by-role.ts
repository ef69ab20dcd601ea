import { validateOptions } from '../../base/validate.js';
import type { Detail } from '../../model/details.js';
import type { UiNode } from '../../model/node.js';
import { nameOf } from '../../model/node-text.js';
import { detailsForRole, hasRole, PAGE_ROLES, type Role, validateRole } from '../../model/roles.js';
import { asLiteral } from '../../model/text.js';
import { textMatcher } from '../../model/text-match.js';
import type { RoleOptions } from '../options.js';
import { selectorOfRole } from '../pages/css-of-roles.js';
import { doubtBehindDialog, doubtUnlistedRole } from '../pages/page-elements.js';
import { SHOWS_ITS_NAME } from '../pixels/painted-text.js';
import type { Selector } from '../selector.js';
import { doubtStrayText, doubtUnreportedRole } from './doubts.js';
import { finder, sourceOf } from './finder.js';

const STATE_OPTIONS = ['checked', 'expanded', 'pressed', 'selected'] as const;

const ROLE_OPTIONS = ['name', 'exact', 'description', 'disabled', 'includeHidden', 'level', ...STATE_OPTIONS];

/** What the unread children of a huge list or table can be. */
const ITEM_ROLES = new Set<Role>([
  'cell',
  'row',
  'rowheader',
  'columnheader',
  'listitem',
  'option',
  'treeitem',
  'text',
]);

function detailsOfRole(role: Role, { includeHidden, name, description, level }: RoleOptions): Detail[] {
  const isWanted: Partial<Record<Detail, boolean>> = {
    hidden: includeHidden,
    description: description !== undefined,
    text: (role === 'row' && name !== undefined) || level !== undefined,
    level: level !== undefined,
  };
  return [...(Object.keys(isWanted) as Detail[]).filter((detail) => isWanted[detail]), ...detailsForRole(role)];
}

function nameByRow({ inferred: { label } }: UiNode): string {
  return label?.isName ? label.text : '';
}

export function byRole(role: Role, options: RoleOptions = {}): Selector {
  validateRole('getByRole', role);
  validateOptions('getByRole', options, ROLE_OPTIONS);
  const { name, description, exact, disabled, selected, level } = options;
  const [hasName, hasDescription] = [name, description].map((pattern) =>
    pattern === undefined ? undefined : textMatcher(pattern, exact),
  );
  const isOfKind = (node: UiNode): boolean => hasRole(node, role);
  const matchesOthers = (node: UiNode): boolean =>
    isOfKind(node) &&
    (hasName?.(nameOf(node) || nameByRow(node)) ?? true) &&
    (hasDescription?.(node.description) ?? true) &&
    // As in Playwright, what cannot expand is not collapsed either.
    (options.expanded === undefined || node.expanded !== undefined) &&
    STATE_OPTIONS.every(
      (state) =>
        options[state] === undefined ||
        options[state] === (node[state] ?? false) ||
        (state === 'selected' && node.selected === 'unknown'),
    );
  const search = name && SHOWS_ITS_NAME.test(role) ? { pattern: name, exact, trustsNames: true } : undefined;
  const doubtBehind = doubtBehindDialog(selectorOfRole(role), 'name', name, exact);
  const doubtUnlisted = PAGE_ROLES.some((each) => each === role) ? doubtUnlistedRole(role) : undefined;
  return finder({
    subject: ['getByRole', role, options],
    details: detailsOfRole(role, options),
    wanted: { role, text: sourceOf(name) },
    isExhaustive: [disabled, ...STATE_OPTIONS.map((state) => options[state])].some((state) => state !== undefined),
    mayBeItem: ITEM_ROLES.has(role),
    findBeyondTree(from, found, gaps) {
      if (found.length === 0) doubtUnreportedRole(from, gaps, role, name, exact);
      if (search && found.length === 0) doubtStrayText(from, search, gaps, 'its role is not known');
      if (found.length === 0) doubtUnlisted?.(from, gaps);
      doubtBehind(from, found, gaps);
      return [];
    },
    isOfKind,
    findUnknown(node) {
      if (options.expanded !== undefined && node.unknown.isExpanded && isOfKind(node) && (hasName?.(node.name) ?? true))
        return `the toolkit does not tell whether the ${role} ${asLiteral(node.name)} is expanded`;
      if (level !== undefined && node.level === undefined && matchesOthers(node))
        return `the toolkit does not tell the level of the ${role} ${asLiteral(nameOf(node))}`;
      const isAsked = { enabled: disabled !== undefined, selected: selected !== undefined };
      const state = (['enabled', 'selected'] as const).find((each) => isAsked[each] && node[each] === 'unknown');
      return state && matchesOthers(node)
        ? `the toolkit does not tell whether the ${role} ${asLiteral(node.name)} is ${state}`
        : undefined;
    },
    matches: (node) =>
      matchesOthers(node) &&
      (level === undefined || level === node.level) &&
      (disabled === undefined || disabled !== node.enabled),
  });
}
