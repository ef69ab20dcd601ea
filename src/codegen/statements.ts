// The statements that agents, the recorder and the inspector write into a spec.

import type { ActionArguments, ActionName } from '../actions/table.js';
import type { ErrorCode } from '../base/error-code.js';
import type { MatcherName } from '../matchers/registry.js';
import { asBaseline } from '../model/aria/template.js';
import { appVariable, blockCode, Code, code, declaredName, methodCode, sourceCode, valueCode } from '../model/code.js';

export const APP_VARIABLE = appVariable('app');
export const DESKTOP = declaredName('desktop');
export const EXPECT = declaredName('expect');

/** In milliseconds: how long an assertion of a spec waits, unless it is told otherwise. */
export const ASSERTION_TIMEOUT = 5000;

/** A statement that only awaits a call. */
export class AwaitedCall extends Code {
  constructor(readonly call: Code) {
    super(code`await ${call};`.parts);
  }
}

export function awaited(call: Code): AwaitedCall {
  return new AwaitedCall(call);
}

/** The arguments of an action as code has them: any value may be the code for one, and the last ones may be left out. */
type Written<Args> = { [Index in keyof Args]?: Args[Index] | Code };

export function actionStatement<N extends ActionName>(
  locator: Code,
  name: N,
  ...args: Written<ActionArguments<N>> & unknown[]
): AwaitedCall {
  return awaited(methodCode(locator, name, ...args));
}

/** The matchers that keep baselines are not in the registry. */
type AssertionName = MatcherName | 'toHaveScreenshot' | 'toMatchAriaSnapshot' | 'toPassAccessibilityAudit';

export function assertionStatement(subject: Code, matcher: AssertionName, ...args: unknown[]): Code {
  return code`await ${methodCode(code`${EXPECT}(${subject})`, matcher, ...args)};`;
}

export function ariaSnapshotStatement(subject: Code, snapshot: string, timeout?: number): Code {
  const lines = asBaseline(snapshot).replace(/^/gm, '    ');
  return assertionStatement(subject, 'toMatchAriaSnapshot', blockCode(`\n${lines}\n  `), { timeout });
}

/** The timeout to write for an assertion that has held after that many milliseconds. A later run may be slower. */
export function timeoutAfter(waited: number): number | undefined {
  return waited > ASSERTION_TIMEOUT / 2 ? Math.ceil((3 * waited) / ASSERTION_TIMEOUT) * ASSERTION_TIMEOUT : undefined;
}

export function launchStatement(app: Code, command: string, options: object): Code {
  return code`const ${app} = await ${methodCode(DESKTOP, 'launch', command, options)};`;
}

/** `waitForExit` alone would excuse a crash. */
export function exitStatement(app: Code, exitCode: number): Code {
  return code`await ${EXPECT}(${app}.waitForExit()).resolves.toMatchObject(${valueCode({ code: exitCode })});`;
}

/** For a call that has failed after it had sent input, and has to fail in the same way again. */
export function failingStatement({ call }: AwaitedCall, failure: ErrorCode): Code {
  return code`await ${EXPECT}(${call}).rejects.toMatchObject(${valueCode({ code: failure, inputDelivered: true })});`;
}

/** For the call that makes its app exit with a code other than 0. It fails if that exit comes before it has returned. */
export function quittingStatement({ call }: AwaitedCall): Code {
  const expected = valueCode({ code: 'app_crashed' satisfies ErrorCode, inputDelivered: true });
  return code`await ${call}.catch((error) => ${EXPECT}(error).toMatchObject(${expected}));`;
}

export function commentStatement(text: string): Code {
  return sourceCode(`// ${text.replace(/\s+/g, ' ')}`);
}
