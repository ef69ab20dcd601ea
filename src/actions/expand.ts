import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { centre, type Point, subtract } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { hasRole } from '../model/roles.js';
import { refuseUnknownExpansion } from '../model/states.js';
import { flatten } from '../model/traversal.js';
import type { PointerOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';

/** A row of a GTK 4 tree has an arrow of its own. A click elsewhere may open the row. */
function arrowOf(item: UiNode): { node: UiNode; position?: Point } | undefined {
  const parts = item.isInPage ? [] : flatten(item.children).filter(({ visible }) => visible);
  const { arrowBox } = [item, ...parts].find((part) => part.arrowBox) ?? {};
  if (arrowBox && item.box) return { node: item, position: subtract(centre(arrowBox), item.box) };
  const button = parts.find(({ role }) => role === 'button');
  return button && { node: button };
}

/** In a GTK 3 tree a check box is a cell without a name, and may lie in the middle of its item. */
function mayToggleOnClick(item: UiNode): boolean {
  return flatten([item]).some(({ role, name, checked }) => role === 'cell' && !name && checked !== undefined);
}

/** Clicks an expander. An item of a tree is chosen by a click, and then opened by a key. */
export async function setExpanded(
  target: Target,
  progress: Progress,
  wanted: boolean,
  options: PointerOptions,
): Promise<void> {
  const { scope } = target;
  const node = await waitForElement(target, progress);
  refuseUnknownExpansion(node);
  if (node.expanded === undefined)
    throw new HandsError(
      'unsupported',
      `Cannot ${wanted ? 'expand' : 'collapse'} ${describeNode(node)}: it has nothing to show or hide.`,
    );
  if (node.expanded === wanted) return;
  const isItem = hasRole(node, 'treeitem');
  const arrow = isItem ? arrowOf(node) : undefined;
  const aim = arrow ? sameWidget(target, arrow.node) : target;
  // A click on a cell that is selected starts to edit it.
  const avoidsClick = isItem && !arrow && (mayToggleOnClick(node) || (node.role === 'cell' && node.selected === true));
  if (avoidsClick === true || options.trial) await pointAt(aim, progress, { ...options, trial: true }, {});
  if (options.trial) return;
  if (!(avoidsClick === true && (await node.driver.requestFocus())))
    await pointAt(
      aim,
      progress,
      { ...options, position: arrow?.position ?? options.position, avoidsControls: isItem && !arrow },
      {},
    );
  const hasChanged = async (): Promise<boolean> => {
    // A tree may make its items anew, and a locator may itself depend on the state.
    const [same] = await currentMatches(sameWidget(target, node), progress, true);
    const now = same?.name === node.name || !isItem ? same : undefined;
    return (now ?? (await currentMatches(target, progress, true))[0])?.expanded === wanted;
  };
  if (isItem && !arrow && node.driver.isWidget && !(await hasChanged())) {
    await scope.ports.input.press(
      { progress, window: node.window.id },
      node.driver.conventions.expandKeys[wanted ? 0 : 1],
    );
  }
  if (!(await takesEffect(scope.ports, progress, hasChanged)))
    throw new HandsError('no_effect', `The ${describeNode(node)} did not ${wanted ? 'expand' : 'collapse'}.`);
}
