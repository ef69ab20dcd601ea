// These run only in the guest that `npm run test:hyprland` boots, where emulation makes all many times slower.
import { defineConfig } from '../support/config.js';

const use = { seat: 'hyprland', actionTimeout: 60_000 };

const projects = [
  { name: 'lua', use },
  { name: 'conf', use, testMatch: 'settings.spec.ts' },
  // background.spec.ts runs these.
  { name: 'conformance', testDir: '../protocol' },
  { name: 'examples', testDir: '../../examples', testMatch: /(calculator|editors)\.spec/ },
];

export default defineConfig({
  timeout: 400_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: 'list',
  projects: projects.map((each) => ({ ...each, outputDir: `../../reports/${each.name}` })),
});
