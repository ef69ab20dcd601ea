// The statements that agents, the recorder and the inspector write into a spec.

import type { ActionArguments, ActionName } from '../actions/table.js';
import type { MatcherName } from '../matchers/registry.js';
import { type Code, code, declaredName, methodCode, sourceCode } from '../model/code.js';

export const APP_VARIABLE = code`app`;
export const DESKTOP = code`desktop`;

export function awaited(expression: Code): Code {
  return code`await ${expression};`;
}

/** The arguments of an action as code has them: any value may be the code for one, and the last ones may be left out. */
type Written<Args> = { [Index in keyof Args]?: Args[Index] | Code };

export function actionStatement<N extends ActionName>(
  locator: Code,
  name: N,
  ...args: Written<ActionArguments<N>> & unknown[]
): Code {
  return awaited(methodCode(locator, name, ...args));
}

/** The matchers that keep baselines are not in the registry. */
type AssertionName = MatcherName | 'toHaveScreenshot' | 'toMatchAriaSnapshot';

export function assertionStatement(subject: Code, matcher: AssertionName, ...args: unknown[]): Code {
  return awaited(methodCode(code`${declaredName('expect')}(${subject})`, matcher, ...args));
}

export function launchStatement(app: Code, command: string, options: object): Code {
  return code`const ${app} = await ${methodCode(DESKTOP, 'launch', command, options)};`;
}

/** `waitForExit` alone would excuse a crash. */
export function exitStatement(app: Code): Code {
  return code`await ${declaredName('expect')}(${app}.waitForExit()).resolves.toMatchObject({ code: 0 });`;
}

export function commentStatement(text: string): Code {
  return sourceCode(`// ${text.replace(/\s+/g, ' ')}`);
}
