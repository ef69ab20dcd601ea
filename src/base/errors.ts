/** Why something failed. Code that has to tell failures apart goes by this, and never by a message. */
export type ErrorCode =
  /** The caller has passed a value that can never work. */
  | 'invalid_argument'
  /** The element, its toolkit or this desktop cannot do what was asked. */
  | 'unsupported'
  /** Something that the caller has named does not exist. */
  | 'not_found'
  /** Several things match where one is needed. */
  | 'ambiguous'
  /** A state cannot be read just now. An assertion waits for it, and a plain read fails. */
  | 'unknown_state'
  /** The app has received the input, but has not done what the action promises. */
  | 'no_effect'
  /** The time ran out, and nothing else is known to be wrong. */
  | 'timeout'
  /** The call was ended from outside, as when its test has ended. */
  | 'cancelled'
  /** The app is hung or stopped. */
  | 'not_responding'
  /** One request got no reply in time. The app may or may not have acted on it. */
  | 'no_reply'
  /** A source of trees cannot answer just now. Whoever waits asks again. */
  | 'not_ready'
  /** The app left in the middle of a request. */
  | 'app_gone'
  /** The app has ended without a fault. */
  | 'app_exited'
  | 'app_crashed'
  /** A press or a key was not delivered, because it would have gone to another window or widget. */
  | 'wrong_target'
  /** The user has taken over the seat. */
  | 'taken_over'
  | 'failed';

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
