// Serves the inspector on loopback, to whoever has its secret address and to no other site.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { messageOf } from '../base/errors.js';
import { packageRoot } from '../base/package.js';
import type { Image } from '../model/image/image.js';
import type { Commands, State } from './messages.js';

const MAX_BODY_BYTES = 64 * 1024;
const TYPES: Record<string, string> = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** Any port, as SSH may forward another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

const HEADERS = {
  'content-security-policy': "default-src 'self'; img-src data:; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export interface InspectorSource {
  commands: Commands;
  state(): State;
  frame(): Promise<Image>;
}

export class InspectorServer {
  readonly #prefix = Buffer.from(`/${randomBytes(16).toString('hex')}/`);
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => response.writeHead(400).end(messageOf(error)));
  });
  readonly #streams = new Set<ServerResponse>();
  #announced = '';

  constructor(private readonly source: InspectorSource) {}

  /** Resolves to its address. */
  async listen(port: number): Promise<string> {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${this.#prefix}`;
  }

  announce(): void {
    const message = `data: ${JSON.stringify(this.source.state())}\n\n`;
    if (message !== this.#announced) for (const stream of this.#streams) stream.write(message);
    this.#announced = message;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #isAllowed({ headers: { host = '', origin }, method, url = '' }: IncomingMessage): boolean {
    const prefix = Buffer.from(url).subarray(0, this.#prefix.length);
    const isOwn = origin === undefined ? method === 'GET' : origin === `http://${host}`;
    return (
      LOOPBACK_HOST.test(host) &&
      isOwn &&
      prefix.length === this.#prefix.length &&
      timingSafeEqual(prefix, this.#prefix)
    );
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(new Map(Object.entries({ ...HEADERS, 'content-type': 'text/plain; charset=utf-8' })));
    if (!this.#isAllowed(request)) return response.writeHead(403).end('Use the address that hands has printed.');
    const name = request.url?.slice(this.#prefix.length) || 'index.html';
    const { commands } = this.source;
    if (request.method === 'POST') {
      if (!Object.hasOwn(commands, name)) throw new Error('There is no such command.');
      if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) throw new Error('The request is too long.');
      const result = await commands[name as keyof Commands]((await json(request)) as never);
      this.announce();
      return response.end(JSON.stringify(result ?? null));
    }
    if (name === 'state') {
      this.#streams.add(response.on('close', () => this.#streams.delete(response)));
      this.#announced = '';
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      return this.announce();
    }
    if (name === 'frame') {
      // zlib runs off the event loop, where a PNG would hold the person's input up.
      const { data, width } = await this.source.frame();
      const body = await promisify(gzip)(data, { level: 1 });
      return response.writeHead(200, { 'content-encoding': 'gzip', 'x-width': width }).end(body);
    }
    const folder = name.endsWith('.js') ? 'dist/inspector/page' : 'templates/inspector';
    const file =
      /^\w+\.(html|css|js)$/.test(name) && (await readFile(join(packageRoot, folder, name)).catch(() => false));
    if (!file) return response.writeHead(404).end();
    return response.writeHead(200, { 'content-type': `${TYPES[extname(name)]}; charset=utf-8` }).end(file);
  }
}
