import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDesktop } from 'hands';
import { PNG } from 'pngjs';
import { loggedEvents, UNICODE } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { expect, failure, test } from '../support/test.js';

async function outputOf(desktop, script) {
  const app = await desktop.launch('sh', { args: ['-c', script], waitFor: 'process' });
  return (await app.waitForExit()).stdout.trim();
}

function brightness(png) {
  const { data } = PNG.sync.read(png);
  return data.reduce((sum, value, index) => sum + (index % 4 === 1 ? value : 0), 0) / (data.length / 4);
}

for (const [scale, toolkits] of [
  [1.5, ['GTK 4', 'Qt 6', 'Chromium', 'GTK 3 on X11']],
  [2, ['GTK 3', 'Qt 5', 'Firefox']],
]) {
  test.describe(`at scale ${scale}`, () => {
    test.use({ screen: { width: 1280, height: 800, scale } });

    for (const toolkit of toolkits) {
      test(`should choose from a popup, and take screenshots, in ${toolkit}`, async ({ desktop }) => {
        const colour = (await PAGE_OPENERS[toolkit](desktop, 'choices')).getByLabel('Colour');
        await colour.selectOption('Blue');
        await expect.poll(() => loggedEvents(desktop.home)).toEqual(['Colour Blue']);
        expect(PNG.sync.read(await desktop.screenshot())).toMatchObject({ width: 1280 * scale, height: 800 * scale });
        const { width, height } = await colour.boundingBox();
        expect(PNG.sync.read(await colour.screenshot({ scale: 'css' }))).toMatchObject({ width, height });
        expect(height).toBeLessThan(40);
      });
    }
  });
}

test('should have the plain locale by default, and not the one of Playwright', async ({ desktop }) => {
  expect(await outputOf(desktop, 'echo $LANG $LOCPATH')).toBe('C.UTF-8');
});

test.describe('in Germany', () => {
  test.use({ locale: 'de-DE', timezoneId: 'Asia/Tokyo', keyboardLayout: 'de' });

  test('should have its formats, its keys and the time zone', async ({ desktop }) => {
    expect(await outputOf(desktop, 'date -d @0 "+%A %H"')).toBe('Donnerstag 09');
    const field = (await PAGE_OPENERS['GTK 3'](desktop, 'form')).getByLabel('Name');
    for (const key of ['KeyY', 'Semicolon', 'y', '@']) await field.press(key);
    await expect(field).toHaveValue('zöy@');
  });
});

for (const [keyboardLayout, toolkit] of [
  ['ru', 'GTK 4'],
  ['ru', 'Chromium'],
  ['fr', 'Qt 6'],
  ['us(dvorak)', 'GTK 3 on X11'],
  ['il', 'Qt 5 on X11'],
]) {
  test.describe(`under the layout ${keyboardLayout}`, () => {
    test.use({ keyboardLayout });

    test(`should type any text, and press shortcuts, in ${toolkit}`, async ({ desktop }) => {
      const field = (await PAGE_OPENERS[toolkit](desktop, 'form')).getByLabel('Name', { exact: true });
      const text = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index)) + UNICODE;
      await field.fill('old');
      await field.fill(text);
      await expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(`Name ${text}`);
    });
  });
}

test.describe('in Hebrew', () => {
  test.use({ locale: 'he-IL' });

  test('should order a row from the right, and find a label there', async ({ desktop }) => {
    const app = await PAGE_OPENERS['GTK 3'](desktop, 'form');
    const [first, second] = [0, 1].map((index) => app.getByRole('button').nth(index));
    await expect(first).toHaveText('Press me');
    expect((await first.boundingBox()).x).toBeGreaterThan((await second.boundingBox()).x);
    await app.getByLabel('Street').fill('שלום');
    expect(loggedEvents(desktop.home).at(-1)).toBe('Street שלום');
  });
});

for (const colorScheme of ['light', 'dark']) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test('should be the look of each toolkit', async ({ desktop }) => {
      for (const toolkit of ['GTK 3', 'GTK 4', 'libadwaita', 'Qt 5', 'Qt 6']) {
        const app = await PAGE_OPENERS[toolkit](desktop, 'form');
        await expect
          .poll(async () => (brightness(await app.screenshot()) < 128 ? 'dark' : 'light'), toolkit)
          .toBe(colorScheme);
      }
    });
  });
}

test('should copy a template into the home, keeping both its settings and those of the seat', async ({}, testInfo) => {
  const homeTemplate = testInfo.outputPath('template');
  mkdirSync(join(homeTemplate, '.config/glib-2.0/settings'), { recursive: true });
  writeFileSync(join(homeTemplate, 'note.txt'), 'kept');
  writeFileSync(
    join(homeTemplate, '.config/glib-2.0/settings/keyfile'),
    '\ufeff[org/gnome/desktop/interface]\r\ncursor-size=7\r\n',
  );
  const desktop = await startDesktop({ homeTemplate });
  const read = `from gi.repository.Gio import Settings as S; s = S('org.gnome.desktop.interface'); print(s['cursor-size'], s['cursor-blink'])`;
  const output = await outputOf(desktop, `cat note.txt; echo more >>note.txt; /usr/bin/python3 -c "${read}"`);
  await desktop.close();
  expect(output).toBe('kept7 False');
  expect(readFileSync(join(homeTemplate, 'note.txt'), 'utf8')).toBe('kept');
});

test('should give apps the real home only when asked, and neither write to it nor remove it', async ({}, testInfo) => {
  const [home, before] = [testInfo.outputPath('home'), process.env.HOME];
  mkdirSync(home);
  process.env.HOME = home;
  const desktop = await startDesktop({ useRealHome: true }).finally(() => Object.assign(process.env, { HOME: before }));
  expect([desktop.home, await outputOf(desktop, 'echo $HOME')]).toEqual([home, home]);
  await desktop.close();
  expect(existsSync(home) && readdirSync(home)).toEqual([]);
});

test('should name what is wrong with an option', async () => {
  for (const [options, cause] of [
    [{ locale: 'not a tag' }, 'is not a language tag'],
    [{ locale: 'tlh-US' }, 'has no locale tlh_US'],
    [{ timezoneId: 'Mars/Olympus' }, 'has no zone "Mars/Olympus"'],
    [{ keyboardLayout: 'de(upside)' }, 'has no layout "de(upside)"'],
    [{ colorScheme: 'blue' }, "must be 'light', 'dark'"],
    [{ homeTemplate: '/no/such/folder' }, 'does not exist'],
    [{ homeTemplate: 5 }, 'homeTemplate must be the path of a folder, not 5'],
    [{ homeTemplate: '.', useRealHome: true }, 'would overwrite your own files'],
  ]) {
    expect(await failure(startDesktop(options))).toContain(cause);
  }
});
