// What the explorer can do with an element, and how that is run and written.

import { type Action, runAction } from '../actions/action.js';
import { createTarget } from '../actions/menu.js';
import { ACTIONS } from '../actions/table.js';
import { WINDOW_ACTIONS } from '../actions/window.js';
import { APP_VARIABLE, awaited } from '../codegen/statements.js';
import type { Scope } from '../engine/target.js';
import { type Code, methodCode } from '../model/code.js';
import { queryCode } from '../selectors/print.js';
import type { Query } from '../selectors/query.js';

const ROWS = { ...ACTIONS, close: WINDOW_ACTIONS.close };

/** A row of the action table, with its arguments before the options. */
export interface ActionCall {
  name: keyof typeof ROWS;
  args?: unknown[];
  options?: object;
}

/** One way to make a move, such as one text for a field. */
export type Variant = ActionCall[];

/** What the planner needs to know of a move. */
export interface Choice {
  /** The same for that control in every run of the app, on whichever screen it shows. */
  key: string;
  /** A `setting` changes what later commands work on. A `way` only leads to other controls, and an `exit` away from them. */
  kind: 'command' | 'setting' | 'way' | 'exit';
  variants: readonly unknown[];
  /** The same for choices of which each replaces the others. */
  group?: string;
}

export interface Move extends Choice {
  /** For people, such as `button "Save"`. */
  label: string;
  /** The name of its control, which a button shares with the menu command that does the same. */
  name: string;
  /** Tells its window from the app's others. It is empty for the main one. */
  window: string;
  variants: Variant[];
  /** It takes a search of the view, so it is made only for the move that is chosen. */
  query(): Query;
}

/** A move as it was made, which any later run of the app can repeat. */
export interface TakenMove extends Pick<Move, 'key' | 'kind' | 'label' | 'name' | 'window'> {
  query: Query;
  calls: Variant;
}

export async function perform(scope: Scope, { query, calls }: TakenMove, timeout: number): Promise<void> {
  for (const { name, args = [], options } of calls)
    await runAction(
      name === 'close' ? 'window' : 'locator',
      createTarget(scope, query),
      ROWS[name] as Action<unknown[]>,
      [...args, { ...options, timeout }],
    );
}

export function statementsOf({ query, calls }: TakenMove): Code[] {
  return calls.map(({ name, args = [], options }) =>
    awaited(methodCode(queryCode(query, APP_VARIABLE), name, ...args, options)),
  );
}
