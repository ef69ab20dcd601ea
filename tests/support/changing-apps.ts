// Apps whose button "Next" makes the next of a list of changes, each to one of their rows. Most rows are scrolled away.
import { openInChromium, openPage } from './browsers.js';
import { launchSketch } from './fixture-app.js';

export const ROWS = 40;

const GTK_CHANGES = {
  rename: 'row.button.set_label(text)',
  renameInside: 'row.inner.set_text(text)',
  relabel: 'row.label.set_text(text)',
  name: 'give_name(row.check, text)',
  hide: 'row.button.set_visible(not row.button.get_visible())',
  hideRow: 'row.set_visible(not row.get_visible())',
  disable: 'row.set_sensitive(not row.get_sensitive())',
  check: 'row.check.set_active(not row.check.get_active())',
  type: 'row.entry.set_text(text)',
  add: 'put(row, Gtk.Button(label=text))',
  replace: '(row.remove(row.button), setattr(row, "button", put(row, Gtk.Button(label=row.button.get_label()))))',
  move: 'row.label.set_margin_start(len(text) * 3 if row.label.get_margin_start() == 0 else 0)',
  reorder: '(content.reorder_child(row, 0) if major == 3 else content.reorder_child_after(row, None))',
  turn: 'row.stack.set_visible_child_name("b" if row.stack.get_visible_child_name() == "a" else "a")',
  scroll: 'view.get_vadjustment().set_value(rows.index(row) * 20)',
};

const QT_CHANGES = {
  rename: 'row.button.setText(text)',
  relabel: 'row.label.setText(text)',
  name: 'row.button.setAccessibleName(text)',
  hide: 'row.button.setHidden(not row.button.isHidden())',
  hideRow: 'row.setHidden(not row.isHidden())',
  disable: 'row.setEnabled(not row.isEnabled())',
  check: 'row.check.toggle()',
  checkable: 'row.button.setCheckable(not row.button.isCheckable())',
  type: 'row.entry.setText(text)',
  add: 'row.layout().addWidget(QPushButton(text))',
  replace: '(row.button.deleteLater(), setattr(row, "button", put(row, QPushButton(row.button.text()))))',
  move: 'row.layout().setSpacing(30 if row.layout().spacing() < 30 else 2)',
  turn: 'row.stack.setCurrentIndex(1 - row.stack.currentIndex())',
  scroll: 'view.verticalScrollBar().setValue(rows.index(row) * 20)',
};

const PAGE_CHANGES = {
  rename: "$('button').textContent = text",
  renameInside: "$('b').firstChild.data = text",
  relabel: "$('span').firstChild.data = text",
  name: "$('button').ariaLabel = text",
  hide: "$('button').hidden ^= true",
  hideRow: 'row.hidden ^= true',
  hideByStyle: "row.classList.toggle('quiet')",
  hideFromTree: "$('button').ariaHidden = $('button').ariaHidden !== 'true'",
  grow: "$('i').style.cssText = 'display: inline-block; width: 20px; height: 10px'",
  disable: "$('button').disabled ^= true",
  check: "$('[type=checkbox]').checked ^= true",
  type: "$('[type=text]').value = text",
  role: "$('span').role = $('span').role ? null : 'button'",
  add: "row.append(Object.assign(document.createElement('button'), { textContent: text }))",
  replace: "$('button').replaceWith($('button').cloneNode(true))",
  move: "$('span').style.marginLeft = $('span').style.marginLeft ? '' : '20px'",
  scroll: 'view.scrollTop = [...view.children].indexOf(row) * 10',
};

const pythonSteps = (changes, steps) => `
changes = {${Object.entries(changes).map(([name, code]) => `"${name}": lambda row, text: ${code}`)}}
steps = iter(${JSON.stringify(steps)})
def step():
    name, index, text = next(steps)
    changes[name](rows[index], text)
button("Next", step)`;

const gtk = (steps) => `
def put(box, widget):
    (box.add if major == 3 else box.append)(widget)
    if major == 3: widget.show_all()
    return widget
def give_name(widget, text):
    widget.get_accessible().set_name(text) if major == 3 else widget.update_property([Gtk.AccessibleProperty.LABEL], [text])
content, rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL), []
for index in range(${ROWS}):
    row = put(content, Gtk.Box())
    row.label = put(row, Gtk.Label(label=f"Label {index}"))
    row.entry = put(row, Gtk.Entry(width_chars=4))
    row.label.set_mnemonic_widget(row.entry)
    row.button, row.check = put(row, Gtk.Button(label=f"Button {index}")), put(row, Gtk.CheckButton(label="On"))
    give_name(row.check, "Tick")
    nested = Gtk.Box()
    row.inner = put(nested, Gtk.Label(label="Inner"))
    put(row, Gtk.Button(child=nested))
    row.stack = Gtk.Stack()
    for name in "ab":
        row.stack.add_named(Gtk.Label(label=name, visible=True), name)
    put(row, row.stack)
    rows.append(row)
${pythonSteps(GTK_CHANGES, steps)}
view = add(Gtk.ScrolledWindow(child=content, vexpand=True))`;

const qt = (steps) => `
def put(box, widget):
    box.layout().addWidget(widget)
    return widget
content, rows = QWidget(), []
QVBoxLayout(content)
for index in range(${ROWS}):
    row = put(content, QWidget())
    QHBoxLayout(row)
    row.label, row.entry = put(row, QLabel(f"Label {index}")), put(row, QLineEdit())
    row.label.setBuddy(row.entry)
    row.button, row.check = put(row, QPushButton(f"Button {index}")), put(row, QCheckBox("On"))
    row.stack = put(row, QStackedWidget())
    for name in "ab":
        row.stack.addWidget(QLabel(name))
    rows.append(row)
${pythonSteps(QT_CHANGES, steps)}
view = add(QScrollArea(widgetResizable=True))
view.setWidget(content)`;

const pageRow = (_, index) => `<div role="group"><span id="label${index}">Label ${index}</span>
  <input type="text" size="4" aria-labelledby="label${index}"> <button>Button ${index}</button>
  <input type="checkbox" aria-label="On"> <a href="#"><b>Inner</b></a> <i role="img" aria-label="Dot"></i></div>`;

const page = (steps) => `<style>.quiet button { visibility: hidden }</style><button onclick="step()">Next</button>
  <div id="view" style="height: 150px; overflow: auto">${Array.from({ length: ROWS }, pageRow).join('')}</div>
  <script>
    const changes = {${Object.entries(PAGE_CHANGES).map(([name, code]) => `${name}: (row, text, $) => ${code}`)}};
    const steps = ${JSON.stringify(steps)};
    function step() {
      const [name, index, text] = steps.shift();
      const row = view.children[index];
      changes[name](row, text, (selector) => row.querySelector(selector));
      log('click Next');
    }
  </script>`;

export function changesOf(toolkit) {
  return Object.keys(toolkit === 'Chromium' ? PAGE_CHANGES : toolkit.startsWith('qt') ? QT_CHANGES : GTK_CHANGES);
}

/** Each step is the name of a change, the index of a row, and a text. */
export function launchChanging(desktop, toolkit, steps) {
  if (toolkit === 'Chromium') return openPage(desktop, page(steps), openInChromium);
  return launchSketch(desktop, toolkit, (toolkit.startsWith('qt') ? qt : gtk)(steps));
}
