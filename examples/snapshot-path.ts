import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

// Each distribution has its own releases of the toolkits and the fonts, and so its own baselines.
const { ID, VERSION_ID } = parseEnv(readFileSync('/etc/os-release', 'utf8'));

export const snapshotPathTemplate = `{testDir}/baselines/${ID}-${VERSION_ID ?? 'rolling'}/{arg}{ext}`;
