import { defineConfig } from '../tests/support/config.js';

export default defineConfig({
  workers: 1,
  outputDir: '../reports/results',
  reporter: 'dot',
});
