// A click reaches the widget that it names, or fails.
import { launchSketch } from '../support/fixture-app.js';
import { expect, expectRefusal, failure, test } from '../support/test.js';
import { SHIFTING, STACKED_SUBWINDOWS } from './scenes.js';

const named = (app, name) => app.getByRole('button', { name, exact: true });

const gtkOverlay = (major, extra) => `
overlay = add(Gtk.Overlay()); under = Gtk.Button(label='Open'); over = Gtk.Button(label='Delete')
overlay.${major === 3 ? 'add' : 'set_child'}(under); overlay.add_overlay(over); under.set_visible(True); over.set_visible(False)
for each in (under, over): each.connect('clicked', lambda button: log('click', button.get_label()))
${extra}`;

const qtOverlay = (width) => `
class Row(QPushButton):
    def enterEvent(self, event): over.show()
under = Row('Open', window); over = QPushButton('Delete', window); over.hide()
under.setGeometry(20, 20, 300, 36); over.setGeometry(170 - ${width} // 2, 20, ${width}, 36)
for each in (under, over): each.clicked.connect(lambda _, each=each: log('click', each.text()))`;

const quickOverlay = (width) => `Item { width: 300; height: 40
  Button { text: 'Open'; anchors.fill: parent; hoverEnabled: true; onHoveredChanged: over.visible = true; onClicked: logger.log('click Open') }
  Button { id: over; text: 'Delete'; visible: false; width: ${width}; height: 40; anchors.centerIn: parent; onClicked: logger.log('click Delete') } }`;

/** A button that appears over another as the pointer comes, and covers all of it or only its middle. */
const HOVER_OVERLAYS = {
  gtk3: (isWhole) =>
    gtkOverlay(3, `over.set_halign(${isWhole ? 0 : 3}); under.connect('enter-notify-event', lambda *_: over.show())`),
  gtk4: (isWhole) =>
    gtkOverlay(
      4,
      `over.set_halign(${isWhole ? 0 : 3}); motion = Gtk.EventControllerMotion(); under.add_controller(motion)
motion.connect('enter', lambda *_: over.set_visible(True))`,
    ),
  qt5: (isWhole) => qtOverlay(isWhole ? 300 : 80),
  qt6: (isWhole) => qtOverlay(isWhole ? 300 : 80),
  quick5: (isWhole) => quickOverlay(isWhole ? 300 : 80),
  quick: (isWhole) => quickOverlay(isWhole ? 300 : 80),
};

for (const [toolkit, scene] of Object.entries(HOVER_OVERLAYS)) {
  test(`${toolkit}: should not press a button that has appeared over the target`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, scene(true));
    await named(app, 'Open').hover();
    await expect(named(app, 'Delete')).toBeVisible();
    await expectRefusal((options) => named(app, 'Open').click(options), /button "Delete" lies over it and intercepts/);
    await named(app, 'Delete').click();
    expect(events()).toEqual(['click Delete']);
  });

  test(`${toolkit}: should click beside a button that covers only the middle`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, scene(false));
    await named(app, 'Open').click();
    await expect(named(app, 'Delete')).toBeVisible();
    await named(app, 'Open').click();
    expect(events()).toEqual(['click Open', 'click Open']);
  });

  test(`${toolkit}: should land every click in a layout that keeps shifting`, async ({ desktop, events }) => {
    const count = Number(process.env.CLICKS ?? 12);
    test.setTimeout(60_000 + count * 1000);
    const app = await launchSketch(desktop, toolkit, SHIFTING[toolkit](230));
    for (let index = 0; index < count; index++) await named(app, 'Target').click();
    expect(events().filter((line) => line !== 'click Target')).toEqual([]);
    expect(events().length).toBe(count);
  });
}

const SLIPPING = {
  gtk4:
    "banner = label('Banner'); banner.set_size_request(-1, 120); banner.set_visible(False); target = button('Target')\n" +
    "press = Gtk.GestureClick(propagation_phase=1); press.connect('pressed', lambda *_: banner.set_visible(True)); window.add_controller(press)",
  qt6: "target = button('Target'); target.pressed.connect(lambda: target.move(target.x(), target.y() - 100))",
};

for (const [toolkit, code] of Object.entries(SLIPPING)) {
  test(`${toolkit}: should fail if a button moves away while it is held`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    expect(await failure(named(app, 'Target').click({ delay: 300 }))).toContain('moved away between the press and');
    expect(events()).toEqual([]);
  });
}

const SEE_THROUGH = {
  gtk3: gtkOverlay(
    3,
    "overlay.remove(over); veil = Gtk.Label(label='Draft'); overlay.add_overlay(veil); overlay.set_overlay_pass_through(veil, True); veil.show()",
  ),
  gtk4: gtkOverlay(4, "overlay.add_overlay(Gtk.Label(label='Draft', can_target=False))"),
  qt6: `${qtOverlay(0)}\nveil = QLabel('Draft', window); veil.setGeometry(under.geometry()); veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)`,
  quick:
    "Item { width: 200; height: 40; Button { text: 'Open'; anchors.fill: parent; onClicked: logger.log('click Open') } Label { text: 'Draft'; anchors.fill: parent } }",
};

for (const [toolkit, code] of Object.entries(SEE_THROUGH)) {
  test(`${toolkit}: should click through a label that takes no input, and on it`, async ({ desktop, events }) => {
    const app = await launchSketch(desktop, toolkit, code);
    await named(app, 'Open').click();
    await app.getByText('Draft').click();
    expect(events()).toEqual(['click Open', 'click Open']);
  });
}

for (const toolkit of ['qt5', 'qt6']) {
  test(`${toolkit}: should know which windows a dialog blocks, also if they repaint`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `window.resize(900, 600); button('Pay'); every(50, window.update)
def ask(title, modality):
    dialog = QDialog(window, windowTitle=title); dialog.setWindowModality(modality); dialog.resize(120, 40)
    QPushButton('Close ' + title, dialog, clicked=dialog.close); dialog.show()
button('Tools', lambda: ask('Tools', Qt.WindowModality.NonModal))
button('Confirm', lambda: ask('Confirm', Qt.WindowModality.ApplicationModal)); column.addStretch()`,
    );
    await named(app, 'Tools').click();
    await expect(named(app, 'Close Tools')).toBeVisible();
    await named(app, 'Confirm').click();
    await expect(named(app, 'Close Confirm')).toBeVisible();
    await expectRefusal((options) => named(app, 'Pay').click(options), /the modal dialog "Confirm" blocks the window/);
    await named(app, 'Close Confirm').click();
    await named(app, 'Pay').click();
    expect(events()).toEqual(['click Tools', 'click Confirm', 'click Pay']);
  });
}

for (const toolkit of ['gtk3', 'gtk4']) {
  test(`${toolkit}: should click in a window that a modal one of another group leaves free`, async ({
    desktop,
    events,
  }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `window.set_default_size(900, 600); group = Gtk.WindowGroup()
def ask(title, is_apart):
    dialog = Gtk.Window(title=title, modal=True, default_width=120, default_height=60)
    if is_apart: group.add_window(dialog)
    dialog.present()
button('Pay'); button('Apart', lambda: ask('Apart', True)); button('Together', lambda: ask('Together', False))`,
    );
    await named(app, 'Apart').click();
    await expect(app.window({ title: 'Apart' })).toBeVisible();
    await named(app, 'Together').click();
    await expect(app.window({ title: 'Together' })).toBeVisible();
    await expectRefusal((options) => named(app, 'Pay').click(options), /the modal dialog "Together" blocks the window/);
    expect(events()).toEqual(['click Apart', 'click Together']);
  });
}

test('should click in the window of a QMdiArea that its app has raised', async ({ desktop, events }) => {
  const app = await launchSketch(desktop, 'qt6', STACKED_SUBWINDOWS);
  await named(app, 'Swap').click();
  await expectRefusal((options) => named(app, 'Front').click(options), /button "Back" lies over it/);
  await named(app, 'Back').click();
  expect(events()).toEqual(['click Swap', 'click Back']);
});

for (const toolkit of ['quick5', 'quick']) {
  test(`${toolkit}: should scroll to a row that a view has cut off`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `ListView { width: 300; height: 100; clip: true; model: 8
  delegate: Button { text: 'Row ' + index; width: 300; height: 40; onClicked: logger.log(text) } }
Button { text: 'Delete all'; width: 300; height: 280; onClicked: logger.log(text) }`,
    );
    await expect(named(app, 'Row 4')).not.toBeInViewport();
    await named(app, 'Row 4').click();
    await named(app, 'Row 0').click();
    expect(events()).toEqual(['Row 4', 'Row 0']);
  });

  test(`${toolkit}: should tell a MouseArea that belongs to an item from one in its way`, async ({
    desktop,
    events,
  }) => {
    const covered = (name, handler) => `Item { width: 200; height: 40
  Button { text: '${name}'; anchors.fill: parent; onClicked: logger.log(text) } MouseArea { anchors.fill: parent; ${handler} } }`;
    const app = await launchSketch(
      desktop,
      toolkit,
      `Rectangle { width: 200; height: 40; Label { text: 'Tile' } MouseArea { anchors.fill: parent; onClicked: logger.log('Tile') } }
${covered('Shielded', '')} ${covered('Watched', 'onPressed: function (mouse) { mouse.accepted = false }')}
${covered('Robbed', "onPressed: logger.log('thief')")}`,
    );
    await app.getByText('Tile').click();
    await expectRefusal((options) => named(app, 'Shielded').click(options), /a QQuickMouseArea lies over it/);
    await named(app, 'Watched').click();
    expect(await failure(named(app, 'Robbed').click())).toContain('lies over the button "Robbed" has taken the click');
    expect(events()).toEqual(['Tile', 'Watched', 'thief']);
  });

  test(`${toolkit}: should click under an area for the right button, and not under a shield`, async ({
    desktop,
    events,
  }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Item { width: 200; height: 40; Button { text: 'Row'; anchors.fill: parent; onClicked: logger.log(text) }
  MouseArea { anchors.fill: parent; acceptedButtons: Qt.RightButton; onClicked: logger.log('menu') } }
Item { width: 200; height: 40; Rectangle { anchors.fill: parent; Label { text: 'Tapped' } TapHandler { onTapped: logger.log('tap') } }
  MouseArea { anchors.fill: parent } }`,
    );
    await named(app, 'Row').click();
    await named(app, 'Row').click({ button: 'right' });
    await expectRefusal((options) => app.getByText('Tapped').click(options), /a QQuickMouseArea lies over it/);
    expect(events()).toEqual(['Row', 'menu']);
  });

  test(`${toolkit}: should click above a modal drawer, and not beside it`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Drawer { y: 44; width: 100; height: 500; edge: Qt.RightEdge; closePolicy: Popup.NoAutoClose; visible: true; position: 1 }
Button { text: 'Above'; height: 40; onClicked: logger.log(text) } Button { text: 'Beside'; onClicked: logger.log(text) }`,
    );
    await expectRefusal((options) => named(app, 'Beside').click(options), /lies over it/);
    await named(app, 'Above').click();
    expect(events()).toEqual(['Above']);
  });

  test(`${toolkit}: should wait only for a popup that is modal`, async ({ desktop, events }) => {
    const app = await launchSketch(
      desktop,
      toolkit,
      `Drawer { width: 100; height: 560; edge: Qt.RightEdge; modal: false; interactive: false; visible: true; position: 1; Button { text: 'Side' } }
Popup { id: popup; modal: true; y: 200; closePolicy: Popup.NoAutoClose; Button { text: 'Dismiss'; onClicked: popup.close() } }
Button { text: 'New'; onClicked: { logger.log(text); popup.open() } }`,
    );
    await named(app, 'New').click();
    await expectRefusal(
      (options) => named(app, 'New').click(options),
      /blocks the window|lies over it|intercepts input/,
    );
    await named(app, 'Dismiss').click();
    await named(app, 'New').click();
    expect(events()).toEqual(['New', 'New']);
  });
}

test('should not press a button of GTK 3 whose presses an event box takes', async ({ desktop, events }) => {
  const code = `box = Gtk.EventBox(above_child=True); inner = Gtk.Box(); box.add(inner); inner.add(Gtk.Button(label='Pay')); inner.add(Gtk.Label(label='Card'))
add(box).connect('button-press-event', lambda *_: log('box'))`;
  const app = await launchSketch(desktop, 'gtk3', code);
  await expectRefusal((options) => named(app, 'Pay').click(options), /a GtkEventBox lies over it/);
  await app.getByText('Card').click();
  expect(events()).toEqual(['box']);
});

test('should see a widget that lies over an item in a QQuickWidget', async ({ desktop, events }) => {
  const app = await launchSketch(
    desktop,
    'qt6',
    `from PyQt6.QtQuickWidgets import QQuickWidget
open('scene.qml', 'w').write('import QtQuick; import QtQuick.Controls; Column { CheckBox { text: "Covered"; height: 40 } CheckBox { text: "Free"; height: 40 } }')
scene = add(QQuickWidget(window)); scene.setSource(QUrl.fromLocalFile('scene.qml'))
QPushButton('Banner', window, clicked=lambda: log('click Banner'), geometry=QRect(0, 0, 480, 50))`,
  );
  await app.getByRole('checkbox', { name: 'Free' }).check();
  await expectRefusal(
    (options) => app.getByRole('checkbox', { name: 'Covered' }).click(options),
    /"Banner" lies over it/,
  );
  expect(events()).toEqual([]);
});

test('should say in the call log what a click has relied on', async ({ desktop }) => {
  const code = "add(QCheckBox('Stuck', clicked=lambda: window.findChild(QCheckBox).setChecked(False)))";
  for (const [probe, basis] of [
    [true, 'where the probe verifies the press'],
    [false, 'by the position in its tree'],
  ]) {
    const app = await launchSketch(desktop, 'qt6', code, { probe });
    await expectRefusal(
      (options) => app.getByRole('checkbox').check(options),
      new RegExp(`clicking at \\d+,\\d+, ${basis}`),
    );
  }
});
