// The host's sockets: the challenge, the limits, and one reply for each line, in order.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { messageOf } from '../base/errors.js';
import { shorten } from '../model/text.js';
import { authFor, codeOfText, MAX_LINE_BYTES, readLines, VERSION } from '../sources/gpui/protocol/protocol.js';
import type { HostApp } from './app.js';
import { Operations } from './operations.js';
import { REQUEST, type Request } from './requests.js';

const MAX_CONNECTIONS = 32;

/** Beyond this many unanswered lines, a connection is not read from. */
const MAX_UNANSWERED = 128;

/** The server that `serveHost` has started. */
export interface RunningHost {
  /** The IP address and the port on which it listens. If you asked for port 0, this has the port that was chosen. */
  readonly address: string;
  /** Stops the server, and closes its connections. */
  close(): void;
}

/** @internal */
export interface ServerSettings {
  host: string;
  port: number;
  token: string;
  idleTime: number;
  /** Is called once it listens. What it returns is called when it stops. */
  announce?(address: string): (() => void) | undefined;
}

function failureLine(id: string, error: string): string {
  return `${JSON.stringify({ v: VERSION, id, ok: false, error: shorten(error, 4000), error_code: codeOfText(error) })}\n`;
}

function parse(line: string): Request {
  const { data, error } = REQUEST.safeParse(JSON.parse(line));
  if (data) return data;
  throw new Error(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
}

function refusalOf({ v, token, auth }: Request, expected: Buffer): string | undefined {
  if (v !== VERSION) return `unsupported protocol version ${v} (want ${VERSION})`;
  if (token) return 'token must not be sent on the wire';
  if (auth == null) return 'automation token required';
  const given = Buffer.from(auth);
  return given.length === expected.length && timingSafeEqual(given, expected) ? undefined : 'invalid automation token';
}

function serveConnection(socket: Socket, operations: Operations, settings: ServerSettings, stop: () => void): void {
  const nonce = randomBytes(32).toString('hex');
  const expected = Buffer.from(authFor(settings.token, nonce));
  const gone = new AbortController();
  let [queue, unanswered] = [Promise.resolve(), 0];
  const write = (line: string): Promise<unknown> => new Promise((resolve) => socket.write(line, resolve));
  const refuse = async (id: string, error: string): Promise<void> => {
    await write(failureLine(id, error));
    socket.destroy();
  };
  const answer = async (line: string): Promise<void> => {
    let request: Request;
    try {
      request = parse(line);
    } catch (error) {
      return refuse('?', `bad json: ${messageOf(error)}`);
    }
    const refusal = refusalOf(request, expected);
    if (refusal) return refuse(request.id, refusal);
    try {
      socket.setTimeout(0);
      const { stops, ...fields } = await operations.run(request, gone.signal).finally(() => {
        socket.setTimeout(settings.idleTime);
      });
      const reply = JSON.stringify({ v: VERSION, id: request.id, ok: true, ...fields });
      if (Buffer.byteLength(reply) > MAX_LINE_BYTES) throw new Error("the reply is over the protocol's limit of 1 MiB");
      await write(`${reply}\n`);
      if (stops) stop();
    } catch (error) {
      await write(failureLine(request.id, messageOf(error)));
    }
  };
  const inTurn = (body: () => Promise<void>): void => {
    if (++unanswered >= MAX_UNANSWERED) socket.pause();
    queue = queue.then(async () => {
      if (!socket.destroyed) await body();
      if (--unanswered === 0) socket.resume();
    });
  };
  socket.on('error', () => {}).on('close', () => gone.abort());
  socket.on('end', () => inTurn(async () => void socket.end()));
  socket.setTimeout(settings.idleTime).on('timeout', () => socket.destroy());
  readLines(
    socket,
    (line) => inTurn(() => answer(line)),
    () => inTurn(() => refuse('?', 'bad request: the line is over 1 MiB')),
  );
  socket.write(`${JSON.stringify({ v: VERSION, op: 'challenge', nonce })}\n`);
}

/** @internal */
export async function listen(app: HostApp, settings: ServerSettings): Promise<RunningHost> {
  const operations = new Operations(app);
  const sockets = new Set<Socket>();
  let withdraw: (() => void) | undefined;
  const close = (): void => {
    withdraw?.();
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    serveConnection(socket, operations, settings, () => {
      close();
      app.onShutdown?.();
    });
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(settings.port, settings.host), 'listening');
  const { address, family, port } = server.address() as AddressInfo;
  const whole = `${family === 'IPv6' ? `[${address}]` : address}:${port}`;
  withdraw = settings.announce?.(whole);
  return { address: whole, close };
}
