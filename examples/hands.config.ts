import { defineConfig } from 'hands';

export default defineConfig({
  fullyParallel: true,
  outputDir: '../reports/results',
  reporter: [['list'], ['html', { outputFolder: '../reports/html', open: 'never' }]],
});
