import { readFile } from 'node:fs/promises';
import type { ExpectMatcherState, TestInfo } from '@playwright/test';
import { messageOf } from '../base/errors.js';
import { validateOptions } from '../base/options.js';
import { escapeTemplate } from '../base/text.js';
import { matchesAria } from '../conditions/aria.js';
import { asBaseline, parseTemplate } from '../conditions/aria-template.js';
import { waitForCondition } from '../conditions/condition.js';
import type { App } from '../desktop/app.js';
import type { Locator } from '../locators/locator.js';
import type { TimeoutOptions } from '../locators/pointer.js';
import { afterFirstBaseline, callOf, failed, headline, PASSED, targetOf, writeWhole } from './baselines.js';
import { currentTest, expectSettings, type SnapshotResult, snapshotPaths } from './playwright-internals.js';

/** Keeps blank lines, so that errors can count them. */
function dedent(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  const depth = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), text.length);
  return lines.map((line) => line.slice(depth)).join('\n');
}

async function readSnapshot(path: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw new Error(`The snapshot ${path} cannot be read: ${messageOf(error)}.`);
  }
}

/** A template literal in which an app's text stays text. */
function asSource(snapshot: string): string {
  const escaped = escapeTemplate(snapshot).replaceAll('{indent}', '\\x7bindent}');
  return `\`\n${escaped.replace(/^/gm, '{indent}  ')}\n{indent}\``;
}

async function store(
  info: TestInfo,
  path: string | undefined,
  snapshot: string,
  isFirst: boolean,
): Promise<SnapshotResult> {
  if (!path) {
    const result = isFirst ? afterFirstBaseline(info, 'A snapshot is not provided, generating new baseline.') : PASSED;
    return { ...result, suggestedRebaseline: asSource(snapshot) };
  }
  await writeWhole(path, `${snapshot}\n`);
  if (isFirst) return afterFirstBaseline(info, `A snapshot doesn't exist at ${path}, writing actual.`);
  console.log(`A snapshot is generated at ${path}.`);
  return PASSED;
}

export async function toMatchAriaSnapshot(
  this: ExpectMatcherState,
  receiver: Locator | App,
  inlineOrOptions: string | (TimeoutOptions & { name?: string }) = {},
  moreOptions: TimeoutOptions = {},
): Promise<SnapshotResult> {
  const { isNot, utils } = this;
  const call = callOf('toMatchAriaSnapshot', receiver);
  const info = currentTest();
  if (info?.project.ignoreSnapshots) return { ...PASSED, pass: !isNot };
  const isInline = typeof inlineOrOptions === 'string';
  const options: TimeoutOptions & { name?: string } = isInline ? moreOptions : inlineOrOptions;
  validateOptions('toMatchAriaSnapshot', options, isInline ? ['timeout'] : ['name', 'timeout']);
  if (!isInline && !info) throw new Error('toMatchAriaSnapshot() can use a file only during a test.');
  const path = info && !isInline ? snapshotPaths(info, 'aria', options.name).baseline : undefined;
  const written = dedent(path ? await readSnapshot(path) : String(inlineOrOptions).replace(/^\ufeff/, ''));

  const mode = isNot ? 'none' : (info?.config.updateSnapshots ?? 'none');
  const isMissing = written.trim() === '';
  if (isMissing && mode === 'none')
    return failed(isNot, [path ? `A snapshot doesn't exist at ${path}, or is empty.` : 'The snapshot is empty.']);
  const children = info && expectSettings(info).toMatchAriaSnapshot?.children;
  const template =
    isMissing || mode === 'all'
      ? undefined
      : parseTemplate(written, path ? `The snapshot ${path}` : 'The snapshot', children);
  const target = targetOf(receiver);
  const condition = matchesAria(target, template, !template || template.isExact === true || mode === 'changed');
  const { timeout = this.timeout } = options;
  const outcome = await waitForCondition(target, condition, { isNot, timeout, call });
  if (outcome.isMet && template) return { ...PASSED, pass: !isNot };

  const { snapshot: received } = condition;
  if (info && received && (outcome.isMet || (mode === 'changed' && template && !outcome.problem))) {
    const baseline = asBaseline(received);
    return baseline === written.trim() ? PASSED : store(info, path, baseline, isMissing);
  }
  const expected = written.trim();
  const comparison =
    received && !isNot
      ? utils.printDiffOrStringify(
          expected,
          template?.isExact ? asBaseline(received) : received,
          'Expected',
          'Received',
          false,
        )
      : `Expected: ${isNot ? 'not ' : ''}\n${expected}\nReceived:\n${received ?? outcome.received ?? ''}`;
  return failed(isNot, [
    ...headline(receiver, isNot, 'toMatchAriaSnapshot(expected)'),
    path && `Snapshot: ${path}`,
    outcome.timedOut && `Timeout:  ${timeout}ms`,
    outcome.problem ? `Error: ${outcome.problem}` : comparison,
    received === '' && 'There is nothing in it to take a snapshot of.',
    outcome.callLog,
  ]);
}
