// A window with any number of widgets in each toolkit, and a verified click in it.
import { expect } from 'hands';
import { openInChromium, servePage } from '../tests/support/browsers.js';
import { launchSketch } from '../tests/support/fixture-app.js';

const NAMES = ['Large', 'Small'];

/** Two radio buttons, a label that tells the choice, and `count` fillers in rows of 10 in a view that scrolls. */
const gtk = (count, kind) => `
status = label("Nothing")
first = None
for name in ${JSON.stringify(NAMES)}:
    radio = add((Gtk.RadioButton if major == 3 else Gtk.CheckButton)(label=name, group=first))
    radio.connect("toggled", lambda radio: radio.get_active() and status.set_text("Chose " + radio.get_label()))
    first = first or radio
grid = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for start in range(0, ${count}, 10):
    row = Gtk.Box()
    for number in range(start, start + 10):
        (row.add if major == 3 else row.append)(Gtk.${kind === 'labels' ? 'Label' : 'Button'}(label=f"B{number}"))
    (grid.add if major == 3 else grid.append)(row)
add(Gtk.ScrolledWindow(child=grid, vexpand=True))`;

const qt = (count, kind) => `
status = label("Nothing")
for name in ${JSON.stringify(NAMES)}:
    add(QRadioButton(name, toggled=lambda is_on, name=name: is_on and status.setText("Chose " + name)))
grid = QWidget()
rows = QVBoxLayout(grid)
for start in range(0, ${count}, 10):
    row = QWidget()
    cells = QHBoxLayout(row)
    for number in range(start, start + 10):
        cells.addWidget(${kind === 'labels' ? 'QLabel' : 'QPushButton'}(f"B{number}"))
    rows.addWidget(row)
add(QScrollArea()).setWidget(grid)`;

function html(count, kind) {
  const [before, after] = kind === 'labels' ? ['<label>', '</label> '] : ['<button>', '</button>'];
  const row = (start) => Array.from({ length: 10 }, (_, index) => `${before}B${start + index}${after}`).join('');
  const rows = Array.from({ length: count / 10 }, (_, index) => `<div role="group">${row(index * 10)}</div>`);
  const choose = (name) => `document.querySelector('#status').textContent = 'Chose ${name}'`;
  const radios = NAMES.map(
    (name) => `<p><label><input type="radio" name="size" onchange="${choose(name)}">${name}</label>`,
  );
  return `<p id="status">Nothing</p>${radios.join('')}<div style="white-space: nowrap">${rows.join('')}</div>`;
}

export async function open(desktop, toolkit, count, kind = 'buttons') {
  if (toolkit === 'Chromium') return openInChromium(desktop, (await servePage(desktop.home, html(count, kind))).url);
  return launchSketch(desktop, toolkit, (toolkit.startsWith('qt') ? qt : gtk)(count, kind), { timeout: 120_000 });
}

function radio(root, round) {
  const name = NAMES[(round + 1) % 2];
  // GTK 4.8 calls a radio button a check box.
  return root.getByRole('radio', { name }).or(root.getByRole('checkbox', { name }));
}

export async function choose(root, round, assert = expect) {
  await radio(root, round).click({ timeout: 120_000 });
  await assert(radio(root, round)).toBeChecked({ timeout: 120_000 });
}
