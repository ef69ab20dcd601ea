import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { listen } from '../../dist/host/server.js';
import { hostApp } from './fixture-app.js';
import { test as base } from './test.js';

export const TOKEN = 'example-token';
export const CHALLENGE = `{"v":2,"op":"challenge","nonce":"${'ab'.repeat(32)}"}\n`;

export function launchHost(desktop, path, ...scriptArguments) {
  const { command, ...options } = hostApp(path, ...scriptArguments);
  return desktop.launch(command, options);
}

/** A host app with no window: a field, a button that adds a note, and what it has been asked to do. */
export function notesApp() {
  const [calls, notes] = [[], []];
  let title = '';
  const add = (name) => ({ id: `note-${notes.push(name)}` });
  return {
    ...{ name: 'notes', headless: true, calls },
    tree: () => [
      {
        ...{ id: 'main', role: 'window', name: 'Notes' },
        children: [
          { id: 'title', role: 'textbox', name: 'Title', value: title },
          { id: 'save', role: 'button', name: 'Save' },
          ...notes.map((name, index) => ({ id: `note-${index + 1}`, role: 'listitem', name })),
        ],
      },
    ],
    click: (id) => calls.push(`click ${id}`) && add(title),
    type(_, text) {
      title += text;
      calls.push(`type ${text}`);
    },
    setValue(_, value) {
      title = value;
      calls.push(`set ${value}`);
    },
    commands: { 'notes.add': (args) => calls.push(`add ${JSON.stringify(args)}`) && add(args.title) },
    keybindings: [{ id: 'app.quit', chord: 'cmd-q', run: () => void calls.push('quit') }],
  };
}

export const test = base.extend({
  /** Serves an app with the real server, in this process. */
  serve: async ({ trace: _ }, use) => {
    const hosts = [];
    await use(async (app, settings) => {
      hosts.push(await listen(app, { host: '127.0.0.1', port: 0, token: TOKEN, idleTime: 30_000, ...settings }));
      return { address: hosts.at(-1).address, token: TOKEN };
    });
    for (const host of hosts) host.close();
  },

  /** A host that does what no real one should. Where `answer` returns nothing, it answers as a sound one. */
  rogue: async ({ trace: _ }, use) => {
    const [servers, sockets] = [[], []];
    await use(async (answer, greeting = CHALLENGE) => {
      const requests = [];
      const facts = { app: 'rogue', platform: 'headless', ready: true };
      const nodes = [{ id: 'save', role: 'button', name: 'Save', enabled: true }];
      const server = createServer((socket) => {
        sockets.push(socket.on('error', () => {}));
        socket.write(greeting);
        createInterface({ input: socket })
          .on('error', () => {})
          .on('line', (line) => {
            const request = JSON.parse(line);
            requests.push(request);
            const sound = { v: 2, id: request.id, ok: true, hello: facts, tree: { ...facts, nodes } };
            if (!answer(request, socket, sound)) socket.write(`${JSON.stringify(sound)}\n`);
          });
      });
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return { embedded: { address: `127.0.0.1:${server.address().port}`, token: TOKEN }, requests };
    });
    for (const socket of sockets) socket.destroy();
    for (const server of servers) server.close();
  },
});
