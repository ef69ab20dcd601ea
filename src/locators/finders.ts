// The selectors behind getByRole and its kin.

import { validateOptions } from '../base/options.js';
import { asLiteral } from '../base/text.js';
import { LABELLED_ELEMENTS, selectorOfRole } from '../pages/roles.js';
import { detailsForRole } from '../tree/given-roles.js';
import { lacksLabel } from '../tree/layout-labels.js';
import {
  ancestry,
  type Detail,
  flatten,
  hasRole,
  isUnknown,
  labelsOf,
  ROLES,
  type Role,
  type UiNode,
} from '../tree/node.js';
import { nameOf, partsOfLine, textOf, wholeTextOf } from '../tree/node-text.js';
import { hideCollapsed } from './clipping.js';
import { doubtStrayText, doubtTextAroundRuns, doubtUnreportedPlaceholder, doubtUnreportedRole } from './doubts.js';
import { doubtBehindDialog, findPlaceholderLikeLabel, findTestIdInPage } from './page-elements.js';
import { linesWithPartOf, reportPainted, SHOWS_ITS_NAME, shows } from './painted-text.js';
import { type Container, type Gaps, isNode, nodesOf, type Selector } from './query.js';
import { asExpression, type TextPattern, textMatcher } from './text-match.js';
import { UnlistedElements } from './unlisted-elements.js';
import { doubtUnreportedLink } from './words.js';

export interface TextOptions {
  /** Match the whole text, in its own case. Ignored for a regular expression. */
  exact?: boolean;
}

export interface RoleOptions extends TextOptions {
  name?: string | RegExp;
  description?: string | RegExp;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  selected?: boolean;
  /** Also match what is in closed menus and on other tabs, where the toolkit lists it. */
  includeHidden?: boolean;
}

const STATE_OPTIONS = ['checked', 'expanded', 'pressed', 'selected'] as const;
const ROLE_OPTIONS = ['name', 'exact', 'description', 'disabled', 'includeHidden', ...STATE_OPTIONS];

/** ARIA roles that toolkits do not tell apart from another. */
const ROLE_SYNONYMS = new Map(
  Object.entries({ alertdialog: 'dialog', searchbox: 'textbox', grid: 'table', treegrid: 'table', gridcell: 'cell' }),
);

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

interface Finder extends Pick<Selector, 'code' | 'details' | 'wanted' | 'isExhaustive' | 'text'> {
  matches(node: UiNode): boolean;
  mayBeItem: boolean;
  /** Whether a row that has a node like this one may have a sibling that matches. */
  isOfKind(node: UiNode): boolean;
  /** It would have to show, to tell whether it matches. */
  isUndecided?(node: UiNode): boolean;
  /** Why it may be a match or not, which neither the tree nor scrolling can tell. */
  findUnknown?(node: UiNode): string | undefined;
  /** The node that is searched in may match too. */
  includesSelf?: boolean;
  /** Hidden matches count only if no other shows: apps keep many forms in reserve, with the same labels. */
  prefersVisible?: boolean;
  /** Gives the matches to keep in place of those `found` in the tree. */
  refine?(from: UiNode[], found: UiNode[], gaps: Gaps): UiNode[];
  /** Gives the matches that the tree lacks, beside those `found` in it, or tells `gaps` that there may be some. */
  findBeyondTree?(from: UiNode[], found: UiNode[], gaps: Gaps, origin: Container): UiNode[];
}

function finder({
  matches,
  mayBeItem,
  isOfKind,
  isUndecided,
  findUnknown,
  includesSelf,
  prefersVisible,
  refine,
  findBeyondTree,
  ...selector
}: Finder): Selector {
  const includesHidden = selector.details.includes('hidden');
  return {
    ...selector,
    details: mayBeItem ? [...selector.details, 'items'] : selector.details,
    select(from, { gaps, origin }) {
      let found = new Set<UiNode>();
      let opaqueView: UiNode | undefined;
      const consider = (node: UiNode): void => {
        if (isUndecided?.(node))
          gaps.addUnseen(node, 'a field without a name is scrolled away, so its label is not known');
        if (!(node.visible || includesHidden || node.mayBeVisible)) return;
        const unknown = findUnknown?.(node);
        gaps.doubt ??= unknown;
        if (unknown || !matches(node)) return;
        if (node.mayBeVisible) gaps.add('the toolkit does not tell whether a match is hidden or scrolled away');
        else found.add(node);
      };
      const descend = (container: Container): void => {
        if (isNode(container)) {
          const { unread, isOpaque, visible, role } = container;
          const mayHoldMatch = mayBeItem || (unread?.deferred === 'rows' && flatten(container.children).some(isOfKind));
          const isWindowWanted = selector.wanted?.role === 'window' || selector.wanted?.role === 'dialog';
          const isKnown = container.isTreeless && isWindowWanted;
          if (unread && !isKnown && (mayHoldMatch || !unread.itemsOnly)) gaps.addUnread(container);
          if (container.pixelMatch) throw new Error(`${selector.code} cannot search in what was found by its pixels.`);
          if (isOpaque && visible && role === 'generic') opaqueView = container;
        }
        for (const child of container.children) {
          consider(child);
          descend(child);
        }
      };
      for (const container of from) {
        if (includesSelf && isNode(container)) consider(container);
        descend(container);
      }
      if (refine) found = new Set(refine(nodesOf(from), [...found], gaps));
      for (const node of findBeyondTree?.(nodesOf(from), [...found], gaps, origin) ?? []) found.add(node);
      hideCollapsed(found, gaps);
      if (opaqueView && mayBeItem && found.size === 0) {
        gaps.add(`a list in the window "${opaqueView.window.title}" does not expose its rows`);
      }
      const shown = [...found].filter(({ visible }) => visible);
      return prefersVisible && shown.length > 0 ? shown : [...found];
    },
  };
}

export function optionsCode(options: object): string {
  const parts = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${asLiteral(value)}`);
  return parts.length > 0 ? `{ ${parts.join(', ')} }` : '';
}

export function callCode(method: string, argument: TextPattern, options: object = {}): string {
  return `${method}(${[asLiteral(argument), optionsCode(options)].filter(Boolean).join(', ')})`;
}

function sourceOf(pattern: TextPattern | undefined): string | undefined {
  return pattern instanceof RegExp ? pattern.source : pattern;
}

export function validateRole(where: string, role: Role): void {
  if (ROLES.includes(role)) return;
  const synonym = ROLE_SYNONYMS.get(role);
  const fix = synonym ? `Use '${synonym}'.` : `The roles are: ${ROLES.join(', ')}.`;
  throw new Error(`${where}: no widget has the role ${asLiteral(role)}. ${fix}`);
}

/** For the finders of fields, by a text that shows on a field or beside it. */
function doubtUnlistedField(
  text: TextPattern,
  { exact }: TextOptions,
  by: 'name' | 'placeholder',
): Finder['findBeyondTree'] {
  const search = { pattern: text, exact, trustsNames: true };
  const doubtBehind = doubtBehindDialog(LABELLED_ELEMENTS, by, text, exact);
  return (from, found, gaps) => {
    if (found.length === 0) doubtStrayText(from, search, gaps, 'it may belong to a field that is missing too');
    if (found.length === 0 && by === 'placeholder') doubtUnreportedPlaceholder(from, search, gaps);
    doubtBehind(from, found, gaps);
    return [];
  };
}

function detailsOfRole(role: Role, { includeHidden, name, description }: RoleOptions): Detail[] {
  const isWanted: Partial<Record<Detail, boolean>> = {
    hidden: includeHidden,
    description: description !== undefined,
    text: role === 'row' && name !== undefined,
  };
  return [...(Object.keys(isWanted) as Detail[]).filter((detail) => isWanted[detail]), ...detailsForRole(role)];
}

export function byRole(role: Role, options: RoleOptions = {}): Selector {
  validateRole('getByRole', role);
  validateOptions('getByRole', options, ROLE_OPTIONS);
  const { name, description, exact, disabled, selected } = options;
  const [hasName, hasDescription] = [name, description].map((pattern) =>
    pattern === undefined ? undefined : textMatcher(pattern, exact),
  );
  const isOfKind = (node: UiNode): boolean => hasRole(node, role);
  const matchesOthers = (node: UiNode): boolean =>
    isOfKind(node) &&
    (hasName?.(nameOf(node)) ?? true) &&
    (hasDescription?.(node.description) ?? true) &&
    // As in Playwright, what cannot expand is not collapsed either.
    (options.expanded === undefined || node.expanded !== undefined) &&
    STATE_OPTIONS.every(
      (state) =>
        options[state] === undefined ||
        options[state] === (node[state] ?? false) ||
        (state === 'selected' && isUnknown(node, state)),
    );
  const search = name && SHOWS_ITS_NAME.test(role) ? { pattern: name, exact, trustsNames: true } : undefined;
  const doubtBehind = doubtBehindDialog(selectorOfRole(role), 'name', name, exact);
  return finder({
    code: callCode('getByRole', role, options),
    details: detailsOfRole(role, options),
    wanted: { role, text: sourceOf(name) },
    isExhaustive: [disabled, ...STATE_OPTIONS.map((state) => options[state])].some((state) => state !== undefined),
    mayBeItem: ITEM_ROLES.has(role),
    findBeyondTree(from, found, gaps) {
      if (found.length === 0) doubtUnreportedRole(from, gaps, role, name, exact);
      if (search && found.length === 0) doubtStrayText(from, search, gaps, 'its role is not known');
      doubtBehind(from, found, gaps);
      return [];
    },
    isOfKind,
    findUnknown(node) {
      const isAsked = { enabled: disabled !== undefined && node.enabled, selected: selected !== undefined };
      const state = (['enabled', 'selected'] as const).find((each) => isAsked[each] && isUnknown(node, each));
      return state && matchesOthers(node)
        ? `the toolkit does not tell whether the ${role} ${asLiteral(node.name)} is ${state}`
        : undefined;
    },
    matches: (node) => matchesOthers(node) && (disabled === undefined || disabled !== node.enabled),
  });
}

/** What the finders that go by a node's strings have in common. */
function stringFinder(
  method: string,
  text: TextPattern,
  options: TextOptions,
  stringsOf: (node: UiNode) => string[],
): Omit<Finder, 'details'> {
  validateOptions(method, options, ['exact']);
  const matches = textMatcher(text, options.exact);
  return {
    code: callCode(method, text, options),
    wanted: { text: sourceOf(text) },
    mayBeItem: false,
    prefersVisible: true,
    isOfKind: (node) => stringsOf(node).some(Boolean),
    matches: (node) => stringsOf(node).some((each) => each !== '' && matches(each)),
  };
}

export function byText(
  text: TextPattern,
  { language, ...options }: TextOptions & { language?: string } = {},
): Selector {
  const own = stringFinder('getByText', text, options, (node) => (node.password ? [] : [node.text]));
  const hasText = textMatcher(text, options.exact);
  // Text that runs over several nodes belongs to the smallest one that has it all.
  const matches = (node: UiNode): boolean =>
    (own.matches(node) && !(node.unlisted && flatten(node.children).some(matches))) ||
    (partsOfLine(node).length > 0 &&
      (hasText(textOf(node)) || hasText(wholeTextOf(node))) &&
      !flatten(node.children).some(matches));
  const search = { pattern: text, exact: options.exact, language };
  const searchInLines = { ...search, readsRuns: true };
  const expression = asExpression(text, options.exact);
  const doubtLink = doubtUnreportedLink(expression);
  const unlisted = new UnlistedElements(text, options.exact);
  const findBeyondTree: Finder['findBeyondTree'] = (from, found, gaps) => {
    if (found.length === 0) {
      doubtLink(from, gaps);
      doubtTextAroundRuns(from, hasText, gaps);
    }
    const findings = gaps.findPainted(from, search);
    const lines = findings?.matches.length === 0 ? linesWithPartOf(text, findings) : [];
    const mixed = lines.length > 0 ? gaps.findPainted(lines, searchInLines) : undefined;
    const all = mixed?.matches.length ? mixed : findings;
    return reportPainted(all, gaps).filter((painted) => !found.some((node) => shows(node, painted)));
  };
  return finder({
    ...own,
    text: expression,
    details: ['text'],
    mayBeItem: true,
    includesSelf: true,
    matches,
    refine: (from, found, gaps) => unlisted.refine(from, found, gaps),
    findBeyondTree,
  });
}

export function byLabel(text: TextPattern, options: TextOptions = {}): Selector {
  const selector = finder({
    ...stringFinder('getByLabel', text, options, labelsOf),
    details: ['labels', 'hidden'],
    findBeyondTree: doubtUnlistedField(text, options, 'name'),
    isUndecided: (node) => node.visible && !node.box && lacksLabel(node),
  });
  const others = finder({
    ...stringFinder('getByLabel', text, options, ({ isNamedByLabel, name }) => (isNamedByLabel ? [name] : [])),
    details: ['labels'],
  });
  return {
    ...selector,
    select(from, search) {
      const fields = selector.select(from, search);
      // A button is often named after the field that it belongs to, which is then the one that is meant.
      const named = fields.some(({ visible }) => visible) ? [] : others.select(from, search);
      const all = named.length > 0 ? named : fields;
      // The parts of a date are named after their field, and "Day" may also be the label of another.
      const whole = all.filter((node) => !ancestry(node).some((each) => each !== node && each.dateParts));
      const found = whole.length > 0 ? whole : all;
      for (const { layoutLabel, role } of found)
        if (layoutLabel)
          search.gaps.notes.add(
            `the app relates no label to the ${role}, so it was found by layout: ${asLiteral(layoutLabel.text)} ${layoutLabel.place}`,
          );
      return found;
    },
  };
}

export function byPlaceholder(text: TextPattern, options: TextOptions = {}): Selector {
  const own = stringFinder('getByPlaceholder', text, options, (node) => [node.placeholder]);
  const findInPage = findPlaceholderLikeLabel(text, options.exact);
  const doubt = doubtUnlistedField(text, options, 'placeholder');
  return finder({
    ...own,
    details: ['placeholder', 'hidden', 'text'],
    findBeyondTree(from, found, gaps, origin) {
      const more = findInPage(from, found, gaps);
      doubt?.(from, [...found, ...more], gaps, origin);
      return more;
    },
  });
}

export function byTestId(id: TextPattern): Selector {
  const matches = textMatcher(id, true);
  return finder({
    findBeyondTree: findTestIdInPage(id),
    code: callCode('getByTestId', id),
    details: ['id', 'hidden'],
    wanted: { text: sourceOf(id) },
    mayBeItem: false,
    isOfKind: (node) => node.ids.length > 0,
    matches: (node) => node.ids.some(matches),
  });
}
