import { CHROMIUM_OFFLINE } from '../support/browsers.js';
import { defineConfig } from '../support/config.js';

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  outputDir: '../../reports/results',
  reporter: 'list',
  use: {
    actionTimeout: 10_000,
    launch: { command: 'app/node_modules/.bin/electron', args: ['app', ...CHROMIUM_OFFLINE] },
  },
});
