// What the inspector shows of an app's elements.

import { TimeoutError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import { queryForMenuItem, queryForNode } from '../codegen/locators.js';
import { nodeAt } from '../codegen/node-at.js';
import { readView } from '../codegen/view.js';
import { App } from '../desktop/app.js';
import { supervise } from '../engine/operation.js';
import type { Target } from '../engine/target.js';
import { currentMatches, matchesAtHand } from '../engine/wait.js';
import type { Detail } from '../model/details.js';
import { keyOf, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isMenuItem } from '../model/roles.js';
import { shorten } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { nameSpot } from '../recorder/naming.js';
import { parseQuery } from '../selectors/parse.js';
import { printQuery } from '../selectors/print.js';
import type { Commands, Row } from './messages.js';

const MAX_ROWS = 3000;
const TIMEOUT = 3000;

function rowsOf(node: UiNode, depth: number): Row[] {
  const { role, name, text, value, checked, enabled, parent, window } = node;
  if (!node.visible) return [];
  const isSilent = (role === 'generic' || role === 'group' || role === 'text') && !name && !text;
  const inside = node.children.flatMap((child) => rowsOf(child, isSilent ? depth : depth + 1));
  const facts = [
    parent ? name || node.placeholder || (value === undefined && text) : window.title,
    value && `= ${value}`,
    checked === true && '✓',
    enabled === false && '(disabled)',
    node.isTreeless && '(no tree)',
  ];
  const row = {
    key: keyOf(node),
    depth,
    role,
    text: shorten(facts.filter(Boolean).join(' '), 120),
    box: visiblePart(node),
  };
  return isSilent ? inside : [row, ...inside];
}

export async function listRows(app: App): Promise<Row[]> {
  const view = await readView(App.targetOf(app).scope, { skipsOcr: true });
  return view.children.flatMap((root) => rowsOf(root, 0)).slice(0, MAX_ROWS);
}

export async function pick(app: App, where: Parameters<Commands['pick']>[0]): ReturnType<Commands['pick']> {
  const { scope } = App.targetOf(app);
  const view = await readView(scope, { skipsOcr: true });
  const node =
    'point' in where
      ? nodeAt(scope, view, where.point)
      : flatten(view.children).find((each) => keyOf(each) === where.key);
  if (!node) throw new Error('Nothing is there.');
  const capture = node.isTreeless ? await scope.ports.pixels.capture(node) : undefined;
  const seen =
    capture && 'point' in where
      ? await nameSpot(scope, { view, point: where.point, isOnPopup: false, capture }, node)
      : undefined;
  const query =
    seen?.query ?? (isMenuItem(node) ? queryForMenuItem(node, view) : undefined) ?? queryForNode(node, view);
  return { locator: printQuery(query), key: keyOf(node) };
}

/** Reads the app outside any call of the test's, since such a call would wait until the user resumes. */
export function readWhilePaused<T>({ scope }: Target, read: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress(TIMEOUT, scope.ports.clock);
  return supervise(scope, progress, undefined, () => read(progress)).catch((error) => {
    throw error instanceof TimeoutError ? new TimeoutError(progress.callLog.at(-1) ?? error.message) : error;
  });
}

/** The target opens no menu, so that typing a locator sends no input. */
export function targetFrom(app: App, source: string): Target {
  return { scope: App.targetOf(app).scope, query: parseQuery(source) };
}

export function matchesOf(target: Target, details: Detail[] = []): Promise<UiNode[]> {
  const wanted: Detail[] = ['text', ...details];
  return readWhilePaused(target, async (progress) => {
    // A single match stands, as it does for an action, although a view may have left out another.
    const atHand = await matchesAtHand(target, progress, false, wanted);
    return atHand.length === 1 ? atHand : currentMatches(target, progress, false, wanted);
  });
}
