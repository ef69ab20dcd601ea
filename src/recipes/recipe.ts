// A recipe as it was written, in JSON or in lines.
import { basename, extname } from 'node:path';
import { z } from 'zod';
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';
import { RecipeError, validateWith } from './errors.js';
import { parseJson, readText } from './files.js';
import { validateOperation } from './operations.js';
import { namesIn, PARAM, type Param } from './params.js';
import { parseWants } from './wants.js';

const MAX_STEPS = 256;

export interface RecipeStep {
  id: string;
  op: HostOperation;
  needs: string[];
  screenshot: boolean;
  /** The `scroll_until` step whose node is this one's target. */
  nodeFrom?: string;
}

export interface Recipe {
  name: string;
  app?: string;
  params: Param[];
  steps: RecipeStep[];
}

const TOP = z.strictObject({
  $schema: z.string().nullish(),
  v: z.number().optional(),
  name: z.string(),
  app: z.string().nullish(),
  params: z.array(z.unknown()).default([]),
  steps: z.array(z.unknown()),
});

const STEP = z.looseObject({
  id: z.string(),
  op: z.string(),
  needs: z.array(z.string()).default([]),
  screenshot: z.boolean().default(false),
});

function stepsFrom(written: unknown[]): RecipeStep[] {
  if (written.length === 0 || written.length > MAX_STEPS)
    throw new RecipeError('invalid', `A recipe has 1 to ${MAX_STEPS} "steps", and this has ${written.length}.`);
  const steps = written.map((each, index): RecipeStep => {
    const label = (each as { id?: unknown } | null)?.id;
    const { id, needs, screenshot, ...op } = validateWith(
      STEP,
      each,
      'parse',
      typeof label === 'string' ? label : `#${index + 1}`,
    );
    validateOperation(op, id);
    return { id, needs, screenshot, op };
  });
  for (const step of steps) {
    const source = steps.find(({ id, op }) => op.op === 'scroll_until' && step.op.target === `$${id}.node`);
    if (source) Object.assign(step, { nodeFrom: source.id, op: { ...step.op, target: `$$${source.id}.node` } });
  }
  return steps;
}

export function recipeFrom(value: unknown): Recipe {
  const version = (value as { v?: unknown } | null)?.v ?? 1;
  if (version !== 1)
    throw new RecipeError('unsupported_version', `The field "v" must be 1, not ${JSON.stringify(version)}.`);
  const { name, app, params, steps } = validateWith(TOP, value, 'parse');
  if (!name.trim()) throw new RecipeError('invalid', 'The field "name" is empty.');
  return {
    name,
    app: app ?? undefined,
    params: validateWith(z.object({ params: z.array(PARAM) }), { params }, 'invalid_param').params,
    steps: stepsFrom(steps),
  };
}

export function parseRecipe(text: string, path: string): Recipe {
  if (extname(path).toLowerCase() === '.json' || text.trimStart().startsWith('{'))
    return recipeFrom(parseJson(text, 'parse', 'The recipe'));
  const steps = stepsFrom(parseWants(text));
  const params = [...new Set(steps.flatMap(({ op }) => namesIn(op)))].map((name) => PARAM.parse(name));
  return { name: path === '-' ? 'stdin' : basename(path, extname(path)), params, steps };
}

export async function readRecipe(path: string): Promise<Recipe> {
  return parseRecipe(await readText(path), path);
}
