// Without the probe, GTK 4.16 and later leave padding out of positions. What hands says of a box has to be true anyway.
import { PNG } from 'pngjs';
import { launchSketch } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

test.use({ probe: false });

/** A red "Swatch" under a label, and a view of six rows that shows the first two, all within a padding. */
const SCENE = `css = '.padded { padding: 24px 0 0 24px } .red { background: #f00 }'; style = Gtk.CssProvider()
open('style.css', 'w').write(css); style.load_from_path('style.css')
Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), style, 800)
column.add_css_class('padded'); window.set_decorated(False); label('Highly padded page').set_halign(1)
rows = Gtk.Box(orientation=1, css_classes=['padded'])
add(Gtk.Label(css_classes=['red'], width_request=100, height_request=40, halign=1, label=' '), 'Swatch')
for name in ('Apples', 'Bread', 'Cheese', 'Dates', 'Eggs', 'Flour'): rows.append(Gtk.Label(label=name, height_request=40))
rows.append(Gtk.Box(css_classes=['red'], width_request=30, height_request=10, halign=2))
add(Gtk.ScrolledWindow(child=rows, min_content_height=90, vexpand=True)); window.set_default_size(300, 0)`;

function findRed(png) {
  const { data, width } = PNG.sync.read(png);
  const pixels = Array.from({ length: data.length / 4 }, (_, index) => index);
  const red = pixels.filter((index) => data.readUInt32BE(index * 4) === 0xff0000ff);
  return { count: red.length, x: red[0] % width, y: Math.floor(red[0] / width) };
}

test('should give the true box of a padded widget, and picture and mask all of it', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk4', SCENE);
  const swatch = app.getByRole('text').nth(1);
  const [box, truth] = [await swatch.boundingBox(), findRed(await desktop.screenshot())];
  expect(truth.count).toBe(100 * 40);
  expect(Math.max(Math.abs(box.x - truth.x), Math.abs(box.y - truth.y))).toBeLessThanOrEqual(2);
  expect(findRed(await swatch.screenshot()).count).toBe(truth.count);
  expect(findRed(await app.screenshot({ mask: [swatch] })).count).toBe(0);
});

test('should not take a row for in view that its padding pushes out of it', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk4', SCENE);
  await expect(app.getByText('Apples')).toBeInViewport();
  await expect(app.getByText('Flour')).not.toBeInViewport();
  const error = await expect(app.getByText('Cheese'))
    .toBeInViewport({ timeout: 2000 })
    .catch(({ message }) => message);
  expect(error).toMatch(/viewport ratio 0\b|leaves padding out of the position/);
});

test('should picture all of a padded view, down to its last corner', async ({ desktop }) => {
  const app = await launchSketch(desktop, 'gtk4', SCENE);
  // The view's place is known to within 2 pixels.
  expect(findRed(await app.screenshot({ fullPage: true })).count).toBeGreaterThanOrEqual(28 * 8);
});
