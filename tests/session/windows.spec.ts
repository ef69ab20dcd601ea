import { PNG } from 'pngjs';
import { DISPLAYS } from '../support/desktops.js';
import { launchSketch } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

const SCREEN = { x: 0, y: 0, width: 1600, height: 1000 };

const REQUESTS = {
  gtk3: 'window.iconify, window.fullscreen, window.unfullscreen, window.maximize',
  gtk4: 'window.minimize, window.fullscreen, window.unfullscreen, window.maximize',
  qt6: 'window.showMinimized, window.showFullScreen, window.showNormal, window.showMaximized',
};

async function dragBy(desktop, from, dx, dy) {
  await desktop.mouse.move(from.x, from.y);
  await desktop.mouse.down();
  await desktop.mouse.move(from.x + dx, from.y + dy, { steps: 10 });
  await desktop.mouse.up();
}

for (const [display, options] of DISPLAYS) {
  for (const [toolkit, requests] of Object.entries(REQUESTS)) {
    test(`${toolkit} on ${display}: should change a window's state for the test and for its app`, async ({
      desktop,
      events,
    }) => {
      const code = `for pair in zip(['Small', 'Full', 'Back', 'Large'], [${requests}]): button(*pair)\nbutton('Hit')`;
      const app = await launchSketch(desktop, toolkit, code, options);
      const window = app.window();
      const press = (name) => app.getByRole('button', { name }).click();
      const expectWindow = (state, box) =>
        expect.poll(async () => [await window.state(), await window.boundingBox()]).toEqual([state, box]);
      await window.moveTo(70, 40);
      const normal = await window.boundingBox();
      expect(normal).toMatchObject({ x: 70, y: 40 });
      for (const [enter, leave] of [
        [() => window.fullscreen(), () => window.restore()],
        [() => press('Full'), () => press('Back')],
      ]) {
        await enter();
        await expectWindow('fullscreen', SCREEN);
        await leave();
        await expectWindow('normal', normal);
      }
      await press('Large');
      await expectWindow('maximized', SCREEN);
      await window.minimize();
      await window.restore();
      await expectWindow('maximized', SCREEN);
      await window.restore();
      await expectWindow('normal', normal);
      await press('Small');
      await expect(window).toBeHidden();
      await expect(app.getByText('Hit')).toBeHidden();
      expect(await window.state()).toBe('minimized');
      await window.activate();
      await press('Hit');
      expect(events().at(-1)).toBe('click Hit');
    });
  }

  for (const [toolkit, code] of Object.entries({
    gtk3: "window.set_titlebar(Gtk.HeaderBar(title='Bar', visible=True))",
    gtk4: 'window.set_titlebar(Gtk.HeaderBar())',
    qt6: 'window.mousePressEvent = lambda _: window.windowHandle().startSystemMove() and None',
  })) {
    test(`${toolkit} on ${display}: should move a window by its title bar, and take clicks afterwards`, async ({
      desktop,
      events,
    }) => {
      const app = await launchSketch(desktop, toolkit, `${code}\nbutton('Hit')`, options);
      const before = await app.window().boundingBox();
      await dragBy(desktop, { x: before.x + 120, y: before.y + 20 }, -300, 150);
      await expect.poll(() => app.window().boundingBox()).toEqual({ ...before, x: before.x - 300, y: before.y + 150 });
      await app.getByRole('button', { name: 'Hit' }).click();
      expect(events()).toEqual(['click Hit']);
    });
  }

  test(`should resize a window by the edge that its app names, on ${display}`, async ({ desktop }) => {
    const code =
      'window.mousePressEvent = lambda _: window.windowHandle().startSystemResize(Qt.Edge.LeftEdge | Qt.Edge.BottomEdge) and None';
    const app = await launchSketch(desktop, 'qt6', code, options);
    const { x, y, width, height } = await app.window().boundingBox();
    await dragBy(desktop, { x: x + 5, y: y + height - 5 }, -100, 50);
    await expect
      .poll(() => app.window().boundingBox())
      .toEqual({ x: x - 100, y, width: width + 100, height: height + 50 });
  });

  test(`should give the monitor a size, and draw the shader effects of Qt Quick, on ${display}`, async ({
    desktop,
  }) => {
    const code = `Text { text: 'dpi ' + Math.round(Screen.pixelDensity * 25.4) }
      ShaderEffect { width: 400; height: 400; fragmentShader: 'void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }' }`;
    const app = await launchSketch(desktop, 'quick5', code, options);
    const { data, width } = PNG.sync.read(await app.screenshot());
    expect([...data.subarray((200 * width + 200) * 4).subarray(0, 3)]).toEqual([255, 0, 0]);
    const gtk = await launchSketch(
      desktop,
      'gtk3',
      'label(f"{Gdk.Display.get_default().get_monitor(0).get_width_mm()} mm")',
      options,
    );
    await expect(gtk.getByText('mm')).toHaveText(/^42[34] mm$/);
  });
}

test('should hide a minimized window with its dialog from the screen, the keyboard and the pointer', async ({
  desktop,
  events,
}) => {
  const lower = await launchSketch(desktop, 'gtk3', "field('Lower')");
  const empty = await desktop.screenshot();
  const code = "button('Hit', lambda: Gtk.Dialog(transient_for=window, title='Child').show())";
  const upper = await launchSketch(desktop, 'gtk3', code);
  await upper.getByText('Hit').click();
  await upper.getByRole('dialog').waitFor();
  await upper.window().minimize();
  await expect(upper.window({ title: 'Child' })).toBeHidden();
  await expect.poll(async () => (await desktop.screenshot()).equals(empty)).toBe(true);
  await desktop.keyboard.type('a');
  await lower.getByLabel('Lower').click();
  expect(events()).toEqual(['click Hit', 'Lower a']);
  expect(await failure(upper.getByText('Hit').click(BRIEFLY))).toContain('"Sketch" is minimized');
  expect(await failure(upper.screenshot(BRIEFLY))).toContain('no window that shows');
  await upper.window().restore();
  await expect(upper.getByRole('dialog')).toBeVisible();
});

test('should refuse a place at which the window does not fit', async ({ desktop }) => {
  const window = (await launchSketch(desktop, 'gtk3', '')).window();
  expect(await failure(window.moveTo(1500, 0))).toContain('would reach beyond the 1600x1000 screen');
  expect(await failure(window.moveTo(-1, 0.5))).toContain('x and y must be whole numbers of 0 or more');
  await window.maximize();
  await window.moveTo(1000, 700);
  expect(await window.boundingBox()).toEqual({ x: 1000, y: 700, width: 480, height: 280 });
});

test('should click in an X11 window that has opened under the pointer', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'gtk3', "button('Hit')", { x11: true });
  // XWayland may hear of the pointer before it does of the window's place.
  const starts = 12;
  for (let start = 0; start < starts; start++) {
    await app.getByRole('button').click();
    await app.restart();
  }
  expect(events()).toHaveLength(starts);
});

test('should report a fast monitor, and still pace an animation', async ({ desktop }) => {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `
import time
label(f"{Gdk.Display.get_default().get_monitors()[0].get_refresh_rate()} mHz")
counter, result, times = label("0"), label("Running"), []
def tick(*_):
    times.append(time.monotonic())
    counter.set_text(str(len(times)))
    if len(times) == 60: result.set_text(f"{59 / (times[-1] - times[0]):.0f} frames")
    return len(times) < 60
button("Start", lambda: counter.add_tick_callback(tick))`,
  );
  await expect(app.getByText('mHz')).toHaveText('240000 mHz');
  await app.getByRole('button', { name: 'Start' }).click();
  expect(Number.parseInt(await app.getByText('frames').textContent(), 10)).toBeLessThan(80);
});
