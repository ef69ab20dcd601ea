import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../base/package.js';
import { findConfig } from '../runner/playwright-cli.js';

/** By the file that it becomes. */
const TEMPLATES = {
  'hands.config.ts': 'hands.config.ts',
  'tests/first.spec.ts': 'first.spec.ts',
  '.github/workflows/hands.yml': 'workflow.yml',
};

/** Never overwrites a file. */
export function initCommand(): void {
  for (const [path, template] of Object.entries(TEMPLATES)) {
    const existing = path === 'hands.config.ts' ? findConfig('.') : existsSync(path) && path;
    console.log(existing ? `Kept  ${existing}` : `Wrote ${path}`);
    if (existing) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, readFileSync(join(packageRoot, 'templates', template)), { flag: 'wx' });
  }
  const ignored = existsSync('.gitignore') ? readFileSync('.gitignore', 'utf8') : '';
  if (!/^\ufeff?\/?reports\/?\s*$/m.test(ignored)) {
    writeFileSync('.gitignore', `${/(^|\n)$/.test(ignored) ? '' : '\n'}/reports/\n`, { flag: 'a' });
    console.log('Added /reports/ to .gitignore');
  }
  console.log(
    '\nThe first spec tests galculator. Install that, or name your app in the config. Then:\n  npx hands install\n  npx hands test',
  );
}
