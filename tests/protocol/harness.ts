// Talks to a server of the seat protocol with nothing of the product's own client in between.
// With SEAT_SOCKET set, that server is used, and apps start in this process's own environment.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '@playwright/test';
import { SeatPaths, seatEnvironment } from '../../dist/session/environment.js';
import { startPrivateSession } from '../../dist/session/private-session.js';
import { seatSettings } from '../../dist/session/settings.js';
import { TOOLKIT_MODULES } from '../../dist/sources/atspi/toolkits/index.js';
import { pythonApp } from '../support/fixture-app.js';

export { expect };

class Connection {
  messages = [];
  greeting;
  #lastId = 0;
  #waiters = [];

  constructor(path) {
    this.socket = createConnection(path);
    createInterface({ input: this.socket }).on('line', (line) => {
      this.messages.push(JSON.parse(line));
      for (const wake of this.#waiters.splice(0)) wake();
    });
  }

  /** The first message that `matches`, from the index `since` on. */
  async next(matches, since = 0) {
    while (!this.messages.slice(since).some(matches)) await new Promise((wake) => this.#waiters.push(wake));
    return this.messages.slice(since).find(matches);
  }

  /** Sends bytes as they are, and gives the next reply. */
  raw(bytes) {
    const reply = this.next((message) => !message.event, this.messages.length);
    this.socket.write(bytes);
    return reply;
  }

  send(method, params) {
    const id = ++this.#lastId;
    this.socket.write(`${JSON.stringify({ id, method, params })}\n`);
    return this.next((message) => message.id === id);
  }

  async call(method, params) {
    const { result, error } = await this.send(method, params);
    expect(error).toBeUndefined();
    return result;
  }

  async refusal(method, params) {
    return (await this.send(method, params)).error?.code;
  }

  async windows() {
    return (await this.call('windows')).windows;
  }

  async window(title) {
    return (await this.windows()).find((window) => window.title === title);
  }

  async input(window, ...events) {
    await this.call('input', { epoch: this.greeting.epoch, window: window?.id, events });
  }

  can(capability) {
    return this.greeting.capabilities.includes(capability);
  }

  /** A frame, with its colour at a point of the screen. */
  async capture(window) {
    const frame = await this.call('capture', { window: window?.id });
    const bytes = readFileSync(frame.path);
    const offset = (x, y) => (y - frame.bounds.y) * frame.stride + (x - frame.bounds.x) * 4;
    return {
      ...frame,
      colourAt: (x, y) => (bytes.readUInt32LE(offset(x, y)) & 0xffffff).toString(16).padStart(6, '0'),
    };
  }
}

export const tap = (key) => [true, false].map((down) => ({ type: 'key', key, down }));
export const click = (button) => [true, false].map((down) => ({ type: 'button', button, down }));
export const moveInto = ({ bounds }, x, y) => ({ type: 'move', x: bounds.x + x, y: bounds.y + y });

export const test = base.extend({
  server: async ({}, use) => {
    if (process.env.SEAT_SOCKET) return use({ socket: process.env.SEAT_SOCKET, env: process.env });
    const seat = await startPrivateSession(
      seatSettings({ screen: { width: 800, height: 600 }, hasTouch: true }),
      TOOLKIT_MODULES,
    );
    const paths = new SeatPaths(dirname(seat.home));
    await use({ socket: paths.socket('seat'), env: seatEnvironment(paths, TOOLKIT_MODULES) });
    await seat.confirm().finally(() => seat.close());
  },

  connect: async ({ server }, use) => {
    const connections = [];
    await use(async ({ greet = true } = {}) => {
      const connection = new Connection(server.socket);
      connections.push(connection);
      if (greet) connection.greeting = await connection.call('hello', { version: 1 });
      if (greet && connection.can('claim'))
        await connection.call('claim', { pid: process.pid, workspace: 'name:suite' });
      return connection;
    });
    for (const { socket } of connections) socket.destroy();
  },

  seat: async ({ connect }, use) => use(await connect()),

  /** Opens a probe window. `heard()` gives the lines that it has printed. */
  open: async ({ server, seat }, use) => {
    const children = [];
    await use(async (title, colour = '#f00', width = 300, height = 200) => {
      const { command, args } = pythonApp('probe.py', title, colour, `${width}`, `${height}`);
      const child = spawn(command, args, { env: server.env, stdio: ['ignore', 'pipe', 'ignore'] });
      children.push({ child, exit: once(child, 'exit') });
      const lines = [];
      createInterface({ input: child.stdout }).on('line', (line) => lines.push(line));
      const isProbe = (window) => window.pid === child.pid;
      const { windows } = await seat.next((message) => message.event === 'windows' && message.windows.some(isProbe));
      const heard = (pattern) => () => lines.filter((line) => pattern.test(line));
      return { ...windows.find(isProbe), heard };
    });
    for (const { child } of children) child.kill('SIGKILL');
    await Promise.all(children.map(({ exit }) => exit));
  },
});
