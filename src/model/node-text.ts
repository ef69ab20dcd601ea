// The text of a node together with its descendants.

import type { UiNode } from './node.js';
import { inReadingOrder } from './reading-order.js';
import { hasRole, isPlain } from './roles.js';
import { flatten } from './traversal.js';

/** Text that was found by its pixels, by the node that it lies in. */
type Painted = ReadonlyMap<UiNode | undefined, UiNode[]>;

interface Reading {
  childrenOf(node: UiNode): UiNode[];
  /** Whether no space lies between two neighbours. */
  runsOn(before: UiNode, after: UiNode): boolean;
  painted?: Painted;
}

function areRuns(before: UiNode, after: UiNode): boolean {
  return before.isInline && after.isInline;
}

/** A `span` with an id and the items of a flex box have nodes like those of blocks, but may show with no space between. */
function mayRunOn(before: UiNode, after: UiNode): boolean {
  const [a, b] = [before.box, after.box];
  if (areRuns(before, after)) return true;
  if (!a || !b || ![before, after].every((node) => node.isInPage && (node.isInline || isPlain(node)))) return false;
  const isInOneLine = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > Math.min(a.height, b.height) / 2;
  return isInOneLine && (before.isInline || after.isInline || Math.abs(b.x - a.x - a.width) <= 1);
}

/** The children whose text may run on into that of another. */
export function partsOfLine({ children }: UiNode): UiNode[] {
  return children.filter((child, index) => {
    const [before, after] = [children[index - 1], children[index + 1]];
    return child.isInline || (before && mayRunOn(before, child)) || (after && mayRunOn(child, after));
  });
}

function joinText(node: UiNode, reading: Reading): string {
  const { childrenOf, runsOn, painted } = reading;
  if (node.unlisted) return node.text;
  const more = painted?.get(node);
  const parts = more
    ? inReadingOrder([...childrenOf(node), ...more], ({ box }) => box, node.isRightToLeft)
    : childrenOf(node);
  const pieces = [node.text];
  for (const [index, child] of parts.entries()) {
    const before = parts[index - 1];
    pieces.push((before && runsOn(before, child) ? pieces.pop() : '') + joinText(child, reading));
  }
  return pieces.filter(Boolean).join(' ');
}

/** A line break in a page has no size, and so is hidden, but parts the words around it. */
export function isBreak({ isInline, text }: UiNode): boolean {
  return isInline && /^\s+$/.test(text);
}

/** The text that shows in a node and its descendants, but not that of a menu which it has opened. */
export function textOf(node: UiNode, painted?: Painted): string {
  const childrenOf = ({ value, role, children, surface, visible }: UiNode): UiNode[] =>
    value !== undefined && role !== 'progressbar'
      ? []
      : children.filter((child) => child.surface === surface && child.visible === visible);
  return node.absorbedText ?? joinText(node, { childrenOf, runsOn: areRuns, painted });
}

/** What parts two neighbours on the screen: nothing, a space, a tab between cells, or one or two line breaks. */
function gapBetween(before: UiNode, after: UiNode): string {
  if (mayRunOn(before, after)) return '';
  if ([before, after].some(({ role }) => role === 'paragraph') && before.isInPage) return '\n\n';
  const [a, b] = [before.box, after.box];
  const isInOneLine = a && b && b.y < a.y + a.height - 1 && a.y < b.y + b.height - 1;
  if (!isInOneLine) return '\n';
  if (hasRole(after, 'cell') || after.role === 'columnheader') return '\t';
  return before.isInPage ? '' : ' ';
}

/** As `textOf`, but with the line breaks that show. */
export function laidOutTextOf(node: UiNode, painted?: Painted): string {
  const parts = node.children.filter((child) => isBreak(child) || (child.surface === node.surface && child.visible));
  if (node.value !== undefined || node.unlisted || parts.length === 0 || painted?.has(node))
    return textOf(node, painted);
  const pieces = parts.map((part) => ({ part, text: laidOutTextOf(part, painted) })).filter(({ text }) => text);
  const joined = pieces.map(({ part, text }, index) => {
    const before = pieces[index - 1]?.part;
    return (before ? gapBetween(before, part) : node.text && '\n') + text;
  });
  return node.text + joined.join('');
}

/** As in ARIA, a row is named after its cells. */
export function nameOf(node: UiNode): string {
  if (node.name || !hasRole(node, 'row')) return node.name;
  return node.children.flatMap((cell) => (cell.visible && (cell.name || textOf(cell))) || []).join(' ');
}

export function captionOf(node: UiNode): string {
  return node.name || textOf(node);
}

/** A picture, or a text that a page has shrunk to a pixel so that only screen readers get it. */
function showsNoText({ isInPage, isOutOfFlow, role, box }: UiNode): boolean {
  return isInPage && (role === 'img' || isOutOfFlow || (box !== undefined && box.width <= 2 && box.height <= 2));
}

/**
 * All the text that `getByText` finds in a node: also that of its popups, and of the widgets inside its fields. A line
 * of a page is given as a person reads it, without what only a screen reader says between its words.
 */
export function wholeTextOf(node: UiNode, painted?: Painted): string {
  const childrenOf = ({ children, visible, value }: UiNode): UiNode[] => {
    const isLine = children.some(({ isInline }) => isInline);
    // The icons of an entry are named after their files.
    const isMute = (child: UiNode): boolean =>
      (isLine && showsNoText(child)) || (value !== undefined && child.role === 'img');
    return children.filter((child) => isBreak(child) || (child.visible === visible && !isMute(child)));
  };
  return node.absorbedText ?? joinText(node, { childrenOf, runsOn: mayRunOn, painted });
}

/** Of a run: the text of all its line. The run may be only a part of its element, which then has more of that. */
export function textAroundRun({ runText, parent }: UiNode): string | undefined {
  return runText !== undefined && parent ? textOf(parent) : undefined;
}

/** Why the text of these nodes may have more to it than is known. */
export function gapInText(nodes: UiNode[]): string | undefined {
  for (const {
    unread,
    isOpaque,
    visible,
    unknown: { isScrolledAway: mayBeVisible },
  } of flatten(nodes)) {
    if (unread) return unread.reason;
    if (isOpaque && visible) return 'the toolkit does not expose what a part of it shows';
    if (mayBeVisible) return 'the toolkit does not tell whether a part is hidden or scrolled away';
  }
  return undefined;
}
