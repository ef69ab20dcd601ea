// What has changed between two views of an app, in a few lines.

import { type AppView, asShown, isPopup, shownNodesOf } from '../codegen/view.js';
import { isPixelMatch, keyOf, type UiNode } from '../model/node.js';
import { isPlain } from '../model/roles.js';
import { ancestry } from '../model/traversal.js';
import { contentOf, flagsOf, quote, type StateWriter } from './state.js';

const MAX_LINES = 8;
const MAX_NAMED = 4;

/** In characters: how much of a window or a popup that has opened is shown. */
const OPENED_BUDGET = 900;

export interface Cause {
  /** The element that was acted on. That it has the focus is no news. */
  node?: UiNode;
  /** Whether the action may well have opened a window with this title. */
  expects(title: string): boolean;
}

function isTold(node: UiNode): boolean {
  return isPlain(node) ? node.text.trim() !== '' : !/^(scrollbar|separator)$/.test(node.role);
}

/** Text that OCR has read has only itself to be known by, and a spreadsheet's cell only its place. */
function identityOf(node: UiNode): string {
  const own = isPixelMatch(node) ? node.text : node.place && `${node.parent && keyOf(node.parent)} ${node.place}`;
  return own === undefined ? keyOf(node) : `${node.window.id} ${own}`;
}

function indexOf(view: AppView): Map<string, UiNode> {
  const nodes = shownNodesOf(view).filter((node) => node.parent && isTold(node));
  return new Map(nodes.map((node) => [identityOf(node), node]));
}

function factsOf(node: UiNode): string {
  return JSON.stringify([
    node.name,
    contentOf(node) ?? (isPlain(node) ? node.text : ''),
    flagsOf({ ...node, focused: false }),
  ]);
}

function windowChanges(before: AppView, after: AppView, writer: StateWriter, cause: Cause): string[] {
  const twinIn = ({ children }: AppView, { window }: UiNode): UiNode | undefined =>
    children.find((each) => each.window.id === window.id);
  const closed = before.children.filter((root) => !twinIn(after, root));
  const lines = closed.map(({ role, window }) => `Closed: ${role} ${quote(window.title)}`);
  for (const root of after.children) {
    const old = twinIn(before, root)?.window.title;
    const { title } = root.window;
    if (old !== undefined && old !== title) lines.push(`Title: ${quote(title, 120)}`);
    if (old !== undefined) continue;
    if (!cause.expects(title))
      lines.push('Warning: this action would not be expected to open a window. Read it before you go on.');
    lines.push(`Opened; go on in it:\n${writer.outline([asShown(root, after)], OPENED_BUDGET)}`);
  }
  const next = after.children.find(({ window }) => window.active) ?? after.children.at(-1);
  if (closed.length > 0 && next && twinIn(before, next)) lines.push(`Go on in: ${writer.describe(next)}`);
  return lines;
}

function several(heading: string, nodes: UiNode[], describe: (node: UiNode) => string): string[] {
  const more = nodes.length > MAX_NAMED ? `, and ${nodes.length - MAX_NAMED} more` : '';
  return nodes.length === 0 ? [] : [`${heading}: ${nodes.slice(0, MAX_NAMED).map(describe).join(', ')}${more}`];
}

/** What stayed, but has another place in the order. */
function reordered(old: Map<string, UiNode>, now: Map<string, UiNode>): UiNode[] {
  const common = (these: typeof old, those: typeof old): [string, UiNode][] =>
    [...these]
      .filter(([key, node]) => those.has(key) && !isPixelMatch(node) && !node.place)
      .sort(([, a], [, b]) => a.window.id - b.window.id);
  const before = common(old, now);
  return common(now, old).flatMap(([key, node], index) => (before[index]?.[0] === key ? [] : node));
}

/** No lines if nothing has changed. */
export function changesBetween(before: AppView, after: AppView, writer: StateWriter, cause: Cause): string[] {
  const [old, now] = [indexOf(before), indexOf(after)];
  const hasWindow = ({ children }: AppView, node: UiNode): boolean =>
    children.some(({ window }) => window.id === node.window.id);
  const [oldPopups, popups] = [before, after].map((view) => shownNodesOf(view).filter(isPopup)) as [UiNode[], UiNode[]];
  const lacking = (these: UiNode[], those: UiNode[]): UiNode[] =>
    these.filter((node) => !those.some((each) => keyOf(each) === keyOf(node)));
  const [opened, closed] = [lacking(popups, oldPopups), lacking(oldPopups, popups)];
  const onlyIn = (these: typeof old, those: typeof old, other: AppView, told: UiNode[]): UiNode[] =>
    [...these].flatMap(([key, node]) =>
      !those.has(key) && hasWindow(other, node) && !ancestry(node).some((each) => told.includes(each)) ? node : [],
    );
  const isNamed = (node: UiNode): boolean => !!(node.name || node.text);
  const changed = [...now].flatMap(([key, node]) =>
    old.has(key) && factsOf(old.get(key) ?? node) !== factsOf(node) ? node : [],
  );
  // Values are what an agent is most often after.
  changed.sort((a, b) => Number(contentOf(b) !== undefined) - Number(contentOf(a) !== undefined));
  const lostBy = (node: UiNode): string[] => {
    const was = flagsOf({ ...(old.get(identityOf(node)) ?? node), focused: false });
    return was.filter((flag) => !flagsOf(node).includes(flag)).map((flag) => `no longer ${flag}`);
  };
  const focusIn = (nodes: typeof old): UiNode | undefined =>
    [...nodes.values()].findLast((node) => node.focused === true && node.window.active);
  const focus = focusIn(now);
  const known = [focusIn(old), cause.node, ...changed.slice(0, MAX_LINES)];
  const isFocusNews =
    focus && hasWindow(before, focus) && !known.some((each) => each && identityOf(each) === identityOf(focus));
  return [
    ...windowChanges(before, after, writer, cause),
    ...(opened.length > 0
      ? [`Opened:\n${writer.outline(opened, OPENED_BUDGET)}`]
      : closed.length > 0
        ? ['A popup closed.']
        : []),
    ...changed.slice(0, MAX_LINES).map((node) => [writer.describe(node), ...lostBy(node)].join(', ')),
    ...(changed.length > MAX_LINES ? [`${changed.length - MAX_LINES} more changed`] : []),
    ...several('New', onlyIn(now, old, before, opened).filter(isNamed), (node) => writer.describe(node)),
    ...several('Gone', onlyIn(old, now, after, closed).filter(isNamed), ({ name, text }) => quote(name || text, 30)),
    ...several('In a new order', reordered(old, now).filter(isNamed), ({ name, text }) => quote(name || text, 30)),
    ...(isFocusNews ? [`Focus: ${writer.describe({ ...focus, focused: false })}`] : []),
  ];
}
