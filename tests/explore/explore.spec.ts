import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FAULTY_APP } from '../support/faulty-app.js';
import { expect, ROOT, test } from '../support/project.js';

const SKETCH = join(ROOT, 'tests/apps/sketch.py');
const FOLDER = 'reports/explore';

test.beforeEach(() => test.slow());

/** The app is the file app.py of the project, so that a test can mend it. */
function writeApp(project, code) {
  project.write({
    'app.py': `import runpy, sys\nsys.argv[1:] = ['gtk3', ${JSON.stringify(`import ctypes, os, random, time\n${code}`)}]\nsys.path.insert(0, '${ROOT}/tests/apps')\nrunpy.run_path('${SKETCH}', run_name='__main__')`,
  });
}

async function explore(project, flags, app = ['/usr/bin/python3', 'app.py']) {
  const result = await project.hands(['explore', '--seed=1', `--readable=${ROOT}/tests/apps`, ...flags, '--', ...app]);
  const path = join(project.folder, FOLDER, 'faults.json');
  return { ...result, ...(existsSync(path) && JSON.parse(readFileSync(path, 'utf8'))) };
}

const runSpecs = (project) => project.hands(['test', '--config', FOLDER, '--reporter=line']);

const controls = (onSend) => `
armed = Gtk.CheckButton(label='Armed'); add(armed)
button('Idle'); button('<img src=x>')
button('Send', lambda: armed.get_active() and ${onSend})`;

const FAULTS = {
  crash: 'os.abort()',
  critical: 'window.set_size_request(-5, -5)',
  hang: 'time.sleep(600)',
  // As after a stack overflow, the backtrace is another each time.
  'wandering crash':
    'ctypes.CFUNCTYPE(None)(ctypes.cast(ctypes.pythonapi.Py_Version, ctypes.c_void_p).value + random.randrange(4096))()',
  'late crash': 'GLib.timeout_add(400, os.abort)',
};

for (const [name, fault] of Object.entries(FAULTS))
  test(`should report a ${name} once, with a short spec that fails until it is mended`, async ({ project }) => {
    writeApp(project, controls(fault));
    const { code, output, faults } = await explore(project, ['--steps=30']);
    expect(faults ?? [], output).toMatchObject([
      { kind: name.split(' ').at(-1), confirmed: true, steps: ['click checkbox "Armed"', 'click button "Send"'] },
    ]);
    expect(code).toBe(1);
    expect(readFileSync(join(project.folder, FOLDER, faults[0].trace), 'latin1')).toMatch(/^PK/);
    expect((await runSpecs(project)).output).toContain('1 failed');
    writeApp(project, controls('None'));
    expect((await runSpecs(project)).output).toContain('1 passed');
    expect(project.leftovers()).toEqual([]);
  });

test('should report a field that has no label, and map the screens with their text as text', async ({
  project,
  page,
}) => {
  const app = (name) => `
def more():
    dialog = Gtk.Dialog(title='<img src=x>', transient_for=window, modal=True)
    entry = Gtk.Entry(); entry.get_accessible().set_name('${name}')
    dialog.get_content_area().add(entry); dialog.show_all()
button('More', more)`;
  writeApp(project, app(''));
  const { faults, output } = await explore(project, ['--steps=6']);
  expect(faults, output).toMatchObject([{ kind: 'accessibility', steps: ['click button "More"'] }]);
  await page.goto(`file://${project.folder}/${FOLDER}/index.html`);
  const card = page.locator('#screen-2');
  await expect(card.getByRole('heading')).toHaveText('2. <img src=x>');
  await expect.poll(() => card.getByRole('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(50);
  await expect(page.locator('#screen-1')).toContainText('click button "More" → 2. <img src=x>');
  expect((await runSpecs(project)).output).toContain('1 failed');
  writeApp(project, app('Name'));
  expect((await runSpecs(project)).output).toContain('1 passed');
});

test('should report a fault once that the window of every document has', async ({ project }) => {
  writeApp(
    project,
    `
def fill(box):
    for name in ('Cut', 'Copy', 'Paste'): box.add(Gtk.Button(label=name))
    new = Gtk.Button(label='New'); new.connect('clicked', another); box.add(new)
    box.add(Gtk.Entry()); box.show_all()
def another(_):
    other = Gtk.Window(title='Letter'); box = Gtk.VBox(); other.add(box); fill(box); other.show()
fill(column)`,
  );
  const { faults, output } = await explore(project, ['--steps=12']);
  expect(faults, output).toMatchObject([{ kind: 'accessibility', steps: [] }]);
});

test('should not report the contrast of a text that is still fading in', async ({ project }) => {
  writeApp(
    project,
    `
def more():
    dialog = Gtk.Dialog(title='More', transient_for=window, modal=True)
    label = Gtk.Label(label='Welcome', opacity=0.1)
    dialog.get_content_area().add(label); dialog.show_all()
    GLib.timeout_add(300, label.set_opacity, 1)
button('More', more)`,
  );
  const { faults, output } = await explore(project, ['--steps=4']);
  expect(output).toContain('2 screens');
  expect(faults).toEqual([]);
});

test('should repeat a run from its seed, and keep a spec that the user has edited', async ({ project }) => {
  const app = ['/usr/bin/python3', FAULTY_APP, 'qt', 'defaults'];
  const run = async () => {
    // On Wayland, Qt before 6.4.3 has a race of its own when a window closes, which the explorer finds now and then.
    const { faults, output } = await explore(project, ['--steps=150', '--x11'], app);
    expect(faults, output).toMatchObject([
      { steps: ['click menuitem "Preferences..."', 'click tab "Editor"', 'click button "Restore defaults"'] },
    ]);
    return project.read(`${FOLDER}/index.html`).replace(/\d+ s,|\d\d:[\d:.]+|-2\./g, '');
  };
  const map = await run();
  project.write({ [`${FOLDER}/fault-1-critical.spec.ts`]: '// Mine' });
  const mapAgain = await run();
  expect(mapAgain.split('<h2>Screens').slice(1)).toEqual(map.split('<h2>Screens').slice(1));
  expect(project.read(`${FOLDER}/fault-1-critical.spec.ts`)).toBe('// Mine');
  expect(readdirSync(join(project.folder, FOLDER))).toContain('fault-1-critical-2.spec.ts');
});

test('should confine the app, and refuse to start where it cannot', async ({ project }) => {
  const victim = join(project.root, 'victim');
  writeApp(project, `button('Write', lambda: os.system('touch ${victim} 2>/dev/null'))`);
  expect(await explore(project, ['--steps=4'])).toMatchObject({ code: 0, steps: 4, faults: [] });
  expect(existsSync(victim)).toBe(false);

  project.write({ 'bin/bwrap': '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2; exit 1' });
  const env = { PATH: `${project.folder}/bin:${process.env.PATH}` };
  const args = ['--seed=1', '--steps=4', '--', '/usr/bin/python3', 'app.py'];
  expect(await project.hands(['explore', ...args], env)).toEqual({
    code: 1,
    output: expect.stringMatching(/does not let hands confine an app \(bwrap: No permissions.*With --unconfined/s),
  });
  expect((await project.hands(['explore', '--unconfined', ...args], env)).code).toBe(0);
  expect(existsSync(victim)).toBe(true);
});

test('should name a bad flag, and an app that does not start', async ({ project }) => {
  expect((await explore(project, ['--time=1m'])).output).toContain('--time takes a whole number from 1, not 1m.');
  expect(await explore(project, [], ['false'])).toEqual({
    code: 1,
    output: expect.stringMatching(/exited with code 1 before it showed a window.*--readable/s),
  });
});
