// Gives a field that has neither a name nor a label the text that a person would take for its label.
import type { Box } from '../base/geometry.js';
import { normalizeSpace } from '../base/text.js';
import { ancestry, flatten, type Role, type UiNode } from './node.js';
import { gapTowards, type Side } from './sides.js';

const FIELDS = new Set<Role>(['textbox', 'spinbutton', 'combobox', 'slider', 'checkbox', 'radio', 'switch']);

/** These take only a label that no field has taken. */
const VIEWS = new Set<Role>(['list', 'listbox', 'table', 'tree']);

/** These have their label after them. */
const TICKS = new Set<Role>(['checkbox', 'radio']);

/** In lines of text. A label further above is a heading. */
const MAX_GAP_ABOVE = 1.5;

export function lacksLabel(node: UiNode): boolean {
  return FIELDS.has(node.role) && !node.labels.some(Boolean);
}

/** The nearest thing on that side, if it is a label and not another control. */
function labelOn(side: Side, box: Box, neighbours: UiNode[]): UiNode | undefined {
  let nearest: { node: UiNode; gap: number } | undefined;
  for (const node of neighbours) {
    const gap = node.box && gapTowards(side, node.box, box);
    if (gap !== undefined && gap < (nearest?.gap ?? Number.POSITIVE_INFINITY)) nearest = { node, gap };
  }
  if (nearest?.node.role !== 'text') return undefined;
  const isTooFar =
    side === 'above' && nearest.gap > MAX_GAP_ABOVE * Math.min(nearest.node.box?.height ?? 0, box.height);
  return isTooFar ? undefined : nearest.node;
}

/** What a widget is seen through: two widgets in different views are not beside each other, however they lie. */
function viewOf(node: UiNode): string {
  const dialog = ancestry(node).find(({ role }) => role === 'dialog' || role === 'document');
  return `${node.surface} ${dialog?.widget?.key}`;
}

function groupName(field: UiNode): string | undefined {
  const group = ancestry(field).find(({ name }, index) => index > 0 && name);
  const isAlone =
    (group?.role === 'group' || group?.role === 'listitem') &&
    flatten([group]).filter(({ role }) => FIELDS.has(role)).length === 1;
  return isAlone ? group.name : undefined;
}

export function labelByLayout(window: UiNode): void {
  const all = flatten([window]).filter(({ visible }) => visible);
  const fields = all.filter(lacksLabel);
  const views = all.filter(({ role, labels }) => VIEWS.has(role) && !labels.some(Boolean));
  if (fields.length + views.length === 0) return;
  const related = new Set(all.flatMap(({ labels }) => labels));
  const taken = new Set<UiNode>();
  const neighbours = all
    .filter(({ role, text, box }) => box && (FIELDS.has(role) || (role === 'text' && text.trim())))
    .map((node) => ({ node, view: viewOf(node) }));
  const take = (side: Side, nodes: UiNode[]): void => {
    for (const node of nodes.filter(({ labels }) => !labels.some(Boolean))) {
      const view = viewOf(node);
      const others = neighbours.filter((each) => each.view === view && each.node !== node).map((each) => each.node);
      const label = node.box && labelOn(side, node.box, others);
      const text = normalizeSpace(label?.text ?? '');
      if (!label || taken.has(label) || related.has(text)) continue;
      taken.add(label);
      node.labels = [text, text.replace(/\s*[:：]$/, '')];
    }
  };
  const [before, after] = window.isRightToLeft ? (['rightOf', 'leftOf'] as const) : (['leftOf', 'rightOf'] as const);
  take(
    after,
    fields.filter(({ role }) => TICKS.has(role)),
  );
  for (const nodes of [fields, views]) {
    take(before, nodes);
    take('above', nodes);
  }
  for (const field of fields.filter(lacksLabel)) field.labels = [groupName(field) ?? ''];
}
