// What the inspector shows of an app's elements.

import { TimeoutError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import { commandsOf } from '../codegen/commands.js';
import { queryForMenuItem, queryForNode } from '../codegen/locators.js';
import { nodeAt } from '../codegen/node-at.js';
import { readView } from '../codegen/view.js';
import type { Backend } from '../desktop/backend.js';
import type { AppProcess } from '../desktop/process/app-process.js';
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
import type { RecordedApps } from '../recorder/recorded-apps.js';
import { evaluate } from '../selectors/evaluate.js';
import { parseQuery } from '../selectors/parse.js';
import { queryCode } from '../selectors/print.js';
import { isNameOfEntry, parseMenuPath } from '../selectors/steps/menu.js';
import type { Commands, Matches, Row } from './messages.js';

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

/** Reads the app outside any call of the test's, since such a call would wait until the user resumes. */
export function readWhilePaused<T>({ scope }: Target, read: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress(TIMEOUT, scope.ports.clock);
  return supervise(scope, progress, undefined, () => read(progress)).catch((error) => {
    throw error instanceof TimeoutError ? new TimeoutError(progress.callLog.at(-1) ?? error.message) : error;
  });
}

export function matchesOf(target: Target, details: Detail[] = []): Promise<UiNode[]> {
  const wanted: Detail[] = ['text', ...details];
  return readWhilePaused(target, async (progress) => {
    // A single match stands, as it does for an action, although a view may have left out another.
    const atHand = await matchesAtHand(target, progress, false, wanted);
    return atHand.length === 1 ? atHand : currentMatches(target, progress, false, wanted);
  });
}

export class Elements {
  constructor(
    private readonly backend: Backend,
    private readonly apps: RecordedApps,
  ) {}

  /** The one that has the keyboard, or else the last. */
  activeApp(): AppProcess {
    const { withWindows, all } = this.apps;
    const app =
      withWindows.find((each) => each.windows().some(({ active }) => active)) ?? withWindows.at(-1) ?? all.at(-1);
    if (!app) throw new Error('No app has been launched yet.');
    return app;
  }

  async listRows(): Promise<Row[]> {
    const { scope } = this.apps;
    if (scope.windows().length === 0) return [];
    const view = await readView(scope, { skipsOcr: true });
    return view.children.flatMap((root) => rowsOf(root, 0)).slice(0, MAX_ROWS);
  }

  /** With several apps, the locator starts with the variable of its own. */
  async pick(where: Parameters<Commands['pick']>[0]): ReturnType<Commands['pick']> {
    const { apps } = this;
    const { scope } = apps;
    const all = await readView(scope, { skipsOcr: true });
    const node =
      'point' in where
        ? nodeAt(scope, all, where.point)
        : flatten(all.children).find((each) => keyOf(each) === where.key);
    const app = node && apps.ownerOf(node.window.id);
    if (!node || !app) throw new Error('Nothing is there.');
    const view = apps.viewOf(app, all);
    const capture = node.isTreeless ? await scope.ports.pixels.capture(node) : undefined;
    const seen =
      capture && 'point' in where
        ? await nameSpot(scope, { view, point: where.point, isOnPopup: false, capture }, node)
        : undefined;
    const query =
      seen?.query ?? (isMenuItem(node) ? queryForMenuItem(node, view) : undefined) ?? queryForNode(node, view);
    const locator = queryCode(query, apps.withWindows.length > 1 ? apps.variableOf(app) : undefined);
    return { locator: String(locator), key: keyOf(node), box: visiblePart(node) ?? node.box };
  }

  /** The target opens no menu, so that typing a locator sends no input. Without a variable, it is of the active app. */
  targetFrom(source: string): Target & { scope: AppProcess } {
    const { apps } = this;
    const [, variable] = /^\s*([\w$]+)\s*\./.exec(source) ?? [];
    const named = apps.all.findLast((app) => apps.nameOf(app) === variable);
    return { scope: named ?? this.activeApp(), query: parseQuery(source, named && variable) };
  }

  async match(target: Target): Promise<Matches> {
    const menu = target.query.findLast((each) => each.method === 'menu');
    const isShown = !menu || evaluate(target.query, await readView(target.scope, { skipsOcr: true })).length > 0;
    if (isShown) return { boxes: (await matchesOf(target)).map((node) => visiblePart(node) ?? null) };
    // Waiting would not open the menu.
    const paths = await commandsOf(
      this.backend.tree,
      await readView(target.scope, { more: ['hidden'], skipsOcr: true }),
    );
    const { path: wanted } = parseMenuPath(menu.args);
    const isThere = paths.some(
      (path) => path.length === wanted.length && wanted.every((part, at) => isNameOfEntry(part, path[at] ?? '')),
    );
    return {
      boxes: [],
      note: isThere
        ? 'It is in a closed menu. Open that to assert on it.'
        : 'No open menu has it. Open its menu to see.',
    };
  }
}
