// Windows that have one title and one size do not get each other's input.
import { launchSketch, TOOLKITS } from '../support/fixture-app.js';
import { expect, test } from '../support/test.js';

const QT = `
def note(name):
    twin = QWidget(windowTitle='Note'); twin.setFixedSize(200, 100)
    QVBoxLayout(twin).addWidget(QPushButton(name, clicked=lambda: log(name)))
    return twin`;

const GTK = `
def note(name):
    twin = Gtk.Window(title='Note', default_width=200, default_height=100)
    key = Gtk.Button(label=name, visible=True); key.connect('clicked', lambda _: log(name))
    (twin.add if major == 3 else twin.set_child)(key)
    return twin`;

const OPENERS = `
first, second, third = map(note, ['First', 'Second', 'Third'])
button('Open', lambda: [twin.show() for twin in (third, first, second)])
button('Reopen', lambda: (third.hide(), first.hide(), first.show(), third.show()))`;

for (const toolkit of TOOLKITS)
  test(`should click in the right one of several like windows in ${toolkit}`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, (toolkit.startsWith('qt') ? QT : GTK) + OPENERS);
    const names = ['Open', 'First', 'Second', 'Third', 'Reopen', 'First', 'Second', 'Third'];
    for (const name of names) await app.getByRole('button', { name, exact: true }).click();
    await expect.poll(() => events().map((line) => line.replace('click ', ''))).toEqual(names);
  });
