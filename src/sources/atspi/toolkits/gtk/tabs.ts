import { hasSize } from '../../extents.js';
import { type RawNode, synthesizeNode } from '../../raw-node.js';

/** ATK has each page of a notebook inside its tab. This gives it a node beside the tabs, with the role `page`. */
export function movePagesOutOfTabs(list: RawNode): void {
  const pages = list.children.flatMap((tab) => {
    const [page] = tab.children;
    if (!hasSize(tab.extents)) tab.presence = 'hidden';
    if (!page) return [];
    return synthesizeNode(tab, 'page', tab.children.splice(0), {
      extents: page.extents,
      states: page.states,
      name: tab.name,
    });
  });
  list.children.push(...pages);
}
