// A task is something that a person does in a real app. What the app leaves behind proves it, and never its tree.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'hands';

export { expect };

/** The files in a desktop's home folder. */
function filesOf({ home }) {
  const path = (name) => join(home, name);
  const read = (name, encoding = 'utf8') => (existsSync(path(name)) ? readFileSync(path(name), encoding) : undefined);
  return {
    path,
    read,
    exists: (name) => existsSync(path(name)),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
    expect: (name, encoding) => expect.poll(() => read(name, encoding), { message: `the file ${name}` }),
    /** The command may fail while the app is in the middle of writing. */
    expectOutput: (command, ...args) =>
      expect.poll(() => spawnSync(command, args, { cwd: home, encoding: 'utf8' }).stdout, { timeout: 15_000 }),
    run: (command, ...args) => execFileSync(command, args, { cwd: home, encoding: 'utf8', stdio: 'pipe' }),
  };
}

/** `name` is that of the app's Debian package. */
export function task(name, toolkit, title, body) {
  test(`${name}: ${title}`, async ({ desktop }, { annotations }) => {
    const version = execFileSync('dpkg-query', ['--show', `--showformat=\${source:Upstream-Version}`, name]);
    annotations.push({ type: 'version', description: `${version}`.replace(/[+~].*/, '') });
    annotations.push({ type: 'toolkit', description: toolkit });
    await body({ desktop, files: filesOf(desktop) });
  });
}
