// Check boxes in GTK 4, under the paddings, margins, stacks and scrolled views that its positions get wrong.
import { launchSketch } from '../support/fixture-app.js';

const NAMES = ['Apples', 'Bread', 'Cheese', 'Dates', 'Eggs', 'Flour', 'Grapes', 'Honey'];

/** Each wraps `inner` in a container, with `size` pixels of something around it. */
export const WRAPPERS = {
  padding: "outer = Gtk.Box(css_classes=['padded']); outer.append(inner)",
  border: "outer = Gtk.Box(css_classes=['bordered']); outer.append(inner)",
  margin: 'outer = Gtk.Box(); outer.append(with_margins(inner))',
  stack: 'outer = Gtk.Stack(); outer.add_child(with_margins(inner))',
  'padded stack': "outer = Gtk.Stack(css_classes=['padded']); outer.add_child(with_margins(inner))",
  'scrolled view':
    "inner.add_css_class('padded'); outer = Gtk.ScrolledWindow(child=inner, min_content_height=130, hexpand=True)",
  'padded view in a stack':
    "view = Gtk.ScrolledWindow(child=inner, min_content_height=130, css_classes=['padded']); outer = Gtk.Stack(); outer.add_child(with_margins(view))",
};

export const SIZES = [0, 3, 6, 12, 18, 24, 36, 48];

/** Clicks each check box, and resolves to what should have been logged. */
export async function clickThrough(desktop, wrapper, size, options = {}) {
  const app = await launchSketch(
    desktop,
    'gtk4',
    `css = '.padded { padding: ${size}px } .bordered { border: ${size}px solid grey }'; style = Gtk.CssProvider()
open('style.css', 'w').write(css); style.load_from_path('style.css')
Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), style, 800)
def with_margins(widget):
    for side in ('top', 'bottom', 'start', 'end'): widget.set_property('margin-' + side, ${size})
    return widget
inner = Gtk.Box(orientation=1)
for name in ${JSON.stringify(NAMES)}:
    check = Gtk.CheckButton(label=name, halign=1); check.connect('toggled', lambda check: log(check.get_label())); inner.append(check)
${WRAPPERS[wrapper]}
add(outer); window.set_default_size(600, 500)`,
    options,
  );
  // Down the list and up again, so that a view is scrolled both ways.
  const order = [...NAMES, 'Dates', 'Apples'];
  for (const name of order) await app.getByRole('checkbox', { name }).click();
  return order;
}
