import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { fixtureApp, launchFixture, launchPython, pythonApp } from '../support/fixture-app.js';
import { SCREEN, test } from '../support/person.js';
import { spec } from '../support/project.js';
import { expect } from '../support/test.js';

const HELPERS = `import fs from 'node:fs';
test.use({ screen: ${JSON.stringify(SCREEN)} });
const tell = (name, value = 1) => fs.writeFileSync(name, JSON.stringify(value));
const told = (name) => expect.poll(() => fs.existsSync(name), { timeout: 0 }).toBe(true);`;

async function runHeaded(person, launch, body, options) {
  person.project.write({
    'a.spec.ts': spec(launch, `${HELPERS}\ntest('plays', async ({ app, desktop }) => { ${body} });`),
  });
  await person.start(['test', '--headed', '--reporter=line'], options);
}

async function told(person, name) {
  await expect.poll(() => person.read(name), { timeout: 30_000 }).not.toBe('');
  return JSON.parse(person.read(name));
}

async function passes(person) {
  await person.viewer.waitForExit();
  expect(person.read('out.log')).toContain('1 passed');
}

test.describe('at twice the scale', () => {
  test.use({ screen: { scale: 2 } });

  test("should show a run sharply, and leave the person's pointer, focus and clipboard alone", async ({
    desktop,
    person,
    project,
  }) => {
    await runHeaded(
      person,
      fixtureApp('gtk3'),
      `await told('go');
      await app.getByLabel('Name').fill('private');
      for (const key of ['Control+A', 'Control+C']) await app.getByLabel('Name').press(key);
      const label = app.getByText('Leaving soon');
      await app.getByText('Pad').hover();
      await label.screenshot({ path: 'inner.png' });
      await desktop.screenshot({ path: 'whole.png' });
      tell('box', [await label.boundingBox(), await app.getByText('Pad').boundingBox()]);
      await told('end');`,
    );
    await expect(person.viewer.window()).toHaveTitle('hands: plays');
    await person.viewer.getByRole('img').hover();
    const own = await launchPython(desktop, 'probe.py', 'Own', '#00f', '200', '150');
    await own.window().click();
    await desktop.clipboard.writeText('mine');
    project.write({ go: '' });
    const [label, pad] = await told(person, 'box');
    await expect(own.window()).toBeFocused();
    await desktop.mouse.down();
    await desktop.mouse.up();
    expect(await desktop.clipboard.readText()).toBe('mine');

    const shown = async ({ x, y, width, height }) => {
      const [left, top] = await person.toOwn({ x, y });
      return PNG.sync.read(await desktop.screenshot({ clip: { x: left, y: top, width, height } })).data;
    };
    const read = (name) => PNG.sync.read(readFileSync(join(project.folder, name))).data;
    const MARKER = Buffer.from([0xe0, 0x11, 0x5f, 0xff]);
    await own.close();
    await expect.poll(async () => (await shown(label)).equals(read('inner.png'))).toBe(true);
    expect([(await shown(pad)).includes(MARKER), read('whole.png').includes(MARKER)]).toEqual([true, false]);
    expect((await own.waitForExit()).stdout.match(/^(press|down).*/gm)).toEqual(['press 1 100 75', 'press 1 100 75']);
    project.write({ end: '' });
    await passes(person);
  });
});

test('should send nothing after a takeover, release what is held, and go on when told to', async ({
  desktop,
  person,
}) => {
  const { command, args } = pythonApp('probe.py', 'Probe', '#f00', '300', '200');
  const launch = {
    command: 'sh',
    args: ['-c', 'exec "$@" >"$0"', join(person.project.folder, 'input.log'), command, ...args],
  };
  await runHeaded(
    person,
    launch,
    `await desktop.keyboard.down('Shift');
    await expect(desktop.keyboard.type('a'.repeat(9999), { delay: 5 })).rejects.toThrow('A person took over');
    await desktop.keyboard.press('z');`,
  );
  await expect.poll(() => person.read('input.log'), { timeout: 30_000 }).toContain('down a');
  await desktop.mouse.move(...(await person.toOwn({ x: 610, y: 390 })), { steps: 3 });
  await expect(person.viewer.getByRole('button')).toHaveText('Stop');
  await desktop.mouse.click(...(await person.toOwn({ x: 620, y: 400 })));
  await expect.poll(() => person.read('out.log') + person.read('err.log')).toContain('a person has taken over');
  await person.keyboard.press('Control+B');
  await expect.poll(() => person.read('input.log')).toContain('up Control_L');
  await person.viewer.getByRole('button', { name: 'Continue' }).click();
  await passes(person);
  expect(
    person
      .read('input.log')
      .replace(/^character.*\n/gm, '')
      .split('up Shift_L\n')[1]
      .trimEnd()
      .split('\n'),
  ).toEqual([
    ...[
      'press 1 150 100',
      'release 1 150 100',
      'down Control_L',
      'down b control',
      'up b',
      'up Control_L',
      'down z',
      'up z',
    ],
  ]);
});

test.describe('with a German keyboard', () => {
  test.use({ keyboardLayout: 'de' });

  test("should take the person's layout, input method and clipboard, and stop the test's clock", async ({
    desktop,
    person,
  }) => {
    const own = await launchFixture(desktop);
    await own.getByLabel('Name').focus();
    await desktop.clipboard.writeText('mine');
    await runHeaded(
      person,
      fixtureApp('gtk3'),
      `await desktop.clipboard.writeText('private');
      await app.getByLabel('Name').focus();
      tell('ready');
      await expect(app.getByLabel('Name')).toHaveValue('minezöé日本', { timeout: 20000 });
      expect(await desktop.clipboard.readText()).toBe('private');`,
    );
    await told(person, 'ready');
    await person.keyboard.press('Control+V');
    await expect(person.viewer.getByScreenText('mine')).toBeVisible();
    for (const key of ['KeyY', 'Semicolon', 'Equal', 'KeyE']) await person.keyboard.press(key);
    await desktop.ime.compose('にほん');
    await expect(person.viewer.getByText('にほん')).toBeVisible();
    await desktop.ime.commit('日本');
    expect(await desktop.clipboard.readText()).toBe('mine');
    for (const key of ['Control+A', 'Control+C']) await person.keyboard.press(key);
    await expect.poll(() => desktop.clipboard.readText()).toBe('minezöé日本');
    expect(person.read('out.log')).not.toContain('passed');
    await person.keyboard.press('Control+Alt+Enter');
    await passes(person);
  });
});

test('should say that there is no desktop to show on', async ({ project }) => {
  project.write({ 'a.spec.ts': spec({ command: 'galculator' }, "test('a', ({ app }) => {});") });
  const { output } = await project.hands(['test', '--headed'], { DISPLAY: '', WAYLAND_DISPLAY: '' });
  expect(output).toContain('neither WAYLAND_DISPLAY nor DISPLAY is set');
});
