// The ways in which a D-Bus call fails: the app refuses it, has gone, or is silent.

import type { ErrorCode } from '../../base/error-code.js';
import { HandsError, orWhenGone } from '../../base/errors.js';

export const CALL_DEADLINE = 10_000;
export const NO_REPLY = 'org.freedesktop.DBus.Error.NoReply';

/** A call that got an error or no reply. `type` is the D-Bus error's name. */
export class BusError extends HandsError {
  constructor(
    readonly type: string,
    message: string,
    code: ErrorCode = type === NO_REPLY ? 'app_gone' : 'failed',
  ) {
    super(code, message);
  }
}

/** The bus gives the same type for an app that has gone in the middle of a call. This one is only silent. */
export class CallTimeoutError extends BusError {
  constructor(member: string) {
    super(NO_REPLY, `no reply to ${member} within ${CALL_DEADLINE}ms`, 'no_reply');
  }
}

/** The answer was an error: the object has gone, or it lacks what was asked for. */
export function isRefused(error: unknown): error is BusError {
  return error instanceof BusError && error.type !== NO_REPLY;
}

export function orWhenRefused<T, F>(reply: Promise<T>, fallback: F): Promise<T | F> {
  return reply.catch((error) => (isRefused(error) ? fallback : Promise.reject(error)));
}

/** An app that is only busy is still an error. */
export function orWhenRefusedOrGone<T, F>(reply: Promise<T>, fallback: F): Promise<T | F> {
  return orWhenGone(orWhenRefused(reply, fallback), fallback);
}
