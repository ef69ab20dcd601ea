import { osRelease } from '../../dist/setup/packages.js';
import { defineConfig } from '../support/config.js';

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  use: { actionTimeout: 10_000 },
  outputDir: '../../reports/results',
  metadata: { release: `Debian ${osRelease().VERSION_ID}` },
  reporter: [['list'], ['json', { outputFile: '../../reports/tasks.json' }]],
});
