import { findProgram } from './dist/base/programs.js';
import { snapshotPathTemplate } from './examples/snapshot-path.js';
import { CHROMIUM_OFFLINE } from './tests/support/browsers.js';
import { defineConfig } from './tests/support/config.js';
import { fixtureApp, TOOLKITS } from './tests/support/fixture-app.js';
import { LONG_TESTS } from './tests/support/long.js';

const skipped = process.env.SKIP_LONG ? LONG_TESTS : [];

export default defineConfig({
  grepInvert: skipped,
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  timeout: 60_000,
  projects: [
    // What does not depend on a toolkit runs in one of them only.
    { name: 'api', testDir: 'tests/api', use: { launch: fixtureApp('gtk3') } },
    ...TOOLKITS.map((name) => ({ name, testDir: 'tests/toolkits', use: { launch: fixtureApp(name) } })),
    {
      name: 'embedded',
      testDir: 'tests/toolkits',
      testMatch: /locators|assertions/,
      use: { launch: fixtureApp('embedded') },
    },
    {
      name: 'widgets',
      testDir: 'tests/widgets',
      grepInvert: process.env.WHOLE_TABLE ? [] : [/@table-only/, ...skipped],
    },
    ...['desktop', 'vision', 'services', 'protocol', 'faults', 'runner', 'real-apps', 'trust', 'probe', 'session'].map(
      (name) => ({
        name,
        testDir: `tests/${name}`,
        // These store no baselines, but a test may write one for itself.
        snapshotPathTemplate: 'reports/baselines/{testName}/{arg}{ext}',
      }),
    ),
    ...['traces', 'agent', 'channels', 'person', 'explore'].map((name) => ({
      name,
      testDir: `tests/${name}`,
      use: {
        launchOptions: { executablePath: findProgram('chromium'), args: CHROMIUM_OFFLINE },
        viewport: { width: 1800, height: 1400 },
      },
    })),
    { name: 'examples', testDir: 'examples', snapshotPathTemplate },
  ],
});
