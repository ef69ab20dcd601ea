import type { ErrorCode } from './error-code.js';

export class HandsError extends Error {
  /** Whether the failed call may have sent input. If it has not, repeating the call is safe. */
  inputDelivered = false;

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** An action, a launch or a wait ran out of time. The code says whether more is known of the cause. */
export class TimeoutError extends HandsError {
  override name = 'TimeoutError';
  /** If a locator has found nothing where its selector could tell what there is instead: that. */
  absence: string | undefined;

  constructor(message: string, code: ErrorCode = 'timeout') {
    super(code, message);
  }
}

/** An error from a library has the code `failed`. */
export function errorCodeOf(error: unknown): ErrorCode {
  return error instanceof HandsError ? error.code : 'failed';
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is HandsError {
  return error instanceof HandsError && codes.includes(error.code);
}

/** For a question that follows input, since that input may be what has ended the app. */
export function orWhenGone<T, F>(reply: Promise<T>, fallback: F): Promise<T | F> {
  return reply.catch((error) => (hasCode(error, 'app_gone') ? fallback : Promise.reject(error)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** To follow a message. It is empty if the text is. */
export function section(heading: string, text: string | undefined): string {
  return text ? `\n${heading}:\n${indent(text)}` : '';
}

/** Why a file could not be written, in words for a person. */
export function describeProblem(error: unknown): string {
  const { code = '' } = Object(error) as NodeJS.ErrnoException;
  return ['ENOSPC', 'EDQUOT'].includes(code) ? 'the disk is full (ENOSPC).' : messageOf(error);
}
