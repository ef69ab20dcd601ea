// One look at an app: reads its tree, and resolves a query against it.

import type { UiNode } from '../model/node.js';
import type { Detail } from '../model/snapshot.js';
import { PaintedText } from '../selectors/pixels/painted-text.js';
import { type Container, Gaps, type Query, resolve } from '../selectors/query.js';
import type { Scope } from './target.js';

export interface QueryResult {
  matches: UiNode[];
  /** Its children are the windows. */
  top: Container;
  /** See Gaps. */
  unseen: Map<UiNode, string>;
}

export interface QueryRead extends QueryResult {
  gaps: Gaps;
  isFresh: boolean;
  isSettled: boolean;
  /** Resolves the query again, with the text that the windows paint beyond this tree. Unset if that could change nothing. */
  withPaint?(): Promise<QueryRead>;
}

export interface ReadRequest {
  details: Detail[];
  fresh: boolean;
  /** The caller waits for there to be no match. */
  expectsNone?: boolean;
  /** Asks, as a step of the query would, for what else has to be known of the matches. */
  inspect?(matches: UiNode[], gaps: Gaps): void;
}

export async function readQuery(
  { scope, query }: { scope: Scope; query: Query },
  { details, fresh, expectsNone, inspect }: ReadRequest,
): Promise<QueryRead> {
  const { seat, activity, ocr, secrets, withMainWindow } = scope.context;
  const tree = scope.tree ?? scope.context.tree;
  seat.check();
  scope.check();
  await activity.settle(scope.windows());
  if (expectsNone && query.at(-1)?.wanted?.text)
    for (const window of scope.windows()) ocr.anticipate(window, scope.context.tree.catchUp(window.pid));
  const { windows, isFresh, isSettled, withoutIds } = await tree.read(scope.windows(), new Set(details), fresh);
  scope.check();
  if (withoutIds.length > 0 && withoutIds.length === new Set(windows.map((node) => node.window.pid)).size) {
    throw new Error(`${withoutIds[0]} exposes no test ids. Use getByRole, getByLabel or getByText.`);
  }
  for (const { role, widget, window } of windows) if (role === 'window' && widget) withMainWindow.add(window.pid);
  if (details.includes('text')) secrets.noteHiddenFields(windows);
  const top = { children: windows };
  const evaluate = async (painted?: PaintedText): Promise<QueryRead> => {
    for (;;) {
      const gaps = new Gaps(painted);
      const matches = resolve(query, top, gaps);
      inspect?.(matches, gaps);
      if (gaps.tasks.size > 0) {
        await Promise.all([...gaps.tasks.values()].map((task) => task(scope.context, scope)));
        continue;
      }
      if (scope.windows().some(({ pid }) => activity.isOpening(pid))) gaps.add('a window or a popup is opening');
      // A match in the tree wins, and costs no OCR.
      const mayChange = gaps.hasSkippedPaint && (matches.length === 0 || gaps.restsOnAbsence);
      const withPaint = mayChange ? () => evaluate(new PaintedText(ocr)) : undefined;
      return { matches, top, unseen: gaps.unseen, gaps, isFresh, isSettled, withPaint };
    }
  };
  return evaluate();
}
