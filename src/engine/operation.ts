// What every action, read and assertion has in common: a deadline, a call log, a watch on the app, and an error.

import type { TimeoutOptions } from '../actions/options.js';
import { captureCallSite } from '../base/call-site.js';
import { withTimeLimit } from '../base/change-signal.js';
import { TimeoutError } from '../base/errors.js';
import { processState } from '../base/processes.js';
import { Progress } from '../base/progress.js';
import { validateOptions, validateValues } from '../base/validate.js';
import type { SeatWindow } from '../model/window.js';
import { optionsOf } from './call-options.js';
import type { Call } from './instrumentation.js';
import { retryAfterTakeover } from './takeover.js';
import type { Scope } from './target.js';

const WATCH_INTERVAL = 100;

/** A process that stays stopped for this long is given up on, whatever the timeout. */
const MAX_STOPPED_TIME = 2000;

/** Once the deadline has passed, an app has this long to answer a ping. */
const PING_GRACE = 1000;

/** A look that began in time may finish, so that a short timeout on a slow machine still says what was seen. */
const LAST_READ_GRACE = 5000;

function notResponding({ title, pid }: SeatWindow): string {
  const cause = processState(pid)?.isStopped ? 'it was stopped by a signal such as SIGSTOP' : 'it is hung or busy';
  return `The app of the window "${title}" (pid ${pid}) is not responding and has stopped answering: ${cause}.`;
}

/** Calls `fail` if the operation cannot end by itself. Returns the function that ends the watch. */
function startWatchdog(scope: Scope, progress: Progress, fail: (error: Error) => void): () => void {
  const { seat } = scope.context;
  let lastSeenRunning = performance.now();
  let isProbing = false;
  const probe = async (window: SeatWindow): Promise<void> => {
    if ((await withTimeLimit(PING_GRACE, seat.client.ping(window.id))) !== undefined) return;
    fail(new TimeoutError(`${progress.timeoutError().message} ${notResponding(window)}`));
  };
  const timer = setInterval(() => {
    const stopped = scope.windows().find((window) => processState(window.pid)?.isStopped);
    if (!stopped) lastSeenRunning = performance.now();
    else if (performance.now() - lastSeenRunning > MAX_STOPPED_TIME) fail(new Error(notResponding(stopped)));
    if (progress.remaining < -LAST_READ_GRACE) fail(progress.timeoutError());
    if (progress.remaining < 0 && !isProbing) {
      isProbing = true;
      Promise.all(scope.windows().map(probe))
        .then(() => {
          isProbing = false;
        })
        .catch(fail);
    }
  }, WATCH_INTERVAL);
  return () => clearInterval(timer);
}

/** A dead compositor or app makes calls fail in many ways. The death is what to report. */
async function rootCause(scope: Scope, error: unknown): Promise<Error> {
  try {
    await scope.context.seat.confirm();
    await scope.confirm();
  } catch (cause) {
    return cause as Error;
  }
  return error instanceof Error ? error : new Error(String(error));
}

/** Without a `call` it is a further part of one, which observers are not told of. */
export async function supervise<T>(
  scope: Scope,
  progress: Progress,
  call: Call | undefined,
  body: () => Promise<T>,
): Promise<T> {
  const attempt = (): Promise<T> => {
    let endWatch = (): void => {};
    return new Promise<T>((resolve, reject) => {
      endWatch = startWatchdog(scope, progress, (error) => {
        progress.abort(error);
        reject(error);
      });
      body().then(resolve, reject);
    }).finally(endWatch);
  };
  let failure: Error | undefined;
  const observers = call ? [...scope.context.observers] : [];
  scope.context.running.add(progress);
  try {
    if (scope.prepare) await scope.prepare();
    if (call) for (const observer of observers) await progress.whilePaused(() => observer.begin(progress, call, scope));
    return await (call ? retryAfterTakeover(scope.context, progress, call, attempt) : attempt());
  } catch (error) {
    failure = await rootCause(scope, error);
    const choosers = failure instanceof TimeoutError ? scope.context.shell.describeChoosers() : undefined;
    if (choosers) progress.log(choosers);
    scope.context.reported.add(failure);
    throw failure;
  } finally {
    for (const observer of observers) await observer.end(progress, failure);
    scope.context.running.delete(progress);
  }
}

export function formatCallLog(progress: Progress): string {
  const lines = progress.callLog.map((line) => `  - ${line}`);
  return lines.length > 0 ? `\nCall log:\n${lines.join('\n')}\n` : '';
}

export interface CallSpec extends Omit<Call, 'site'> {
  /** As the caller gave them. They are checked, and may have a timeout. */
  options?: object;
  /** The other arguments that are to be checked, by their names. */
  values?: Record<string, unknown>;
  /** Where the options have none, in place of the desktop's default. */
  timeout?: number;
}

/** Must be called before the first `await` of a matcher. */
export function assertionCall(matcher: string, subject: string): Call {
  return { api: `expect.${matcher}`, title: `Expect "${matcher}"`, subject, site: captureCallSite() };
}

/** Runs a public method as one step, whose error points at the line that called it. */
export function runOperation<T>(
  scope: Scope,
  { api, title, subject, options, values = {}, timeout }: CallSpec,
  body: (progress: Progress) => Promise<T>,
): Promise<T> {
  const { context } = scope;
  const site = captureCallSite();
  return context.host.runStep({ title, subject, location: site.stack[0] }, async () => {
    let progress: Progress | undefined;
    try {
      validateValues(values);
      validateOptions('This call', options, optionsOf(api));
      const own = new Progress((options as TimeoutOptions | undefined)?.timeout ?? timeout ?? context.timeout);
      progress = own;
      return await supervise(scope, own, { api, title, subject, site }, () => body(own));
    } catch (cause) {
      const message = context.secrets.mask(
        `${api}: ${(cause as Error).message}${progress ? formatCallLog(progress) : ''}`,
      );
      const error = cause instanceof TimeoutError ? new TimeoutError(message) : new Error(message);
      error.stack = [`${error.name}: ${message}`, ...site.frames].join('\n');
      throw error;
    }
  });
}
