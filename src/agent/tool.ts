// What a tool is, and how its arguments are checked.
import { z } from 'zod';
import { mostAlike } from '../model/similarity.js';
import { AgentError } from './errors.js';

export interface ToolResult {
  text: string;
  data?: unknown;
  image?: Buffer;
  /** A last line, which a batch gives only for its last action. */
  proposal?: string;
}

/** Those that an MCP server lists only on request. */
export const TOOL_GROUPS = ['desktop', 'browser', 'computer', 'embedded', 'recipes'] as const;

export type ToolGroup = (typeof TOOL_GROUPS)[number];

/** `Runner` is what it runs on. Code that only describes a tool leaves that open. */
export interface ToolOf<Runner = never, Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** `reads` changes nothing. `saves` writes a file. `acts` sends input, which may destroy something. */
  effect: 'reads' | 'saves' | 'acts';
  group?: ToolGroup;
  /** It is about the project, and so does not go to the session of a test that is being debugged. */
  staysWithCaller?: boolean;
  /** What it does is the work of the test that is being debugged, and not the agent's. */
  letsTestAct?: boolean;
  input: Input;
  /** The list of tools describes the arguments that both have only for that other one. */
  sharesArgumentsWith?: string;
  /** Arguments that are right, which an error about wrong ones shows. */
  example: z.input<Input>;
  run(agent: Runner, args: z.output<Input>): Promise<ToolResult>;
}

export function schemaOf({ input }: ToolOf): {
  type: 'object';
  properties: Record<string, { type?: string; description?: string }>;
} {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return { properties: {}, ...schema, type: 'object' } as ReturnType<typeof schemaOf>;
}

export function findTool<Runner>(tools: ToolOf<Runner>[], name: string): ToolOf<Runner> {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  const names = tools.map((each) => each.name);
  const [alike] = mostAlike(name, names);
  throw new AgentError(
    'bad_arguments',
    `There is no tool ${JSON.stringify(name)}. ${alike ? `Did you mean ${alike}?` : `There are: ${names.join(', ')}.`}`,
  );
}

export function misuse({ name, example, input }: ToolOf, problem: string): AgentError {
  const all = Object.keys(input.shape).join(', ') || 'no arguments';
  return new AgentError(
    'bad_arguments',
    `${name}: ${problem}\nIt takes: ${all}. For example: ${JSON.stringify(example)}`,
  );
}

export function parseArguments(tool: ToolOf, args: unknown): Record<string, unknown> {
  const { data, error } = tool.input.safeParse(args ?? {});
  if (data) return data;
  const problems = error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw misuse(tool, `${problems.join('; ')}.`);
}
