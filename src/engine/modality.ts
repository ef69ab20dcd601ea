// Which dialogs keep input from which windows.

import { becomesTrue } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { centre } from '../model/geometry.js';
import { isPixelMatch, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { requireFeature } from '../model/states.js';
import { ancestry, flatten, rootOf } from '../model/traversal.js';
import type { SeatWindow } from '../model/window.js';
import { contentHint, popupObstacle } from './actionability.js';
import { identicalWindowObstacle, identifyWindows } from './identical-windows.js';
import type { Ports, SeatPort } from './ports.js';
import type { QueryResult } from './read-query.js';
import type { Target } from './target.js';
import { VirtualListSearch } from './virtual-list-search.js';
import { waitForElement } from './wait.js';

/** These repaint when the pointer enters them, unless their window is blocked. */
const REACTS_TO_HOVER = new Set(['button', 'checkbox', 'radio', 'combobox', 'tab', 'textbox']);

const HOVER_REPAINT_GRACE = 100;
const MAX_PROBED_WIDGETS = 3;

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
  const inner = flatten(own.children).findLast(
    (each) => each.modal !== false && (each.box || (each.driver.host && each.visible)),
  );
  // Menus and lists of choices that it has opened lie elsewhere.
  const isOutside =
    inner &&
    node !== own &&
    node.surface === own.surface &&
    !ancestry(node).some(
      (each) =>
        each === inner ||
        (/^(menu|listbox)$/.test(each.role) && each.paintOrder > inner.paintOrder && each.parent === inner.parent),
    );
  if (!isOutside) return undefined;
  if (inner.role !== 'dialog') return `an open popover${contentHint(inner)} intercepts input`;
  return `the modal dialog "${inner.name}" blocks the window "${own.window.title}"${doubtOf(inner)}`;
}

/** Where the toolkit does not say whether a dialog is modal, a window that reacts to the pointer shows that it is not. */
async function probeModality(ports: Ports, progress: Progress, { matches: [node], top }: QueryResult): Promise<void> {
  const { seat, input, activity, changes } = ports;
  const own = node && rootOf(node);
  const blockers = own ? blockersOf(ports.seat, own, top.children) : [];
  if (!own || blockers.length === 0 || blockers.some(({ modal }) => modal !== 'unknown')) return;
  let probed = 0;
  for (const each of node && isPixelMatch(node) ? [node, ...flatten([own])] : flatten([own])) {
    const part =
      each.enabled !== false && (isPixelMatch(each) || REACTS_TO_HOVER.has(each.role)) ? visiblePart(each) : undefined;
    const hasRepainted = (): boolean => part !== undefined && activity.wasJustRepainted(own.window.id, part);
    if (!part || (await seat.hitTest(centre(part))).surface !== own.surface) continue;
    await input.leave({ progress });
    await activity.idle(own.window.pid);
    if (hasRepainted()) continue;
    await input.move({ progress }, centre(part));
    if (await becomesTrue(changes, HOVER_REPAINT_GRACE, hasRepainted)) {
      const pairs = blockers.map((blocker) => pairKey(blocker, own));
      seenUnblocked.set(seat, new Set([...(seenUnblocked.get(seat) ?? []), ...pairs]));
      return;
    }
    if (++probed === MAX_PROBED_WIDGETS) return;
  }
}

/** `waitForElement` for an action whose `obstacle` includes `modalObstacle`, which may need a probe to clear.
 * It also scrolls through lists for an element that has not been made yet. */
export function waitForUnblocked(
  target: Target,
  progress: Progress,
  options: {
    confirmsItself?: boolean;
    takesExported?: boolean;
    obstacle(node: UiNode, view: QueryResult): string | undefined;
  } = { obstacle: (node, view) => modalObstacle(target.scope.ports, node, view) },
): Promise<UiNode> {
  const { ports } = target.scope;
  const listSearch = new VirtualListSearch(ports, progress);
  const meanwhile = async (view: QueryResult): Promise<boolean> => {
    const [node] = view.matches;
    if (node && identicalWindowObstacle(node) && !options.obstacle(node, view))
      return identifyWindows(ports, view).then(() => true);
    if (node) return probeModality(ports, progress, view).then(() => false);
    const isReachable = (node: UiNode): boolean => !modalObstacle(ports, node, view) && !popupObstacle(node, view.top);
    return listSearch.step([...view.unseen.keys()].filter(isReachable));
  };
  const obstacle = (node: UiNode, view: QueryResult): string | undefined => {
    if (!options.takesExported) requireFeature(node, 'position');
    return options.obstacle(node, view) ?? identicalWindowObstacle(node);
  };
  return waitForElement(target, progress, { ...options, obstacle, meanwhile });
}
