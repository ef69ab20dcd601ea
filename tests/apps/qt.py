"""The fixture window in Qt. The argument is the major version."""

import importlib
import sys
import time

from common import COLOURS, LATER_MS, ROWS, SLIDE_INTERVAL_MS, SLIDE_STEPS, crash, log

QtCore, W = (importlib.import_module(f"PyQt{sys.argv[1]}.{name}") for name in ["QtCore", "QtWidgets"])
Qt = QtCore.Qt


def row(*children, layout=W.QHBoxLayout, widget=None):
    widget = widget or W.QWidget()
    box = layout(widget)
    box.setContentsMargins(2, 2, 2, 2)
    for child in children:
        box.addWidget(child)
    return widget


def column(*children, widget=None):
    return row(*children, layout=W.QVBoxLayout, widget=widget)


def labelled(text, field):
    label = W.QLabel(f"&{text}")
    label.setBuddy(field)
    return row(label, field)


def entry(name, **properties):
    field = W.QLineEdit(**properties)
    field.textChanged.connect(lambda text: log(name, text))
    field.returnPressed.connect(lambda: log("activate", name))
    return field


class Pad(W.QLabel):
    def report(self, kind, event):
        button = {Qt.MouseButton.LeftButton: 1, Qt.MouseButton.MiddleButton: 2, Qt.MouseButton.RightButton: 3}
        shift = ["shift"] if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else []
        log(kind, button[event.button()], event.pos().x(), event.pos().y(), *shift)

    def mousePressEvent(self, event):
        self.report("press", event)

    def mouseDoubleClickEvent(self, event):
        self.report("double", event)

    def enterEvent(self, _):
        log("enter", self.text())


class Fixture(W.QMainWindow):
    def __init__(self):
        super().__init__(windowTitle="Fixture")
        self.status = W.QLabel("Ready")
        self.menus()
        self.setCentralWidget(
            column(
                self.buttons(),
                self.choices(),
                self.form(),
                self.changes(),
                self.layers(),
                self.pages(),
                self.status,
            )
        )

    def menus(self):
        def command(menu, label):
            action = menu.addAction(label)
            action.triggered.connect(lambda: log("menu", label.replace("&", "")))
            return action

        file = self.menuBar().addMenu("&File")
        command(file, "&New").setShortcut("Ctrl+N")
        command(file, "Save &As…")
        recent = file.addMenu("&Recent")
        command(recent, "First")
        command(recent, "Second")
        autosave = file.addAction("Autosave")
        autosave.setCheckable(True)
        autosave.toggled.connect(lambda on: log("Autosave", on))
        command(file, "Locked").setEnabled(False)
        file.addAction("&Quit").triggered.connect(W.QApplication.quit)

    def button(self, label, then=None, **properties):
        def clicked():
            log("click", label)
            self.status.setText(f"Clicked {label}")
            if then:
                then(button)

        button = W.QPushButton(label, autoDefault=False, **properties)
        button.clicked.connect(clicked)
        return button

    def buttons(self):
        return row(
            self.button("Press me", accessibleDescription="Logs a click", objectName="press"),
            self.button("Disabled", enabled=False),
            self.button("Open dialog", self.open_dialog),
            self.button("Open window", self.open_window),
            self.button("Open popover", self.open_popover),
            self.button("Crash", lambda _: crash()),
            self.button("Hang", lambda _: time.sleep(600)),
        )

    def choices(self):
        toggles = [
            W.QPushButton("Bold", checkable=True),
            W.QCheckBox("Subscribe"),
            W.QRadioButton("Small", checked=True),
            W.QRadioButton("Large"),
        ]
        for toggle in toggles:
            toggle.toggled.connect(lambda on, name=toggle.text(): log(name, on))
        stubborn = W.QCheckBox("Stubborn")
        stubborn.clicked.connect(lambda: stubborn.setChecked(False))
        colour = W.QComboBox()
        colour.addItems(COLOURS)
        colour.currentTextChanged.connect(lambda text: log("Colour", text))
        locked = row(self.button("In disabled group"))
        locked.setEnabled(False)
        return row(*toggles, stubborn, labelled("Colour", colour), locked)

    def form(self):
        notes = W.QPlainTextEdit(maximumHeight=50)
        notes.textChanged.connect(lambda: log("Notes", notes.toPlainText()))
        return column(
            row(
                labelled("Name", entry("Name")),
                labelled("Password", entry("Password", echoMode=W.QLineEdit.EchoMode.Password)),
                entry("Search", placeholderText="Search here"),
            ),
            row(
                labelled("Serial", entry("Serial", text="A-1", readOnly=True)),
                labelled("Code", entry("Code", maxLength=3)),
                labelled("Notes", notes),
            ),
        )

    def changes(self):
        leaving = W.QLabel("Leaving soon")
        sleeper = self.button("Sleeper", enabled=False)
        track = W.QWidget(minimumHeight=32)
        slider = self.button("Slider", parent=track)
        timer = QtCore.QTimer(self, interval=SLIDE_INTERVAL_MS)

        def arrive():
            leaving.deleteLater()
            sleeper.setEnabled(True)
            box.layout().addWidget(self.button("Arrived"))

        def slide():
            slider.move(slider.x() + 6, 0)
            if slider.x() >= 6 * SLIDE_STEPS:
                timer.stop()
                log("slid")

        timer.timeout.connect(slide)
        box = row(
            self.button("Later", lambda _: QtCore.QTimer.singleShot(LATER_MS, arrive)),
            self.button("Add twin", lambda _: box.layout().addWidget(self.button("Press me"))),
            self.button("Rename", lambda button: button.setText("Renamed")),
            self.button("Slide", lambda _: timer.start()),
            self.button("Shove", lambda _: slider.move(0 if slider.x() else 200, 0)),
            sleeper,
            leaving,
        )
        return column(box, track)

    def layers(self):
        overlay = row(self.button("Underneath"))

        def cover(_):
            curtain = self.button("Curtain", W.QWidget.hide, parent=overlay)
            curtain.resize(overlay.size())
            curtain.show()

        pad = Pad("Pad")
        pad.setFixedSize(120, 30)
        return row(
            self.button("Cover", cover),
            overlay,
            pad,
            self.button("Modeless", self.open_modeless),
            self.button("Table", self.open_table),
        )

    def pages(self):
        scrolled = W.QScrollArea(widgetResizable=True, maximumHeight=140)
        scrolled.setWidget(column(*(self.button(f"Row {number}") for number in range(1, ROWS + 1))))
        tabs = W.QTabWidget()
        tabs.addTab(scrolled, "Rows")
        tabs.addTab(column(self.button("On second page")), "More")
        return tabs

    def open_dialog(self, _):
        dialog = W.QDialog(self, windowTitle="Question", modal=True)
        buttons = row(*(self.button(label, lambda _: dialog.accept()) for label in ["Cancel", "OK"]))
        column(labelled("Answer", entry("Answer")), buttons, widget=dialog).show()

    def open_modeless(self, _):
        column(self.button("In palette"), widget=W.QDialog(self, windowTitle="Palette")).show()

    def open_table(self, _):
        amount = W.QSpinBox(value=50, keyboardTracking=False)
        amount.valueChanged.connect(lambda value: log("Amount", value))
        table = W.QTableWidget(ROWS, 2, maximumHeight=150, editTriggers=W.QTableWidget.EditTrigger.NoEditTriggers)
        for number in range(ROWS):
            for index, word in enumerate(["Key", "Value"]):
                table.setItem(number, index, W.QTableWidgetItem(f"{word} {number}"))
        table.cellDoubleClicked.connect(lambda number, _: log("row", number))
        self.table = column(entry("First"), labelled("Amount", amount), table, widget=W.QWidget(windowTitle="Table"))
        self.table.show()

    def open_window(self, _):
        self.second = window = W.QMainWindow(windowTitle="Second")
        retitle = self.button("Retitle", lambda _: window.setWindowTitle("Retitled"))
        window.setCentralWidget(column(self.button("In second window"), retitle))
        window.resize(900, 700)
        window.show()

    def open_popover(self, button):
        popover = W.QFrame(self, Qt.WindowType.Popup)
        column(self.button("In popover"), self.button("Dismiss", lambda _: popover.close()), widget=popover)
        popover.move(button.mapToGlobal(button.rect().bottomLeft()))
        popover.show()


app = W.QApplication(["fixture"])
fixture = Fixture()
fixture.show()
app.exec()
