// Runs a spec in a user's project, and so in a worker that has run nothing before.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../tests/support/project.js';

/** Imported from this checkout, they would get its `expect`, which does not know the project's locators. */
export function addWorkloads(project) {
  const read = (name) => readFileSync(join(import.meta.dirname, name));
  project.write({
    'workloads.js': read('workloads.ts'),
    'report.js': read('report.ts'),
    'peers/workloads.json': read('peers/workloads.json'),
  });
}

/** Resolves to the JSON that the run has printed after the word `result`. */
export async function resultOf(project, args = [], env = {}) {
  const { code, output } = await project.hands(['test', '--reporter=dot', ...args], env);
  expect(code, output).toBe(0);
  return JSON.parse(/result (.*)/.exec(output)?.[1] ?? 'null');
}
