import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fixtureApp, pythonApp } from '../support/fixture-app.js';
import { SCREEN, test } from '../support/person.js';
import { REPLAYS, ROOT } from '../support/project.js';
import { expect } from '../support/test.js';

const role = (kind, name) => `getByRole('${kind}', { name: '${name}', exact: true })`;
const button = (name) => role('button', name);
const item = (name) => role('menuitem', name);

function record(person, { command, args = [] }, flags = [], options = {}) {
  return person.start(
    ['codegen', '-o', 'a.spec.ts', `--screen=${SCREEN.width}x${SCREEN.height}`, ...flags, '--', command, ...args],
    options,
  );
}

/** The lines after the launch. */
function bodyOf(spec) {
  return spec
    .slice(spec.indexOf('\n', spec.indexOf('.launch(')) + 1, spec.lastIndexOf('});'))
    .replace(/^ {2}(await )?/gm, '')
    .trimEnd()
    .split('\n');
}

async function finish(person) {
  expect((await person.interrupt()).code, person.read('err.log')).toBe(0);
  expect(person.read('out.log')).toBe(person.read('a.spec.ts'));
  return bodyOf(person.read('a.spec.ts'));
}

/** `check` is code that proves the effect, in a hook, so that the recorded spec stays as it is. */
async function replay(project, check, env) {
  const after = `import { expect, test } from 'hands';\nimport fs from 'node:fs';\ntest.afterEach(async ({ desktop }) => { const [window] = desktop.windows(); const read = (name) => fs.readFileSync(desktop.home + '/' + name, 'utf8'); ${check} });\n`;
  project.write({
    'check.ts': after,
    'b.spec.ts': "import './check.ts';\nimport './recorded.ts';",
    'recorded.ts': project.read('a.spec.ts'),
  });
  const { output } = await project.hands(['test', 'b.spec', `--repeat-each=${REPLAYS}`, '--workers=1'], env);
  expect(output).toContain(`${REPLAYS} passed`);
}

test.beforeEach(() => test.slow());

test('galculator: should record buttons and keys', async ({ person, project }) => {
  await record(person, { command: 'galculator' });
  await person.click(button('7'), { clickCount: 2 });
  await person.click(button('+'));
  await person.keyboard.type('23\n');
  await person.find("getByText('100')");
  expect(await finish(person)).toEqual([
    `app.${button('7')}.click();`,
    `app.${button('7')}.click();`,
    `app.${button('+')}.click();`,
    "app.window().pressSequentially('23');",
    "app.window().press('Enter');",
  ]);
  await replay(project, "await expect(window.getByRole('textbox')).toHaveText('100');");
});

test('gnome-calculator: should record in an X11 window', async ({ person, project }) => {
  project.write({ 'home/.config/glib-2.0/settings/keyfile': '[org/gnome/calculator]\nrefresh-interval=0\n' });
  await record(person, { command: 'gnome-calculator' }, ['--home-template=home'], { x11: true });
  await person.find(button('7'));
  await person.keyboard.type('12*3');
  await person.click("getByRole('button', { name: /^4( 4)?$/ })");
  await person.keyboard.press('Enter');
  await person.find("getByText('408').first()");
  expect((await finish(person)).map((line) => line.replace(/.*\)\./, ''))).toEqual([
    "fill('12*3');",
    'click();',
    "press('Enter');",
  ]);
  await replay(project, "await expect(window.getByText('408').first()).toBeVisible();");
});

for (const [editor, saveAs] of [
  ['mousepad', 'Save As...'],
  ['featherpad', 'Save As'],
]) {
  test(`${editor}: should record typing, a menu and a dialog, until the app closes`, async ({ person, project }) => {
    const path = join(project.root, 'note.txt');
    await record(person, { command: editor });
    await person.click("getByRole('textbox').first()");
    await person.keyboard.type("It's `tea`\nПривет!x");
    await person.keyboard.press('Backspace');
    await person.click(item('Edit'));
    await person.desktop.mouse.move(...(await person.find(item('File'))));
    await person.click(item(saveAs));
    await person.find("getByRole('dialog').getByRole('button', { name: 'Save' })");
    await person.keyboard.press('Control+A');
    await person.keyboard.type(path);
    // GTK's chooser ignores an Enter that comes sooner than a hand could.
    await person.keyboard.press('Shift', { delay: 300 });
    await person.keyboard.press('Enter');
    await expect.poll(() => person.read('a.spec.ts')).toContain('toBeHidden');
    await person.keyboard.press('Control+Q');
    await person.viewer.waitForExit();
    expect(bodyOf(person.read('a.spec.ts')).map((line) => line.replace(/.*\)\./, ''))).toEqual([
      "fill('It\\'s `tea`\\nПривет!');",
      'click();',
      'toBeVisible();',
      `fill('${path}');`,
      "press('Enter');",
      'toBeHidden();',
      "press('Control+Q');",
      'resolves.toMatchObject({ code: 0 });',
    ]);
    expect(readFileSync(path, 'utf8').trimEnd()).toBe("It's `tea`\nПривет!");
    rmSync(path);
    await replay(
      project,
      `expect(fs.readFileSync('${path}', 'utf8').trimEnd()).toBe("It's \`tea\`\\nПривет!"); fs.rmSync('${path}');`,
    );
  });
}

for (const toolkit of ['gtk3', 'gtk4', 'qt6']) {
  test(`${toolkit}: should record each widget by what it is`, async ({ person, project }) => {
    await record(person, fixtureApp(toolkit));
    await person.click(button('Rename'));
    await person.click(role('checkbox', 'Subscribe'));
    // As long as a hand takes, so that the list opens while the button is down.
    await person.click(role('combobox', 'Colour'), { delay: 80 });
    await person.click("getByScreenText('Blue')");
    await person.click(role('textbox', 'Password'));
    await person.keyboard.type('sesame-77');
    await person.click("getByText('Pad')", { button: 'right' });
    await person.click("getByText('Pad')", { clickCount: 2 });
    await person.click(item('File'));
    await person.keyboard.press('Escape');
    for (const name of ['File', 'Recent', 'Second']) await person.click(item(name));
    await person.click(button('Open dialog'));
    await person.click(button('OK'));
    await person.find(button('Renamed'));
    await expect.poll(() => person.read('a.spec.ts')).toContain('toBeHidden');
    expect(await finish(person)).toEqual([
      "app.getByRole('button', { name: 'Rename' }).click();",
      "app.getByRole('checkbox', { name: 'Subscribe' }).check();",
      // This combo box of GTK 4 keeps its choices out of the tree.
      ...(toolkit === 'gtk4'
        ? ["app.getByRole('combobox', { name: 'Colour' }).click();", "app.getByScreenText('Blue').click();"]
        : ["app.getByRole('combobox', { name: 'Colour' }).selectOption('Blue');"]),
      "app.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);",
      "app.getByText('Pad', { exact: true }).click({ button: 'right' });",
      "app.getByText('Pad', { exact: true }).dblclick();",
      "app.menu('File', 'Recent', 'Second').click();",
      "app.getByRole('button', { name: 'Open dialog' }).click();",
      "expect(app.getByRole('dialog')).toBeVisible();",
      "app.getByRole('button', { name: 'OK', exact: true }).click();",
      "expect(app.getByRole('dialog')).toBeHidden();",
    ]);
    await replay(
      project,
      "expect(read('events.log')).toMatch(/Colour Blue[^]*Password other[^]*menu Second[^]*click OK/);",
      { PASSWORD: 'other' },
    );
  });
}

test('Tk: should record by the text on the screen, and keep the file that was there', async ({ person, project }) => {
  project.write({ 'a.spec.ts': 'mine' });
  await record(person, pythonApp('treeless.py', 'form'));
  await person.click("getByText('Save', { exact: true })");
  await person.click("getByText('Edit').last()");
  for (const text of ['File', 'Print', 'Ask', 'Yes, please']) await person.click(`getByText('${text}')`);
  await expect.poll(() => person.read('a.spec.ts')).toContain('toBeHidden');
  await person.click('window()', { at: { x: 0.5, y: 0.92 } });
  await person.keyboard.type('tea\n');
  await expect.poll(() => person.read('a.spec.ts')).toContain('Enter');
  expect((await finish(person)).slice(0, 4)).toEqual([
    "app.getByText('Save', { exact: true }).click();",
    "app.getByText('Edit', { exact: true }).rightOf(app.getByText('Bob', { exact: true })).click();",
    "app.getByText('File').click();",
    "app.getByText('Print').click();",
  ]);
  expect(project.read('a.spec.ts.1.bak')).toBe('mine');
  await replay(
    project,
    "expect(read('events.log')).toBe('click Save\\nclick Edit Bob\\nmenu Print\\nclick Ask\\nclick Yes, please\\nentry tea\\n');",
  );
});

test('should keep a password out of the spec when the app moves the focus on to it', async ({ person, project }) => {
  const form = `user = field('User'); secret = field('Password', echoMode=QLineEdit.EchoMode.Password)
user.textChanged.connect(lambda text: len(text) == 4 and secret.setFocus())`;
  await record(person, pythonApp('sketch.py', 'qt6', form));
  await person.find(role('textbox', 'User'));
  await person.keyboard.type('1001sesame-77\n');
  await expect.poll(() => person.read('a.spec.ts')).toContain('Enter');
  expect((await finish(person)).slice(0, 2)).toEqual([
    "app.window().pressSequentially('1001');",
    'app.window().pressSequentially(PASSWORD, { secret: true });',
  ]);
  await replay(project, "expect(read('events.log')).toMatch(/User 1001[^]*Password other/);", { PASSWORD: 'other' });
});

test('should record which link of a label was clicked', async ({ person, project }) => {
  const code = `label('<a href="terms">Terms</a> or <a href="policy">the whole of our privacy policy, which is long</a>').linkActivated.connect(log)`;
  await record(person, pythonApp('sketch.py', 'qt6', code));
  await person.click("getByText('Terms')", { at: { x: 0.03 } });
  await expect.poll(() => person.read('a.spec.ts')).toContain('position');
  await finish(person);
  await replay(project, "await expect.poll(() => read('events.log').trim()).toBe('terms');");
});

test("should record cut, paste and undo as themselves, and the person's own clipboard", async ({
  person,
  project,
  desktop,
}) => {
  const code = `text = field('Text'); button('Other')
if os.environ.get('BROKEN'): text.textChanged.connect(lambda now: text.blockSignals(True) or text.setText(now) or text.blockSignals(False))`;
  await record(person, pythonApp('sketch.py', 'qt6', code));
  await desktop.clipboard.writeText('Tea');
  await person.click(role('textbox', 'Text'));
  await person.keyboard.press('Control+V');
  await person.find("getByText('Tea')");
  for (const key of ['Control+A', 'Control+X', 'Control+V', 'Control+V', 'Control+Z']) await person.keyboard.press(key);
  await expect.poll(() => person.read('a.spec.ts')).toContain('Control+Z');
  expect((await finish(person)).map((line) => line.replace(/.*\)\./, ''))).toEqual([
    'click();',
    "desktop.clipboard.writeText('Tea');",
    ...[...'VAXVVZ'].map((key) => `press('Control+${key}');`),
  ]);
  const check = "await expect(window.getByRole('textbox')).not.toHaveValue('TeaTea', { timeout: 500 });";
  await replay(project, check);
  expect((await project.hands(['test', 'b.spec'], { BROKEN: '1' })).output).toContain('1 failed');
});

test('should record a drag', async ({ person, project }) => {
  await record(person, pythonApp('pages/gtk3.py', 'drag'), [], { env: { PYTHONPATH: join(ROOT, 'tests/apps') } });
  await person.drag(await person.find("getByText('Parcel')"), await person.find("getByText('Basket')"));
  await expect.poll(() => person.read('a.spec.ts')).toContain('dragTo');
  expect(await finish(person)).toEqual(["app.getByText('Parcel').dragTo(app.getByText('Basket'));"]);
  await replay(project, "await expect.poll(() => read('events.log')).toContain('drop');", {
    PYTHONPATH: join(ROOT, 'tests/apps'),
  });
});
