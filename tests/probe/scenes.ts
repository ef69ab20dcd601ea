const gtk = (period) => `banner = button('Banner'); button('Target'); button('Below')
every(${period}, lambda: banner.set_visible(not banner.get_visible()))`;

const qt = (period) => `banner = button('Banner'); button('Target'); button('Below'); column.addStretch()
every(${period}, lambda: banner.setVisible(not banner.isVisible()))`;

const quick = (period) => `${['Banner', 'Target', 'Below']
  .map((name) => `Button { id: ${name.toLowerCase()}; text: '${name}'; onClicked: logger.log('click ' + text) }`)
  .join('\n')}
Timer { interval: ${period}; running: true; repeat: true; onTriggered: banner.visible = !banner.visible }`;

/** A banner comes and goes with that period, in milliseconds, so that "Target" and its neighbours change places. */
export const SHIFTING = { gtk3: gtk, gtk4: gtk, qt5: qt, qt6: qt, quick5: quick, quick };

/** A field "First" that has the focus until SIGUSR1, and a button "Target" that "Other" then takes the place of. */
export const SWAPPING = {
  gtk: `first = field('First'); second = field('Second'); target = button('Target'); button('Other'); first.grab_focus()
def swap():
    second.grab_focus(); column.remove(target); add(target); later(100, lambda: log('swapped'))
GLib.unix_signal_add(0, signal.SIGUSR1, swap)`,
  qt: `first = field('First'); second = field('Second'); target = button('Target'); button('Other'); first.setFocus()
def swap(*_):
    second.setFocus(); column.removeWidget(target); add(target); later(100, lambda: log('swapped'))
signal.signal(signal.SIGUSR1, swap); every(20, lambda: None)`,
};

/** The windows "Back" and "Front" of a QMdiArea lie on each other, and the button "Swap" raises the first. */
export const STACKED_SUBWINDOWS = `area = add(QMdiArea()); area.setMinimumHeight(200); windows = []
for name in ('Back', 'Front'):
    windows.append(area.addSubWindow(QPushButton(name, clicked=lambda _, name=name: log('click', name)))); windows[-1].setGeometry(0, 0, 200, 120)
button('Swap', windows[0].raise_)`;
