import { defineConfig } from 'hands';
import { snapshotPathTemplate } from './snapshot-path.js';

export default defineConfig({
  snapshotPathTemplate,
  fullyParallel: true,
  outputDir: '../reports/results',
  reporter: [['list'], ['html', { outputFolder: '../reports/html', open: 'never' }]],
});
