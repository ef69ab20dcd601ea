// All that hands uses of Playwright beyond its documented API. tests/runner/ guards each part.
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
  _parentStep(): { stepId: string; title: string } | undefined;
  _tracing: {
    _contextCreatedEvent: { wallTime: number; monotonicTime: number };
    traceOptions(): RunnerTrace['options'];
    artifactsDir(): string;
    tracesDir(): string;
    maybeGenerateNextTraceRecordingPath(): string | undefined;
    stopIfNeeded(): Promise<void>;
  };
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

/** The step that the running code is in. */
export function currentStep(info: TestInfo): { id: string; title: string } | undefined {
  const step = (info as unknown as Internals)._parentStep();
  return step && { id: step.stepId, title: step.title };
}

export interface RunnerTrace {
  /** Undefined if this attempt is not traced. */
  options?: { screenshots: boolean; snapshots: unknown; sources: boolean; live: boolean };
  /** For files that the runner removes. A live viewer reads those in the second that start with the test's id. */
  scratch: string;
  liveFolder: string;
  /** The runner's clock. */
  now(): number;
  /** Where to put an archive for the runner to merge with its own. Undefined if the trace is not to be kept. */
  claimPath(): string | undefined;
  /** `body` runs once the test's status is final, and is given the step that writes the runner's trace. */
  atTheVeryEnd(body: (writeTrace: () => Promise<void>) => Promise<void>): void;
}

export function runnerTrace(info: TestInfo): RunnerTrace {
  const tracing = (info as unknown as Internals)._tracing;
  const { wallTime, monotonicTime } = tracing._contextCreatedEvent;
  const offset = monotonicTime + (Date.now() - wallTime) - performance.now();
  return {
    options: tracing.traceOptions(),
    scratch: tracing.artifactsDir(),
    liveFolder: tracing.tracesDir(),
    now: () => performance.now() + offset,
    claimPath: () => tracing.maybeGenerateNextTraceRecordingPath(),
    atTheVeryEnd(body) {
      const writeTrace = tracing.stopIfNeeded.bind(tracing);
      tracing.stopIfNeeded = () => body(writeTrace);
    },
  };
}

/** Makes the runner put this text in the error context of a test that the error fails. */
export function withErrorContext(error: Error, ariaSnapshot: string | undefined): Error {
  return Object.assign(error, { matcherResult: { ariaSnapshot } });
}
