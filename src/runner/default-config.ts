// Playwright resolves paths from the config's folder, which for this file is inside the package.
import { dirname, resolve } from 'node:path';
import { REPLAY_VARIABLES } from '../debugging/variables.js';
import { defineConfig } from './config.js';

process.env.PLAYWRIGHT_HTML_OUTPUT_DIR ??= resolve('reports/html');
process.env.PLAYWRIGHT_BLOB_OUTPUT_DIR ??= resolve('reports/blob');

const spec = process.env[REPLAY_VARIABLES.spec];

export default defineConfig({
  testDir: spec ? dirname(spec) : resolve(),
  outputDir: resolve('reports/results'),
  respectGitIgnore: !spec,
});
