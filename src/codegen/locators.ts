// The locators that generated code uses for the elements of a view.

import type { UiNode } from '../model/node.js';
import { bestQuery } from '../selectors/best-query.js';
import { evaluate } from '../selectors/evaluate.js';
import { type Query, step } from '../selectors/query.js';
import { ANY_ENTRY } from '../selectors/steps/menu.js';
import type { AppView } from './view.js';

const MAX_MENU_DEPTH = 6;

export function queryForNode(node: UiNode, view: AppView): Query {
  return bestQuery(node, view, { isTerse: true });
}

/** One that is a Window in a spec, as `toHaveTitle` needs. */
export function queryForWindow(root: UiNode, view: AppView): Query {
  const main = [step('window')];
  return evaluate(main, view)[0] === root ? main : [step('window', { title: root.window.title })];
}

/** By its path. Undefined if the node is no command of a menu bar. */
export function queryForMenuItem(node: UiNode, view: AppView): Query | undefined {
  const isOpen = ({ expanded, selected, focused }: UiNode): number =>
    Number(Boolean(expanded || selected === true || focused === true));
  const search = (path: string[]): Query | undefined => {
    const items = path.length < MAX_MENU_DEPTH ? evaluate([step('menu', ...path, ANY_ENTRY)], view) : [];
    if (!items.includes(node))
      return items
        .filter(({ name }) => name)
        .sort((a, b) => isOpen(b) - isOpen(a))
        .reduce<Query | undefined>((found, { name }) => found ?? search([...path, name]), undefined);
    const query = [step('menu', ...path, node.name)];
    return node.name && evaluate(query, view).length === 1 ? query : undefined;
  };
  return search([]);
}
