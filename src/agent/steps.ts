// What an agent's tool does, as steps. Each is a statement of the spec together with the way to run it now, so that
// what is written is what ran.

import { type Action, runAction } from '../actions/action.js';
import { createTarget } from '../actions/menu.js';
import { ACTIONS, type ArgumentsOf } from '../actions/table.js';
import { WINDOW_ACTIONS } from '../actions/window.js';
import { isRecord } from '../base/collections.js';
import { type AwaitedCall, awaited, DESKTOP } from '../codegen/statements.js';
import type { Desktop } from '../desktop/desktop.js';
import type { Target } from '../engine/target.js';
import { appVariable, type Code, code, methodCode, sourceCode } from '../model/code.js';
import { queryCode } from '../selectors/print.js';
import type { Query } from '../selectors/query.js';
import type { OpenApp } from './open-app.js';

export interface AgentStep {
  /** Undefined for a check that only hands itself makes. */
  statement?: AwaitedCall;
  /** The same with a timeout, without which a spec would wait for as long as its test may run. */
  withTimeout?(timeout: number): AwaitedCall;
  run(): Promise<unknown>;
}

/** A locator of one of the agent's apps. */
export interface Subject {
  app: OpenApp;
  target: Target;
}

export function subjectFor(app: OpenApp, query: Query): Subject {
  return { app, target: createTarget(app.scope, query) };
}

export function subjectCode({ app, target }: Subject): Code {
  return queryCode(target.query, appVariable(app.id));
}

/** The arguments of an action, with a subject wherever that takes another element. */
type Given<Args> = { [Index in keyof Args]: Target extends Args[Index] ? Subject : Args[Index] };

const ROWS = { ...ACTIONS, ...WINDOW_ACTIONS };

/** A row of the action table, or of that for windows. */
export function actionStep<N extends keyof typeof ROWS>(
  subject: Subject,
  name: N,
  ...given: Given<ArgumentsOf<(typeof ROWS)[N]>> & unknown[]
): AgentStep {
  const convert = (how: (other: Subject) => unknown): unknown[] =>
    given.map((each) => (isRecord(each) && 'target' in each ? how(each as unknown as Subject) : each));
  const action = ROWS[name] as Action<unknown[], unknown>;
  const written = convert(subjectCode);
  const statementWith = (args: unknown[]): AwaitedCall => awaited(methodCode(subjectCode(subject), name, ...args));
  return {
    statement: statementWith(written),
    withTimeout: (timeout) => statementWith(written.with(-1, { ...(written.at(-1) as object), timeout })),
    run: () =>
      runAction(
        name in ACTIONS ? 'locator' : 'window',
        subject.target,
        action,
        convert(({ target }) => target),
      ),
  };
}

type Methods<T> = { [K in keyof T]: T[K] extends (...args: never[]) => Promise<unknown> ? K : never }[keyof T] & string;

/** A public method of something other than a locator, such as the mouse. `variable` is what the spec calls it. */
export function methodStep<T, M extends Methods<T>>(
  receiver: T,
  variable: Code,
  method: M,
  ...args: T[M] extends (...args: infer A) => unknown ? A : never
): AgentStep {
  return {
    statement: awaited(methodCode(variable, method, ...args)),
    run: () => (receiver[method] as (...all: unknown[]) => Promise<unknown>)(...args),
  };
}

/** A method of the desktop's mouse, keyboard, clipboard or the like. */
export function deviceStep<
  D extends 'mouse' | 'keyboard' | 'touchscreen' | 'clipboard' | 'clock',
  M extends Methods<Desktop[D]>,
>(
  desktop: Desktop,
  device: D,
  method: M,
  ...args: Desktop[D][M] extends (...args: infer A) => unknown ? A : never
): AgentStep {
  return methodStep(desktop[device], code`${DESKTOP}.${sourceCode(device)}`, method, ...args);
}
