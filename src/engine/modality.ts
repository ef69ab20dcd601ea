// Which dialogs keep input from which windows.

import { becomesTrue } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { type Box, centre } from '../model/geometry.js';
import { findNodes, nodeTest } from '../model/lazy-tree.js';
import { isPixelMatch, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isMenuItem } from '../model/roles.js';
import { requireFeature } from '../model/states.js';
import { ancestry, rootOf } from '../model/traversal.js';
import type { SeatWindow } from '../model/window.js';
import { compile } from '../selectors/evaluate.js';
import { contentHint, popupObstacle } from './actionability.js';
import { identicalWindowObstacle, identifyWindows } from './identical-windows.js';
import type { Ports, SeatPort } from './ports.js';
import type { QueryResult } from './read-query.js';
import type { Target } from './target.js';
import { VirtualListSearch } from './virtual-list-search.js';
import { waitForElement } from './wait.js';

const HOVER_REPAINT_GRACE = 100;

/** A window that repaints by itself would have to keep time with the pointer for so many comings and goings. */
const HOVER_ROUNDS = 2;

/** By desktop: the pairs of a dialog and a window that was seen to take input while the dialog was open. */
const seenUnblocked = new WeakMap<SeatPort, Set<string>>();

function descendsFrom(window: SeatWindow, ancestor: SeatWindow, all: SeatWindow[]): boolean {
  const others = all.filter((each) => each !== window);
  const parent = others.find((each) => each.id === window.parent);
  return parent !== undefined && (parent === ancestor || descendsFrom(parent, ancestor, others));
}

function pairKey(dialog: UiNode, blocked: UiNode): string {
  return `${dialog.window.id} ${blocked.window.id}`;
}

/** Only the probe says which windows a modal one blocks. Without it, one is taken to block all of its app's but its own dialogs. */
function blockersOf(seat: SeatPort, own: UiNode, roots: readonly UiNode[]): UiNode[] {
  const windows = roots.map((each) => each.window);
  return roots.filter(
    (other) =>
      other.modal !== false &&
      other !== own &&
      !(own.blockedBy !== undefined && other.window.pid === own.window.pid) &&
      (other.window.pid === own.window.pid || descendsFrom(other.window, own.window, windows)) &&
      !descendsFrom(own.window, other.window, windows) &&
      !(own.modal !== false && own.window.id > other.window.id) &&
      !seenUnblocked.get(seat)?.has(pairKey(other, own)),
  );
}

function doubtOf({ modal }: UiNode): string {
  return modal === 'unknown' ? ', as far as can be told; if it does not, pass { force: true }' : '';
}

const MAY_BE_MODAL = nodeTest(
  ['may be modal'],
  ({ modal, box, driver, visible }) => modal !== false && !!(box || (driver.host && visible)),
);

/** With `isTrusted`, a dialog that only may be modal is taken not to be. */
export function modalObstacle(
  ports: Pick<Ports, 'seat' | 'shell'>,
  node: UiNode,
  { top }: QueryResult,
  isTrusted = false,
): string | undefined {
  const own = rootOf(node);
  const chooser = ports.shell.openFileChoosers().find(({ isModal, pid }) => isModal && pid === own.window.pid);
  if (chooser && !own.tray) return `the file chooser "${chooser.title}" blocks the window "${own.window.title}"`;
  if (typeof own.blockedBy === 'string')
    return `the modal dialog "${own.blockedBy}" blocks the window "${own.window.title}"`;
  const blocker = blockersOf(ports.seat, own, top.children).findLast(({ modal }) => modal === true || !isTrusted);
  if (blocker)
    return `the modal dialog "${blocker.window.title}" blocks the window "${own.window.title}"${doubtOf(blocker)}`;
  const inner = findNodes([own], MAY_BE_MODAL).findLast((each) => each !== own);
  // Menus and lists of choices that it has opened lie elsewhere.
  const isOutside =
    inner &&
    node !== own &&
    node.surface === own.surface &&
    // Menus work as a chain.
    !(inner.role === 'menu' && isMenuItem(node)) &&
    !ancestry(node).some(
      (each) =>
        each === inner ||
        (/^(menu|listbox)$/.test(each.role) && each.paintOrder > inner.paintOrder && each.parent === inner.parent),
    );
  if (!isOutside) return undefined;
  if (inner.role !== 'dialog') return `an open popover${contentHint(inner)} intercepts input`;
  return `the modal dialog "${inner.name}" blocks the window "${own.window.title}"${doubtOf(inner)}`;
}

/** Whether that part of the window is still, and repaints when the pointer is moved. */
async function reactsTo(
  { activity, changes }: Ports,
  node: UiNode,
  part: Box,
  move: () => Promise<void>,
): Promise<boolean> {
  const hasRepainted = (): boolean => activity.wasJustRepainted(node.window.id, part);
  await becomesTrue(changes, HOVER_REPAINT_GRACE, () => !hasRepainted());
  if (await becomesTrue(changes, HOVER_REPAINT_GRACE, hasRepainted)) return false;
  const [hasReacted] = await Promise.all([becomesTrue(changes, 2 * HOVER_REPAINT_GRACE, hasRepainted), move()]);
  return hasReacted;
}

/** An app that has no tree tells nothing of its dialogs, but a match that reacts to the pointer is not blocked by one. */
async function lookForHoverEffect(ports: Ports, progress: Progress, node: UiNode, { top }: QueryResult): Promise<void> {
  const { seat, input } = ports;
  const [own, part] = [rootOf(node), visiblePart(node)];
  const blockers = own.isTreeless && isPixelMatch(node) ? blockersOf(seat, own, top.children) : [];
  if (!part || blockers.length === 0 || blockers.some(({ modal }) => modal !== 'unknown')) return;
  if ((await seat.hitTest(centre(part))).surface !== own.surface) return;
  const moves = [() => input.move({ progress }, centre(part)), () => input.leave({ progress })];
  await input.leave({ progress });
  for (let round = 0; round < HOVER_ROUNDS; round++)
    for (const move of moves) if (!(await reactsTo(ports, node, part, move))) return;
  const pairs = blockers.map((blocker) => pairKey(blocker, own));
  seenUnblocked.set(seat, new Set([...(seenUnblocked.get(seat) ?? []), ...pairs]));
}

/** `waitForElement` for an action whose `obstacle` includes `modalObstacle`, which a hover effect may clear.
 * It also scrolls through lists for an element that has not been made yet. */
export function waitForUnblocked(
  target: Target,
  progress: Progress,
  options: {
    confirmsItself?: boolean;
    takesExported?: boolean;
    /** No list is scrolled through. */
    staysInPlace?: boolean;
    obstacle(node: UiNode, view: QueryResult): string | undefined;
  } = { obstacle: (node, view) => modalObstacle(target.scope.ports, node, view) },
): Promise<UiNode> {
  const { ports } = target.scope;
  const listSearch = new VirtualListSearch(
    ports,
    progress,
    compile(target.query).findLast(({ wanted }) => wanted?.text)?.wanted?.text,
  );
  const meanwhile = async (view: QueryResult): Promise<boolean> => {
    const [node] = view.matches;
    if (node && identicalWindowObstacle(node) && !options.obstacle(node, view))
      return identifyWindows(ports, view).then(() => true);
    if (node) return lookForHoverEffect(ports, progress, node, view).then(() => false);
    if (options.staysInPlace) return false;
    const isReachable = (node: UiNode): boolean => !modalObstacle(ports, node, view) && !popupObstacle(node, view.top);
    return listSearch.step([...view.unseen.keys()].filter(isReachable));
  };
  const obstacle = (node: UiNode, view: QueryResult): string | undefined => {
    if (!options.takesExported) requireFeature(node, 'position');
    return options.obstacle(node, view) ?? identicalWindowObstacle(node);
  };
  return waitForElement(target, progress, { ...options, obstacle, meanwhile, handlesInterruptions: true });
}
