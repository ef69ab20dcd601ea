import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { defineConfig } from 'hands';

// Each distribution has its own releases of the toolkits and the fonts, and so its own baselines.
const { ID, VERSION_ID } = parseEnv(readFileSync('/etc/os-release', 'utf8'));

export default defineConfig({
  snapshotPathTemplate: `{testDir}/baselines/${ID}-${VERSION_ID ?? 'rolling'}/{arg}{ext}`,
  fullyParallel: true,
  outputDir: '../reports/results',
  reporter: [['list'], ['html', { outputFolder: '../reports/html', open: 'never' }]],
});
