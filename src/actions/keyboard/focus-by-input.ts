// Gives the focus to an element whose toolkit cannot be asked to, and keeps the selection of the lists around it.

import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { sameWidget, type Target } from '../../engine/target.js';
import { describeNode } from '../../model/describe-node.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { ancestry, flatten, rootOf } from '../../model/traversal.js';
import { pointAt } from '../pointer/point-at.js';
import type { Focused } from './focused.js';

/** In pixels: how far beside a button the pointer lets go of it. */
const RELEASE_DISTANCE = 24;

/** An item of a list, or a view that does not expose its items. */
export function mayBeSelectedByFocus({ role, isOpaque }: UiNode): boolean {
  return /^(listitem|option|row|cell|treeitem)$/.test(role) || (isOpaque && role === 'generic');
}

export function selectionIn(nodes: UiNode[]): string {
  return nodes
    .flatMap(({ selected, role, driver }) => (selected === true && role !== 'tab' ? [driver.key] : []))
    .join();
}

/** Asks the toolkit, or else clicks a field, where a click does nothing more. False if neither can be done. */
export async function offerFocus(target: Target, { node, driver, to }: Focused, isField: boolean): Promise<boolean> {
  if (await driver.requestFocus()) await target.scope.ports.activity.acknowledge(node.window.pid);
  else if (isField) await pointAt(target, to.progress, {}, {});
  else return false;
  return true;
}

/** A button takes the focus as it is pressed, and is not clicked if the pointer has left it by the release. */
export async function pressAndLeave(target: Target, { driver, to }: Focused): Promise<boolean> {
  const { input } = target.scope.ports;
  const { box, window } = await pointAt(target, to.progress, {});
  if (!box || !input.position) return false;
  const above = box.y - RELEASE_DISTANCE;
  const beside = { x: input.position.x, y: above > window.bounds.y ? above : box.y + box.height + RELEASE_DISTANCE };
  await input.holdButton(to, () => input.move(to, beside, 2));
  return driver.isFocused();
}

/** Apps with tabs change them by Control+Tab, so that key is kept for a text view, where Tab alone would be typed. */
async function tabAmongTabs(target: Target, { node, to }: Focused, shown: UiNode[]): Promise<void> {
  const { input, tree } = target.scope.ports;
  const views = shown.filter(({ multiline, isTerminal }) => multiline || isTerminal);
  const view = views[(await Promise.all(views.map(({ driver }) => driver.isFocused()))).indexOf(true)];
  await input.press(to, view ? 'Control+Tab' : 'Tab');
  if (!view) return;
  const { windows } = await tree.read([node.window], new Set(), 'fresh');
  if (flatten(windows).some(({ driver, visible }) => visible && driver.key === view.driver.key)) return;
  await input.press(to, 'Control+Shift+Tab');
  throw new HandsError(
    'unsupported',
    `The key that leaves a text view changes tabs here, so the focus cannot get to the ${describeNode(node)}. Click it first.`,
  );
}

async function tabTo(target: Target, focused: Focused, top: readonly UiNode[]): Promise<void> {
  const { input, tree } = target.scope.ports;
  const { node, driver, to } = focused;
  const nodes = flatten(top).filter(({ window }) => window === node.window);
  const { focusBy: key } = driver.conventions;
  // A plain Tab neither selects the row that it comes to nor changes tabs.
  const shown = key === 'Tab' ? [] : nodes.filter(({ visible }) => visible);
  const hasList = shown.some(mayBeSelectedByFocus);
  const hasTabs = shown.some(({ role, unknown }) => /^tab(panel)?$/.test(role) || unknown.roles?.includes('tab'));
  if ((hasList || hasTabs) && /^(button|checkbox|radio)$/.test(node.role) && (await pressAndLeave(target, focused)))
    return;
  const stops = nodes.filter(({ focusable }) => focusable).length;
  to.progress.log('moving the focus there with the Tab key');

  for (let stop = 0; stop <= stops && !(await driver.isFocused()); stop++)
    await (hasTabs ? tabAmongTabs(target, focused, shown) : input.press(to, key));
  if (!hasList || flatten([node]).some(({ selected }) => selected !== undefined)) return;
  const { windows } = await tree.read([node.window], new Set(), 'fresh');
  if (selectionIn(flatten(windows)) !== selectionIn(nodes))
    throw new HandsError(
      'no_effect',
      `On its way to the ${describeNode(node)}, the focus has changed the selection of a list. Click it first.`,
    );
}

function hasFrame({ box, children }: UiNode): boolean {
  return box !== undefined && !children.some((child) => child.visible && child.box?.y === box.y);
}

async function clickFrame(target: Target, progress: Progress, view: UiNode): Promise<void> {
  await pointAt(sameWidget(target, view), progress, { position: { x: (view.box?.width ?? 0) >> 1, y: 0 } }, {});
}

/** Where only a move of the focus is told, a view that may have had it from the start has to lose it first. */
async function moveUnknownFocusAway(target: Target, { node, to }: Focused): Promise<void> {
  const own = ancestry(node);
  if (!own.some((each) => each.focused === 'unknown')) return;
  const others = flatten([rootOf(node)]).filter(
    (each) => !own.includes(each) && each.enabled !== false && visiblePart(each),
  );
  // Unlike a field, a button does nothing as the focus comes and goes.
  const button = others.find(({ role, focusable }) => focusable && /^(button|checkbox)$/.test(role));
  if (await button?.driver.requestFocus()) return target.scope.ports.activity.acknowledge(node.window.pid);
  const view = others.find((each) => each.selected === undefined && each.focused === 'unknown' && hasFrame(each));
  if (view) await clickFrame(target, to.progress, view);
}

/** A list or a table that cannot be asked for the focus gets it by clicks, which keep its selection if they can. */
async function clickIntoView(target: Target, focused: Focused): Promise<void> {
  const { node, driver } = focused;
  const { progress } = focused.to;
  await moveUnknownFocusAway(target, focused);
  if (node.selected === false) return void (await pointAt(target, progress, {}, {}));
  const view = node.selected === true ? node.parent : node;
  if (view && hasFrame(view)) await clickFrame(target, progress, view);
  else if (view === node)
    throw new HandsError(
      'unsupported',
      `The ${describeNode(node)} cannot be asked to take the keyboard focus. Click it first.`,
    );
  // Keys go to the current item, which this one becomes as it is deselected and selected again.
  for (let clicks = view === node || (await driver.isFocused()) ? 0 : 2; clicks > 0; clicks--)
    await pointAt(sameWidget(target, node), progress, { modifiers: ['Control'] }, {});
}

export function focusByInput(target: Target, focused: Focused, windows: readonly UiNode[]): Promise<void> {
  return focused.driver.conventions.focusBy !== 'clicks'
    ? tabTo(target, focused, windows)
    : clickIntoView(target, focused);
}
