// Playwright resolves paths from the config's folder, which for this file is inside the package.
import { resolve } from 'node:path';
import { defineConfig } from './config.js';

process.env.PLAYWRIGHT_HTML_OUTPUT_DIR ??= resolve('reports/html');
process.env.PLAYWRIGHT_BLOB_OUTPUT_DIR ??= resolve('reports/blob');

export default defineConfig({ testDir: resolve(), outputDir: resolve('reports/results'), respectGitIgnore: true });
