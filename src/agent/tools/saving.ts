import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { readIfPossible } from '../../base/files.js';
import { defineTool, type Tool } from './define.js';

const saveTrace = defineTool({
  name: 'save_trace',
  description: 'Saves the trace of all that was done so far, for `npx hands show-trace`.',
  effect: 'saves',
  input: { path: z.string().endsWith('.zip') },
  example: { path: 'reports/trace.zip' },
  async run(agent, args) {
    const path = agent.path(args.path);
    await agent.desktop.tracing.save(path);
    return { text: `Saved ${path}`, data: { path } };
  },
});

const exportTest = defineTool({
  name: 'export_test',
  description: 'Writes a spec that repeats the actions that succeeded, with the assert calls, for `npx hands test`.',
  effect: 'saves',
  input: {
    path: z.string().regex(/\.(spec|test)\.m?[jt]s$/, 'expected a name that ends in .spec.ts'),
    title: z.string().optional(),
    overwrite: z.boolean().optional(),
  },
  example: { path: 'tests/saves.spec.ts', title: 'saves a note' },
  async run(agent, { title, overwrite, ...args }) {
    const { script, desktop } = agent;
    const path = agent.path(args.path);
    const { source, hasAssertion, variables } = script.render(
      title ?? `uses ${agent.apps.map(({ process }) => process.name.split('/').at(-1)).join(' and ')}`,
      desktop.home,
      agent.ports.secrets.all,
    );
    await mkdir(dirname(path), { recursive: true });
    // Its own earlier export is no one else's work, until someone has edited it.
    const isOwn = agent.exported.has(path) && agent.exported.get(path) === readIfPossible(path);
    await writeFile(path, source, { flag: overwrite || isOwn ? 'w' : 'wx' }).catch((error) => {
      throw error.code === 'EEXIST' ? new Error(`${path} exists. Give another path, or "overwrite": true.`) : error;
    });
    agent.exported.set(path, source);
    const notes = [
      ...(hasAssertion ? [] : ['It asserts nothing yet: call assert, and export again.']),
      ...variables.map((name) => `It needs ${name} in the environment.`),
    ];
    return { text: [`Wrote ${path}`, ...notes, source].join('\n'), data: { path } };
  },
});

export const SAVING_TOOLS: Tool[] = [saveTrace, exportTest];
