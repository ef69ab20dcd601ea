import { defineConfig } from 'hands';

export default defineConfig({
  workers: 1,
  outputDir: '../reports/results',
  reporter: 'dot',
  build: { external: ['**/dist/**'] },
});
