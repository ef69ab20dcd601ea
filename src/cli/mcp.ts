import { tracePathFor } from '../agent/agent.js';
import { failureOf } from '../agent/errors.js';
import { serveMcp } from '../agent/mcp.js';
import { ask, connect } from '../agent/session/client.js';
import { TOOL_GROUPS, type ToolGroup } from '../agent/tool.js';
import { isRecord } from '../base/collections.js';
import { agentFor, type DesktopFlags } from './desktop-flags.js';

/** It keeps to the session that it has joined, and never acts on a later one of that name. */
async function join(name: string, groups: ToolGroup[]): Promise<void> {
  const caller = { cwd: process.cwd(), owner: `mcp-${process.pid}` };
  const status = await ask(name, { ...caller, verb: 'status' });
  const id = status.session?.id;
  const isLive = status.ok && isRecord(status.data) && status.data.isLive;
  const presence = await connect(name);
  presence.write(`${JSON.stringify({ ...caller, verb: '', id, isPresence: true })}\n`);
  await serveMcp(
    (verb, args, signal) => ask(name, { ...caller, verb, args, id }, signal).catch(failureOf),
    isLive ? [...groups, 'desktop'] : groups,
  );
  presence.destroy();
}

function groupsIn(list = ''): ToolGroup[] {
  const names = list.split(',').filter(Boolean);
  const unknown = names.find((name) => ![...TOOL_GROUPS, 'all'].includes(name));
  if (unknown) throw new Error(`--tools takes ${TOOL_GROUPS.join(', ')} or all, and not ${unknown}.`);
  return TOOL_GROUPS.filter((group) => names.includes(group) || names.includes('all'));
}

export async function mcpCommand({
  session,
  tools,
  ...flags
}: DesktopFlags & { session?: string; tools?: string }): Promise<void> {
  const groups = groupsIn(tools);
  if (session !== undefined && Object.keys(flags).length > 0)
    throw new Error('A session has its desktop already, so --session takes no flag but --tools.');
  if (session !== undefined) return join(session, groups);
  const agent = agentFor(flags);
  await serveMcp(
    (tool, args, signal) => agent.call(tool, args, { signal }),
    agent.isLive ? [...groups, 'desktop'] : groups,
  );
  const trace = await agent.close(tracePathFor('mcp'));
  if (trace) console.error(`hands: the trace is ${trace}`);
}
