// Waits for a locator: reads the tree, judges the matches, confirms the verdict, and reads again after a change.

import { pause } from '../base/clock.js';
import { HandsError, hasCode } from '../base/errors.js';
import { poll } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { describeNode } from '../model/describe-node.js';
import type { Detail } from '../model/details.js';
import { encodePng } from '../model/image/png.js';
import type { UiNode } from '../model/node.js';
import { detailsOf } from '../selectors/evaluate.js';
import { explainAbsence, failingStep } from '../selectors/explain.js';
import { printQuery } from '../selectors/print.js';
import { reopenMenu } from './menu-path.js';
import { AGREEING_READS, QueryWaiter, type Verdict, type WaitSpec } from './query-waiter.js';
import { type QueryResult, type ReadRequest, readQuery } from './read-query.js';
import type { Target } from './target.js';

/** How long to wait for a sign of change before looking anyway: toolkits do not announce everything. */
const POLL_INTERVALS = [10, 10, 10, 10, 10, 20, 20, 50];
const MAX_POLL_INTERVAL = 100;

/** Many apps fill a menu, and bring its states up to date, only as it opens. So a wait in one opens it anew. */
const REOPEN_INTERVAL = 1000;

/** Resolves to what there is in place of a match, if the tree is complete and the failing selector can tell. */
async function logNearMisses(target: Target, progress: Progress): Promise<string | undefined> {
  const details: Detail[] = [...detailsOf(target.query), 'hidden', 'text', 'labels', 'placeholder', 'description'];
  const { top, gaps } = await readQuery(target, { details, freshness: 'fresh' });
  for (const line of explainAbsence(target.query, top)) progress.log(line);
  const { failing, from } = failingStep(target.query, top);
  for (const [name, image] of Object.entries(failing?.illustrate?.(from) ?? {}))
    await target.scope.ports.instrumentation.attach(name, encodePng(image));
  return gaps.reason ? undefined : failing?.explain?.(from, top);
}

/** An app that gives no answer just now is waited for. */
function asVerdict(error: unknown): Verdict<never> {
  if (hasCode(error, 'app_gone', 'no_reply')) return { waitingFor: `the app gave ${error.message}` };
  if (hasCode(error, 'not_ready')) return { waitingFor: error.message };
  throw error;
}

/** Resolves to the first value that `judge` gives for a tree which is current and complete. */
export async function waitUntil<T>(target: Target, progress: Progress, spec: WaitSpec<T>): Promise<T> {
  const { changes, clock } = target.scope.ports;
  const waiter = new QueryWaiter(target, spec, progress);
  const read = async (): Promise<Verdict<T>> => {
    if (spec.handlesInterruptions) await target.scope.interruptions?.handle(progress);
    return waiter.attempt();
  };
  const attempt = async (): Promise<Verdict<T>> => {
    // Only a read that began after the app's end is the last word.
    const end = target.scope.describeEnd();
    const verdict = await read().catch(asVerdict);
    progress.throwIfAborted();
    if (verdict.waitingFor === undefined) return verdict;
    progress.log(verdict.waitingFor);
    if (end) throw new HandsError('app_exited', end);
    return progress.remaining <= 0 && waiter.claimExtraRead() ? attempt() : verdict;
  };
  let [openedAt, restUntil, hasActed] = [clock.now(), 0, false];
  const interval = (attempts: number): number => (hasActed ? 0 : (POLL_INTERVALS[attempts] ?? MAX_POLL_INTERVAL));
  const result = await poll(changes, { progress, interval }, async (attempts) => {
    const rest = Math.min(restUntil - clock.now(), progress.remaining);
    if (rest > 0) await pause(clock, rest);
    const start = clock.now();
    const verdict = await attempt();
    if (verdict.waitingFor === undefined) return verdict;
    hasActed = verdict.hasActed ?? false;
    // An app that never stops changing gets as much time to work as it spends on being read.
    if (attempts >= AGREEING_READS)
      restUntil = clock.now() + Math.min(clock.now() - start - waiter.recheckTime, interval(attempts));
    if (target.menuPath && Math.min(clock.now() - openedAt, progress.remaining) > REOPEN_INTERVAL) {
      await reopenMenu(target, progress);
      openedAt = clock.now();
    }
    return undefined;
  });
  if (result) return result.value;
  const error = progress.timeoutError();
  for (const { title } of target.scope.windows().filter(({ minimized }) => minimized))
    progress.log(`the window "${title}" is minimized, and so is hidden until restore() shows it`);
  if (waiter.foundNothing)
    error.absence = await logNearMisses(target, progress).catch((cause) =>
      hasCode(cause, 'not_ready') ? undefined : Promise.reject(cause),
    );
  throw error;
}

/** Waits for the one element that a locator means, and until `obstacle` finds nothing wrong with it. */
export function waitForElement(
  target: Target,
  progress: Progress,
  options: Pick<WaitSpec<unknown>, 'details' | 'confirmsItself' | 'meanwhile' | 'handlesInterruptions'> & {
    obstacle?(node: UiNode, view: QueryResult): string | undefined;
  } = {},
): Promise<UiNode> {
  let resolvedTo: string | undefined;
  progress.log(`waiting for ${printQuery(target.query)}`);
  return waitUntil<UiNode>(target, progress, {
    ...options,
    isStrict: true,
    judge(view) {
      const [node] = view.matches;
      if (!node) return { waitingFor: view.unseen.size > 0 ? 'no match so far' : 'element(s) not found' };
      if (resolvedTo !== describeNode(node)) {
        resolvedTo = describeNode(node);
        progress.log(
          `locator resolved to ${resolvedTo} in ${target.scope.tree ? 'the tray' : `the window "${node.window.title}"`}`,
        );
      }
      const obstacle = options.obstacle?.(node, view);
      return obstacle ? { waitingFor: obstacle } : { value: node };
    },
  });
}

/** All the matches as they are now. */
export function currentMatches(
  target: Target,
  progress: Progress,
  isStrict: boolean,
  details?: Detail[],
  inspect?: ReadRequest['inspect'],
): Promise<UiNode[]> {
  return readMatches(target, progress, { isStrict, details, inspect });
}

/** As `currentMatches`, for a caller that has no use for what a view has left out, as it looks for what it has just seen. */
export function matchesAtHand(
  target: Target,
  progress: Progress,
  isStrict: boolean,
  details?: Detail[],
): Promise<UiNode[]> {
  return readMatches(target, progress, { isStrict, details, isAboutViewport: true });
}

function readMatches(target: Target, progress: Progress, spec: Omit<WaitSpec<UiNode[]>, 'judge'>): Promise<UiNode[]> {
  return waitUntil(target, progress, {
    ...spec,
    judge({ matches, unseen, gaps }) {
      // Waiting brings the rest of a page, but not that of a list.
      const [, reason = gaps.doubt] = [...unseen].find(([node]) => node.unread?.deferred !== 'content') ?? [];
      if (reason && !(spec.isStrict && matches.length > 0))
        throw new HandsError('unsupported', `Not all matches are known: ${reason}.`);
      return { value: matches };
    },
  });
}
