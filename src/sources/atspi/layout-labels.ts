// Gives a field that has neither a name nor a label the text that a person would take for its label.

import type { NodeDraft } from '../../model/draft.js';
import type { Box } from '../../model/geometry.js';
import { lacksLabel } from '../../model/node.js';
import { FIELDS_OF_A_FORM, hasRole, type Role } from '../../model/roles.js';
import { gapTowards, type Side } from '../../model/sides.js';
import { normalizeSpace } from '../../model/text.js';
import { ancestry, flatten } from '../../model/traversal.js';

/** These take only a label that no field has taken. */
const VIEWS = new Set<Role>(['list', 'listbox', 'table', 'tree']);

/** These have their label after them. */
const TICKS = new Set<Role>(['checkbox', 'radio']);

/** In lines of text. A label further above is a heading. */
const MAX_GAP_ABOVE = 1.5;

/** In lines of text. Across a wider gap, only the rows of a form lead the eye from a label to its field. */
const MAX_GAP_BESIDE = 8;

/** In logical pixels: how far the edges of what stands in one column may differ. */
const COLUMN_SLACK = 4;

/** The line of a label's box, which a layout may have stretched. */
const MAX_LINE_HEIGHT = 24;

const PLACES: Record<Side, string> = {
  leftOf: 'lies to its left',
  rightOf: 'lies to its right',
  above: 'lies above it',
  below: 'lies below it',
};

interface Candidate {
  field: NodeDraft;
  label: NodeDraft;
  side: Side;
  /** In lines of text. */
  gap: number;
}

function isFormField(node: NodeDraft): boolean {
  return FIELDS_OF_A_FORM.has(node.role) || hasRole(node, 'switch');
}

/** The labels of a form of Kirigami are headings. */
function isCaption({ role, text, isInPage }: NodeDraft): boolean {
  return (role === 'text' || (role === 'heading' && !isInPage)) && text.trim() !== '';
}

/** The nearest thing on that side, if it is a label and not another control. */
function labelOn(side: Side, field: NodeDraft, neighbours: NodeDraft[]): Candidate | undefined {
  const { box } = field;
  let nearest: { node: NodeDraft; box: Box; gap: number } | undefined;
  for (const node of neighbours) {
    const gap = box && node.box && gapTowards(side, node.box, box);
    if (node.box && gap !== undefined && gap < (nearest?.gap ?? Number.POSITIVE_INFINITY))
      nearest = { node, box: node.box, gap };
  }
  if (!box || !nearest || !isCaption(nearest.node)) return undefined;
  if (nearest.node.role === 'heading' && side === 'above' && !/[:：]\s*$/.test(nearest.node.text)) return undefined;
  const gap =
    nearest.gap /
    Math.min(nearest.box.height, box.height, side === 'above' ? Number.POSITIVE_INFINITY : MAX_LINE_HEIGHT);
  const [start, length] = side === 'above' ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const shared =
    Math.min(box[start] + box[length], nearest.box[start] + nearest.box[length]) -
    Math.max(box[start], nearest.box[start]);
  const isInLine = 2 * shared >= Math.min(box[length], nearest.box[length]);
  return isInLine && (side !== 'above' || gap <= MAX_GAP_ABOVE) ? { field, label: nearest.node, side, gap } : undefined;
}

/** Whether the two are all of one row, or stand in the same two columns as another label and its field. */
function isRowOfForm({ field, label }: Candidate, all: Candidate[]): boolean {
  const row = ancestry(field).find((each) => ancestry(label).includes(each));
  if (row?.parent && row.box && field.box && row.box.height <= 3 * field.box.height) return true;
  const isSameColumn = ({ box: a }: NodeDraft, { box: b }: NodeDraft): boolean =>
    !!a && !!b && Math.min(Math.abs(a.x - b.x), Math.abs(a.x + a.width - b.x - b.width)) <= COLUMN_SLACK;
  return all.some(
    (other) => other.label !== label && isSameColumn(other.label, label) && isSameColumn(other.field, field),
  );
}

/** What a widget is seen through: two widgets in different views are not beside each other, however they lie. */
function viewOf(node: NodeDraft): string {
  const dialog = ancestry(node).find(({ role }) => role === 'dialog' || role === 'document');
  return `${node.surface} ${dialog?.driver.key}`;
}

function groupName(field: NodeDraft): string | undefined {
  const group = ancestry(field).find(({ name }, index) => index > 0 && name);
  const isAlone =
    (group?.role === 'group' || group?.role === 'listitem') &&
    flatten([group]).filter(({ role }) => FIELDS_OF_A_FORM.has(role)).length === 1;
  return isAlone ? group.name : undefined;
}

/** The copies of a node share their inferences, so those are replaced. */
function infer(field: NodeDraft, text: string, place: string): void {
  field.inferred = { ...field.inferred, label: { text, place } };
}

export function labelByLayout(window: NodeDraft): void {
  const all = flatten([window]).filter(({ visible }) => visible);
  const fields = all.filter(lacksLabel);
  const views = all.filter(({ role, labels }) => VIEWS.has(role) && !labels.some(Boolean));
  if (fields.length + views.length === 0) return;
  const related = new Set(all.flatMap(({ labels }) => labels));
  const taken = new Set<NodeDraft>();
  const neighbours = all
    .filter((node) => node.box && (isFormField(node) || isCaption(node)))
    .map((node) => ({ node, view: viewOf(node) }));
  const candidatesOn = (side: Side, nodes: NodeDraft[]): Candidate[] =>
    nodes.flatMap((node) => {
      const view = viewOf(node);
      const others = neighbours.filter((each) => each.view === view && each.node !== node).map((each) => each.node);
      return labelOn(side, node, others) ?? [];
    });
  const take = (candidates: Candidate[]): void => {
    for (const { field, label, side } of candidates) {
      const text = normalizeSpace(label.text);
      if (field.inferred.label || taken.has(label) || related.has(text)) continue;
      taken.add(label);
      infer(field, text, PLACES[side]);
    }
  };
  const [before, after] = window.isRightToLeft ? (['rightOf', 'leftOf'] as const) : (['leftOf', 'rightOf'] as const);
  const isNear = ({ gap }: Candidate): boolean => gap <= MAX_GAP_BESIDE;
  take(
    candidatesOn(
      after,
      fields.filter(({ role }) => TICKS.has(role)),
    ).filter(isNear),
  );
  const inRows = candidatesOn(
    before,
    all.filter((node) => isFormField(node) || VIEWS.has(node.role)),
  );
  for (const nodes of [fields, views]) {
    take(inRows.filter((each) => nodes.includes(each.field) && (isNear(each) || isRowOfForm(each, inRows))));
    take(candidatesOn('above', nodes));
  }
  for (const field of fields.filter(lacksLabel)) {
    const text = groupName(field);
    if (text) infer(field, text, 'names the group around it');
  }
}
