import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, startDesktop } from 'hands';
import { expect, failure } from '../support/test.js';

const test = base.extend({
  // Not in the output folder, where a tool that walks the project would follow the links.
  template: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'template-'));
    mkdirSync(join(folder, 'template'));
    await use(join(folder, 'template'));
    rmSync(folder, { recursive: true });
  },
});

test('should change nothing outside the home through the links of a template', async ({ template }) => {
  const outside = join(template, '../outside');
  mkdirSync(join(outside, 'gtk-3.0'), { recursive: true });
  for (const name of ['note.txt', 'gtk-3.0/settings.ini']) writeFileSync(join(outside, name), 'original');
  symlinkSync('note.txt', join(outside, 'alias.txt'));
  symlinkSync(join(outside, 'note.txt'), join(template, 'note.txt'));
  symlinkSync('../outside', join(template, 'documents'));
  symlinkSync(outside, join(template, '.config'));

  await using desktop = await startDesktop({ homeTemplate: template });
  const script = `cat note.txt documents/alias.txt; find . -type l
    echo changed >note.txt; echo changed >documents/alias.txt; rm documents/note.txt`;
  const shell = await desktop.launch('sh', { args: ['-c', script], waitFor: 'process' });
  expect(await shell.waitForExit()).toMatchObject({ code: 0, stdout: 'originaloriginal' });
  expect(readdirSync(outside, { recursive: true }).sort()).toEqual([
    'alias.txt',
    'gtk-3.0',
    'gtk-3.0/settings.ini',
    'note.txt',
  ]);
  for (const name of ['note.txt', 'gtk-3.0/settings.ini'])
    expect(readFileSync(join(outside, name), 'utf8')).toBe('original');
});

for (const [title, make, cause] of [
  ['a dangling link', (path) => symlinkSync('nowhere', path), 'is a link to nowhere, which does not exist'],
  ['a link to itself', (path) => symlinkSync('entry', path), 'is a link in a loop of links'],
  ['a link to the template', (path) => symlinkSync('.', path), 'That loop has no end'],
  ['a link to the root folder', (path) => symlinkSync('/', path), 'That loop has no end'],
  ['a link to the folder of the fresh home', (path) => symlinkSync(tmpdir(), path), 'That loop has no end'],
  ['a named pipe', (path) => execFileSync('mkfifo', [path]), 'is a named pipe (FIFO)'],
  ['a link to a device', (path) => symlinkSync('/dev/zero', path), 'is a device'],
]) {
  test(`should name ${title} in a template`, async ({ template }) => {
    make(join(template, 'entry'));
    const message = await failure(startDesktop({ homeTemplate: template }));
    expect(message).toContain(`homeTemplate: ${join(template, 'entry')} `);
    expect(message).toContain(cause);
  });
}
