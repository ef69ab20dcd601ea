// The inspector's buttons for assertions. Each writes one that holds now.

import { resolve } from 'node:path';
import { ariaSnapshot } from '../actions/capture/aria-snapshot.js';
import { isRecord } from '../base/collections.js';
import { HandsError } from '../base/errors.js';
import {
  clipboardOutcome,
  type Expectation,
  fileOutcome,
  meets,
  type Outcome,
  outcomeStatement,
  outputOutcome,
} from '../codegen/outcomes.js';
import { ariaSnapshotStatement, assertionStatement } from '../codegen/statements.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Ports } from '../engine/ports.js';
import type { Target } from '../engine/target.js';
import { MATCHERS, type NamedMatcher } from '../matchers/registry.js';
import { type Code, valueCode } from '../model/code.js';
import type { Detail } from '../model/details.js';
import type { UiNode } from '../model/node.js';
import { queryCode } from '../selectors/print.js';
import { matchesOf, readWhilePaused } from './elements.js';

/** In characters. A spec should not repeat a document. */
const MAX_EXPECTED_LENGTH = 1000;

/** `timeout` is that of the assertion, if it needs one. */
type Writer = (subject: Code, node: UiNode, target: Target, timeout?: number) => Code | Promise<Code>;

async function onlyMatchOf(target: Target, details?: Detail[]): Promise<UiNode> {
  const [node, ...others] = await matchesOf(target, details);
  if (!node || others.length > 0)
    throw new HandsError('ambiguous', 'An assertion needs a locator with exactly one match.');
  return node;
}

function refusePasswords({ secrets }: Pick<Ports, 'secrets'>, expected: unknown): void {
  if (valueCode(expected).texts.some((text) => secrets.mask(text) !== text))
    throw new HandsError('unsupported', 'Its text has a password in it, which a spec must not hold.');
}

/** The label of the matcher's button with what that writes, or nothing if it has no button. */
export function writersFor({ name, button, condition }: NamedMatcher): [string, Writer][] {
  if (!button) return [];
  const write: Writer = async (subject, node, target, timeout) => {
    // A detail that was not read looks empty, so the arguments come from a read with all that the assertion will read.
    const { details = [] } = condition(button.argumentsFor(node));
    const args = button.argumentsFor(
      details.every((each) => each === 'text') ? node : await onlyMatchOf(target, details),
    );
    refusePasswords(target.scope.ports, args);
    const [first] = args;
    return assertionStatement(subject, name, ...(isRecord(first) ? [{ ...first, timeout }] : [...args, { timeout }]));
  };
  return [[button.label, write]];
}

const WRITERS = new Map<string, Writer>([
  ...MATCHERS.flatMap(writersFor),
  ['Screenshot', (subject, _, __, timeout) => assertionStatement(subject, 'toHaveScreenshot', { timeout })],
  [
    'Aria snapshot',
    async (subject, _, target, timeout) =>
      ariaSnapshotStatement(
        subject,
        await readWhilePaused(target, (progress) => ariaSnapshot(target, progress, true)),
        timeout,
      ),
  ],
]);

export const ASSERTION_LABELS = [...WRITERS.keys()];

export async function assertionFor(app: Code, target: Target, label: string, timeout?: number): Promise<Code> {
  const write = WRITERS.get(label);
  if (!write) throw new HandsError('invalid_argument', 'There is no such assertion.');
  return write(queryCode(target.query, app), await onlyMatchOf(target), target, timeout);
}

type OutcomeMaker = (process: AppProcess, app: Code, path?: string) => Outcome;

function streamOf(stream: 'stdout' | 'stderr'): OutcomeMaker {
  return ({ program }, app) => outputOutcome(app, stream, () => program.output[stream]);
}

const OUTCOMES = new Map<string, OutcomeMaker>([
  [
    'File',
    ({ backend }, _, path) => {
      if (!path) throw new HandsError('invalid_argument', 'Give the path of the file.');
      return fileOutcome(resolve(backend.session.home, path.replace(/^~(?=\/)/, '.')));
    },
  ],
  ['Clipboard', ({ ports }) => clipboardOutcome(ports)],
  ['Output', streamOf('stdout')],
  ['Error output', streamOf('stderr')],
]);

export const OUTCOME_LABELS = [...OUTCOMES.keys()];

/** The most that a spec can say of it as it is now. */
function expectationFor({ name, existence }: Outcome, content: string | undefined, isStream: boolean): Expectation {
  const text = isStream ? content?.trimEnd().split('\n').at(-1) : content;
  const isWritable = text !== undefined && text.length <= MAX_EXPECTED_LENGTH && !/[\0\ufffd]/.test(text);
  if (existence && !(isWritable && text)) return { exists: content !== undefined };
  if (!text) throw new HandsError('not_found', `There is no text in ${name}.`);
  if (!isWritable) throw new HandsError('unsupported', `There is too much in ${name}. Give a part of its text.`);
  return isStream ? { contains: text } : { text };
}

export async function outcomeAssertionFor(
  process: AppProcess,
  app: Code,
  { label, path, text }: { label: string; path?: string; text?: string },
  timeout?: number,
): Promise<Code> {
  const outcome = OUTCOMES.get(label)?.(process, app, path);
  if (!outcome) throw new HandsError('invalid_argument', 'There is no such assertion.');
  const content = await outcome.read();
  const expectation = text ? { contains: text } : expectationFor(outcome, content, /output/i.test(label));
  if (!meets(content, expectation)) throw new HandsError('not_found', `That text is not in ${outcome.name}.`);
  refusePasswords(process.ports, expectation);
  return outcomeStatement(outcome, expectation, timeout);
}
