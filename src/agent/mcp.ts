// The tools over the Model Context Protocol, on stdio.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { packageRoot, version } from '../base/package.js';
import type { ToolOutcome } from './errors.js';
import { schemaOf } from './tool.js';
import { TOOLS } from './tools/index.js';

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

/** Resolves once the client has gone. The SDK's own checks of arguments would not say how to correct them. */
export async function serveMcp(call: Caller): Promise<void> {
  const instructions = readFileSync(join(packageRoot, 'docs/agent-guide.md'), 'utf8');
  const server = new Server({ name: 'hands', version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: TOOLS.map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: schemaOf(tool),
      annotations: {
        readOnlyHint: tool.effect === 'reads',
        destructiveHint: tool.effect !== 'reads',
        idempotentHint: tool.effect !== 'acts',
        // An app can reach files and the network.
        openWorldHint: tool.effect === 'acts',
      },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) =>
    toResult(await call(params.name, params.arguments, signal)),
  );
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => {
    process.stdin.on('close', resolve).on('end', resolve);
    process.stdout.on('error', resolve);
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
  await server.close();
}
