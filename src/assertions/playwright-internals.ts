// All that hands uses of Playwright beyond its documented API. tests/runner/ guards each part.
import { type MatcherReturnType, type TestInfo, type TestInfoError, test } from '@playwright/test';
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

interface StepBegin {
  title: string;
  subtitle?: string;
  category: string;
  params?: unknown;
}

interface StepEnd {
  error?: TestInfoError;
}

interface Internals {
  _callbacks: { onStepBegin(step: StepBegin): void; onStepEnd(step: StepEnd): void };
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

/** Changes what the reporters are told of each step. */
export function interceptSteps(
  info: TestInfo,
  change: { begin(step: StepBegin): StepBegin; end(step: StepEnd): StepEnd },
): void {
  const internals = info as unknown as Internals;
  const callbacks = internals._callbacks;
  internals._callbacks = {
    ...callbacks,
    onStepBegin: (step) => callbacks.onStepBegin(change.begin(step)),
    onStepEnd: (step) => callbacks.onStepEnd(change.end(step)),
  };
}

interface TestTypeInternals {
  fixtures: { fixtures: object }[];
  _use(location: unknown, options: object): void;
  _createTest(...args: unknown[]): void;
}

/**
 * Tells of each `test.use` and each test, with the names that their `test` has declared. It covers every `test` that
 * is made from now on, as by `extend`.
 */
export function watchDeclarations(listener: (declared: string[], used: object) => void): void {
  const key = Object.getOwnPropertySymbols(test).find(({ description }) => description === 'testType');
  const prototype: TestTypeInternals = Object.getPrototypeOf(Reflect.get(test, key ?? ''));
  const { _use: use, _createTest: createTest } = prototype;
  const namesOf = ({ fixtures }: TestTypeInternals): string[] => fixtures.flatMap((each) => Object.keys(each.fixtures));
  prototype._use = function (location, options) {
    listener(namesOf(this), options);
    use.call(this, location, options);
  };
  prototype._createTest = function (...args) {
    listener(namesOf(this), {});
    createTest.apply(this, args);
  };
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
