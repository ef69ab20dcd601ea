// All that hands uses of Playwright beyond its documented API. tests/runner/snapshots.spec.ts guards each part.
import { type MatcherReturnType, type TestInfo, test } from '@playwright/test';
import type { ChildrenMode } from '../conditions/aria-template.js';

/** What Playwright's own snapshot matchers give back. */
export interface SnapshotResult extends MatcherReturnType {
  attachments?: { name: string; contentType: string; path: string }[];
  /** Fails the test, but lets it go on and write its other baselines. */
  softError?: Error;
  shouldNotRetryTest?: boolean;
  /** Source code for the matcher's first argument, in which `{indent}` stands for that of its line. */
  suggestedRebaseline?: string;
}

interface ExpectSettings {
  toHaveScreenshot?: Record<string, unknown>;
  toMatchAriaSnapshot?: { children?: ChildrenMode };
}

interface Internals {
  _projectInternal: { expect?: ExpectSettings };
  _resolveSnapshotPaths(
    kind: 'screenshot' | 'aria',
    name: string | string[] | undefined,
    update: 'updateSnapshotIndex',
    extension?: string,
  ): { absoluteSnapshotPath: string; relativeOutputPath: string };
}

/** Undefined without the runner. */
export function currentTest(): TestInfo | undefined {
  try {
    return test.info();
  } catch {
    return undefined;
  }
}

/** The `expect` of the config and the project. */
export function expectSettings(info: TestInfo): ExpectSettings {
  return (info as unknown as Internals)._projectInternal.expect ?? {};
}

/** Unlike `snapshotPath`, it counts the snapshots that have no name, together with Playwright's own. */
export function snapshotPaths(
  info: TestInfo,
  kind: 'screenshot' | 'aria',
  name?: string | string[],
): { baseline: string; output: string } {
  const extension = kind === 'screenshot' ? '.png' : undefined;
  const paths = (info as unknown as Internals)._resolveSnapshotPaths(kind, name, 'updateSnapshotIndex', extension);
  return { baseline: paths.absoluteSnapshotPath, output: paths.relativeOutputPath };
}
