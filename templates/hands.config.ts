import { defineConfig } from 'hands';

export default defineConfig({
  testDir: 'tests',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  use: {
    // Your app: a name on PATH, or a path from this folder.
    launch: { command: 'galculator' },
    trace: 'retain-on-failure',
  },
});
