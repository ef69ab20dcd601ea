import { z } from 'zod';
import { hasCode } from '../../base/errors.js';
import { poll } from '../../base/poll.js';
import { outcomeStatement } from '../../codegen/outcomes.js';
import { ASSERTION_TIMEOUT, DESKTOP, EXPECT, timeoutAfter } from '../../codegen/statements.js';
import type { ExitResult } from '../../desktop/app-types.js';
import { code, methodCode, valueCode } from '../../model/code.js';
import { describeExit } from '../../session/program.js';
import { TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { describeStreams } from './apps.js';
import { defineTool, type Tool } from './define.js';

const RUN_TIMEOUT = 30_000;
const RETRY_INTERVAL = 500;

export const COMMAND_TOOL: Tool = defineTool({
  name: 'run_command',
  description: "Runs a command in the desktop's home folder, on its buses, and gives its output.",
  effect: 'acts',
  input: {
    command: z.string().min(1).describe('No shell is involved'),
    args: z.array(z.string()).optional(),
    input: z.string().optional(),
    contains: z.string().min(1).optional().describe('Makes it an assertion: it is repeated until its stdout has this'),
    ...TIMEOUT,
  },
  example: { command: 'ls', args: ['-l'] },
  async run(agent, { command: given, contains, timeout, ...options }) {
    const [desktop, start] = [await agent.start(), performance.now()];
    const command = given.includes('/') ? agent.path(given) : given;
    const run = (): Promise<ExitResult> =>
      desktop.run(command, { ...options, timeout: timeout ?? RUN_TIMEOUT }).catch((error) => {
        if (hasCode(error, 'timeout', 'cancelled'))
          agent.script.add({ kind: 'support', statements: [], caveat: `Left out, since it did not end: ${given}` });
        throw error;
      });
    let result = await run();
    const isMet = await poll(
      agent.ports.changes,
      { limit: timeout ?? ASSERTION_TIMEOUT, interval: RETRY_INTERVAL },
      async (attempt) => {
        agent.throwIfCancelled();
        if (attempt > 0) result = await run();
        return result.stdout.includes(contains ?? '');
      },
    );
    agent.sideEffects?.skipFiles();
    const text = `It ${describeExit(result)}.${describeStreams(agent, result)}`;
    if (!isMet) throw new AgentError('assertion_failed', `Its stdout does not have that text. ${text}`);
    const [call, duration] = [methodCode(DESKTOP, 'run', command, options), performance.now() - start];
    const statement = contains
      ? outcomeStatement(
          { expression: code`${call}.then(({ stdout }) => stdout)` },
          { contains },
          timeoutAfter(duration),
        )
      : code`await ${EXPECT}(${call}).resolves.toMatchObject(${valueCode({ code: result.code })});`;
    agent.script.add({ kind: contains ? 'assertion' : 'support', statements: [statement], duration });
    return { text, data: { code: result.code } };
  },
});
