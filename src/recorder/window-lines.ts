// Asserts that the windows which the person has worked in open and close. Others may come and go by themselves.

import { queryForNode } from '../codegen/locators.js';
import { APP_VARIABLE, assertionStatement } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { Scope } from '../engine/target.js';
import type { Code } from '../model/code.js';
import type { UiNode } from '../model/node.js';
import { rootOf } from '../model/traversal.js';
import { evaluate } from '../selectors/evaluate.js';
import { queryCode } from '../selectors/print.js';
import type { Query } from '../selectors/query.js';

export class WindowLines {
  /** For the windows that have closed since the last line. */
  readonly closings: Code[] = [];
  readonly #first: number[];
  readonly #entered = new Map<number, Query>();

  constructor(scope: Scope) {
    this.#first = scope.windows().map(({ id }) => id);
  }

  /** What comes before an action on the node. */
  enter(node: UiNode, view: AppView): Code[] {
    const { id } = node.window;
    if (this.#first.includes(id) || this.#entered.has(id)) return [];
    const query = queryForNode(rootOf(node), view);
    this.#entered.set(id, query);
    return [assertionStatement(queryCode(query, APP_VARIABLE), 'toBeVisible')];
  }

  see(view: AppView): void {
    for (const [id, query] of this.#entered) {
      if (view.children.some(({ window }) => window.id === id)) continue;
      this.#entered.delete(id);
      if (evaluate(query, view).length === 0)
        this.closings.push(assertionStatement(queryCode(query, APP_VARIABLE), 'toBeHidden'));
    }
  }
}
