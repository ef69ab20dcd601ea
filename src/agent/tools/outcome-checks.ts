// The assertions that are not in the registry of matchers: those on an outcome, and snapshots.

import { relative } from 'node:path';
import { defineAction, runAction } from '../../actions/action.js';
import { ariaSnapshot } from '../../actions/capture/aria-snapshot.js';
import { poll } from '../../base/poll.js';
import { type Expectation, meets, outcomeStatement } from '../../codegen/outcomes.js';
import type { Step } from '../../codegen/script.js';
import { ariaSnapshotStatement, assertionStatement } from '../../codegen/statements.js';
import { App } from '../../desktop/app.js';
import { assertionCall } from '../../engine/operation.js';
import type { Target } from '../../engine/target.js';
import { waitForScreenshot } from '../../matchers/snapshots/screenshot.js';
import { appVariable, type Code } from '../../model/code.js';
import { encodePng } from '../../model/image/png.js';
import type { Agent } from '../agent.js';
import { type ElementArguments, findElement } from '../elements.js';
import { AgentError, type AgentErrorCode } from '../errors.js';
import { fileInHome, type OutcomeArguments, outcomeOf } from '../outcomes.js';
import { quote } from '../state.js';
import { subjectCode } from '../steps.js';
import type { ToolResult } from '../tool.js';

/** What has held, ready for the spec. `timeout` is the one to write. */
export type Passed = Omit<Step, 'kind' | 'statements'> & Partial<ToolResult> & { write(timeout?: number): Code[] };

const EXACT_ARIA_SNAPSHOT = defineAction('ariaSnapshot', {
  title: 'Aria snapshot',
  run: (target, progress, _: { timeout: number }) => ariaSnapshot(target, progress, true),
});

type OutcomeCheck = OutcomeArguments & { text?: string; contains?: string; state?: string; timeout: number };

function expectationOf({ of, text, contains, state }: OutcomeCheck): Expectation {
  const given = [text, contains, state].filter((each) => each !== undefined);
  if (
    of === 'file' &&
    given.length <= 1 &&
    (text ?? contains) === undefined &&
    /^(visible|hidden)$/.test(state ?? 'visible')
  )
    return { exists: state !== 'hidden' };
  if (given.length === 1 && state === undefined && contains !== '') return { text, contains };
  const ofFile = of === 'file' ? ', neither if it has to exist, or "state":"hidden" if it must not' : '';
  throw new AgentError('bad_arguments', `Give either "text" or "contains"${ofFile}.`);
}

export async function checkOutcome(agent: Agent, args: OutcomeCheck, code: AgentErrorCode): Promise<Passed> {
  const expectation = expectationOf(args);
  const outcome = await outcomeOf(agent, args);
  let content: string | undefined;
  const isMet = await poll(agent.ports.changes, { limit: args.timeout, checksAfterDeadline: true }, async () => {
    agent.throwIfCancelled();
    content = await outcome.read();
    return meets(content, expectation);
  });
  const found =
    content === undefined ? 'does not exist' : expectation.exists === false ? 'exists' : `is ${quote(content, 500)}`;
  if (!isMet) throw new AgentError(code, `After ${args.timeout} ms, ${outcome.name} ${found}.`);
  const outlives =
    args.path !== undefined && relative(agent.backend.session.root, fileInHome(agent, args.path)).startsWith('..');
  return {
    write: (timeout) => [outcomeStatement(outcome, expectation, timeout)],
    caveat: outlives ? 'This file outlives the test, so what an earlier run has left can make this pass.' : undefined,
  };
}

async function subjectOrApp(agent: Agent, args: ElementArguments): Promise<{ target: Target; subject: Code }> {
  const element = await findElement(agent, args, { mayScroll: false });
  if (element) return { target: element.target, subject: subjectCode(element) };
  const { app, id } = agent.app(args.app);
  return { target: App.targetOf(app), subject: appVariable(id) };
}

/** Takes the element or the app as it is now, once it stands still, for what later runs have to show. */
export async function takeSnapshot(
  agent: Agent,
  kind: 'aria' | 'picture',
  args: ElementArguments & { timeout: number },
): Promise<Passed> {
  const { timeout } = args;
  const { target, subject } = await subjectOrApp(agent, args);
  if (kind === 'aria') {
    const snapshot = await runAction('locator', target, EXACT_ARIA_SNAPSHOT, [{ timeout }]);
    return {
      write: (written) => [ariaSnapshotStatement(subject, snapshot, written)],
      text: `Later runs have to match this:\n${snapshot}`,
    };
  }
  const wait = { isNot: false, timeout, call: assertionCall('toHaveScreenshot', target) };
  const { isMet, picture, problem } = await waitForScreenshot(target, { masks: [], scale: 'css' }, wait);
  if (!isMet || !picture) throw new AgentError('assertion_failed', problem ?? 'The picture never stood still.');
  const taken = agent.script.steps.map(({ baseline }) => baseline?.name);
  const names = Array.from({ length: taken.length + 1 }, (_, index) => `picture-${index + 1}.png`);
  const name = names.find((each) => !taken.includes(each)) ?? '';
  return {
    write: (written) => [assertionStatement(subject, 'toHaveScreenshot', name, { timeout: written })],
    baseline: { name, image: picture.image },
    text: 'Later runs have to look like this image. Check that it is right.',
    image: encodePng(picture.image),
  };
}
