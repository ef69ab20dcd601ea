// What an action or a read is, and how one runs. table.ts, reads.ts and window.ts list them.

import type { Progress } from '../base/progress.js';
import type { TakeoverPolicy } from '../engine/instrumentation.js';
import { withMenuOpen } from '../engine/menu-path.js';
import { type CallSpec, runOperation } from '../engine/operation.js';
import type { Target } from '../engine/target.js';
import { printQuery } from '../selectors/print.js';

/** The last of `Args` is always the options. */
export interface ActionDefinition<Args extends unknown[], Result> {
  /** Of its step in reports and traces. */
  title: string | ((args: NoInfer<Args>) => string);
  /** The options that it takes besides `timeout`. */
  options?: readonly string[];
  /** It does not wait, and so takes no `timeout` either. */
  isInstant?: boolean;
  onTakeover?: TakeoverPolicy;
  /** After it a menu has closed by itself, or is meant to stay open. */
  leavesMenu?: boolean;
  /** Agents can run it by its name, through `perform_secondary_action`. It must take no arguments but options. */
  isOfferedByName?: boolean;
  run(target: Target, progress: Progress, ...args: Args): Promise<Result>;
}

export interface Action<Args extends unknown[] = never[], Result = unknown> extends ActionDefinition<Args, Result> {
  /** That of its public method. */
  name: string;
}

export function defineAction<Args extends unknown[], Result>(
  name: string,
  definition: ActionDefinition<Args, Result>,
): Action<Args, Result> {
  return { name, ...definition };
}

/** Runs an action as one step, with the menus open that lead to its element. `owner` starts the call's name in errors. */
export function runAction<Args extends unknown[], Result>(
  owner: string,
  target: Target,
  action: Action<Args, Result>,
  args: Args,
): Promise<Result> {
  const options = args.at(-1) as { force?: boolean; trial?: boolean } | undefined;
  const call: CallSpec = {
    api: `${owner}.${action.name}`,
    title: typeof action.title === 'string' ? action.title : action.title(args),
    subject: target.isApp ? undefined : (target.description ?? printQuery(target.query)),
    query: target.query,
    options,
    optionNames: [...(action.options ?? []), ...(action.isInstant ? [] : ['timeout'])],
    onTakeover: action.onTakeover,
  };
  return runOperation(target.scope, call, (progress) =>
    withMenuOpen(target, progress, () => action.run(target, progress, ...args), {
      closesItself: !options?.trial && action.leavesMenu,
      force: options?.force,
    }),
  );
}
