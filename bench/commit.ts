// Builds a commit of hands beside this one, so that a benchmark can run both in turn.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../tests/support/project.js';

/** Resolves to what `import 'hands'` gives at that commit. */
export function importCommit(commit) {
  const copy = join(ROOT, 'build', `commit-${commit}`);
  const run = (command, ...args) => execFileSync(command, args, { cwd: copy });
  if (!existsSync(join(copy, 'node_modules'))) {
    mkdirSync(copy, { recursive: true });
    run('git', '-C', ROOT, 'archive', `--output=${join(copy, 'source.tar')}`, commit);
    run('tar', '-xf', 'source.tar');
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  }
  run('scripts/compile');
  run(process.execPath, 'bin/hands.js', 'install', '--yes');
  return import(join(copy, 'dist/bundle/index.js'));
}
