// Asserts that the windows which the person has worked in open and close. Others may come and go by themselves.

import { queryForNode } from '../codegen/locators.js';
import type { Step } from '../codegen/script.js';
import { assertionStatement } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Code } from '../model/code.js';
import type { UiNode } from '../model/node.js';
import { rootOf } from '../model/traversal.js';
import { evaluate } from '../selectors/evaluate.js';
import { queryCode } from '../selectors/print.js';
import type { Query } from '../selectors/query.js';
import type { RecordedApps } from './recorded-apps.js';

function stepFor(window: Code, matcher: 'toBeVisible' | 'toBeHidden', timeout: number | undefined): Step {
  return { kind: 'support', statements: [assertionStatement(window, matcher, { timeout })] };
}

/** `timeout` is always that of the assertions which a call makes. */
export class WindowLines {
  /** For the windows that have closed since the last line. */
  readonly closings: Step[] = [];
  #first: number[] = [];
  readonly #entered = new Map<number, { app: AppProcess; query: Query }>();

  constructor(private readonly apps: RecordedApps) {}

  /** The windows that are open as a recording starts need no assertion. */
  start(): void {
    this.#first = this.apps.scope.windows().map(({ id }) => id);
  }

  /** What comes before an action on the node. `view` has the windows of its app. */
  enter(app: AppProcess, node: UiNode, view: AppView, timeout?: number): Step[] {
    const { id } = node.window;
    if (this.#first.includes(id) || this.#entered.has(id)) return [];
    const query = queryForNode(rootOf(node), view);
    this.#entered.set(id, { app, query });
    return [stepFor(queryCode(query, this.apps.variableOf(app)), 'toBeVisible', timeout)];
  }

  see(view: AppView, timeout?: number): void {
    for (const [id, { app, query }] of this.#entered) {
      if (view.children.some(({ window }) => window.id === id)) continue;
      this.#entered.delete(id);
      if (evaluate(query, this.apps.viewOf(app, view)).length === 0)
        this.closings.push(stepFor(queryCode(query, this.apps.variableOf(app)), 'toBeHidden', timeout));
    }
  }
}
