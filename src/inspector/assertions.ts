// The inspector's buttons for assertions. Each writes one that holds for the element as it is now.

import { ariaSnapshot } from '../actions/capture/aria-snapshot.js';
import { HandsError } from '../base/errors.js';
import { APP_VARIABLE, assertionStatement } from '../codegen/statements.js';
import type { Target } from '../engine/target.js';
import { MATCHERS, type NamedMatcher } from '../matchers/registry.js';
import { asBaseline } from '../model/aria/template.js';
import { type Code, sourceCode, valueCode } from '../model/code.js';
import type { Detail } from '../model/details.js';
import type { UiNode } from '../model/node.js';
import { escapeTemplate } from '../model/text.js';
import { queryCode } from '../selectors/print.js';
import { matchesOf, readWhilePaused } from './elements.js';

type Writer = (subject: Code, node: UiNode, target: Target) => Code | Promise<Code>;

async function onlyMatchOf(target: Target, details?: Detail[]): Promise<UiNode> {
  const [node, ...others] = await matchesOf(target, details);
  if (!node || others.length > 0)
    throw new HandsError('ambiguous', 'An assertion needs a locator with exactly one match.');
  return node;
}

/** The label of the matcher's button with what that writes, or nothing if it has no button. */
export function writersFor({ name, button, condition }: NamedMatcher): [string, Writer][] {
  if (!button) return [];
  const write: Writer = async (subject, node, target) => {
    // A detail that was not read looks empty, so the arguments come from a read with all that the assertion will read.
    const { details = [] } = condition(button.argumentsFor(node));
    const args = button.argumentsFor(
      details.every((each) => each === 'text') ? node : await onlyMatchOf(target, details),
    );
    if (valueCode(args).texts.some((text) => target.scope.ports.secrets.mask(text) !== text))
      throw new HandsError('unsupported', 'Its text has a password in it, which a spec must not hold.');
    return assertionStatement(subject, name, ...args);
  };
  return [[button.label, write]];
}

async function writeAriaSnapshot(subject: Code, _: UiNode, target: Target): Promise<Code> {
  const snapshot = await readWhilePaused(target, (progress) => ariaSnapshot(target, progress, true));
  const lines = asBaseline(snapshot)
    .split('\n')
    .map((line) => `    ${escapeTemplate(line)}\n`);
  return assertionStatement(subject, 'toMatchAriaSnapshot', sourceCode(`\`\n${lines.join('')}  \``));
}

const WRITERS = new Map<string, Writer>([
  ...MATCHERS.flatMap(writersFor),
  ['Screenshot', (subject) => assertionStatement(subject, 'toHaveScreenshot')],
  ['Aria snapshot', writeAriaSnapshot],
]);

export const ASSERTION_LABELS = [...WRITERS.keys()];

export async function assertionFor(target: Target, label: string): Promise<Code> {
  const write = WRITERS.get(label);
  if (!write) throw new HandsError('invalid_argument', 'There is no such assertion.');
  return write(queryCode(target.query, APP_VARIABLE), await onlyMatchOf(target), target);
}
