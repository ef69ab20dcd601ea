import { FAULTY_APP } from '../support/faulty-app.js';
import { expect, spec, test } from '../support/project.js';

const TESTS = `
test('adds', async ({ app }) => {
  await app.getByLabel('Title').fill('Coffee');
  await app.getByRole('button', { name: 'Add' }).click();
  await expect(app.getByRole('button', { name: 'Clear' })).toBeEnabled();
});
test('exports', async ({ app }) => {
  await app.menu('File', 'Export...').click();
  await app.getByRole('checkbox', { name: 'Compress' }).check();
});`;

const labelOf = ({ window, kind, name }) => [window, ...(kind === 'dialog' ? [] : name)].filter(Boolean).join(' > ');

for (const toolkit of ['gtk', 'qt'])
  test(`${toolkit}: should report what two workers or two shards have used, and what they only saw`, async ({
    project,
    page,
  }) => {
    test.slow();
    project.write({ 'a.spec.ts': spec({ command: '/usr/bin/python3', args: [FAULTY_APP, toolkit] }, TESTS) });
    const flags = ['test', '--ui-coverage', '--fully-parallel'];
    expect(await project.hands([...flags, '--workers=2'])).toEqual({
      code: 0,
      output: expect.stringContaining('python3: 3 of 16 controls, 1 of 1 dialog, 1 of 13 menu commands'),
    });
    const report = project.read('reports/ui-coverage/coverage.json');
    const labels = (isUsed) => JSON.parse(report).flatMap((part) => (part.used === isUsed ? labelOf(part) : []));
    expect(labels(true).sort()).toEqual(['Add', 'Export', 'Export > Compress', 'File > Export...', 'Title']);
    expect(labels(false)).toEqual(expect.arrayContaining(['Clear', 'Export > Format', 'Tools > Convert > To units']));
    await page.goto(`file://${project.folder}/reports/ui-coverage/index.html`);
    await expect(page.getByRole('article').filter({ hasText: 'Dialog: Export' })).toContainText('1 of 5');

    for (const index of [1, 2])
      await project.hands([...flags, `--shard=${index}/2`, '--reporter=blob'], {
        PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${index}.zip`,
      });
    expect(project.read('reports/ui-coverage/coverage.json')).not.toBe(report);
    expect((await project.hands(['merge-reports', 'blobs'])).output).toContain('3 of 16 controls');
    expect(project.read('reports/ui-coverage/coverage.json')).toBe(report);
  });
