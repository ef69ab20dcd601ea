import { defineConfig } from '@playwright/test';

// The unit tests import src/ itself, so they need no build, no native part and no desktop.
// A property checks its many values with node:assert, since each `expect` is a step that costs a millisecond.
export default defineConfig({
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: 'dot',
  outputDir: '../../reports/unit',
});
