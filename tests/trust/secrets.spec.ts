// No substantial part of a password is in anything that a run leaves.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, startDesktop } from 'hands';
import { commandLineOf } from '../../dist/base/processes.js';
import { CHROMIUM_OFFLINE } from '../support/browsers.js';
import { launchSketch, pythonApp } from '../support/fixture-app.js';
import { test } from '../support/project.js';
import { test as appTest, BRIEFLY, failure } from '../support/test.js';

const SECRET = 'Wq7zebra-Kx9mango';

/** All the text in the files under a folder, and in the archives among them. */
function textUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const unzip =
    'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); [sys.stdout.buffer.write(z.read(n)) for n in z.namelist()]';
  return files
    .filter((file) => statSync(file).isFile())
    .map((file) =>
      file.endsWith('.zip')
        ? execFileSync('/usr/bin/python3', ['-c', unzip, file], { maxBuffer: 2 ** 28 })
        : readFileSync(file),
    )
    .join('\n');
}

const sketch = (toolkit, code) => {
  const { command, args } = pythonApp('sketch.py', toolkit, code);
  return `await desktop.launch('${command}', { args: ${JSON.stringify(args)} })`;
};

const PASSWORD_FIELD = `secret = add(Gtk.Entry(visibility=False), 'Password')`;
const PAGE =
  'data:text/html,<input type=password aria-label=Key oninput="console.log(value)"><input type=password id=pin disabled>';

const MASKED = /Received: "(ann )?•••/;

for (const [title, [body, cause]] of Object.entries({
  'the focus is stolen': [
    `const app = ${sketch('gtk3', `${PASSWORD_FIELD}; user = field('User'); secret.connect('changed', lambda _: user.grab_focus())`)};
    await app.getByLabel('Password').pressSequentially(SECRET);
    await expect(app.getByLabel('User')).toHaveValue('', { timeout: 200 });`,
    MASKED,
  ],
  'the app logs each change and each key': [
    `const app = ${sketch(
      'gtk3',
      `${PASSWORD_FIELD}; secret.connect('insert-text', lambda _, key, *rest: print('key', key, 'after', secret.get_text(), flush=True))`,
    )};
    await app.getByLabel('Password').fill(SECRET);
    await expect(app.window()).toContainText('Welcome', { timeout: 200 });`,
    MASKED,
  ],
  'the field shows its text': [
    `const app = ${sketch('qt6', "field('Password')")};
    await app.getByLabel('Password').fill(SECRET);
    await expect(app.window()).toContainText('Welcome', { timeout: 200 });`,
    MASKED,
  ],
  'GTK 4 does not mark the field': [
    `const app = ${sketch('gtk4', PASSWORD_FIELD)};
    await app.getByLabel('Password').fill(SECRET);
    await expect(app.window()).toContainText('Welcome', { timeout: 200 });`,
    MASKED,
  ],
  'a Tab leads to a field of GTK 4 that hides its text': [
    `const app = ${sketch('gtk4', `field('User'); ${PASSWORD_FIELD}`)};
    await app.getByLabel('User').pressSequentially('ann\\t' + SECRET);
    await expect(app.window()).toContainText('Welcome', { timeout: 200 });`,
    MASKED,
  ],
  'Qt Quick does not announce the keys': [
    `const app = ${sketch('quick', `TextField { focus: true; echoMode: TextInput.Password; onAccepted: console.warn(text) }`)};
    await desktop.keyboard.type(SECRET + '\\n');
    await expect(app.window()).toContainText('Welcome', { timeout: 200 });`,
    MASKED,
  ],
  'the app has filled it in': [
    `const app = ${sketch('gtk4', `${PASSWORD_FIELD}.set_text(os.environ['SECRET'])`).replace(' })', ', env: { SECRET } })')};
    await expect(app.getByRole('button')).toBeVisible({ timeout: 200 });`,
    /Received: element\(s\) not found/,
  ],
  'the test uses it wrongly, and a diff colours it': [
    `const field = (${sketch('gtk3', PASSWORD_FIELD)}).getByLabel('Password');
    await expect.soft(field).toHaveValue(SECRET);
    expect.soft(SECRET.replace('-', '+')).toBe(SECRET);
    await field.press([...SECRET].reverse().join(''));`,
    /is not read[\s\S]*Received: "•••\+•••"[\s\S]*Unknown key: "•••"/,
  ],
  'the test marks it in a window with no tree': [
    `const app = await desktop.launch('xterm', { args: ['-e', 'sh', '-c', 'stty -echo; read -r word; echo "$word" >word'] });
    await app.window().pressSequentially(SECRET + '\\n', { secret: true });
    await app.waitForExit();
    expect((await import('node:fs')).readFileSync(desktop.home + '/word', 'utf8')).toBe('other');`,
    /- other[\s\S]*\+ •••/,
  ],
  'a Page types it': [
    `const app = await desktop.launch('chromium', { args: ${JSON.stringify([...CHROMIUM_OFFLINE, `--app=${PAGE}`])} });
    const page = await app.page();
    await page.getByLabel('Key').pressSequentially(SECRET);
    await page.getByLabel('Key').fill(SECRET);
    await page.locator('#pin').fill([...SECRET].reverse().join(''), { timeout: 200 });`,
    /locator\.fill: Timeout[\s\S]*not enabled/,
  ],
})) {
  test(`should leak no password when ${title}`, async ({ project }) => {
    project.write({
      'login.spec.ts': `import { expect, test } from 'hands';\nconst { SECRET } = process.env;\ntest('logs in', async ({ desktop }) => { ${body} });`,
    });
    const { code, output } = await project.hands(['test', '--trace=on', '--reporter=list,blob'], { SECRET });
    const everything = stripVTControlCharacters(output) + textUnder(join(project.folder, 'reports'));
    expect(stripVTControlCharacters(output)).toMatch(cause);
    expect(code).toBe(1);
    expect(everything).toContain('•••');
    const parts = [SECRET, [...SECRET].reverse().join('')].flatMap((each) =>
      Array.from({ length: each.length - 5 }, (_, at) => each.slice(at, at + 6)),
    );
    const leaks = parts.map((part) => everything.indexOf(part)).filter((at) => at >= 0);
    expect(leaks.map((at) => everything.slice(Math.max(0, at - 150), at + 6))).toEqual([]);
    expect(everything.match(/(?<=key )\S(?= after)/g)?.join('') ?? '').not.toMatch(/zebra|Kx9|mango/);
  });
}

test('should open no DevTools port behind a wrapper', async () => {
  await using desktop = await startDesktop();
  const wrapper = join(desktop.home, 'wrapper');
  writeFileSync(wrapper, '#!/bin/sh\nexec chromium "$@" 3>&-\n', { mode: 0o755 });
  const app = await desktop.launch(wrapper, { args: [...CHROMIUM_OFFLINE, '--app=data:text/html,Hello'] });
  expect(commandLineOf(app.pid)).not.toContain('--remote-debugging');
  expect(await failure(app.page())).toContain('--remote-debugging-port=0');
});

appTest('should mask a password in the error of an assertion that the test catches', async ({ desktop }) => {
  const code = `field('Password', echoMode=QLineEdit.EchoMode.Password).textChanged.connect(window.setWindowTitle)`;
  const app = await launchSketch(desktop, 'qt6', code);
  await app.getByLabel('Password').fill('Qu"ince-7plum');
  const message = await failure(expect(app.window()).toHaveTitle('Welcome', BRIEFLY));
  expect(message).toContain('window "•••"');
  expect(message).not.toContain('plum');
});
