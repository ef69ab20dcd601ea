// The process of a named session. It tells the command that started it how that went, and then outlives it.
import { failureOf } from '../agent/errors.js';
import type { Reply } from '../agent/session/client.js';
import { SessionServer } from '../agent/session/server.js';
import { agentFor, type DesktopFlags } from './desktop-flags.js';

export interface SessionOrder {
  name: string;
  flags: DesktopFlags;
  lease: number;
  argv: string[];
}

async function start({ name, flags, lease, argv: [command, ...args] }: SessionOrder): Promise<Reply> {
  const agent = agentFor(flags);
  const session = new SessionServer(name, agent, lease);
  await session.listen();
  const exit = (): never => process.exit();
  void session.ended.then(exit);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => session.stop().then(exit, exit));
  const outcome = command ? await agent.call('launch_app', { command, args }) : ({ ok: true, text: '' } as const);
  if (outcome.ok)
    return {
      ...outcome,
      text: `Started ${name}, with the id ${session.id}.\n${outcome.text}`.trimEnd(),
      session: { name, id: session.id },
    };
  await session.stop();
  return outcome;
}

process.once('message', async (order: SessionOrder) => {
  const reply = await start(order).catch(failureOf);
  process.send?.(reply, () => (reply.ok ? process.connected && process.disconnect?.() : process.exit(1)));
});
