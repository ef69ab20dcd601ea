/** An action, a launch or a wait ran out of time. */
export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

/** Why a file could not be written, in words for a person. */
export function describeProblem(error: unknown): string {
  const message = messageOf(error);
  return /ENOSPC|EDQUOT|No space left/.test(message) ? 'the disk is full (ENOSPC).' : message;
}

/** A source of trees cannot answer just now. Whoever waits asks again. */
export class NoAnswerError extends Error {}

/** Ends what a call was doing when a person took the seat. */
export class TakenOverError extends Error {}

/** A state cannot be told just now. An assertion waits for it, and a plain read fails. */
export class UnknownStateError extends Error {}
