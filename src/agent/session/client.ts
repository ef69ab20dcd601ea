// Talks to a named session, in lines of JSON. Each verb loads this, so it imports next to nothing.
import { rmSync } from 'node:fs';
import { createConnection, type Socket } from 'node:net';
import { AgentError, type ToolOutcome } from '../errors.js';
import { socketOf } from './files.js';

export interface Request {
  verb: string;
  /** As an object, or as the words of a command line. */
  args?: unknown;
  words?: string[];
  cwd: string;
  /** Who writes. */
  owner: string;
  /** The session's id, if the caller wants no other. */
  id?: string;
  /** Asks for no answer: the owner is there for as long as this connection is. */
  isPresence?: boolean;
}

export type Reply = ToolOutcome & { session?: { name: string; id: string } };

/** A socket that nothing listens on is left from a session that was killed, and is removed. */
export function connect(name: string): Promise<Socket> {
  const path = socketOf(name);
  return new Promise((resolve, reject) => {
    const socket = createConnection(path, () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'ECONNREFUSED') rmSync(path, { force: true });
      const fate = error.code === 'ECONNREFUSED' ? 'has died, and has now been removed' : 'does not exist';
      const isGone = error.code === 'ECONNREFUSED' || error.code === 'ENOENT';
      reject(
        isGone
          ? new AgentError(
              'no_session',
              `The session ${name} ${fate}. Start it with: hands session start ${name} -- COMMAND`,
            )
          : error,
      );
    });
  });
}

/** One request for each connection. If that closes first, the session cancels the call. */
export async function ask(name: string, request: Request, signal?: AbortSignal): Promise<Reply> {
  const socket = await connect(name);
  signal?.addEventListener('abort', () => socket.destroy());
  if (signal?.aborted) socket.destroy();
  else socket.write(`${JSON.stringify(request)}\n`);
  let text = '';
  socket.setEncoding('utf8').on('data', (more) => {
    text += more;
  });
  await new Promise((resolve) => socket.on('close', resolve));
  if (!text.endsWith('\n'))
    throw new AgentError(
      'unknown_outcome',
      `The session ${name} went before it answered. What came of the call is not known.`,
    );
  return JSON.parse(text);
}
