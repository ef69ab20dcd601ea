import { stripVTControlCharacters } from 'node:util';
import { messageOf, TimeoutError } from '../base/errors.js';

/** docs/agents.md lists them. Callers rely on them, so none is ever renamed. */
export type AgentErrorCode =
  | 'bad_arguments'
  | 'no_app'
  | 'not_found'
  | 'ambiguous'
  | 'stale'
  | 'timeout'
  | 'assertion_failed'
  | 'app_crashed'
  | 'unknown_outcome'
  | 'failed'
  | 'no_session'
  | 'session_exists'
  | 'wrong_session'
  | 'leased'
  | 'paused'
  | 'taken_over';

export class AgentError extends Error {
  constructor(
    readonly code: AgentErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** What a tool gives. `image` is a PNG in base 64. */
export type ToolOutcome = { ok: true; text: string; data?: unknown; image?: string } | Failure;
type Failure = { ok: false; error: { code: AgentErrorCode; message: string } };

export function failureOf(error: unknown): Failure {
  const code = error instanceof AgentError ? error.code : error instanceof TimeoutError ? 'timeout' : 'failed';
  const message = stripVTControlCharacters(messageOf(error)).trimEnd();
  // The engine's advice is written for a spec.
  const advice = /use getByScreenText|only getByText, getByScreenText/.test(message)
    ? `\nGive such a locator as the target {"locator":"getByScreenText('Total')"}.`
    : '';
  return { ok: false, error: { code, message: message + advice } };
}
