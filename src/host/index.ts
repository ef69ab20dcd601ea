// `hands/host`: lets a Node app that draws its own pixels be driven through a tree of its own.
import { DEFAULT_ADDRESS, isSwitchedOn, parseAddress } from '../sources/gpui/protocol/protocol.js';
import type { HostApp } from './app.js';
import { listen, type RunningHost } from './server.js';

export type { HostApp, HostKeybinding, HostNode } from './app.js';
export type { RunningHost } from './server.js';

const IDLE_TIME = 30_000;

/** Resolves to undefined, and opens no port, unless GPUI_AGENT is on. It then needs GPUI_AGENT_TOKEN. `env` has those. */
export async function serveHost(app: HostApp, env: NodeJS.ProcessEnv = process.env): Promise<RunningHost | undefined> {
  if (!isSwitchedOn(env.GPUI_AGENT)) return undefined;
  const { host, port, isLoopback } = parseAddress(env.GPUI_AGENT_ADDR || DEFAULT_ADDRESS);
  const token = env.GPUI_AGENT_TOKEN;
  if (!token) throw new Error('serveHost: GPUI_AGENT is on, so GPUI_AGENT_TOKEN must be set.');
  if (!isLoopback && !isSwitchedOn(env.GPUI_AGENT_REMOTE))
    throw new Error(`serveHost: ${host} is not loopback, so GPUI_AGENT_REMOTE must be on.`);
  return listen(app, { host, port, token, idleTime: IDLE_TIME });
}
