import { defineConfig } from '@playwright/test';

// The unit tests import src/ itself, so they need no build, no native part and no desktop.
export default defineConfig({
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: 'dot',
  outputDir: '../../reports/unit',
});
