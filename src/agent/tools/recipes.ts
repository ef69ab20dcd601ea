import { z } from 'zod';
import { RecipeError } from '../../recipes/errors.js';
import { runOnHost } from '../../recipes/host-driver.js';
import { makePlan, type Plan } from '../../recipes/plan.js';
import { parseRecipe, type Recipe, readRecipe, recipeFrom } from '../../recipes/recipe.js';
import { resolveSentence } from '../../recipes/resolve.js';
import { type Entry, readSchemas } from '../../recipes/schemas.js';
import { validate } from '../../recipes/validate.js';
import type { Agent } from '../agent.js';
import { APP } from '../elements.js';
import { AgentError } from '../errors.js';
import { runOnApp } from '../recipe-driver.js';
import type { ToolResult } from '../tool.js';
import { defineTool, type Tool } from './define.js';

const SCHEMAS = { schemas: z.array(z.string()).optional().describe("Paths of the app's schemas") };
const SOURCE = {
  path: z.string().optional(),
  recipe: z
    .union([z.string(), z.looseObject({})])
    .optional()
    .describe('Or the recipe itself, as JSON or as lines'),
  ...SCHEMAS,
};
const BOUND = { ...SOURCE, set: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional() };

type Arguments = z.output<z.ZodObject<typeof BOUND>>;

async function recipeOf(agent: Agent, { path, recipe }: Arguments): Promise<Recipe> {
  if ((path === undefined) === (recipe === undefined))
    throw new AgentError('bad_arguments', 'Give either "path" or "recipe".');
  if (path !== undefined) return readRecipe(agent.path(path));
  return typeof recipe === 'string' ? parseRecipe(recipe, 'recipe') : recipeFrom(recipe);
}

function schemasOf(agent: Agent, { schemas = [] }: Arguments): Promise<Entry[]> {
  return readSchemas(schemas.map((path) => agent.path(path)));
}

async function planOf(agent: Agent, args: Arguments): Promise<Plan> {
  const values = new Map(Object.entries(args.set ?? {}).map(([name, value]) => [name, String(value)]));
  return makePlan(await recipeOf(agent, args), values, await schemasOf(agent, args));
}

async function asJson(make: () => Promise<object>): Promise<ToolResult> {
  const data = await make().catch((error) => {
    throw error instanceof RecipeError ? new AgentError('bad_arguments', JSON.stringify(error)) : error;
  });
  if ('ok' in data && !data.ok) throw new AgentError('failed', JSON.stringify(data));
  return { text: JSON.stringify(data), data };
}

export const RECIPE_TOOLS: Tool[] = [
  defineTool({
    name: 'recipe_validate',
    description: 'Checks a gpui-agent recipe.',
    effect: 'reads',
    group: 'recipes',
    input: SOURCE,
    example: { path: 'add.json' },
    run: (agent, args) => asJson(async () => validate(await recipeOf(agent, args), await schemasOf(agent, args))),
  }),
  defineTool({
    name: 'recipe_plan',
    description: 'A recipe\'s steps in order, with their effects, and with its parameters from "set".',
    effect: 'reads',
    group: 'recipes',
    input: BOUND,
    example: { path: 'add.json', set: { title: 'Tea' } },
    run: (agent, args) => asJson(() => planOf(agent, args)),
  }),
  defineTool({
    name: 'recipe_run',
    description: 'Runs a recipe on a launched app, or with none on the host of GPUI_AGENT_ADDR, and gives its receipt.',
    effect: 'acts',
    group: 'recipes',
    input: {
      ...APP,
      ...BOUND,
      yes: z.boolean().optional().describe('Lets it end the app'),
      screenshot_dir: z.string().optional(),
    },
    example: { path: 'add.json', set: { title: 'Tea' } },
    run: (agent, { app, yes, screenshot_dir: folder, ...args }) =>
      asJson(async () => {
        const [plan, options] = [await planOf(agent, args), { yes, screenshotDir: folder && agent.path(folder) }];
        return app === undefined && agent.apps.length === 0
          ? runOnHost(plan, options)
          : runOnApp(agent, agent.app(app), plan, options);
      }),
  }),
  defineTool({
    name: 'recipe_resolve',
    description: "Turns a sentence into a recipe by the app's schema, or refuses if it is unsure. It runs nothing.",
    effect: 'reads',
    group: 'recipes',
    input: { intent: z.string().max(2000), ...SCHEMAS },
    example: { intent: 'add a todo titled Tea' },
    run: (agent, args) => asJson(async () => resolveSentence(args.intent, await schemasOf(agent, args))),
  }),
];
