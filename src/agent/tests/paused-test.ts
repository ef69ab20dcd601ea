// A test that an agent debugs. While the test is paused, the agent's tools act on its desktop.

import { relative } from 'node:path';
import type { SourceLocation } from '../../base/call-site.js';
import { HandsError } from '../../base/errors.js';
import { readIfPossible } from '../../base/files.js';
import type { Progress } from '../../base/progress.js';
import type { Ports } from '../../engine/ports.js';
import { type Breakpoint, type Debugger, describeCall, TestFollower } from '../../engine/test-follower.js';
import { AgentError } from '../errors.js';
import type { ToolOf } from '../tool.js';

/** How many lines of the source are shown on each side of the current one. */
const CONTEXT_LINES = 6;

function excerptAround({ file, line }: SourceLocation): string[] {
  const first = Math.max(1, line - CONTEXT_LINES);
  const lines =
    readIfPossible(file)
      ?.split(/\r?\n/)
      .slice(first - 1, line + CONTEXT_LINES) ?? [];
  return lines.map((text, index) => `${first + index === line ? '>' : ' '} ${first + index} | ${text}`);
}

export class PausedTest implements Debugger {
  readonly follower = new TestFollower((progress) => this.pause(progress));
  /** Nothing more of it will pause. */
  isOver = false;
  #release: (() => void) | undefined;
  /** Those who wait for the next pause, or for the end. */
  readonly #waiting: (() => void)[] = [];

  /** `onPause` opens the session, and resolves to what the user is told. */
  constructor(
    private readonly ports: Ports,
    private readonly onPause: () => Promise<string>,
  ) {}

  get isPaused(): boolean {
    return this.#release !== undefined;
  }

  get location(): SourceLocation | undefined {
    return this.follower.test?.location;
  }

  /** Whether steps that are taken now can follow the test's own in a spec. */
  get isAtEnd(): boolean {
    return this.follower.failure === '';
  }

  async pause(progress?: Progress): Promise<void> {
    if (this.isOver) return;
    const { calls, instrumentation } = this.ports;
    const released = new Promise<void>((resolve) => {
      this.#release = resolve;
    });
    this.follower.isDeaf = true;
    // An agent that cancels its own call must not cancel the test's.
    if (progress) calls.remove(progress);
    const resumeClock = instrumentation.suspend(await this.onPause());
    for (const notify of this.#waiting.splice(0)) notify();
    await released;
    resumeClock();
    this.follower.isDeaf = false;
    if (progress) calls.add(progress);
    if (this.isOver) progress?.abort(new HandsError('cancelled', 'The session of the test was stopped.'));
  }

  /** Resolves at the next pause, or at the end. */
  resume(until?: Breakpoint): Promise<void> {
    if (this.isOver) return Promise.resolve();
    this.follower.pauseAt = until;
    this.#letGo();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** A call that is paused fails, so that the rest of the test does not run. */
  stop(): void {
    this.isOver = true;
    this.#letGo();
    for (const notify of this.#waiting.splice(0)) notify();
  }

  requirePause({ effect }: ToolOf): void {
    if (effect === 'acts' && !this.isPaused)
      throw new AgentError('paused', 'The test is running, and has the desktop. Nothing was done. Use get_test_state.');
  }

  /** One sentence. */
  get summary(): string {
    const { test, call, failure } = this.follower;
    const name = `The test ${JSON.stringify(test?.title)}`;
    if (failure) return `${name} has failed.`;
    if (failure === '')
      return `${name} has come to its end with no error${this.isPaused ? ', and is paused there' : ''}.`;
    if (!this.isPaused) return `${name} ${this.isOver ? 'was stopped' : 'is running'}.`;
    return `${name} is paused${call && call.api !== 'desktop.pause' ? ` before: ${describeCall(call)}` : '.'}`;
  }

  /** With its error, and the source around the call that it has come to. */
  report(): string {
    const { call, failure } = this.follower;
    const place = (failure === '' ? undefined : (this.follower.failedAt ?? call?.location)) ?? this.location;
    const source = place ? [`${relative('', place.file)}:${place.line}`, ...excerptAround(place)] : [];
    return [this.summary, ...(failure ? [failure.trimEnd()] : []), ...(this.isOver ? [] : source)].join('\n');
  }

  #letGo(): void {
    this.#release?.();
    this.#release = undefined;
  }
}
