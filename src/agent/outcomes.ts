// How an agent names something outside an app's tree, to read it or to assert on it.

import { resolve } from 'node:path';
import { z } from 'zod';
import { runAction } from '../actions/action.js';
import { READS } from '../actions/reads.js';
import { clipboardOutcome, fileOutcome, type Outcome, outputOutcome } from '../codegen/outcomes.js';
import { DESKTOP } from '../codegen/statements.js';
import { appVariable, code } from '../model/code.js';
import type { Agent } from './agent.js';
import { type ElementArguments, elementOrFocus } from './elements.js';
import { AgentError } from './errors.js';
import { subjectCode } from './steps.js';

const KINDS = ['file', 'stdout', 'stderr', 'clipboard', 'selection', 'notifications'] as const;

export const OUTCOME = {
  of: z.enum(KINDS).describe('In place of an element'),
  path: z.string().min(1).optional().describe('Of a file, from the home folder'),
};

export type OutcomeArguments = z.output<z.ZodObject<typeof OUTCOME>> & ElementArguments;

function notificationsOutcome({ desktop }: Agent): Outcome {
  return {
    name: 'the notifications',
    read: async () =>
      desktop
        .notifications()
        .flatMap(({ title, body }) => [title, body])
        .join('\n'),
    expression: code`${DESKTOP}.notifications().flatMap(({ title, body }) => [title, body]).join('\\n')`,
  };
}

async function selectionOutcome(agent: Agent, args: ElementArguments): Promise<Outcome> {
  const element = await elementOrFocus(agent, args, true);
  return {
    name: 'the selection',
    read: async () => (await runAction('locator', element.target, READS.selection, [{}])).text,
    expression: code`${subjectCode(element)}.selection().then(({ text }) => text)`,
  };
}

/** Where a path that an agent has given for a file of the app leads. */
export function fileInHome(agent: Agent, path: string): string {
  return resolve(agent.desktop.home, path.replace(/^~(?=\/|$)/, '.'));
}

export async function outcomeOf(agent: Agent, { of, path, ...args }: OutcomeArguments): Promise<Outcome> {
  if ((of === 'file') !== (path !== undefined))
    throw new AgentError('bad_arguments', '"of":"file" needs a "path", and nothing else takes one.');
  if (of === 'selection') return selectionOutcome(agent, args);
  if (args.target || args.ref) throw new AgentError('bad_arguments', `"of":"${of}" takes no element.`);
  if (of === 'file') return fileOutcome(fileInHome(agent, path ?? ''));
  if (of === 'clipboard') return clipboardOutcome(agent.ports);
  if (of === 'notifications') return notificationsOutcome(agent);
  const { id, app } = agent.app(args.app);
  return outputOutcome(appVariable(id), of, () => app[of]());
}
