import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDesktop } from 'hands';
import { launchSketch, TOOLKITS } from '../support/fixture-app.js';
import { launchClient } from '../support/services.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

for (const toolkit of ['gtk3', 'gtk4', 'qt6']) {
  test(`${toolkit}: should show the toolkit's own dialog without the option`, async ({ desktop, events }) => {
    const app = await launchClient(desktop, toolkit);
    expect(await failure(desktop.waitForEvent('filechooser'))).toContain('needs the option portals');
    await app.menu('Do', 'Open').click();
    await app.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    await expect.poll(events).toEqual(['chose nothing']);
  });
}

test.describe('with portals', () => {
  test.use({ portals: true, globalMenu: true });

  for (const toolkit of TOOLKITS) {
    test(`${toolkit}: should answer each kind of file chooser, and catch links`, async ({ desktop, events }) => {
      const app = await launchClient(desktop, toolkit);
      const cause = async (event, command) =>
        (await Promise.all([desktop.waitForEvent(event), app.menu('Do', command).click()]))[0];
      const [a, b, fresh] = ['é #1 100%.txt', 'b.txt', 'new.txt'].map((name) => join(desktop.home, name));
      for (const file of [a, b]) writeFileSync(file, '');

      const one = await cause('filechooser', 'Open');
      expect(one).toMatchObject({ title: 'Open one', kind: 'open' });
      expect(one.filters.map(({ patterns }) => patterns.length)).toEqual([1, 1]);
      expect(one.filters[0].name).toMatch(/^Text/);
      const blocked = await failure(app.getByText('Content').click(BRIEFLY));
      expect(blocked).toMatch(/the file chooser "Open one" blocks[\s\S]*"Open one" is not answered/);
      expect(await failure(one.setFiles([a, b]))).toContain('asks for one file, not 2');
      expect(await failure(one.setFiles(fresh))).toContain('does not exist');
      expect(await failure(one.setFiles(desktop.home))).toContain('asks for a file');
      expect(await failure(one.setFiles(a, { filter: 'Film' }))).toContain('There is no filter');
      expect(await failure(one.setFiles('/etc/passwd'))).toContain('No filter would show passwd');
      await one.setFiles(a);
      expect(await failure(one.cancel())).toContain('has been answered');
      await (await cause('filechooser', 'Several')).setFiles([a, b]);
      await (await cause('filechooser', 'Folder')).setFiles(desktop.home);
      const save = await cause('filechooser', 'Save');
      expect(save).toMatchObject({ kind: 'save', suggestedName: 'draft.txt' });
      await save.setFiles(fresh);
      await (await cause('filechooser', 'Open')).cancel();
      await expect
        .poll(() => events().map((line) => line.replace(`${b} ${a}`, `${a} ${b}`)))
        .toEqual([a, `${a} ${b}`, desktop.home, fresh, 'nothing'].map((what) => `chose ${what}`));

      expect(await cause('openuri', 'Link')).toEqual({ uri: 'https://example.invalid/a?b=1&c=$(d)' });
      expect(await cause('openuri', 'Show')).toEqual({ uri: 'file:///etc/passwd' });
    });
  }

  test('should choose only a file that a filter by MIME type shows', async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      'gtk3',
      `def choose(action):
    chooser = Gtk.FileChooserNative(action=action)
    for kind in ['image/*', 'text/plain']:
        each = Gtk.FileFilter(); each.set_name(kind); each.add_mime_type(kind); chooser.add_filter(each)
    chooser.run(); log(os.path.basename(chooser.get_filename()), chooser.get_filter().get_name())
button('Open', lambda: later(0, lambda: choose(Gtk.FileChooserAction.OPEN)))
button('Save', lambda: later(0, lambda: choose(Gtk.FileChooserAction.SAVE)))`,
    );
    const ask = async (name) =>
      (await Promise.all([desktop.waitForEvent('filechooser'), app.getByRole('button', { name }).click()]))[0];
    const write = (name, content) => {
      writeFileSync(join(desktop.home, name), content);
      return join(desktop.home, name);
    };
    const first = await ask('Open');
    expect(await failure(first.setFiles(write('a.pdf', '%PDF-1.4\n')))).toContain('No filter would show a.pdf');
    await first.setFiles(write('-script.py', 'print(1)\n'));
    await (await ask('Open')).setFiles(write('picture', await desktop.screenshot()));
    await (await ask('Save')).setFiles(join(desktop.home, 'new.txt'));
    await expect
      .poll(() => events().filter((line) => !line.startsWith('click')))
      .toEqual(['-script.py text/plain', 'picture image/*', 'new.txt text/plain']);
  });

  test('should give what xdg-open gets as a URI', async ({ desktop }) => {
    const opened = desktop.waitForEvent('openuri');
    await desktop.launch('xdg-open', { args: ['50% #1.txt'], waitFor: 'process' });
    expect(await opened).toEqual({ uri: `file://${desktop.home}/50%25%20%231.txt` });
  });

  test.describe('in the dark', () => {
    test.use({ colorScheme: 'dark' });

    test('libadwaita should follow the colour scheme, live', async ({ desktop, events }) => {
      const app = await launchClient(desktop, 'gtk4');
      await app.menu('Do', 'Scheme').click();
      for (const [colorScheme, seen] of [
        ['light', 'dark False'],
        [null, 'dark True'],
      ]) {
        await desktop.emulateMedia({ colorScheme });
        await expect.poll(() => events().at(-1)).toBe(seen);
      }
      expect(events()).toHaveLength(3);
    });
  });
});

for (const toolkit of ['gtk3', 'gtk4', 'qt5', 'qt6']) {
  test(`${toolkit}: should look the same with portals`, async () => {
    const shoot = async (portals) => {
      const desktop = await startDesktop({ portals });
      return launchClient(desktop, toolkit)
        .then((app) => app.screenshot())
        .finally(() => desktop.close());
    };
    expect((await shoot(true)).equals(await shoot(false))).toBe(true);
  });
}
