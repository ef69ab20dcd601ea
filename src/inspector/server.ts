// Serves the inspector on loopback, to whoever has its secret address and to no other site.

import { spawn } from 'node:child_process';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { withTimeLimit } from '../base/clock.js';
import { messageOf } from '../base/errors.js';
import { packageRoot } from '../base/package.js';
import { DEBUG_VARIABLES } from '../debugging/variables.js';
import { hasDisplay } from '../desktop/headed-viewer.js';
import type { Image } from '../model/image/image.js';
import type { Commands, State } from './messages.js';

const MAX_BODY_BYTES = 64 * 1024;

/** In milliseconds. A page that has stopped reading must not hold the command up. */
const FLUSH_TIME = 1000;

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

function openInBrowser(url: string, scratch: string): void {
  if (!hasDisplay() || process.env.BROWSER === 'none') return;
  // Other users can read a command line, so the secret goes through a file.
  const file = join(scratch, 'inspector.html');
  writeFileSync(file, `<meta http-equiv="refresh" content="0; url=${url}">`, { mode: 0o600 });
  spawn('xdg-open', [file], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** A process has one, so that the address stays the same from test to test. It never keeps the process alive. */
export class InspectorServer {
  static #shared: Promise<InspectorServer> | undefined;
  readonly #prefix = Buffer.from(`/${process.env[DEBUG_VARIABLES.secret] ?? randomBytes(16).toString('hex')}/`);
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => response.writeHead(400).end(messageOf(error)));
  }).on('connection', (socket) => socket.unref());
  readonly #streams = new Set<ServerResponse>();
  #announced = '';

  private constructor(private source: InspectorSource) {}

  /** Makes the page show that desktop. The first call prints the address, and opens it where there is a desktop. */
  static async show(source: InspectorSource, scratch: string): Promise<InspectorServer> {
    InspectorServer.#shared ??= new InspectorServer(source).#listen(scratch).catch((error) => {
      InspectorServer.#shared = undefined;
      throw error;
    });
    const server = await InspectorServer.#shared;
    server.source = source;
    server.announce();
    return server;
  }

  announce(): void {
    const message = `data: ${JSON.stringify(this.source.state())}\n\n`;
    if (message !== this.#announced) for (const stream of this.#streams) stream.write(message);
    this.#announced = message;
  }

  /** After the last state has been sent. */
  async close(): Promise<void> {
    this.announce();
    const sent = [...this.#streams].map((stream) => new Promise((resolve) => stream.end(resolve)));
    this.#streams.clear();
    await withTimeLimit(FLUSH_TIME, Promise.all(sent));
    this.#server.close().closeAllConnections();
  }

  async #listen(scratch: string): Promise<this> {
    const { HANDS_INSPECTOR_PORT: port = '0', TEST_WORKER_INDEX: worker = '0' } = process.env;
    if (!/^\d*$/.test(port) || Number(port) > 65_535)
      throw new Error(`HANDS_INSPECTOR_PORT must be the number of a port, not ${JSON.stringify(port)}.`);
    await once(this.#server.listen(Number(port), '127.0.0.1').unref(), 'listening').catch((error) => {
      const advice = 'Set HANDS_INSPECTOR_PORT to another, or unset it.';
      throw error.code === 'EADDRINUSE' ? new Error(`The inspector's port ${port} is in use. ${advice}`) : error;
    });
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${this.#prefix}`;
    console.error(`hands: the inspector is at ${url}`);
    // The page of an earlier worker finds its way back by itself.
    if (worker === '0' || !process.env[DEBUG_VARIABLES.secret]) openInBrowser(url, scratch);
    return this;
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
