import { defineConfig } from '../support/config.js';

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  globalSetup: './shared-files.js',
  timeout: 600_000,
  outputDir: '../../reports/results',
  reporter: 'list',
});
