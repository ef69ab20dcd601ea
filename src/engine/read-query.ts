// Reads an app's tree once, and evaluates a query against it.

import { HandsError } from '../base/errors.js';
import type { Detail } from '../model/details.js';
import type { UiNode } from '../model/node.js';
import type { Freshness } from '../model/snapshot.js';
import { compile, evaluate } from '../selectors/evaluate.js';
import { Gaps } from '../selectors/gaps.js';
import { PaintedText } from '../selectors/pixels/painted-text.js';
import type { Query } from '../selectors/query.js';
import type { Container } from '../selectors/selector.js';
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
  freshness: Freshness;
  /** The caller waits for there to be no match. */
  expectsNone?: boolean;
  /** A match that is scrolled away is of no use to the caller. */
  isAboutViewport?: boolean;
  /** Asks, as a step of the query would, for what else has to be known of the matches. */
  inspect?(matches: UiNode[], gaps: Gaps): void;
}

export async function readQuery(
  { scope, query }: { scope: Scope; query: Query },
  { details, freshness, expectsNone, isAboutViewport, inspect }: ReadRequest,
): Promise<QueryRead> {
  const { seat, health, activity, pixels, secrets } = scope.ports;
  const tree = scope.tree ?? scope.ports.tree;
  health.check();
  scope.check();
  await activity.settle(scope.windows());
  if (expectsNone && compile(query).at(-1)?.wanted?.text)
    for (const window of scope.windows()) pixels.anticipate(window, scope.ports.tree.catchUp(window.pid));
  const { windows, isFresh, isSettled, withoutIds } = await tree.read(scope.windows(), new Set(details), freshness);
  scope.check();
  if (withoutIds.length > 0 && withoutIds.length === new Set(windows.map((node) => node.window.pid)).size) {
    throw new HandsError(
      'unsupported',
      `${withoutIds[0]} exposes no test ids. Use getByRole, getByLabel or getByText.`,
    );
  }

  if (details.includes('text')) secrets.noteHiddenFields(windows);
  const top = { children: windows, stack: seat.windows };
  const evaluateWith = async (painted?: PaintedText): Promise<QueryRead> => {
    for (;;) {
      const gaps = new Gaps(painted);
      const matches = evaluate(query, top, gaps, isAboutViewport);
      inspect?.(matches, gaps);
      if (gaps.tasks.size > 0) {
        await Promise.all([...gaps.tasks.values()].map((task) => task({ pixels, pages: scope.pages })));
        continue;
      }
      if (scope.windows().some(({ pid }) => activity.isOpening(pid))) gaps.add('a window or a popup is opening');
      // A match in the tree wins, and costs no OCR.
      const mayChange = gaps.hasSkippedPaint && (matches.length === 0 || gaps.restsOnAbsence);
      const withPaint = mayChange ? () => evaluateWith(new PaintedText(pixels)) : undefined;
      return { matches, top, unseen: gaps.unseen, gaps, isFresh, isSettled, withPaint };
    }
  };
  return evaluateWith();
}
