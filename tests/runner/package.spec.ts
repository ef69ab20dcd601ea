import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as hands from 'hands';
import { expect, ROOT, spec, test } from '../support/project.js';

test('should export only what is public', () => {
  expect(Object.keys(hands).sort()).toEqual(['defineConfig', 'errors', 'expect', 'startDesktop', 'test']);
});

test('should build, run and type-check from its tarball', async ({ emptyProject: project }) => {
  test.slow();
  const run = async (...argv) => (await project.start(argv).finished).output;
  const modules = join(project.folder, 'node_modules');
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // The dependencies are linked in, as tests stay off the network.
  for (const name of [...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }), '@types/node']) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name));
  }
  mkdirSync(join(modules, 'hands'));
  await run('npm', 'pack', '--offline', '--ignore-scripts', ROOT);
  await run('tar', '-xf', `hands-${manifest.version}.tgz`, '--strip-components=1', '-C', 'node_modules/hands');
  project.write({
    'a.spec.ts': spec(
      { command: 'galculator' },
      `test('starts', async ({ app }) => {
        await expect(app.getByRole('textbox')).toHaveText('0');
        await expect(app.window()).not.toHaveTitle(/x/);
        // @ts-expect-error
        () => expect(app.getByText('7')).toHaveCount('1');
        // @ts-expect-error
        () => app.getByRole('buton');
      });`,
    ),
    'hands.config.ts': `import { defineConfig } from 'hands';
      export default defineConfig({ use: { screen: { width: 800, height: 600, scale: 1 } } });`,
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "module": "nodenext", "noEmit": true, "types": ["node"] } }',
  });

  expect((await project.hands(['test'])).output).toContain('not built for this machine. Run `npx hands install`');
  expect(await project.hands(['install', '--yes'])).toMatchObject({ code: 0 });
  expect((await project.hands(['test'])).output).toContain('1 passed');
  expect(await run(join(ROOT, 'node_modules/.bin/tsc'))).toBe('');
});
