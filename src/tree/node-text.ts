// The text of a node together with its descendants.

import { flatten, hasRole, type UiNode } from './node.js';
import { inReadingOrder } from './reading-order.js';

/** Text that was found by its pixels, by the node that it lies in. */
type Painted = ReadonlyMap<UiNode | undefined, UiNode[]>;

function joinText(node: UiNode, childrenOf: (node: UiNode) => UiNode[], painted?: Painted): string {
  if (node.unlisted) return node.text;
  const more = painted?.get(node);
  const parts = more
    ? inReadingOrder([...childrenOf(node), ...more], ({ box }) => box, node.isRightToLeft)
    : childrenOf(node);
  const pieces = [node.text];
  for (const [index, child] of parts.entries()) {
    const runsOn = child.isInline && parts[index - 1]?.isInline;
    pieces.push((runsOn ? pieces.pop() : '') + joinText(child, childrenOf, painted));
  }
  return pieces.filter(Boolean).join(' ');
}

/** The text that shows in a node and its descendants, but not that of a menu which it has opened. */
export function textOf(node: UiNode, painted?: Painted): string {
  const childrenOf = ({ value, role, children, surface, visible }: UiNode): UiNode[] =>
    value !== undefined && role !== 'progressbar'
      ? []
      : children.filter((child) => child.surface === surface && child.visible === visible);
  return joinText(node, childrenOf, painted);
}

/** As in ARIA, a row is named after its cells. */
export function nameOf(node: UiNode): string {
  if (node.name || !hasRole(node, 'row')) return node.name;
  return node.children.flatMap((cell) => (cell.visible && (cell.name || textOf(cell))) || []).join(' ');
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
  // A line break in a page has no size, and so is hidden, but parts the words around it.
  const isBreak = ({ isInline, text }: UiNode): boolean => isInline && /^\s+$/.test(text);
  const childrenOf = ({ children, visible, value }: UiNode): UiNode[] => {
    const isLine = children.some(({ isInline }) => isInline);
    // The icons of an entry are named after their files.
    const isMute = (child: UiNode): boolean =>
      (isLine && showsNoText(child)) || (value !== undefined && child.role === 'img');
    return children.filter((child) => isBreak(child) || (child.visible === visible && !isMute(child)));
  };
  return joinText(node, childrenOf, painted);
}

/** Of a run: the text of all its line. The run may be only a part of its element, which then has more of that. */
export function textAroundRun({ runText, parent }: UiNode): string | undefined {
  return runText !== undefined && parent ? textOf(parent) : undefined;
}

/** Why the text of these nodes may have more to it than is known. */
export function gapInText(nodes: UiNode[]): string | undefined {
  for (const { unread, isOpaque, visible, mayBeVisible } of flatten(nodes)) {
    if (unread) return unread.reason;
    if (isOpaque && visible) return 'the toolkit does not expose what a part of it shows';
    if (mayBeVisible) return 'the toolkit does not tell whether a part is hidden or scrolled away';
  }
  return undefined;
}
