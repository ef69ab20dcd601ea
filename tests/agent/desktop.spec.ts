import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';

const APP = pythonApp(
  'sketch.py',
  'gtk4',
  `import time
print('started in', time.strftime('%Y'), flush=True)
said = label(time.strftime('Year %Y')); button('Hit', lambda: said.set_text('Tapped'))
drag, zoom, target = Gtk.GestureDrag(touch_only=True), Gtk.GestureZoom(), Gtk.DropTarget.new(str, Gdk.DragAction.COPY)
drag.connect('drag-update', lambda _, x, y: x < -99 and said.set_text('Swiped'))
zoom.connect('scale-changed', lambda _, scale: said.set_text(f'Zoom {scale:.0f}'))
target.connect('drop', lambda _, text, x, y: said.set_text(text) or True)
for each in drag, zoom, target: window.add_controller(each)
window.connect('close-request', lambda _: loop.quit())`,
);

test('should give an agent windows, touch, drops, commands and the clock, and export a spec of them', async ({
  connect,
  project,
}) => {
  const mcp = await connect('--has-touch', '--use', '{"env":{"FLAVOUR":"mint"}}');
  const sees = (name) => mcp.ok('wait_for', { target: { name } });
  await mcp.ok('launch_app', APP);
  expect(await mcp.ok('manage_window', { action: 'moveTo', x: 300, y: 200 })).toContain('480x280 [active] at 300,200');
  expect(await mcp.refused('manage_window', { action: 'resize', width: 5 })).toContain(
    'resize takes "width" and "height"',
  );
  expect(await mcp.ok('manage_window', { action: 'minimize' })).toContain('[minimized]');
  await mcp.ok('manage_window', { action: 'restore', title: 'Sketch' });
  expect(await mcp.ok('touch', { target: { name: 'Hit' } })).toContain('Tapped');
  await mcp.ok('touch', { swipe: { x: -120, y: 0 } });
  await sees('Swiped');
  await mcp.ok('touch', { pinch: 2 });
  await sees('Zoom 2');
  await mcp.ok('drop', { data: { 'text/plain': 'Dropped' } });
  await sees('Dropped');
  expect(
    await mcp.ok('run_command', { command: 'sh', args: ['-c', 'cat; echo $FLAVOUR; exit 2'], input: 'pepper' }),
  ).toBe('It exited with code 2.\nstdout:\n  peppermint');
  await mcp.ok('set_system_time', { time: '2031-05-06T12:00:00Z' });
  expect(await mcp.ok('restart_app', {})).toContain('Year 2031');
  await sees('Year 2031');
  expect(await mcp.ok('get_app_output', {})).toContain('stdout:\n  started in 2031');

  expect(await mcp.ok('export_test', { path: 'a.spec.ts', replay: false })).toContain(
    'await app.window().moveTo(300, 200);',
  );
  expect((await project.hands(['test'])).output).toContain('1 passed');
});

test('should refuse options that are no JSON, or that a desktop does not have', async ({ project }) => {
  for (const [json, cause] of [
    ['keyring', "--use takes the desktop's options as JSON"],
    ['{"keyrng":true}', 'has no option "keyrng"'],
  ])
    expect(await project.hands(['mcp', '--use', json])).toMatchObject({
      code: 1,
      output: expect.stringContaining(cause),
    });
});
