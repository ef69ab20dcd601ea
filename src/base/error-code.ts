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
