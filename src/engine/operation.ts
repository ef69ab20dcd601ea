// What every action, read and assertion has in common: a deadline, a call log, a watchdog and an error.

import { CallSite } from '../base/call-site.js';
import { errorCodeOf, HandsError, hasCode, messageOf, TimeoutError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import { validateOptions, validateValues } from '../base/validate.js';
import { printQuery } from '../selectors/print.js';
import type { Call } from './instrumentation.js';
import type { Ports } from './ports.js';
import { retryAfterTakeover } from './takeover.js';
import type { Scope, Target } from './target.js';
import { startWatchdog } from './watchdog.js';

const MAY_LACK_SERVICE = ['timeout', 'cancelled', 'no_effect', 'app_exited', 'app_crashed'] as const;

/** A dead compositor or app makes calls fail in many ways. The death is what to report. */
async function rootCause(scope: Scope, error: unknown): Promise<Error> {
  try {
    await scope.ports.health.confirm();
    await scope.confirm();
  } catch (cause) {
    return cause as Error;
  }
  return error instanceof Error ? error : new Error(String(error));
}

/** Runs `body` under a watchdog. Without a `call` it is only a part of one, which observers are not told of. */
export async function supervise<T>(
  scope: Scope,
  progress: Progress,
  call: Call | undefined,
  body: () => Promise<T>,
): Promise<T> {
  const { ports } = scope;
  const { calls, instrumentation } = ports;
  const attempt = (): Promise<T> => {
    let stopWatchdog = (): void => {};
    return new Promise<T>((resolve, reject) => {
      stopWatchdog = startWatchdog(scope, progress, (error) => {
        progress.abort(error);
        reject(error);
      });
      body().then(resolve, reject);
    }).finally(stopWatchdog);
  };
  let failure: Error | undefined;
  calls.add(progress);
  try {
    progress.throwIfAborted();
    if (scope.prepare) await scope.prepare();
    if (!call) return await attempt();
    await instrumentation.callStarted(progress, call, scope);
    return await retryAfterTakeover(ports, progress, call.onTakeover, attempt);
  } catch (error) {
    failure = await rootCause(scope, error);
    const choosers = failure instanceof TimeoutError ? describeOpenFileChoosers(ports) : undefined;
    if (choosers) progress.log(choosers);
    const refused = hasCode(failure, ...MAY_LACK_SERVICE) ? ports.diagnostics.describeRefusedServices() : undefined;
    if (refused) progress.log(refused);
    calls.markReported(failure);
    throw failure;
  } finally {
    if (call) await instrumentation.callEnded(progress, failure);
    calls.remove(progress);
  }
}

/** Says which file choosers wait for an answer, if any do. */
export function describeOpenFileChoosers({ shell }: Pick<Ports, 'shell'>): string | undefined {
  const titles = shell.openFileChoosers().map(({ title }) => JSON.stringify(title));
  if (titles.length === 0) return undefined;
  return `the file chooser ${titles.join(' and ')} is not answered: call desktop.waitForEvent('filechooser') before the action that opens it`;
}

export function formatCallLog(progress: Progress): string {
  const lines = progress.callLog.map((line) => `  - ${line}`);
  return lines.length > 0 ? `\nCall log:\n${lines.join('\n')}\n` : '';
}

export interface CallSpec extends Omit<Call, 'site'> {
  /** As the caller gave them. */
  options?: object;
  /** The names that `options` may have. The default is only `timeout`. */
  optionNames?: readonly string[];
  /** The other arguments that are to be validated, by their names. */
  values?: Record<string, unknown>;
  /** Applies if the options have none, in place of the desktop's default. */
  timeout?: number;
  signal?: AbortSignal;
}

/** Must be called before the first `await` of a matcher, while the user's frame is on the stack. */
export function assertionCall(matcher: string, { query, description }: Target): Call {
  const [api, title] = [`expect.${matcher}`, `Expect "${matcher}"`];
  return { api, title, subject: description ?? printQuery(query), query, site: new CallSite(), onTakeover: 'repeat' };
}

/** Runs a public method as one step. Its error has the call log, and points at the line that called it. */
export function runOperation<T>(scope: Scope, spec: CallSpec, body: (progress: Progress) => Promise<T>): Promise<T> {
  const { options, optionNames = ['timeout'], values = {}, timeout, signal, ...rest } = spec;
  const { ports } = scope;
  const call = { ...rest, site: new CallSite() };
  return ports.instrumentation.wrapCall(call, async () => {
    const { deliveries } = ports.input;
    let progress: Progress | undefined;
    try {
      validateValues(values);
      validateOptions('This call', options, optionNames);
      const given = (options ?? {}) as { timeout?: number; signal?: AbortSignal };
      const own = new Progress(given.timeout ?? timeout ?? ports.defaultTimeout(), ports.clock, given.signal ?? signal);
      progress = own;
      return await supervise(scope, own, call, () => body(own));
    } catch (cause) {
      // The cause is not attached, since its message may hold a password.
      const message = ports.secrets.mask(`${call.api}: ${messageOf(cause)}${progress ? formatCallLog(progress) : ''}`);
      const code = errorCodeOf(cause);
      const error = cause instanceof TimeoutError ? new TimeoutError(message, code) : new HandsError(code, message);
      if (cause instanceof TimeoutError && error instanceof TimeoutError)
        error.absence = cause.absence && ports.secrets.mask(cause.absence);
      error.inputDelivered = ports.input.deliveries !== deliveries;
      error.stack = [`${error.name}: ${message}`, ...call.site.frames].join('\n');
      throw error;
    }
  });
}
