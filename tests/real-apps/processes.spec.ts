// Trees that do not simply belong to the process that has the window.
import { launchSketch } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

const PLUG = `
import gi, sys; gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
plug = Gtk.Plug.new(int(sys.argv[1])); button = Gtk.Button(label='Inside', margin=40); plug.add(button); plug.show_all()
button.connect('clicked', lambda _: print('click Inside', file=open('events.log', 'a'), flush=True)); Gtk.main()`;

test('should go on into the tree of a plug in another process', async ({ desktop, events }) => {
  const code = `import subprocess
button('Outside'); socket = add(Gtk.Socket())
later(0, lambda: subprocess.Popen([sys.executable, '-c', os.environ['PLUG'], str(socket.get_id())]))`;
  const app = await launchSketch(desktop, 'gtk3', code, { x11: true, env: { PLUG } });
  await expect(app.getByRole('button')).toHaveText(['Outside', 'Inside']);
  await app.getByRole('button', { name: 'Inside' }).click();
  await expect.poll(events).toEqual(['click Inside']);
});

for (const [how, spoil] of [
  ['that is embedded before the first read', ''],
  [
    'whose socket has missed its path',
    "Gdk.property_delete(plug.get_window(), Gdk.Atom.intern('_XEMBED_AT_SPI_PATH', False))",
  ],
])
  test(`should find a plug ${how}`, async ({ desktop, events }) => {
    const announce = `from gi.repository import Gdk; ${spoil}\nGdk.flush(); print(plug.get_id(), flush=True); Gtk.main()`;
    const code = `import subprocess
child = subprocess.Popen([sys.executable, '-c', os.environ['PLUG'], '0'], stdout=subprocess.PIPE)
add(Gtk.Socket()).add_id(int(child.stdout.readline()))`;
    const env = { PLUG: PLUG.replace('; Gtk.main()', `\n${announce}`) };
    const app = await launchSketch(desktop, 'gtk3', code, { x11: true, env });
    await app.getByRole('button', { name: 'Inside' }).click();
    await expect.poll(events).toEqual(['click Inside']);
  });

test('should read an app that registers twice, once for the theme that it takes from GTK', async ({
  desktop,
  events,
}) => {
  const app = await launchSketch(desktop, 'qt5', "button('Go')", { x11: true, env: { QT_QPA_PLATFORMTHEME: 'gtk3' } });
  await app.getByRole('button', { name: 'Go' }).click();
  expect(events()).toEqual(['click Go']);
});
