import { join } from 'node:path';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PNG } from 'pngjs';
import { loggedEvents, pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';

const homeIn = (text) => /folder is (\S+)/.exec(text)[1];
const sizeOf = (png) => [PNG.sync.read(png).width, PNG.sync.read(png).height];

const CANVAS = pythonApp(
  'sketch.py',
  'gtk3',
  `area = add(Gtk.DrawingArea(height_request=100), 'Canvas'); colour = [1, 1, 1]
def draw(_, pen):
  pen.set_source_rgb(*colour); pen.paint(); pen.set_source_rgb(0, 0, 0); pen.set_font_size(24); pen.move_to(20, 40); pen.show_text('Painted words')
area.connect('draw', draw); area.add_events(Gdk.EventMask.BUTTON_PRESS_MASK | Gdk.EventMask.POINTER_MOTION_MASK)
area.connect('motion-notify-event', lambda _, event: event.state & Gdk.ModifierType.BUTTON1_MASK and log('drag', int(event.x), int(event.y)))
area.connect('button-press-event', lambda _, event: log('press', event.button))
button('Tint', lambda: later(500, lambda: (colour.__setitem__(0, 0), area.queue_draw()))); field('Name')
view = add(Gtk.ScrolledWindow(height_request=60), 'Long'); view.add(Gtk.Label(label='\\n'.join(map(str, range(20))))); view.show_all()`,
);

test('should list few tools in few characters, in both revisions of the protocol, and others on request', async ({
  connect,
  project,
}) => {
  const older = new OlderClient({ name: 'test', version: '1' });
  const args = ['node_modules/hands/bin/hands.js', 'mcp'];
  await older.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: project.folder, stderr: 'ignore' }),
  );
  const { tools } = await older.listTools().finally(() => older.close());
  expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(20_000);
  const namesIn = (list) => list.map(({ name }) => name);
  expect(namesIn(tools)).not.toContain('recipe_run');
  const { client, ok } = await connect('--tools', 'all');
  const all = (await client.listTools()).tools;
  expect(namesIn(all)).toEqual(
    expect.arrayContaining([...namesIn(tools), 'recipe_run', 'computer', 'browser', 'tray']),
  );
  expect(JSON.stringify(all)).not.toMatch(/propertyNames|"format"/);
  expect(await ok('list_apps', { find: 'galc' })).toContain('galculator');

  const progress = [];
  await client.callTool(
    { name: 'run_command', arguments: { command: 'sleep', args: ['2.5'] } },
    { onprogress: (note) => progress.push(note) },
  );
  expect(progress[0].message).toMatch(/^run_command has run for \d+ s$/);
  expect((await project.hands(['mcp', '--tools', 'recipe'])).output).toContain('--tools takes desktop, browser');
});

test('should find text and images on the screen, zoom, scroll, drag along a path, and wait for pixels', async ({
  mcp,
  project,
}) => {
  const home = homeIn(await mcp.ok('launch_app', CANVAS));
  const [canvas, words] = [{ target: { name: 'Canvas' } }, { target: { locator: "getByScreenText('Painted words')" } }];
  await mcp.ok('assert', words);
  await mcp.ok('save_image', { ...words, path: 'words.png' });
  expect(await mcp.refused('save_image', { ...words, path: 'words.png' })).toContain('exists');
  await mcp.ok('click', { target: { locator: "getByImage('words.png')" }, button: 'right' });
  expect(await mcp.refused('click', { target: { locator: 'process.exit()' } })).toMatch(
    /^bad_arguments: Expected a finder/,
  );
  expect(await mcp.ok('get_app_state', { target: { role: 'button' } })).toMatch(
    /1 found\n.*"Tint".*: getByRole\('button', { name: 'Tint' }\)$/,
  );
  expect(sizeOf(await mcp.image('screenshot', { target: { name: 'Long' }, scrolled: true }))[1]).toBeGreaterThan(250);

  expect(sizeOf(await mcp.image('screenshot', { ...canvas, zoom: 2 }))).toEqual([960, 200]);
  await mcp.ok('drag', { from: { x: 20, y: 20 }, via: [[400, 180]], to: { x: 800, y: 20 } });
  expect(loggedEvents(home)).toEqual(expect.arrayContaining(['press 3', 'drag 200 90', 'drag 400 10']));
  expect(sizeOf(await mcp.image('screenshot', { region: [0, 0, 100, 40], zoom: 4 }))).toEqual([200, 80]);
  expect(await mcp.refused('wait_for', { pixels: true, timeout: 100 })).toMatch(/^timeout: It still looks/);
  await mcp.ok('click', { target: { name: 'Tint' } });
  expect([...PNG.sync.read(await mcp.image('wait_for', { pixels: true })).data.subarray(0, 3)]).toEqual([0, 255, 255]);
  await mcp.ok('export_test', { path: 'a.spec.ts', replay: false });
  expect(project.read('a.spec.ts')).toContain("app.getByImage('words.png').click({ button: 'right' })");
});

test('should take the actions of computer use on the whole screen', async ({ connect }) => {
  const mcp = await connect('--screen', '800x600', '--tools', 'computer');
  const home = homeIn(await mcp.ok('launch_app', CANVAS));
  const [, left, top] = (await mcp.ok('list_windows')).match(/at (\d+),(\d+)/).map(Number);
  const at = (x, y) => [left + x, top + y];
  const use = (action, args) => mcp.ok('computer', { action, ...args });
  expect(sizeOf(await mcp.image('computer', { action: 'screenshot' }))).toEqual([800, 600]);
  await use('middle_click', { coordinate: at(50, 50) });
  await use('left_click_drag', { start_coordinate: at(10, 10), coordinate: at(90, 70) });
  expect(await use('cursor_position')).toBe(`x ${left + 90}, y ${top + 70}`);
  await use('left_click', { coordinate: at(200, 160) });
  await use('type', { text: 'Ada' });
  await use('key', { text: 'ctrl+a' });
  expect(await use('key', { text: 'BackSpace' })).toContain('"Name" = ""');
  expect(loggedEvents(home)).toEqual(expect.arrayContaining(['press 2', 'drag 90 70', 'Name Ada']));
  expect(sizeOf(await mcp.image('computer', { action: 'zoom', region: [0, 0, 200, 100] }))).toEqual([1000, 500]);
  expect(await mcp.refused('computer', { action: 'left_click', coordinate: [1, 1] })).toContain(
    'There is no window at 1,1',
  );
  expect(await mcp.refused('computer', { action: 'type' })).toContain('needs "text"');
});

for (const [toolkit, table] of Object.entries({
  gtk3: `store = Gtk.ListStore(str, str, str); [store.append(row) for row in ROWS]; view = Gtk.TreeView(model=store)
for at, title in enumerate(HEADS): view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=at))
add(view, 'Prices')`,
  qt6: `view = add(QTableWidget(2, 3), 'Prices'); view.setHorizontalHeaderLabels(HEADS)
for y, row in enumerate(ROWS):
  for x, text in enumerate(row): view.setItem(y, x, QTableWidgetItem(text))`,
}))
  test(`${toolkit}: should give the row and the column of each cell in a state`, async ({ mcp }) => {
    const data = "HEADS, ROWS = ['Item', 'Note', 'Price'], [['Tea', '', '19'], ['Cake', 'Sweet', '23']]\n";
    const state = await mcp.ok('launch_app', pythonApp('sketch.py', toolkit, data + table));
    expect(state).toMatch(/at \[0,0\] "Tea".*at \[0,2\] "19".*at \[1,1\] "Sweet"/s);
    await mcp.ok('assert', { target: { cell: [0, 2] }, text: '19' });
  });

test('should use tray icons and notifications, and export that', async ({ mcp, project }) => {
  test.slow();
  project.write({
    'agent.py': `import sys
from PyQt6.QtWidgets import *
loop = QApplication(['agent']); menu = QMenu()
icon = QSystemTrayIcon(loop.style().standardIcon(QStyle.StandardPixmap.SP_DirIcon), toolTip='Agent')
menu.addAction('Back up', lambda: icon.showMessage('Backed up', 'Three files', QSystemTrayIcon.MessageIcon.Critical))
icon.messageClicked.connect(lambda: print('opened', flush=True)); icon.setContextMenu(menu); icon.show(); loop.exec()`,
  });
  await mcp.ok('launch_app', {
    command: '/usr/bin/python3',
    args: [join(project.folder, 'agent.py')],
    waitFor: 'tray',
  });
  expect(await mcp.ok('tray')).toBe('"agent" [active]: "Back up"');
  await mcp.ok('tray', { path: ['Back up'] });
  await mcp.ok('wait_for', { of: 'notifications', contains: 'Three files' });
  expect(await mcp.ok('notification')).toMatch(/^"Backed up" "Three files"/);
  await mcp.ok('notification', { title: 'backed' });
  await mcp.ok('assert', { of: 'stdout', contains: 'opened' });
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toContain('It fails without step 4');
});
