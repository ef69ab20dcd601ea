// Asserts that the windows which the person has worked in open and close. Others may come and go by themselves.

import type { AppView } from '../codegen/view.js';
import type { Scope } from '../engine/target.js';
import type { UiNode } from '../model/node.js';
import { rootOf } from '../model/traversal.js';
import { bestQuery } from '../selectors/best-query.js';
import { codeOf, type Query, resolve } from '../selectors/query.js';

export class WindowLines {
  /** For the windows that have closed since the last line. */
  readonly closings: string[] = [];
  readonly #first: number[];
  readonly #entered = new Map<number, Query>();

  constructor(scope: Scope) {
    this.#first = scope.windows().map(({ id }) => id);
  }

  /** What comes before an action on the node. */
  enter(node: UiNode, view: AppView): string[] {
    const { id } = node.window;
    if (this.#first.includes(id) || this.#entered.has(id)) return [];
    const query = bestQuery(rootOf(node), view, { isTerse: true });
    this.#entered.set(id, query);
    return [`await expect(app.${codeOf(query)}).toBeVisible();`];
  }

  see(view: AppView): void {
    for (const [id, query] of this.#entered) {
      if (view.children.some(({ window }) => window.id === id)) continue;
      this.#entered.delete(id);
      if (resolve(query, view).length === 0) this.closings.push(`await expect(app.${codeOf(query)}).toBeHidden();`);
    }
  }
}
