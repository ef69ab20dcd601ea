import { z } from 'zod';
import { indent, messageOf } from '../../base/errors.js';
import { AgentError, failureOf } from '../errors.js';
import { findTool, parseArguments, type ToolResult } from '../tool.js';
import { APP_TOOLS } from './apps.js';
import { BROWSER_TOOL } from './browser.js';
import { CHECKING_TOOLS } from './checking.js';
import { COMMAND_TOOL } from './command.js';
import { COMPUTER_TOOL } from './computer.js';
import { defineTool, type Tool } from './define.js';
import { EXPORTING_TOOLS } from './exporting.js';
import { HOST_TOOLS } from './hosts.js';
import { KEYBOARD_TOOLS } from './keyboard.js';
import { LOOKING_TOOLS } from './looking.js';
import { POINTER_TOOLS } from './pointer.js';
import { RECIPE_TOOLS } from './recipes.js';
import { SCREENSHOT_TOOLS } from './screenshots.js';
import { SESSION_TOOLS } from './session.js';
import { SHELL_TOOLS } from './shell.js';
import { TESTING_TOOLS } from './testing.js';

const MAX_ACTIONS = 200;

const SINGLE_TOOLS = [
  ...APP_TOOLS,
  ...LOOKING_TOOLS,
  ...SCREENSHOT_TOOLS,
  ...POINTER_TOOLS,
  ...KEYBOARD_TOOLS,
  ...SESSION_TOOLS,
  COMMAND_TOOL,
  ...SHELL_TOOLS,
  COMPUTER_TOOL,
  ...CHECKING_TOOLS,
  ...HOST_TOOLS,
  BROWSER_TOOL,
  ...RECIPE_TOOLS,
  ...EXPORTING_TOOLS,
];

const batch = defineTool({
  name: 'batch',
  description: 'Runs other tools in turn, finding each element just before it is used, and stops at the first failure.',
  effect: 'acts',
  input: {
    actions: z
      .array(z.looseObject({ tool: z.string() }))
      .min(1)
      .max(MAX_ACTIONS)
      .describe("Each has a tool's name, and its arguments"),
  },
  example: {
    actions: [
      { tool: 'type_text', text: 'Hi' },
      { tool: 'press_key', key: 'Control+S' },
    ],
  },
  async run(agent, { actions }) {
    const calls = actions.map(({ tool: name, ...args }, index) => {
      try {
        const tool = findTool(SINGLE_TOOLS, name);
        return { tool, args: parseArguments(tool, args) };
      } catch (error) {
        throw new AgentError('bad_arguments', `Nothing was done, as action ${index + 1} is wrong. ${messageOf(error)}`);
      }
    });
    const results: ToolResult[] = [];
    const receipts = (): string[] => results.map(({ text }, index) => `${index + 1}. ${indent(text).trimStart()}`);
    for (const { tool, args } of calls) {
      try {
        agent.throwIfCancelled();
        results.push(await tool.run(agent, args));
      } catch (cause) {
        const { error } = failureOf(cause);
        const rest = calls.length - results.length - 1;
        const stop = `${results.length + 1}. ${tool.name} failed${rest > 0 ? `, and the ${rest} after it did not run` : ''}: ${error.message}`;
        // That code promises that nothing was done.
        const code = error.code === 'bad_arguments' && results.length > 0 ? 'failed' : error.code;
        throw new AgentError(code, [...receipts(), stop].join('\n'));
      }
    }
    const { image } = results.findLast((result) => result.image) ?? {};
    return { text: receipts().join('\n'), image, proposal: results.at(-1)?.proposal };
  },
});

export const TOOLS: Tool[] = [...SINGLE_TOOLS, batch, ...TESTING_TOOLS];
