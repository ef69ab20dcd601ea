import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

test.use({ portals: true });

/** `call` has the portal run a method, and passes it a descriptor of `path`, if that is given. */
const CLIENT = `from gi.repository import Gio
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
def call(method, signature, *values, path=None):
    files = path and Gio.UnixFDList.new_from_array([os.open(path, os.O_PATH)])
    interface, member = f'org.freedesktop.portal.{method}'.rsplit('.', 1)
    try:
        return bus.call_with_unix_fd_list_sync('org.freedesktop.portal.Desktop', '/org/freedesktop/portal/desktop',
            interface, member, GLib.Variant(signature, values), None, 0, -1, files)[0].unpack()
    except GLib.Error as error:
        log(error.message.split(': ')[-1])
def listen(member, handler):
    bus.signal_subscribe(None, None, member, None, None, 0, lambda *details: handler(*details[5].unpack()))
`;

const descriptorCount = () => readdirSync('/proc/self/fd').length;

test('should move files to the trash under names of their own, and keep no descriptor', async ({ desktop, events }) => {
  const code = `${CLIENT}
def trash():
    for text in range(20):
        open('é #1.txt', 'w').write(str(text))
        result = call('Trash.TrashFile', '(h)', 0, path='é #1.txt')
        call('Trash.Unknown', '(h)', 0, path='.') if text == 3 else None
    log(*result)
    call('Trash.TrashFile', '(h)', 0)
button('Trash', trash)`;
  const app = await launchSketch(desktop, 'gtk3', code);
  await app.getByRole('button').hover();
  const before = descriptorCount();
  await app.getByRole('button').click();
  await expect.poll(() => events().slice(2)).toEqual(['1', 'No file descriptor came with the call.']);
  const [file, trash] = [join(desktop.home, 'é #1.txt'), join(desktop.home, '.local/share/Trash')];
  expect(existsSync(file)).toBe(false);
  expect(['é #1.txt', 'é #1.txt.20'].map((name) => readFileSync(join(trash, 'files', name), 'utf8'))).toEqual([
    '0',
    '19',
  ]);
  expect(readFileSync(join(trash, 'info/é #1.txt.2.trashinfo'), 'utf8').split('\n')).toEqual([
    '[Trash Info]',
    `Path=${desktop.home}/%C3%A9%20%231.txt`,
    expect.stringMatching(/^DeletionDate=\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/),
    '',
  ]);
  expect(descriptorCount() - before).toBeLessThan(5);
});

test("should serve GLib's own trash and Qt's opening of a file", async ({ desktop }) => {
  const file = join(desktop.home, 'a b.txt');
  writeFileSync(file, '');
  const app = await launchSketch(
    desktop,
    'qt6',
    `button('Open', lambda: QDesktopServices.openUrl(QUrl.fromLocalFile('${file}')))`,
  );
  const [{ uri }] = await Promise.all([desktop.waitForEvent('openuri'), app.getByRole('button').click()]);
  expect(uri).toBe(pathToFileURL(file).href);
  expect(await desktop.run('gio', { args: ['trash', file] })).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(join(desktop.home, '.local/share/Trash/files'))).toEqual(['a b.txt']);
});

test('should tell which file or folder an app opens by its descriptor', async ({ desktop }) => {
  const code = `${CLIENT}
for name in ['OpenFile', 'OpenDirectory']: button(name, lambda name=name: call(f'OpenURI.{name}', '(sha{sv})', '', 0, {}, path='/etc/passwd'))`;
  const app = await launchSketch(desktop, 'gtk3', code);
  for (const [name, uri] of Object.entries({ OpenFile: 'file:///etc/passwd', OpenDirectory: 'file:///etc' }))
    expect((await Promise.all([desktop.waitForEvent('openuri'), app.getByText(name).click()]))[0]).toEqual({ uri });
});

for (const toolkit of ['gtk3', 'gtk4']) {
  test(`${toolkit}: should print to a file, with no dialog`, async ({ desktop, events }) => {
    const code = `def print_pages():
    job = Gtk.PrintOperation(n_pages=2, job_name='Bill')
    job.connect('draw-page', lambda _, context, page: log('page', page, round(context.get_page_setup().get_paper_width(Gtk.Unit.MM))))
    log(job.run(Gtk.PrintOperationAction.PRINT_DIALOG, window).value_nick)
button('Print', print_pages)`;
    const app = await launchSketch(desktop, toolkit, code);
    const [{ path }] = await Promise.all([
      desktop.waitForEvent('print'),
      app.getByRole('button', { name: 'Print' }).click(),
    ]);
    expect(readFileSync(path, 'latin1')).toMatch(/^%PDF[\s\S]*%%EOF\s*$/);
    await expect.poll(events).toEqual(['click Print', 'page 0 210', 'page 1 210', 'apply']);
  });
}

test('should bind global shortcuts, and take their keys from the focused app', async ({ desktop, events }) => {
  const code = `${CLIENT}
def bind(response, results):
    if 'session_handle' in results:
        call('GlobalShortcuts.BindShortcuts', '(oa(sa{sv})sa{sv})', results['session_handle'], [
            ('talk', {'description': GLib.Variant('s', 'Talk'), 'preferred_trigger': GLib.Variant('s', 'CTRL+ALT+k')}),
            ('mute', {})], '', {})
    else:
        label(' '.join(details['trigger_description'] for _, details in results['shortcuts']))
listen('Response', bind)
for member in ['Activated', 'Deactivated']: listen(member, lambda _, name, *rest, member=member: log(member, name))
call('GlobalShortcuts.CreateSession', '(a{sv})', {})`;
  const owner = await launchSketch(desktop, 'gtk3', code);
  await expect(owner.getByText('Control+Alt+k')).toBeVisible();
  const [talk, mute] = desktop.globalShortcuts();
  expect([{ ...talk }, mute.keys]).toEqual([{ id: 'talk', description: 'Talk', keys: 'Control+Alt+k' }, undefined]);
  const other = await launchSketch(
    desktop,
    'gtk3',
    "field('Name').connect('key-press-event', lambda _, event: event.keyval < 256 and log('key', chr(event.keyval)))",
  );
  await other.getByLabel('Name').press('Alt+Control+K');
  await desktop.keyboard.press('Control+K');
  await mute.activate();
  for (const key of ['Control', 'Alt', 'k']) await desktop.keyboard.down(key);
  const expected = [
    'Activated talk',
    'Deactivated talk',
    'key k',
    'Activated mute',
    'Deactivated mute',
    'Activated talk',
  ];
  await expect.poll(events).toEqual(expected);
  await desktop.keyboard.up('k');
  await expect.poll(events).toEqual([...expected, 'Deactivated talk']);
  await desktop.keyboard.down('k');
  // As between two tests that share the desktop.
  expect(await desktop.finishTest('')).toEqual([]);
  await expect.poll(() => events().slice(expected.length + 1)).toEqual(['Activated talk', 'Deactivated talk']);
  await owner.close();
  await expect.poll(() => desktop.globalShortcuts()).toEqual([]);
  expect(await failure(mute.activate())).toContain('has given the shortcut up');
});
