// The commands of an app's menu bars, shown or exported.

import { isMenuItem } from '../model/roles.js';
import { flatten, menuPathOf } from '../model/traversal.js';
import type { MenuTree } from '../sources/menus/tree.js';
import type { AppView } from './view.js';

/** The paths of what is in menus, also in closed ones as far as the toolkit tells. `view` must have hidden nodes. */
export async function commandsOf(tree: Pick<MenuTree, 'commandsOf'>, view: AppView): Promise<string[][]> {
  const inBars = flatten(flatten(view.children).filter(({ role }) => role === 'menubar')).filter(
    (node) => isMenuItem(node) && node.name,
  );
  const shown = inBars.map(menuPathOf);
  const exported = await Promise.all(view.children.map(({ window }) => tree.commandsOf(window)));
  return [...new Map([...shown, ...exported.flat()].map((path) => [JSON.stringify(path), path])).values()].filter(
    ({ length }) => length > 1,
  );
}
