// A test that an agent has started for debugging. It runs in a process of its own, whose session takes the agent's calls.

import { randomBytes } from 'node:crypto';
import { pollAtIntervals } from '../../base/poll.js';
import { DEBUG_VARIABLES } from '../../debugging/variables.js';
import { AgentError, failureOf, type ToolOutcome } from '../errors.js';
import { ask } from '../session/client.js';
import { describeRun, startTests, type TestRun } from './runner.js';

/** In milliseconds: how long a test that was stopped has for its hooks and its teardown, before it is interrupted. */
const STOP_TIME = 10_000;

export class DebuggedTest {
  isRunning = true;
  readonly #name = `test-${randomBytes(4).toString('hex')}`;
  readonly #run: TestRun;

  /** `args` select one test. */
  constructor(
    private readonly cwd: string,
    args: string[],
  ) {
    const env = { [DEBUG_VARIABLES.session]: this.#name, [DEBUG_VARIABLES.owner]: String(process.pid) };
    this.#run = startTests(cwd, ['--debug=cli', ...args], env);
    const noteEnd = (): void => {
      this.isRunning = false;
    };
    this.#run.report.then(noteEnd, noteEnd);
  }

  /** Resolves to the state of the test at its first pause, or to its result if it has ended without one. */
  async waitForPause(signal?: AbortSignal): Promise<string> {
    const state = await pollAtIntervals({}, async () => {
      if (signal?.aborted) await this.stop();
      if (!this.isRunning) return `${describeRun(await this.#run.report)} It has ended without a pause.`;
      const outcome = await this.#ask('get_test_state');
      return outcome.ok && `${outcome.text}\nUntil it ends, all tools act on its apps.`;
    });
    return state ?? '';
  }

  async call(verb: string, args: unknown, signal?: AbortSignal): Promise<ToolOutcome> {
    const outcome = await this.#ask(verb, args, signal);
    if (!outcome.ok || !(outcome.data as { isOver?: boolean } | undefined)?.isOver) return outcome;
    return { ok: true, text: `The test is over: ${describeRun(await this.#run.report)}` };
  }

  async stop(): Promise<void> {
    if (!this.isRunning) return;
    const timer = setTimeout(this.#run.interrupt, (await this.#ask('stop')).ok ? STOP_TIME : 0);
    await this.#run.report.finally(() => clearTimeout(timer));
  }

  #ask(verb: string, args?: unknown, signal?: AbortSignal): Promise<ToolOutcome> {
    return ask(this.#name, { verb, args, cwd: this.cwd, owner: `agent-${process.pid}` }, signal).catch((error) =>
      failureOf(
        error instanceof AgentError && error.code === 'no_session'
          ? new AgentError('no_session', 'The test has ended.')
          : error,
      ),
    );
  }
}
