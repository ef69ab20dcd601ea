// Apps that need flags are recognised behind whatever starts them.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CHROMIUM_OFFLINE, servePage } from '../support/browsers.js';
import { expect, failure, test } from '../support/test.js';

function script(path, ...lines) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ['#!/bin/sh', ...lines, ''].join('\n'));
  chmodSync(path, 0o755);
  return path;
}

for (const x11 of [false, true]) {
  test(`should recognise Chromium behind wrapper scripts${x11 ? ', on X11' : ''}`, async ({ desktop }) => {
    script(join(desktop.home, 'my app/inner'), 'BROWSER=chromium', 'exec env A=1 "$BROWSER" \\', '  "$@"');
    const outer = script(
      join(desktop.home, 'my app/outer'),
      'HERE="$(dirname "$(readlink -f "$0")")"',
      'exec "$HERE/inner" "$@"',
    );
    const { url } = await servePage(desktop.home, '<input aria-label="Field">');
    const app = await desktop.launch(outer, { args: [...CHROMIUM_OFFLINE, `--app=${url}`], x11 });
    await app.getByLabel('Field').fill('Hi 😀');
    await expect(app.getByLabel('Field')).toHaveValue('Hi 😀');
  });
}

test('should add flags for the layout of a packaged Electron app, and for nothing else', async ({ desktop }) => {
  const flagsOf = async (command, options) => {
    const app = await desktop.launch(command, {
      args: ['--ozone-platform=x11', '--', 'file'],
      waitFor: 'process',
      ...options,
    });
    return (await app.waitForExit()).stdout.trim().split(' ');
  };
  const packaged = script(join(desktop.home, 'app/bin/app'), 'echo "$@"');
  writeFileSync(join(desktop.home, 'app/resources.pak'), '');
  const flags = await flagsOf(packaged);
  expect(flags).toContain('--force-renderer-accessibility');
  expect(flags.filter((flag) => /ozone|^--$|file/.test(flag))).toEqual(['--ozone-platform=x11', '--', 'file']);
  expect(flags.includes('--no-sandbox')).toBe(process.getuid() === 0);
  expect(await flagsOf(packaged, { chromium: false })).toHaveLength(3);
  expect(
    await flagsOf(script(join(desktop.home, 'other'), '# not chromium "$@"', 'B=chromium', 'echo "$@"')),
  ).toHaveLength(3);
});

async function wordsOf(desktop, command, options) {
  const app = await desktop.launch(command, { waitFor: 'process', ...options });
  return (await app.waitForExit()).stdout.trim().split(' ');
}

/** The npm package as it is before its first run, with a command that only prints what it is given. */
function installElectron(project) {
  const command = script(join(project, 'node_modules/electron/cli.js'), 'echo "$ELECTRON_TRASH" "$@"');
  writeFileSync(join(project, 'node_modules/electron/install.js'), '');
  mkdirSync(join(project, 'node_modules/.bin'));
  symlinkSync(command, join(project, 'node_modules/.bin/electron'));
  return join(project, 'node_modules/.bin/electron');
}

test("should recognise npm's electron before it has fetched its program, and give it the project's folder", async ({
  desktop,
}, { config }) => {
  const words = await wordsOf(desktop, installElectron(desktop.home), { args: ['.'] });
  expect(words.slice(0, 3)).toEqual(['gio', dirname(config.configFile), '--force-renderer-accessibility']);
});

test('should run what npx would run in the project', async ({ desktop }) => {
  installElectron(desktop.home);
  const cwd = join(desktop.home, 'packages/app');
  mkdirSync(cwd, { recursive: true });
  const words = await wordsOf(desktop, 'npx', { args: ['--no', 'electron', '.'], cwd });
  expect(words.slice(0, 3)).toEqual(['gio', '.', '--force-renderer-accessibility']);
});

/** It answers --appimage-extract as the runtime of an AppImage does, for an image that holds only HELD. */
const IMAGE_RUNTIME = `#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
int main(int count, char **args) {
  if (count == 3 && !strcmp(args[1], "--appimage-extract")) return !fnmatch(args[2], HELD, FNM_PATHNAME) && !fopen("file", "w");
  for (int index = 1; index < count; index++) printf("%s ", args[index]);
}`;

test('should add flags for an AppImage only if it holds the resources of Electron', async ({ desktop }) => {
  const flagged = [];
  for (const held of ['resources.pak', 'usr/lib/app/resources.pak', 'usr/bin/app']) {
    const path = join(desktop.home, `${held.length}.AppImage`);
    execFileSync('cc', ['-x', 'c', `-DHELD="${held}"`, '-o', path, '-'], { input: IMAGE_RUNTIME });
    const image = readFileSync(path);
    image.write('AI\x02', 8);
    writeFileSync(path, image);
    flagged.push((await wordsOf(desktop, path)).includes('--force-renderer-accessibility'));
  }
  expect(flagged).toEqual([true, true, false]);
});

test('should say what to do if Electron may have no sandbox', async ({ desktop }) => {
  const command = script(join(desktop.home, 'app'), 'echo "The SUID sandbox helper binary was found" >&2', 'exit 1');
  expect(await failure(desktop.launch(command))).toContain('chrome-sandbox belong to root');
});
