// How an agent describes an element, and which nodes that means.

import { z } from 'zod';
import { type AppView, shownNodesOf } from '../codegen/view.js';
import { labelsOf, type UiNode } from '../model/node.js';
import { isPlain, type Role } from '../model/roles.js';
import { mostAlike } from '../model/similarity.js';
import { textMatcher } from '../model/text-match.js';
import { ancestry } from '../model/traversal.js';
import { byTextOrPixels } from '../selectors/pixels/pixel-steps.js';
import { type Query, resolve, type Selector } from '../selectors/query.js';
import { byRole } from '../selectors/steps/by-role.js';
import { byTestId } from '../selectors/steps/by-test-id.js';
import { combine, nth } from '../selectors/steps/refiners.js';
import { cell } from '../selectors/steps/table-cell.js';
import { AgentError } from './errors.js';

const DESCRIPTION = {
  role: z.string().optional().describe('As in the state, such as button or textbox'),
  name: z.string().optional().describe('Its name, label or text'),
  match: z.enum(['exact', 'contains']).optional().describe('Default: exact'),
};

export const TARGET = z.strictObject({
  ...DESCRIPTION,
  id: z.string().optional().describe('Its test id'),
  cell: z.array(z.int().min(0)).length(2).optional().describe('[row, column] in the table, from 0'),
  within: z.strictObject(DESCRIPTION).optional().describe('Such as {"role":"dialog"}'),
  nth: z.int().min(0).optional(),
});

export type TargetDescription = z.output<typeof TARGET>;

function selectorOf({ role, name, match }: TargetDescription): Selector {
  const exact = match === 'contains' || name === undefined ? undefined : true;

  if (role === undefined && name === undefined)
    throw new AgentError('bad_arguments', 'A target needs a role, a name, an id or a cell.');
  try {
    return name !== undefined && (role ?? 'text') === 'text'
      ? byTextOrPixels(name, { exact })
      : byRole(role as Role, { name, exact });
  } catch (error) {
    throw new AgentError('bad_arguments', (error as Error).message.replace('getByRole', 'target'));
  }
}

/** As it is written, or with `named` for its role and name. */
export function queryOf(target: TargetDescription, named?: Query): Query {
  const { role, name, id } = target;
  const [row = 0, column = 0] = target.cell ?? [];
  if (target.cell) return [...queryOf({ ...target, role: 'table', cell: undefined }), cell(row, column)];
  const own = named ?? (id !== undefined && (role ?? name) === undefined ? [] : [selectorOf(target)]);
  return [
    ...(target.within ? [selectorOf(target.within)] : []),
    ...(id === undefined ? own : [byTestId(id), ...(own.length > 0 ? [combine('and', own)] : [])]),
    ...(target.nth === undefined ? [] : [nth(target.nth)]),
  ];
}

/** The state shows a field's label or placeholder where it has no name, and exported menus beside the tree. */
export function matchesIn(view: AppView, target: TargetDescription): UiNode[] {
  if (target.cell) return resolve(queryOf(target), view);
  const found = resolve(queryOf({ ...target, nth: undefined }), view);
  const { role, name, within } = target;
  const isNamed = textMatcher(name ?? '', target.match !== 'contains');
  const scopes = within && resolve([selectorOf(within)], view);
  const isAlike = (node: UiNode): boolean =>
    !node.pixelMatch &&
    [node.name, node.placeholder, ...labelsOf(node)].some((each) => each !== '' && isNamed(each)) &&
    (role ?? node.role) === node.role &&
    (target.id === undefined || node.ids.includes(target.id)) &&
    (!scopes || ancestry(node).some((each) => scopes.includes(each)));
  const alike = name === undefined ? [] : shownNodesOf(view).filter(isAlike);
  // A name alone means the control rather than its label.
  const controls = role === undefined ? alike.filter((node) => node.parent && !isPlain(node)) : [];
  const matches = [controls, found, alike].find(({ length }) => length > 0) ?? [];
  return target.nth === undefined ? matches : matches.slice(target.nth, target.nth + 1);
}

export function candidatesFor(view: AppView, { role, name }: TargetDescription): UiNode[] {
  const nodes = shownNodesOf(view);
  const labelOf = (node: UiNode): string => node.name || labelsOf(node)[0] || node.text;
  const alike = mostAlike(name ?? '', [...new Set(nodes.map(labelOf).filter(Boolean))]);
  const named =
    name === undefined
      ? []
      : alike.flatMap((text) => nodes.filter((node) => labelOf(node) === text && node.role !== 'generic'));
  return named.length > 0 ? named : nodes.filter((node) => node.role === role);
}
