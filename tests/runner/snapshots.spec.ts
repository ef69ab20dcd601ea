import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { pythonApp } from '../support/fixture-app.js';
import { writePng } from '../support/png.js';
import { expect, spec, test } from '../support/project.js';

const GALCULATOR = { command: 'galculator' };
const FOLDER = 'a.spec.ts-snapshots';
const config = (settings) =>
  `import { defineConfig } from 'hands';\nexport default defineConfig(${JSON.stringify(settings)});`;
const bytes = (project, name) => readFileSync(join(project.folder, FOLDER, name));

const expectPassed = ({ code, output }) => expect(code, output).toBe(0);

/** The environment says what is typed. */
const typing = (assertions) =>
  spec(
    GALCULATOR,
    `test('looks', async ({ app, desktop }) => {
      await desktop.keyboard.type(process.env.KEYS ?? '');
      ${assertions}
    });`,
  );

test('should write, compare and update baselines in each mode', async ({ project }) => {
  test.slow();
  project.write({
    'hands.config.ts': config({ expect: { timeout: 700 }, retries: 1 }),
    'a.spec.ts': typing(`await expect(app).toHaveScreenshot();
      await expect(app.getByRole('button', { name: '8' })).toHaveScreenshot();
      await expect(app.getByRole('textbox')).toMatchAriaSnapshot({ name: 'display.aria.yml' });`),
  });
  const run = (KEYS, ...flags) => project.hands(['test', ...flags], { KEYS });

  expect(await run('', '--update-snapshots=none', '--retries=0')).toMatchObject({
    code: 1,
    output: expect.stringContaining("doesn't exist"),
  });
  expect(existsSync(join(project.folder, FOLDER))).toBe(false);
  const first = await run('');
  expect(first).toMatchObject({ code: 1, output: expect.stringContaining('writing actual') });
  expect(first.output).not.toContain('Retry #1');
  expect(readdirSync(join(project.folder, FOLDER))).toEqual([
    'display.aria.yml',
    'looks-1-linux.png',
    'looks-2-linux.png',
  ]);
  expectPassed(await run(''));

  const [window, key] = [
    bytes(project, 'looks-1-linux.png'),
    writePng(PNG.sync.read(bytes(project, 'looks-2-linux.png')), { depth: 16, interlaced: true }),
  ];
  project.write({ [`${FOLDER}/looks-2-linux.png`]: key });
  const result = await project.resultOf(['--update-snapshots=missing', '--retries=0'], { KEYS: '12' });
  expect(result.error.message).toMatch(
    /pixels \(ratio 0.01 of all image pixels\) are different.\s+Changed:\s+getByRole\('textbox'\): \d+ pixels\n/,
  );
  expect(result.attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['looks-1-expected.png', 'looks-1-actual.png', 'looks-1-diff.png']),
  );
  expect(bytes(project, 'looks-1-linux.png')).toEqual(window);

  expectPassed(await run('12', '-u'));
  expect(bytes(project, 'looks-1-linux.png')).not.toEqual(window);
  expect(bytes(project, 'looks-2-linux.png')).toEqual(key);
  expect(project.read(`${FOLDER}/display.aria.yml`)).toBe('- /match: exact\n- textbox [readonly]: 12\n');

  project.write({ [`${FOLDER}/looks-1-linux.png`]: 'version https://git-lfs.github.com/spec/v1\n' });
  expect((await run('', '-u', '--retries=0')).output).toContain('looks-1-linux.png is a Git LFS pointer');
  expectPassed(await run('12', '--ignore-snapshots'));
  expectPassed(await run('', '--update-snapshots=all'));
  expect(bytes(project, 'looks-1-linux.png')).toEqual(window);
});

test('should take tolerances, paths and modes from the config, and put the scale in the name', async ({ project }) => {
  project.write({
    'hands.config.ts': config({
      expect: {
        timeout: 300,
        toHaveScreenshot: { maxDiffPixels: 500, pathTemplate: 'looks/{arg}{ext}' },
        toMatchAriaSnapshot: { children: 'equal' },
      },
      use: { screen: { scale: 2 } },
      updateSnapshots: 'missing',
    }),
    'a.spec.ts': typing(`const mask = [app.getByRole('textbox')];
      await expect(app).toHaveScreenshot('start.png');
      await expect(app).toHaveScreenshot(['masked', 'start.png'], { mask, scale: 'device' });
      await desktop.keyboard.type('8');
      await expect(app).toHaveScreenshot('start.png');
      await expect(app).toHaveScreenshot('start.png', { maxDiffPixels: 0, threshold: 1 });
      await expect(app).not.toHaveScreenshot('start.png', { maxDiffPixels: 0 });
      await expect(app).not.toHaveScreenshot('start.png', { maxDiffPixelRatio: 0 });
      await expect(app).toHaveScreenshot(['masked', 'start.png'], { mask, scale: 'device', maxDiffPixels: 0 });
      await expect(expect(app).not.toHaveScreenshot('start.png')).rejects.toThrow('It is like the baseline');
      await expect(expect(app).not.toHaveScreenshot('none.png')).rejects.toThrow('writes none');
      await expect(expect(app).toHaveScreenshot('a.png', { threshold: 2 })).rejects.toThrow('from 0 to 1');
      await expect(expect(app).toHaveScreenshot('a.jpg')).rejects.toThrow('must end in .png');
      await expect(app).not.toMatchAriaSnapshot('- button "8"');`),
  });
  expectPassed(await project.hands(['test']));
  const widthOf = (name) => PNG.sync.read(readFileSync(join(project.folder, 'looks', name))).width;
  expect(widthOf('masked/start-scale2.png')).toBe(2 * widthOf('start-scale2.png'));
});

test('should write no baseline of a picture that never stands still, unless that part is masked', async ({
  project,
}) => {
  project.write({
    'a.spec.ts': spec(
      pythonApp('restless.py'),
      `test('moves', async ({ app }) => {
        await expect(expect(app).toHaveScreenshot('moving.png', { timeout: 500 })).rejects.toThrow(/never stood still[^]*Changed:\\s+getByText\\('Tick/);
        await expect(app).toHaveScreenshot('masked.png', { mask: [app.getByText('Tick')] });
      });`,
    ),
  });
  expectPassed(await project.hands(['test', '-u']));
  expect(readdirSync(join(project.folder, FOLDER))).toEqual(['masked-linux.png']);
});

test("should rewrite an inline snapshot with an app's text as text, and read a file with CRLF and a BOM", async ({
  project,
}) => {
  const text = ['`$', '{process.exit(3)} \\n {indent} $& \'a\' "b" #c: d'].join('');
  project.write({
    [`${FOLDER}/saved.aria.yml`]: '\ufeff- window:\r\n  - menubar:\r\n    - menuitem "File"\r\n\r\n',
    'a.spec.ts': spec(
      { command: 'mousepad' },
      `test('inline', async ({ app }) => {
  await app.getByRole('textbox').fill(${JSON.stringify(text)});
  await expect(app).toMatchAriaSnapshot({ name: 'saved.aria.yml' });
  await expect(app.getByRole('textbox')).toMatchAriaSnapshot('');
});`,
    ),
  });
  expect(await project.hands(['test', '--update-snapshots=missing', '--update-source-method=overwrite'])).toMatchObject(
    { code: 0 },
  );
  expect(project.read('a.spec.ts')).toMatch(
    /toMatchAriaSnapshot\(`\n {4}- \/match: exact\n {4}- textbox: .*process.*\n {2}`\)/,
  );
  expectPassed(await project.hands(['test', '--update-snapshots=none']));
});

test('should list the absences that rest on OCR alone, beside any reporter', async ({ project }) => {
  project.write({
    'a.spec.ts': spec(
      pythonApp('treeless.py', 'form'),
      `test('calm', ({ app }) => expect(app.getByText('Error')).toBeHidden());`,
    ),
  });
  const { code, output } = await project.hands(['test', '--reporter=dot', '--add-reporter', 'junit']);
  expect(code).toBe(0);
  expect(output).toContain('<testsuites');
  expect(output).toContain(
    "Absences that rest on OCR alone, which can miss text:\n    getByText('Error')  (a.spec.ts:3 › calm)",
  );
  await expect.poll(() => project.leftovers()).toEqual([]);
});
