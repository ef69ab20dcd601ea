// The SDK's own client, on `hands mcp` in a user's project.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { test as base, expect } from './project.js';

export { expect };

export const test = base.extend({
  /** Named sessions of this test alone. */
  sessionEnv: ({ project }, use) => use({ XDG_RUNTIME_DIR: project.temporary, XDG_STATE_HOME: project.root }),
  connect: async ({ project, sessionEnv }, use) => {
    const clients = [];
    await use(async (...flags) => {
      const client = new Client(
        { name: 'test', version: '1' },
        { versionNegotiation: { mode: { pin: '2026-07-28' } } },
      );
      const args = ['node_modules/hands/bin/hands.js', 'mcp', ...flags];
      const server = {
        command: process.execPath,
        args,
        cwd: project.folder,
        env: { TMPDIR: project.temporary, ...sessionEnv },
      };
      await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
      clients.push(client);
      const call = async (name, input, isError) => {
        const result = await client.callTool({ name, arguments: input });
        expect(result.isError ?? false, result.content[0].text).toBe(isError);
        return result.content;
      };
      return {
        client,
        /** The text of a call that must succeed, or fail. */
        ok: async (name, input) => (await call(name, input, false))[0].text,
        refused: async (name, input) => (await call(name, input, true))[0].text,
        image: async (name, input) => Buffer.from((await call(name, input, false))[1].data, 'base64'),
      };
    });
    await Promise.all(clients.map((client) => client.close()));
  },
  mcp: async ({ connect }, use) => use(await connect()),
});

/** The ref before that name in a state. */
export function refOf(state, name) {
  return new RegExp(`(e\\d+) "${name}"`).exec(state)[1];
}
