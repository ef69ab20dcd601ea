// Why a finder that has found nothing in the tree may still have a match on the screen.

import { findNodes, nodeTest } from '../../model/lazy-tree.js';
import type { UiNode } from '../../model/node.js';
import { captionOf, textAroundRun, textOf } from '../../model/node-text.js';
import { isControl, mayHaveNarrowerRole, type Role } from '../../model/roles.js';
import { quoteExcerpt } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import { ancestry } from '../../model/traversal.js';
import type { Gaps, TextSearch } from '../gaps.js';

/** Text on a control is that control's, which the tree has given. Any other may belong to one that it has left out. */
export function doubtStrayText(from: UiNode[], search: TextSearch, gaps: Gaps, consequence: string): void {
  const isStray = (node: UiNode): boolean => !ancestry(node).some(isControl);
  const stray = gaps.findPainted(from, search)?.matches.find(isStray);
  if (stray)
    gaps.doubt ??= `${quoteExcerpt(stray.text)} shows where the tree has no element for it, so ${consequence}; getByText finds it`;
}

/** Qt does not tell the placeholder of a text area, nor that of a field which has a description. */
export function doubtUnreportedPlaceholder(from: UiNode[], search: TextSearch, gaps: Gaps): void {
  const isInEmptyField = (node: UiNode): boolean =>
    ancestry(node).some(({ role, value, isInPage }) => role === 'textbox' && value === '' && !isInPage);
  const hint = gaps.findPainted(from, search)?.matches.find(isInEmptyField);
  if (hint)
    gaps.doubt ??= `${quoteExcerpt(hint.text)} shows in an empty field, and may be its placeholder, which the toolkit does not tell; getByText finds it`;
}

export function doubtTextAroundRuns(from: UiNode[], hasText: (text: string) => boolean, gaps: Gaps): void {
  const isInLine = (run: UiNode): boolean =>
    [textAroundRun(run) ?? '', ...(run.parent?.children.map((each) => textOf(each)) ?? [])].some(hasText);
  const run = from.find((node) => node.runText !== undefined && isInLine(node));
  if (run)
    gaps.doubt ??= `the text is in the same line as ${quoteExcerpt(run.name)}, and may be in the same element; start from the paragraph or its kin`;
}

function mayStandFor(node: UiNode, role: Role, name: TextPattern | undefined, exact: boolean | undefined): boolean {
  if (!node.visible || !(node.unknown.roles?.includes(role) || mayHaveNarrowerRole(node, role))) return false;
  if (role === 'row') return node.unread !== undefined || node.children.some((child) => child.role === 'cell');
  // An expression may be anchored to the link's own ends.
  if (role === 'link') return node.text !== '' && (typeof name !== 'string' || textMatcher(name)(node.text));
  return name === undefined || textMatcher(name, exact)(captionOf(node));
}

export function doubtUnreportedRole(from: UiNode[], gaps: Gaps, role: Role, name?: TextPattern, exact?: boolean): void {
  const mayBeIt = nodeTest(['may stand for', role, name, exact], (each) => mayStandFor(each, role, name, exact));
  const [node] = findNodes(from, mayBeIt);
  if (!node) return;
  const label = role === 'link' ? node.text : captionOf(node);
  const quoted = quoteExcerpt(label);
  const doubts: Partial<Record<Role, string>> = {
    row: `the toolkit has no elements for the rows of a ${node.role}; use getByRole('cell') or cell(row, column)`,
    link: `the text ${quoted} may hold a link, which its toolkit does not expose; getByText finds its words`,
  };
  const suspect = label ? quoted : `a ${node.role} without a name`;
  gaps.doubt ??= doubts[role] ?? `the toolkit calls a ${role} a ${node.role}, so ${suspect} may be one`;
}
