import { tracePathFor } from '../agent/agent.js';
import { failureOf } from '../agent/errors.js';
import { serveMcp } from '../agent/mcp.js';
import { ask, connect } from '../agent/session/client.js';
import { agentFor, type DesktopFlags } from './desktop-flags.js';

/** It keeps to the session that it has joined, and never acts on a later one of that name. */
async function join(name: string): Promise<void> {
  const caller = { cwd: process.cwd(), owner: `mcp-${process.pid}` };
  const id = (await ask(name, { ...caller, verb: 'status' })).session?.id;
  const presence = await connect(name);
  presence.write(`${JSON.stringify({ ...caller, verb: '', id, isPresence: true })}\n`);
  await serveMcp((verb, args, signal) => ask(name, { ...caller, verb, args, id }, signal).catch(failureOf));
  presence.destroy();
}

export async function mcpCommand({ session, ...flags }: DesktopFlags & { session?: string }): Promise<void> {
  if (session !== undefined && Object.keys(flags).length > 0)
    throw new Error('A session has its desktop already, so --session takes no other flag.');
  if (session !== undefined) return join(session);
  const agent = agentFor(flags);
  await serveMcp((tool, args, signal) => agent.call(tool, args, { signal }));
  const trace = await agent.close(tracePathFor('mcp'));
  if (trace) console.error(`hands: the trace is ${trace}`);
}
