import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'hands';
import { ROOT } from '../support/project.js';

test('this suite runs the bundle as it was built, without transpiling it again', ({ desktop }) => {
  const folder = join(ROOT, 'dist/bundle');
  const chunks = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(chunks.filter((code) => code.includes(desktop.constructor.toString())).length).toBe(1);
});
