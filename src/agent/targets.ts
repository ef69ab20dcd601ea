// How an agent describes an element, and which nodes that means.

import { z } from 'zod';
import { messageOf } from '../base/errors.js';
import { type AppView, shownNodesOf } from '../codegen/view.js';
import { isPixelMatch, labelsOf, type UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isPlain, type Role, validateRole } from '../model/roles.js';
import { mostAlike } from '../model/similarity.js';
import { textMatcher } from '../model/text-match.js';
import { ancestry } from '../model/traversal.js';
import { evaluate } from '../selectors/evaluate.js';
import { parseQuery } from '../selectors/parse.js';
import { type Query, type Step, step } from '../selectors/query.js';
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
  inViewport: z.boolean().optional(),
  nth: z.int().min(0).optional(),
  locator: z
    .string()
    .optional()
    .describe("Or a spec's locator, such as getByScreenText('Total') or getByImage('icon.png')"),
});

export type TargetDescription = z.output<typeof TARGET>;

function stepOf({ role, name, match }: TargetDescription): Step {
  const exact = match === 'contains' || name === undefined ? undefined : true;

  if (role === undefined && name === undefined)
    throw new AgentError('bad_arguments', 'A target needs a role, a name, an id, a cell or a locator.');
  if (name !== undefined && (role ?? 'text') === 'text') return step('getByText', name, { exact });
  try {
    validateRole('target', role as Role);
  } catch (error) {
    throw new AgentError('bad_arguments', messageOf(error));
  }
  return step('getByRole', role as Role, { name, exact });
}

function parseLocator(locator: string, target: TargetDescription): Query {
  if (Object.keys(target).length > 1)
    throw new AgentError('bad_arguments', 'A target with a "locator" takes no other field.');
  try {
    return parseQuery(locator);
  } catch (error) {
    throw new AgentError('bad_arguments', messageOf(error));
  }
}

/** As it is written, or with `named` for its role and name. */
export function queryOf(target: TargetDescription, named?: Query): Query {
  const { role, name, id, inViewport, locator } = target;
  if (locator !== undefined) return parseLocator(locator, target);
  const [row = 0, column = 0] = target.cell ?? [];
  if (target.cell) return [...queryOf({ ...target, role: 'table', cell: undefined }), step('cell', row, column)];
  const own = named ?? (id !== undefined && (role ?? name) === undefined ? [] : [stepOf(target)]);
  return [
    ...(target.within ? [stepOf(target.within)] : []),
    ...(id === undefined ? own : [step('getByTestId', id), ...(own.length > 0 ? [step('and', own)] : [])]),
    ...(inViewport === undefined ? [] : [step('filter', { inViewport })]),
    ...(target.nth === undefined ? [] : [step('nth', target.nth)]),
  ];
}

/** The state shows a field's label or placeholder where it has no name, and exported menus beside the tree. */
export function matchesIn(view: AppView, target: TargetDescription): UiNode[] {
  if (target.cell || target.locator !== undefined) return evaluate(queryOf(target), view);
  const found = evaluate(queryOf({ ...target, nth: undefined }), view);
  const { role, name, within } = target;
  const isNamed = textMatcher(name ?? '', target.match !== 'contains');
  const scopes = within && evaluate([stepOf(within)], view);
  const isAlike = (node: UiNode): boolean =>
    !isPixelMatch(node) &&
    [node.name, node.placeholder, ...labelsOf(node), role === 'paragraph' ? node.text : ''].some(
      (each) => each !== '' && isNamed(each),
    ) &&
    (role ?? node.role) === node.role &&
    target.inViewport !== !visiblePart(node) &&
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
