import { defineConfig } from 'hands';

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 600_000,
  outputDir: '../../reports/results',
  reporter: 'list',
  build: { external: ['**/dist/**'] },
});
