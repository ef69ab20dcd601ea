// What the fields of a host's node mean. It imports only types from the protocol, whose zod loads on first use.

import type { NodeDraft } from '../../model/draft.js';
import type { Box } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { ROLES, type Role } from '../../model/roles.js';
import { normalizeSpace } from '../../model/text.js';
import type { WireNode } from './protocol/replies.js';

const ROLES_BY_NAME = new Map<string, Role>([
  ...ROLES.map((role) => [role, role] as const),
  ...Object.entries({ page: 'document', navigation: 'group', scroll: 'group', image: 'img' } as const),
  ...Object.entries({ note: 'text', label: 'text', password: 'textbox', searchbox: 'textbox' } as const),
]);

const FIELDS = new Set<Role>(['textbox', 'spinbutton']);
const HAS_VALUE = new Set<Role>([...FIELDS, 'combobox', 'slider', 'progressbar', 'meter', 'scrollbar']);
const TICKS = new Set<Role>(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const SELECTABLE = new Set<Role>(['tab', 'option', 'row', 'treeitem']);
const FOCUSABLE = new Set<Role>([...FIELDS, ...TICKS, 'button', 'link', 'combobox', 'slider', 'tab', 'listbox']);

/** Their names are not drawn as their text. */
const NAMED_ONLY = new Set<Role>([
  ...(['window', 'dialog', 'document', 'form', 'group', 'img', 'list', 'listbox', 'menu', 'menubar'] as const),
  ...(['separator', 'table', 'tablist', 'tabpanel', 'toolbar', 'tree'] as const),
]);

export function roleOf({ role }: WireNode): Role {
  return ROLES_BY_NAME.get(role) ?? 'generic';
}

/** Bounds of no size stand for unknown ones. */
export function boxOf(node: WireNode | undefined): Box | undefined {
  if (!node?.bounds) return undefined;
  const { x, y, w, h } = node.bounds;
  const box = { x: Math.round(x), y: Math.round(y), width: Math.round(w), height: Math.round(h) };
  return box.width > 0 && box.height > 0 ? box : undefined;
}

export function checkedOf(node: WireNode): UiNode['checked'] {
  return node.states?.includes('mixed') ? 'mixed' : (node.checked ?? undefined);
}

/** All but its place, and what it has from its parent. */
export function describeWire(wire: WireNode): Partial<NodeDraft> {
  const [role, name] = [roleOf(wire), normalizeSpace(wire.name)];
  const has = (state: string): boolean => wire.states?.includes(state) === true;
  const password = wire.role === 'password' || has('password');
  const given = password ? wire.value?.replace(/./gsu, '•') : wire.value;
  const value = HAS_VALUE.has(role) ? (given ?? '') : undefined;
  // A row that is named after its label has that text once.
  const isSaidInside = wire.children?.some((child) => child.name === wire.name && !TICKS.has(roleOf(child)));
  const drawn = NAMED_ONLY.has(role) || isSaidInside ? '' : name;
  return {
    name,
    value,
    password,
    text: value ?? given ?? drawn,
    ids: [wire.id],
    labels: name && (HAS_VALUE.has(role) || TICKS.has(role) || role === 'listbox') ? [name] : [],
    description: wire.description ?? '',
    placeholder: wire.placeholder ?? '',
    enabled: wire.enabled === true,
    focused: wire.focused === true,
    focusable: FOCUSABLE.has(role) || wire.focused === true,
    editable: FIELDS.has(role) && !has('readonly'),
    multiline: has('multiline'),
    modal: has('modal') || (role === 'dialog' && !has('modeless') && 'unknown'),
    checked: checkedOf(wire),
    pressed: has('pressed') || undefined,
    expanded: has('expanded') || (has('collapsed') ? false : undefined),
    selected: has('selected') || (SELECTABLE.has(role) ? false : undefined),
  };
}

export function flattenWire(nodes: WireNode[]): WireNode[] {
  return nodes.flatMap((node) => [node, ...flattenWire(node.children ?? [])]);
}
