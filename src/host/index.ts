// `hands/host`: lets a Node app that draws its own pixels be driven through a tree of its own.
import { messageOf } from '../base/errors.js';
import { announce } from '../sources/gpui/protocol/discovery.js';
import { DEFAULT_ADDRESS, isSwitchedOn, parseAddress } from '../sources/gpui/protocol/protocol.js';
import type { HostApp } from './app.js';
import { listen, type RunningHost } from './server.js';

export type { Bounds } from '../model/embedded-host.js';
export type { Awaitable, HostApp, HostKeybinding, HostNode, VirtualInput } from './app.js';
export type { RunningHost } from './server.js';

const IDLE_TIME = 30_000;

/**
 * Turns a Node.js app into an embedded host, so that hands can drive it through a tree that the app provides. The
 * settings come from `env`, which defaults to `process.env`.
 *
 * Unless `GPUI_AGENT` is `1`, it opens no port and resolves to undefined. Otherwise it needs `GPUI_AGENT_TOKEN`. See
 * docs/embedded.md#writing-a-host-in-nodejs.
 *
 * @example
 * ```ts
 * import { serveHost } from 'hands/host';
 *
 * let clicks = 0;
 * await serveHost({
 *   name: 'counter',
 *   headless: true,
 *   tree: () => [{ id: 'more', role: 'button', name: `Count ${clicks}` }],
 *   click: () => void clicks++,
 * });
 * ```
 */
export async function serveHost(app: HostApp, env: NodeJS.ProcessEnv = process.env): Promise<RunningHost | undefined> {
  if (!isSwitchedOn(env.GPUI_AGENT)) return undefined;
  const { host, port, isLoopback } = parseAddress(env.GPUI_AGENT_ADDR || DEFAULT_ADDRESS);
  const token = env.GPUI_AGENT_TOKEN;
  if (!token) throw new Error('serveHost: GPUI_AGENT is on, so GPUI_AGENT_TOKEN must be set.');
  if (!isLoopback && !isSwitchedOn(env.GPUI_AGENT_REMOTE))
    throw new Error(`serveHost: ${host} is not loopback, so GPUI_AGENT_REMOTE must be on.`);
  const announceIfPossible = (address: string): (() => void) | undefined => {
    try {
      return announce(address, app.name, env);
    } catch (error) {
      // A client that knows the address needs no record.
      process.emitWarning(`serveHost: clients cannot find this host by its name. ${messageOf(error)}`);
      return undefined;
    }
  };
  return listen(app, { host, port, token, idleTime: IDLE_TIME, announce: announceIfPossible });
}
