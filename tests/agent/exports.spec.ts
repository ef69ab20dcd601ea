import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';

const sketch = (code) => pythonApp('sketch.py', 'gtk3', `log = lambda *_: None\n${code}`);
const named = (name) => ({ target: { name } });

const NOTES = sketch(`said = label('Ready'); note = add(Gtk.Entry(), 'Note')
def plain(text, handler): add(Gtk.Button(label=text)).connect('clicked', lambda _: handler())
def save():
  open('note.txt', 'w').write(note.get_text()); said.set_text('Saved to ' + os.getcwd()); print('saved', flush=True)
plain('Save', save); plain('Idle', lambda: None); plain('Raise', lambda: 1 / 0); plain('Quit', lambda: os._exit(3))
plain('Complain', lambda: Gtk.Label().set_selectable(True) or Gtk.Widget.set_size_request(said, -5, -5))
agree = add(Gtk.CheckButton(label='Agree'))
agree.connect('toggled', lambda _: (agree.set_active(False), said.set_text('Refused')))`);

test.beforeEach(() => test.slow());

test('should propose an assertion, replay the export, and say whether that proves its main step', async ({
  mcp,
  project,
}) => {
  await mcp.ok('launch_app', NOTES);
  await mcp.ok('set_value', { ...named('Note'), value: 'Tea' });
  expect(await mcp.ok('click', named('Save'))).toMatch(
    /Files in the home folder: created "note.txt"\nstdout:\n {2}saved\nStep 3 proposes: await expect.poll\(.*note.txt.*\).toBe\('Tea'\);$/,
  );
  expect(await mcp.ok('export_test', { path: 'a.spec.ts', replay: false })).toContain(
    'Warning: it asserts nothing after step 3. Accept its proposal with assert {"step":3}',
  );
  await mcp.ok('assert', { ...named('Note'), value: 'Tea' });
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toMatch(
    /It passed a replay in a new desktop.\nWarning: it also passes without step 3/,
  );
  await mcp.ok('assert', { step: 3 });
  await mcp.ok('click', named('Idle'));
  expect(await mcp.refused('drop_steps', { steps: [1] })).toBe(
    'bad_arguments: Step 2 uses the app of step 1. Nothing was done.',
  );
  expect((await mcp.ok('drop_steps', { steps: [4, 6] })).match(/^\d+/gm)).toEqual(['1', '2', '3', '5']);
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toContain('It fails without step 3, as it should: ');
  expect(readdirSync(project.folder).filter((name) => name.includes('.spec.'))).toEqual(['a.spec.ts']);

  await mcp.ok('drop_steps', { steps: [2] });
  await mcp.ok('assert', { of: 'stdout', contains: 'saved' });
  await mcp.ok('drop_steps', { steps: [3, 5] });
  expect(await mcp.refused('export_test', { path: 'a.spec.ts' })).toMatch(
    /^failed: Wrote .* but its replay failed.*"saved"/s,
  );
  expect(await mcp.ok('reset')).toMatch(/^There are no apps and no steps/);
  expect(await mcp.ok('list_steps')).toBe('There are no steps yet.');
  await mcp.ok('launch_app', NOTES);
  expect(await mcp.refused('read', { of: 'file', path: 'note.txt' })).toMatch(/^not_found/);
});

test('should repeat an action that failed after changing the app, and expect an exit code', async ({
  mcp,
  project,
}) => {
  await mcp.ok('launch_app', NOTES);
  expect(await mcp.ok('click', named('Raise'))).toMatch(/^stderr:\n.*ZeroDivisionError: division by zero/s);
  expect(await mcp.ok('click', named('Complain'))).toMatch(/^Critical: Gtk-CRITICAL: gtk_widget_set_size_request/);
  await mcp.ok('drop_steps', { steps: [2, 3] });
  expect(await mcp.refused('set_value', { ...named('Agree'), value: true, timeout: 1500 })).toMatch(
    /This changed all the same:\ntext "Refused".*\nThe spec repeats this as step 4/s,
  );
  await mcp.ok('assert', named('Refused'));
  expect(await mcp.refused('click', named('Quit'))).toMatch(/^app_crashed: .* exited with code 3/);
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toMatch(
    /It passed a replay.*Step 4: This step failed after it had sent input.*code 3 here.*It fails without step 4/s,
  );
  expect(project.read('a.spec.ts')).toMatch(
    /'Agree' }\).check\({ timeout: 3000 }\)\).rejects.toMatchObject\({ code: 'no_effect', inputDelivered: true }\).*{ code: 3 }/s,
  );
});

test('should assert a file, the clipboard, the selection, a command, an aria snapshot and a picture', async ({
  mcp,
  project,
}) => {
  project.write({
    'hands.config.ts':
      "import { defineConfig } from 'hands';\nexport default defineConfig({ testDir: 'tests', projects: [{ name: 'p' }] });",
  });
  await mcp.ok('launch_app', NOTES);
  await mcp.ok('assert', { of: 'file', path: 'note.txt', state: 'hidden' });
  await mcp.ok('set_value', { ...named('Note'), value: 'Tea time' });
  await mcp.ok('select_text', { ...named('Note'), text: 'time' });
  expect(await mcp.ok('read', { of: 'selection' })).toBe('"time"');
  await mcp.ok('assert', { of: 'selection', ...named('Note'), text: 'time' });
  await mcp.ok('press_key', { key: 'Control+C' });
  await mcp.ok('wait_for', { of: 'clipboard', text: 'time' });
  await mcp.ok('click', named('Save'));
  await mcp.ok('assert', { of: 'file', path: '~/note.txt', contains: 'Tea' });
  await mcp.ok('run_command', { command: 'wc', args: ['-w', 'note.txt'], contains: '2 note' });
  expect(await mcp.ok('assert', { snapshot: 'aria' })).toMatch(/Saved to \/\S+\/home/);
  await mcp.image('assert', { snapshot: 'picture', ...named('Idle') });
  for (const [check, refusal] of [
    [{ of: 'file', path: 'note.txt', text: 'Tea' }, /^assertion_failed: .*note.txt is "Tea time"/],
    [{ of: 'file', path: 'other.txt' }, /^assertion_failed: .*does not exist/],
    [{ of: 'file', path: 'other.txt', text: '' }, /^assertion_failed: .*does not exist/],
    [{ of: 'stderr', contains: 'saved' }, /^assertion_failed/],
    [{ of: 'clipboard' }, /^bad_arguments: Give either "text" or "contains"/],
    [{ of: 'clipboard', value: 'time' }, /^bad_arguments: "of" takes no "value"/],
    [{ snapshot: 'aria', text: 'Tea' }, /^bad_arguments: "snapshot" takes no "text"/],
    [{ path: 'note.txt' }, /^bad_arguments: "path" needs/],
  ])
    expect(await mcp.refused('assert', { ...check, timeout: 1 })).toMatch(refusal);

  expect(await mcp.ok('export_test', { path: 'tests/a.spec.ts' })).toContain('It fails without step 8');
  expect(project.read('tests/a.spec.ts')).not.toContain(project.temporary);
  expect(existsSync(join(project.folder, 'tests/a.spec.ts-snapshots/picture-1-p-linux.png'))).toBe(true);
  expect(await mcp.ok('run_tests')).toBe('1 passed.');
  project.write({ 'kept.txt': 'old' });
  await mcp.ok('assert', { of: 'file', path: join(project.folder, 'kept.txt') });
  expect(await mcp.ok('export_test', { path: 'elsewhere/b.spec.ts' })).toMatch(
    /This file outlives the test.*config does not take in this path/s,
  );
});

test('should choose in a combo box that also takes text, if its toolkit lists the choice', async ({ mcp }) => {
  const code = `box = add(QComboBox(editable=True), 'Size'); box.addItems(['Small', 'Large']); said = label('None')
box.activated.connect(lambda _: said.setText('Applied'))`;
  await mcp.ok('launch_app', pythonApp('sketch.py', 'qt6', code));
  expect(await mcp.ok('set_value', { target: { role: 'combobox' }, value: 'Large' })).toContain('text "Applied"');
});

test('should find a paragraph by its text, and apply a choice of a combo box that also takes text', async ({
  connect,
  project,
}) => {
  const mcp = await connect('--home-template', join(import.meta.dirname, '../../examples/libreoffice-home'));
  await mcp.ok('run_command', { command: 'tee', args: ['a.txt'], input: 'Report\nSales rose.\nCosts fell.\n' });
  await mcp.ok('launch_app', { command: 'soffice', args: ['--writer', 'a.txt'], timeout: 60_000 });
  await mcp.ok('click', { target: { role: 'paragraph', nth: 1 }, timeout: 20_000 });
  await mcp.ok('set_value', {
    target: { role: 'combobox', name: 'Paragraph Style' },
    value: ['Heading 1'],
    timeout: 20_000,
  });
  await mcp.ok('assert', { target: { role: 'heading' }, text: 'Sales rose.' });
  expect(await mcp.ok('set_value', { target: { role: 'combobox', name: 'Paragraph Style' }, value: 'Mine' })).toContain(
    'may need Enter',
  );
  await mcp.ok('export_test', { path: 'a.spec.ts', replay: false });
  expect(project.read('a.spec.ts')).toContain("getByRole('paragraph').filter({ hasText: 'Sales rose.' }).click()");
});

test('should not accept a proposal about a state that has passed', async ({ mcp }) => {
  await mcp.ok(
    'launch_app',
    sketch(`said = label('Ready'); button('Go', lambda: said.set_text('Working'))
every(20, lambda: os.path.exists('done') and said.set_text('Finished'))`),
  );
  expect(await mcp.ok('click', named('Go'))).toContain("proposes: await expect(app.getByText('Working'");
  await mcp.ok('run_command', { command: 'touch', args: ['done'] });
  await mcp.ok('wait_for', named('Finished'));
  expect(await mcp.ok('assert', { step: 2 })).toContain("Added: await expect(app.getByText('Finished'");
});

test('should not take the failure of a later action for that of an assertion', async ({ mcp }) => {
  await mcp.ok('launch_app', sketch("label('Ready'); button('More', lambda: button('Less'))"));
  await mcp.ok('click', named('More'));
  await mcp.ok('click', named('Less'));
  await mcp.ok('assert', named('Ready'));
  expect(await mcp.ok('export_test', { path: 'a.spec.ts', main: 2 })).toContain(
    'It fails without step 2, but not at an assertion, so those are not proven: TimeoutError: locator.click',
  );
});
