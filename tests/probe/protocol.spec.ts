// The probe's protocol, as docs/probe.md describes it.
import { once } from 'node:events';
import { launchSketch } from '../support/fixture-app.js';
import { seeded } from '../support/seeded.js';
import { expect, test } from '../support/test.js';
import { connectToProbe, pathOf } from './client.js';
import { SWAPPING } from './scenes.js';

const REQUESTS = Number(process.env.FUZZ_REQUESTS ?? 600);

const middleOf = ([x, y, width, height]) => `${x + (width >> 1)} ${y + (height >> 1)}`;

async function open(desktop, toolkit, extra = '') {
  const app = await launchSketch(desktop, toolkit, `${SWAPPING[toolkit.replace(/\d/, '')]}\n${extra}`);
  const [target, first] = [app.getByRole('button', { name: 'Target' }), app.getByRole('textbox', { name: 'First' })];
  const probe = await connectToProbe(app.pid);
  expect(await probe.ask('hello')).toEqual({ watchesInput: true });
  return { app, probe, target, paths: { target: await pathOf(target), first: await pathOf(first) } };
}

async function swap(app, events) {
  process.kill(app.pid, 'SIGUSR1');
  await expect.poll(events).toContain('swapped');
}

for (const toolkit of ['gtk3', 'gtk4', 'qt5', 'qt6']) {
  test(`${toolkit}: should drop a press and keys that would reach another widget`, async ({ desktop, events }) => {
    const { app, probe, target, paths } = await open(desktop, toolkit);
    const { x, y, width, height } = await target.boundingBox();
    const [{ box }] = (await probe.ask(`facts ${paths.target}`)).facts;
    expect(await probe.ask(`guard-key ${paths.first}`)).toEqual({ result: 'reaches', isArmed: true });
    await swap(app, events);
    await desktop.keyboard.press('Shift');
    await probe.ask('settle');
    expect(probe.events).toEqual([]);
    await desktop.keyboard.type('no');
    await expect.poll(() => probe.events).toMatchObject([{ event: 'key', result: 'unfocused' }]);
    await probe.ask('settle');
    await probe.ask('disarm');
    await desktop.keyboard.type('y');

    // The guard is armed where the target is now, and the press comes where it was.
    const [{ box: moved }] = (await probe.ask(`facts ${paths.target}`)).facts;
    expect(await probe.ask(`guard-press ${paths.target} ${middleOf(box)}`)).toEqual({ result: 'outside' });
    expect(await probe.ask(`guard-press ${paths.target} ${middleOf(moved)}`)).toMatchObject({ isArmed: true });
    await desktop.mouse.dblclick(x + width / 2, y + height / 2);
    await expect.poll(() => probe.events[1]).toEqual({ event: 'press', result: 'outside' });
    await probe.ask('settle');
    await probe.ask('disarm');
    await app.getByRole('button', { name: 'Other' }).click();
    expect(events()).toEqual(['swapped', 'Second y', 'click Other']);
  });

  test(`${toolkit}: should say once what has changed, and that a widget has gone`, async ({ desktop, events }) => {
    const destroy = { gtk3: 'target.destroy()', gtk4: '(column.remove(target), target.run_dispose())' };
    const extra = `button('Destroy', lambda: ${destroy[toolkit] ?? 'target.deleteLater()'})`;
    const { app, probe, paths } = await open(desktop, toolkit, extra);
    await probe.ask('settle');
    expect(await probe.ask(`facts ${paths.target}`)).toMatchObject({ facts: [{ isTracked: true }] });
    expect(await probe.ask('settle')).toEqual({ isIdle: true, changed: [] });
    await swap(app, events);
    expect((await probe.ask('settle')).changed).toEqual([paths.target]);
    expect((await probe.ask('settle')).changed).toEqual([]);
    await probe.ask(`facts ${paths.target}`);
    await app.getByRole('button', { name: 'Destroy' }).click();
    expect((await probe.ask('settle')).changed).toEqual([paths.target]);
    expect(await probe.ask(`facts ${paths.target}`)).toEqual({ facts: [null] });
    expect(await probe.ask(`hit ${paths.target} 5 5`)).toEqual({ result: 'gone' });
    expect(await probe.ask(`property ${paths.target} name always`)).toEqual({ result: 'gone' });
  });

  test(`${toolkit}: should let input through once its client has gone`, async ({ desktop, events }) => {
    const { app, probe, paths } = await open(desktop, toolkit);
    await probe.ask(`guard-key ${paths.first}`);
    probe.socket.destroy();
    await swap(app, events);
    await desktop.keyboard.type('y');
    expect(events()).toEqual(['swapped', 'Second y']);
  });
}

const TABLES = {
  gtk3: "rows = Gtk.ListStore(str); rows.append(['Cell']); view = add(Gtk.TreeView(model=rows)); view.append_column(Gtk.TreeViewColumn('Head', Gtk.CellRendererText(), text=0))",
  gtk4: "stack = add(Gtk.Stack()); stack.add_child(Gtk.Label(label='Cell'))",
  qt5: "add(QTableWidget(1, 1)).setItem(0, 0, QTableWidgetItem('Cell'))",
  qt6: "add(QListWidget()).addItem('Cell')",
};

for (const toolkit of [...Object.keys(TABLES), 'quick']) {
  test(`${toolkit}: should survive random requests to the probe`, async ({ desktop, events }) => {
    test.setTimeout(60_000 + REQUESTS * 10);
    const code = TABLES[toolkit]
      ? `${SWAPPING[toolkit.replace(/\d/, '')]}\n${TABLES[toolkit]}`
      : "Button { text: 'Target'; onClicked: logger.log('click Target') } Item { objectName: 'box'; Label { text: 'Cell' } }";
    const app = await launchSketch(desktop, toolkit, code);
    const target = app.getByRole('button', { name: 'Target' });
    const paths = await Promise.all([target, app.getByText('Cell'), app.window()].map(pathOf));
    const random = seeded(Number(process.env.FUZZ_SEED ?? 18));
    const pick = (list) => list[random(list.length)];
    const names = 'hello watch facts named property hit guard-press guard-key disarm settle'.split(' ');
    const words = [
      () => pick(paths),
      () => pick(paths),
      () => pick(paths).replace(/\w$/, String(random(10))),
      () => pick(['/org/a11y/atspi/accessible/root', '/org/a11y/atspi/accessible/', '/', '@0x10', '@', '']),
      () => String(pick([random(400), -random(400), 2 ** 31, 1e30, 0.5])),
      () =>
        pick([
          'always',
          'unless-password',
          'passive',
          'name',
          'label',
          'parent',
          'font',
          'GtkWidget',
          'QObject',
          '%s%n',
          '"\\',
        ]),
      () => 'x'.repeat(random(600)),
      () => Buffer.from(Array.from({ length: random(20) }, () => pick([0, 9, 32, 128 + random(128)]))),
    ];
    const probe = await connectToProbe(app.pid);
    for (let count = 0; count < REQUESTS; count++) {
      const parts = [
        random(10) ? pick(names) : pick(words)(),
        ...Array.from({ length: random(5) }, () => pick(words)()),
      ];
      const answer = await probe.ask(Buffer.concat(parts.flatMap((part) => [Buffer.from(part), Buffer.from(' ')])));
      expect([undefined, 'bad_request', 'unknown_request']).toContain(answer.error);
    }
    probe.socket.write('x'.repeat(100_000));
    await once(probe.socket, 'close').catch(({ code }) => expect(code).toMatch(/ECONNRESET|EPIPE/));
    await target.click();
    expect(events()).toEqual(['click Target']);
  });
}

test('should go on with an app whose other clients never read, or are too many', async ({ desktop, events }) => {
  const { app, probe, target, paths } = await open(desktop, 'gtk3');
  probe.socket.pause().removeAllListeners('data');
  probe.socket.write(`facts ${`${paths.target} `.repeat(1000)}\n`.repeat(200));
  const others = await Promise.all(Array.from({ length: 7 }, () => connectToProbe(app.pid)));
  await expect.poll(() => others.filter(({ socket }) => socket.destroyed).length).toBe(1);
  await target.click();
  expect(events()).toEqual(['click Target']);
});
