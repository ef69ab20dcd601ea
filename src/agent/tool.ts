// A tool is defined once, for MCP and for the verbs of a named session.
import { z } from 'zod';
import { mostAlike } from '../model/similarity.js';
import type { Agent } from './agent.js';
import { AgentError } from './errors.js';

export interface ToolResult {
  text: string;
  data?: unknown;
  image?: Buffer;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** `reads` changes nothing. `saves` writes a file. `acts` sends input, which may destroy something. */
  effect: 'reads' | 'saves' | 'acts';
  input: Input;
  /** Arguments that are right, which an error about wrong ones shows. */
  example: z.input<Input>;
  run(agent: Agent, args: z.output<Input>): Promise<ToolResult>;
}

export function defineTool<Shape extends z.ZodRawShape>(
  tool: Omit<Tool<z.ZodObject<Shape, z.core.$strict>>, 'input'> & { input: Shape },
): Tool {
  return { ...tool, input: z.strictObject(tool.input) } as unknown as Tool;
}

export function schemaOf({ input }: Tool): { type: 'object'; properties: Record<string, { type?: string }> } {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { properties: {}, ...schema, type: 'object' } as ReturnType<typeof schemaOf>;
}

export function findTool(tools: Tool[], name: string): Tool {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  const names = tools.map((each) => each.name);
  const [alike] = mostAlike(name, names);
  throw new AgentError(
    'bad_arguments',
    `There is no tool ${JSON.stringify(name)}. ${alike ? `Did you mean ${alike}?` : `There are: ${names.join(', ')}.`}`,
  );
}

export function misuse({ name, example, input }: Tool, problem: string): AgentError {
  const all = Object.keys(input.shape).join(', ') || 'no arguments';
  return new AgentError(
    'bad_arguments',
    `${name}: ${problem}\nIt takes: ${all}. For example: ${JSON.stringify(example)}`,
  );
}

export function parseArguments(tool: Tool, args: unknown): Record<string, unknown> {
  const { data, error } = tool.input.safeParse(args ?? {});
  if (data) return data;
  const problems = error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw misuse(tool, `${problems.join('; ')}.`);
}
