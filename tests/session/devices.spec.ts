import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openInChromium, openPage } from '../support/browsers.js';
import { DISPLAYS, withDesktop, writeWithFolders } from '../support/desktops.js';
import { launchSketch, loggedEvents } from '../support/fixture-app.js';
import { expect, expectRefusal, failure, test } from '../support/test.js';

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

test('should name the option that a tap needs', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk3', "button('Hit')");
  for (const tap of [app.getByRole('button').tap(), desktop.touchscreen.tap(5, 5)].map(failure))
    expect(await tap).toContain('Set the option hasTouch: true');
});

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });

  for (const [display, options] of DISPLAYS) {
    for (const toolkit of ['gtk3', 'gtk4', 'qt6']) {
      test(`${toolkit} on ${display}: should tap a button behind another window, and a field`, async ({
        desktop,
        events,
      }) => {
        const app = await launchSketch(desktop, toolkit, "button('Hit'); field('Name')", options);
        await launchSketch(desktop, 'gtk3', '');
        for (let count = 0; count < 2; count++) await app.getByRole('button', { name: 'Hit' }).tap();
        await app.getByLabel('Name').tap();
        await desktop.keyboard.type('a');
        expect(events()).toEqual(['click Hit', 'click Hit', 'Name a']);
      });
    }

    test(`should swipe and pinch with real fingers, on ${display}`, async ({ desktop, events }) => {
      const code = `drag, zoom = Gtk.GestureDrag(touch_only=True), Gtk.GestureZoom()
drag.connect('drag-end', lambda _, x, y: log('drag', round(x), round(y)))
zoom.connect('scale-changed', lambda _, scale: log('zoom', round(scale, 2)))
window.add_controller(drag); window.add_controller(zoom)`;
      const app = await launchSketch(desktop, 'gtk4', code, options);
      const { x, y } = middleOf(await app.window().boundingBox());
      await desktop.touchscreen.swipe({ x, y }, { x: x - 120, y: y + 60 });
      await expect.poll(events).toEqual(['drag -120 60']);
      for (const scale of [3, 0.5]) {
        await desktop.touchscreen.pinch({ x, y }, scale);
        await expect.poll(() => events().findLast((line) => line.startsWith('zoom'))).toMatch(`zoom ${scale}`);
      }
    });
  }

  test('should give a page touch events, and not tap what is covered', async ({ desktop, events }) => {
    const html = `<button onpointerup="log(event.pointerType)">Hit</button>
      <p style="position: relative"><button>Under</button><i style="position: absolute; inset: 0">Cover</i></p>`;
    const app = await openPage(desktop, html);
    await app.getByRole('button', { name: 'Hit' }).tap();
    await expect.poll(events).toEqual(['touch']);
    await expectRefusal((timeout) => app.getByRole('button', { name: 'Under' }).tap(timeout), /intercepts/);
  });

  test('should refuse a gesture that leaves the screen, before any finger is down', async ({ desktop }) => {
    const { touchscreen } = desktop;
    expect(await failure(touchscreen.pinch({ x: 40, y: 500 }, 4))).toContain('A finger would be at -80,500');
    expect(await failure(touchscreen.pinch({ x: 400, y: 500 }, 0))).toContain('The scale must be a number above 0');
    expect(await failure(touchscreen.swipe(1, 2))).toContain('"from" must be { x, y }');
  });
});

for (const [display, options] of DISPLAYS) {
  for (const toolkit of ['gtk3', 'qt6']) {
    test(`${toolkit} on ${display}: should repeat a held key only with the option`, async () => {
      const hold = async (desktop, until) => {
        const field = (await launchSketch(desktop, toolkit, "field('Name')", options)).getByLabel('Name');
        await field.pressSequentially('xy');
        await desktop.keyboard.down('a');
        await until(field);
        await desktop.keyboard.up('a');
        return field.inputValue();
      };
      // Nothing announces that a key does not repeat, so this waits past the time at which it would.
      const plain = withDesktop({}, (desktop) => hold(desktop, () => sleep(800)));
      const repeating = withDesktop({ keyRepeat: true }, (desktop) =>
        hold(desktop, (field) => expect(field).toHaveValue(/a{5}/)),
      );
      expect(await Promise.all([plain, repeating])).toEqual(['xya', expect.stringMatching(/^xya{5,}$/)]);
    });
  }

  for (const [toolkit, code] of Object.entries({
    gtk3: `zone = label('Zone'); zone.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
zone.drag_dest_add_uri_targets(); zone.drag_dest_add_text_targets()
paths = lambda data: [GLib.filename_from_uri(uri)[0] for uri in data.get_uris()]
zone.connect('drag-data-received', lambda *a: got(paths(a[4]), a[4].get_text()))`,
    gtk4: `target = Gtk.DropTarget(actions=Gdk.DragAction.COPY); target.set_gtypes([Gdk.FileList, str])
target.connect('drop', lambda _, value, x, y: (got([], value) if type(value) is str else got([f.get_path() for f in value.get_files()], ''), True)[1])
label('Zone').add_controller(target)`,
    qt6: `zone = label('Zone'); zone.setAcceptDrops(True)
zone.dragEnterEvent = lambda event: event.setAccepted(event.mimeData().hasText())
zone.dropEvent = lambda event: got([url.toLocalFile() for url in event.mimeData().urls()], event.mimeData().text())`,
  })) {
    test(`${toolkit} on ${display}: should drop files and text, and fail where they are not taken`, async ({
      desktop,
      events,
    }) => {
      const got =
        'def got(paths, text): log(*[f"{os.path.basename(path)}={open(path).read()}" for path in paths] or [text])';
      const app = await launchSketch(desktop, toolkit, `${got}\nlabel('Wall'); button('Hit')\n${code}`, options);
      const [zone, file] = [app.getByText('Zone'), join(desktop.home, 'é #1 100%.txt')];
      writeWithFolders(file, 'one');
      await zone.drop({ files: [file, { name: 'b c.txt', mimeType: 'text/plain', buffer: Buffer.from('two') }] });
      await expect.poll(events).toEqual(['é #1 100%.txt=one b c.txt=two']);
      await expectRefusal(
        (timeout) => app.getByText('Wall').drop({ files: file }, timeout),
        /does not accept the drop/,
      );
      await expectRefusal((timeout) => zone.drop({ data: { 'x/y': 'z' } }, timeout), /does not accept the drop/);
      // wlroots offers plain text to an X11 app only under X11's old names, which GTK 4 does not take.
      const takesText = !(toolkit === 'gtk4' && options.x11);
      if (takesText) await zone.drop({ data: { 'text/plain': 'Grüße' } });
      await app.getByRole('button', { name: 'Hit' }).click();
      await expect.poll(() => events().slice(1)).toEqual([...(takesText ? ['Grüße'] : []), 'click Hit']);
    });
  }

  test(`should drop a file on a page, on ${display}`, async ({ desktop }) => {
    const html = `<p ondragover="event.preventDefault()"
      ondrop="event.preventDefault(); event.dataTransfer.files[0].text().then(log)">Zone</p>`;
    const app = await openPage(desktop, html, (_, url) => openInChromium(desktop, url, options));
    await app.getByText('Zone').drop({ files: { name: 'a.txt', buffer: Buffer.from('content') } });
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['content']);
  });

  test(`should insert text at the focus, on ${display}`, async ({ desktop }) => {
    const field = (await launchSketch(desktop, 'gtk3', "field('Name')", options)).getByLabel('Name');
    await field.focus();
    await desktop.keyboard.insertText('Grüße 世界');
    await expect(field).toHaveValue('Grüße 世界');
  });
}

test('should refuse a drop of nothing, or of a file that cannot be', async ({ desktop }) => {
  const zone = (await launchSketch(desktop, 'gtk3', "label('Zone')")).getByText('Zone');
  for (const payload of [undefined, {}, { files: [] }, { file: 'a' }, { files: [5] }, { data: { 'text/plain': 5 } }])
    expect(await failure(zone.drop(payload))).toContain('Give "files"');
  expect(await failure(zone.drop({ files: '/nowhere' }))).toContain('/nowhere does not exist');
  expect(await failure(zone.drop({ files: { name: '../a', buffer: Buffer.of() } }))).toContain(
    'cannot be the name of a file',
  );
});
