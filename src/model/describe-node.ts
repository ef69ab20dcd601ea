import type { UiNode } from './node.js';
import { shorten } from './text.js';

const MAX_NAME_LENGTH = 80;

export function describeNode(node: Pick<UiNode, 'role' | 'name' | 'text' | 'value'>): string {
  const label = node.name || (node.value === undefined ? node.text : '');
  return label ? `${node.role} ${JSON.stringify(shorten(label, MAX_NAME_LENGTH))}` : node.role;
}
