// Follows the calls of a test for whoever debugs it, and pauses it where they ask.

import { EventEmitter } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { type SourceLocation, userFramesIn } from '../base/call-site.js';
import type { Progress } from '../base/progress.js';
import type { WindowSet } from '../model/snapshot.js';
import type { Call, Observer } from './instrumentation.js';

/** Before the next call, before the first call from that line of the spec on, or once the test's body has ended. */
export type Breakpoint = 'next' | 'end' | number;

export interface DebuggedTestInfo {
  title: string;
  location: SourceLocation;
  pauseAt?: Breakpoint;
}

export interface FollowedCall extends Call {
  /** Where the user's code has made it. A fixture's own call has that of its test. */
  location?: SourceLocation;
  scope: WindowSet;
  progress: Progress;
}

/** What debugs the tests of a desktop: the inspector, or the session of an agent. */
export interface Debugger {
  readonly follower: TestFollower;
  /** Resolves once the test is to go on. `progress` is that of the call that waits, if one does. */
  pause(progress?: Progress): Promise<void>;
}

/** Emits `change` whenever there is something new to show. */
export class TestFollower extends EventEmitter<{ change: [] }> implements Observer {
  test: DebuggedTestInfo | undefined;
  /** The call that runs or is about to, or else the last one. */
  call: FollowedCall | undefined;
  callCount = 0;
  pauseAt: Breakpoint | undefined;
  /** Set once the body of the test has ended. It is empty if there was no error. */
  failure: string | undefined;
  /** The line that has thrown the test's last error. */
  failedAt: SourceLocation | undefined;
  /** The calls that come now are the debugger's own. */
  isDeaf = false;

  constructor(private readonly pause: Debugger['pause']) {
    super();
  }

  beginTest(test: DebuggedTestInfo): void {
    Object.assign(this, { test, pauseAt: test.pauseAt, call: undefined, failure: undefined, failedAt: undefined });
    this.emit('change');
  }

  /** Pauses if the test has failed, or if that was asked for. */
  async endTest(errors: string[], stack = ''): Promise<void> {
    [this.failedAt] = userFramesIn(stack);
    const isWanted = errors.length > 0 || this.pauseAt !== undefined;
    [this.failure, this.pauseAt] = [stripVTControlCharacters(errors.join('\n\n')), undefined];
    this.emit('change');
    if (isWanted) await this.pause();
  }

  /** For a call that has begun before there was a follower. */
  follow(progress: Progress, call: Call, scope: WindowSet): void {
    if (this.call?.progress === progress) return;
    this.call = { ...call, location: call.site.stack[0] ?? this.test?.location, scope, progress };
    this.callCount++;
    // A listener is told of a line before the log has it.
    progress.listeners.push(() => queueMicrotask(() => this.emit('change')));
    this.emit('change');
  }

  async onCallStart(progress: Progress, call: Call, scope: WindowSet): Promise<void> {
    if (this.isDeaf || this.failure !== undefined) return;
    this.follow(progress, call, scope);
    const { pauseAt, test } = this;
    // A helper may lie anywhere in the file, so the line that counts is the one that has called it.
    const line = call.site.stack.findLast(({ file }) => file === test?.location.file)?.line ?? 0;
    if (pauseAt !== 'next' && !(typeof pauseAt === 'number' && line >= pauseAt)) return;
    this.pauseAt = undefined;
    // That call pauses by itself.
    if (call.api !== 'desktop.pause') await this.pause(progress);
  }
}

export function describeCall({ title, subject }: Call): string {
  return [title, subject].filter(Boolean).join(' ');
}
