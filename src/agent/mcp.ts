// The tools over the Model Context Protocol, on stdio.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { packageRoot, version } from '../base/package.js';
import type { ToolOutcome } from './errors.js';
import { listTools } from './listing.js';
import type { ToolGroup } from './tool.js';
import { TOOLS } from './tools/index.js';

/** In milliseconds. Clients give up on a call that has been silent for a minute. */
const PROGRESS_INTERVAL = 2000;

export type Caller = (tool: string, args: unknown, signal: AbortSignal) => Promise<ToolOutcome>;

function toResult(outcome: ToolOutcome): CallToolResult {
  if (!outcome.ok)
    return { isError: true, content: [{ type: 'text', text: `${outcome.error.code}: ${outcome.error.message}` }] };
  const { text, image } = outcome;
  return {
    content: [
      { type: 'text', text },
      ...(image ? [{ type: 'image', data: image, mimeType: 'image/png' } as const] : []),
    ],
  };
}

/** The SDK's own checks of arguments would not say how to correct them. */
function createServer(call: Caller, groups: readonly ToolGroup[]): Server {
  const instructions = readFileSync(join(packageRoot, 'docs/agent-guide.md'), 'utf8');
  const server = new Server({ name: 'hands', version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler('tools/list', () => ({ tools: listTools(TOOLS, groups) }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq: { signal, notify, _meta } }) => {
    const [progressToken, start] = [_meta?.progressToken, performance.now()];
    const tellProgress = (): void => {
      if (progressToken === undefined) return;
      const progress = Math.round((performance.now() - start) / 1000);
      const message = `${params.name} has run for ${progress} s`;
      notify({ method: 'notifications/progress', params: { progressToken, progress, message } }).catch(() => {});
    };
    const timer = setInterval(tellProgress, PROGRESS_INTERVAL);
    return toResult(await call(params.name, params.arguments, signal).finally(() => clearInterval(timer)));
  });
  return server;
}

/** Resolves once the client has gone. A tool whose group is not in `groups` is not listed, but can still be called. */
export async function serveMcp(call: Caller, groups: readonly ToolGroup[]): Promise<void> {
  const connection = serveStdio(() => createServer(call, groups));
  await new Promise((resolve) => {
    process.stdin.on('close', resolve).on('end', resolve);
    process.stdout.on('error', resolve);
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
  await connection.close();
}
