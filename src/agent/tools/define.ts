// A tool is defined once, for MCP and for the verbs of a named session.

import { z } from 'zod';
import type { Agent } from '../agent.js';
import type { ToolOf } from '../tool.js';

export type Tool = ToolOf<Agent>;

export function defineTool<Shape extends z.ZodRawShape>(
  tool: Omit<ToolOf<Agent, z.ZodObject<Shape, z.core.$strict>>, 'input'> & { input: Shape },
): Tool {
  return { ...tool, input: z.strictObject(tool.input) } as unknown as Tool;
}
