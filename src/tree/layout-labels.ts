// Gives a field that has neither a name nor a label the text that a person would take for its label.
import type { Box } from '../base/geometry.js';
import { normalizeSpace } from '../base/text.js';
import { ancestry, flatten, type Role, type UiNode } from './node.js';
import { gapTowards, type Side } from './sides.js';

const FIELDS = new Set<Role>(['textbox', 'spinbutton', 'combobox', 'slider', 'checkbox', 'radio', 'switch']);

/** These have their label after them, if it is close. */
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
    side !== 'leftOf' && nearest.gap > MAX_GAP_ABOVE * Math.min(nearest.node.box?.height ?? 0, box.height);
  return isTooFar ? undefined : nearest.node;
}

/** What a widget is seen through: two widgets in different views are not beside each other, however they lie. */
function viewOf(node: UiNode): string {
  const dialog = ancestry(node).find(({ role }) => role === 'dialog' || role === 'document');
  return `${node.surface} ${dialog?.widget?.key}`;
}

function groupName(field: UiNode): string | undefined {
  const group = ancestry(field).find(({ name }, index) => index > 0 && name);
  const isAlone = group?.role === 'group' && flatten([group]).filter(({ role }) => FIELDS.has(role)).length === 1;
  return isAlone ? group.name : undefined;
}

export function labelByLayout(window: UiNode): void {
  const all = flatten([window]).filter(({ visible }) => visible);
  const unlabelled = all.filter(lacksLabel);
  if (unlabelled.length === 0) return;
  const taken = new Set(all.flatMap(({ labels }) => labels));
  const neighbours = all
    .filter(({ role, text, box }) => box && (FIELDS.has(role) || (role === 'text' && text.trim())))
    .map((node) => ({ node, view: viewOf(node) }));
  for (const field of unlabelled) {
    const { box } = field;
    const view = viewOf(field);
    const others = neighbours.filter((each) => each.view === view && each.node !== field).map(({ node }) => node);
    const sides: Side[] = TICKS.has(field.role) ? ['rightOf', 'leftOf', 'above'] : ['leftOf', 'above'];
    const texts = box ? sides.map((side) => normalizeSpace(labelOn(side, box, others)?.text ?? '')) : [];
    const text = texts.find((each) => each && !taken.has(each)) ?? groupName(field);
    if (text) field.labels = [text, text.replace(/\s*[:：]$/, '')];
  }
}
