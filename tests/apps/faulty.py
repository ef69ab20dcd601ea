"""An app with planted faults, two to five steps deep. Usage: faulty.py gtk|qt [FAULT...]

Without names it has all of them. Each prints its name as it shows."""

import os
import signal
import sys
import time

toolkit, *planted = sys.argv[1:]


class Gtk:
    def __init__(self):
        import gi

        gi.require_version("Gtk", "3.0")
        from gi.repository import GLib, Gtk

        self.gtk, self.glib = Gtk, GLib

    def window(self, title, parent=None):
        gtk = self.gtk
        window = gtk.Dialog(title=title, transient_for=parent, modal=True) if parent else gtk.Window(title=title)
        column = window.get_content_area() if parent else gtk.Box(orientation=gtk.Orientation.VERTICAL)
        if not parent:
            window.add(column)
            window.connect("destroy", gtk.main_quit)
        return window, column

    def show(self, window):
        window.show_all()

    def close(self, window):
        window.destroy()

    def add(self, box, widget, name=None):
        box.add(widget)
        if name:
            widget.get_accessible().set_name(name)
        return widget

    def row(self, box):
        return self.add(box, self.gtk.Box())

    def button(self, box, name, handler):
        self.add(box, self.gtk.Button(label=name)).connect("clicked", lambda _: handler())

    def check(self, box, name, is_on, handler):
        tick = self.add(box, self.gtk.CheckButton(label=name, active=is_on))
        tick.connect("toggled", lambda _: handler(tick.get_active()))

    def field(self, box, name, text, handler):
        self.add(box, self.gtk.Entry(text=text), name).connect("changed", lambda entry: handler(entry.get_text()))

    def choice(self, box, name, choices, chosen, handler):
        combo = self.add(box, self.gtk.ComboBoxText(), name)
        for each in choices:
            combo.append(each, each)
        combo.set_active_id(chosen)
        combo.connect("changed", lambda _: handler(combo.get_active_id()))

    def tabs(self, box, names):
        book = self.add(box, self.gtk.Notebook())
        pages = [self.gtk.Box(orientation=self.gtk.Orientation.VERTICAL) for _ in names]
        for page, name in zip(pages, names, strict=True):
            book.append_page(page, self.gtk.Label(label=name))
        return pages

    def menus(self, box, entries):
        def fill(menu, entries):
            for name, content in entries.items():
                item = self.add(menu, self.gtk.MenuItem(label=name))
                if isinstance(content, dict):
                    item.set_submenu(fill(self.gtk.Menu(), content))
                else:
                    item.connect("activate", lambda _, handler=content: handler())
            return menu

        self.add(box, fill(self.gtk.MenuBar(), entries))

    def critical(self, text):
        fields = {"MESSAGE": self.glib.Variant("s", text)}
        self.glib.log_variant("Faulty", self.glib.LogLevelFlags.LEVEL_CRITICAL, self.glib.Variant("a{sv}", fields))

    def later(self, delay, handler):
        self.glib.timeout_add(delay, handler)

    def run(self):
        self.gtk.main()


class Qt:
    def __init__(self):
        from PyQt6 import QtCore, QtWidgets

        self.qt, self.core, self.loop = QtWidgets, QtCore, QtWidgets.QApplication(["faulty"])

    def window(self, title, parent=None):
        window = self.qt.QDialog(parent, modal=True) if parent else self.qt.QWidget()
        window.setWindowTitle(title)
        return window, self.qt.QVBoxLayout(window)

    def show(self, window):
        window.show()

    def close(self, window):
        window.close()

    def add(self, box, widget, name=""):
        widget.setAccessibleName(name)
        box.addWidget(widget)
        return widget

    def row(self, box):
        return self.qt.QHBoxLayout(self.add(box, self.qt.QWidget()))

    def button(self, box, name, handler):
        self.add(box, self.qt.QPushButton(name, autoDefault=False, clicked=lambda: handler()))

    def check(self, box, name, is_on, handler):
        self.add(box, self.qt.QCheckBox(name, checked=is_on, toggled=handler))

    def field(self, box, name, text, handler):
        self.add(box, self.qt.QLineEdit(text, textChanged=handler), name)

    def choice(self, box, name, choices, chosen, handler):
        combo = self.qt.QComboBox()
        self.add(box, self.qt.QLabel(name)).setBuddy(combo)
        self.add(box, combo, name).addItems(choices)
        combo.setCurrentText(chosen)
        combo.currentTextChanged.connect(handler)

    def tabs(self, box, names):
        book = self.add(box, self.qt.QTabWidget())
        pages = [self.qt.QWidget() for _ in names]
        for page, name in zip(pages, names, strict=True):
            book.addTab(page, name)
        return [self.qt.QVBoxLayout(page) for page in pages]

    def menus(self, box, entries):
        def fill(menu, entries):
            for name, content in entries.items():
                if isinstance(content, dict):
                    fill(menu.addMenu(name), content)
                else:
                    menu.addAction(name, content)
            return menu

        box.setMenuBar(fill(self.qt.QMenuBar(), entries))

    def critical(self, text):
        self.core.qCritical(text)

    def later(self, delay, handler):
        self.core.QTimer.singleShot(delay, handler)

    def run(self):
        self.loop.exec()


ui = Gtk() if toolkit == "gtk" else Qt()
state = {"Title": "Tea", "Amount": "1", "Format": "Text", "Unit": "Metres", "Name": "a.txt", "last": None}


def fault(name, kind, shows=True):
    if not shows or (planted and name not in planted):
        return
    print(f"planted fault {name}", file=sys.stderr, flush=True)
    if kind == "critical":
        ui.critical(f"planted fault {name}")
    elif kind == "hang":
        time.sleep(3600)
    else:
        os.kill(os.getpid(), signal.SIGSEGV)


def command(name, effect=lambda: None):
    def run():
        effect()
        state["last"] = name

    return run


def keep(name):
    return lambda value: state.update({name: value})


def settings(box, *names):
    for name in names:
        ui.check(box, name, state.get(name, False), keep(name))


def dialog(title, build, parent=None):
    window, column = ui.window(title, parent or main)
    build(window, column)
    ui.button(column, "Close", lambda: ui.close(window))
    ui.show(window)


def preferences(window, column):
    general, editor, advanced = ui.tabs(column, ["General", "Editor", "Advanced"])
    settings(general, "Autosave", "Show tips")
    ui.choice(general, "Unit", ["Metres", "Feet", "Cubits"], state["Unit"], keep("Unit"))
    settings(editor, "Wrap lines", "Show spaces")
    ui.button(editor, "Restore defaults", lambda: fault("defaults", "critical"))
    settings(advanced, "Use cache")
    ui.button(advanced, "Empty cache", lambda: fault("cache", "crash", state.get("Use cache")))
    ui.button(advanced, "Plugins...", lambda: dialog("Plugins", plugins, window))


def plugins(_, column):
    settings(column, "Spelling", "Charts")
    ui.button(column, "Reload", lambda: fault("plugins", "crash", state.get("Charts")))


def export(_, column):
    ui.choice(column, "Format", ["Text", "Table", "Image"], state["Format"], keep("Format"))
    ui.field(column, "Name", state["Name"], keep("Name"))
    settings(column, "Compress")

    def write():
        fault("image", "hang", state["Format"] == "Image" and state.get("Compress"))
        fault("nameless", "crash", state["Name"] == "")

    ui.button(column, "Write", write)


def idle(*names):
    return {name: command(name) for name in names}


def add():
    fault("long", "crash", len(state["Title"]) > 255)
    fault("unicode", "critical", not state["Title"].isascii())


main, column = ui.window("Faulty")
ui.menus(
    column,
    {
        "File": {**idle("New", "Save", "Print"), "Export...": lambda: dialog("Export", export)},
        "Edit": {
            "Undo": command("Undo", lambda: fault("undo", "crash", state["last"] == "Clear")),
            **idle("Redo", "Select all"),
            "Preferences...": lambda: dialog("Preferences", preferences),
        },
        "Tools": {
            **idle("Count"),
            "Convert": {
                **idle("To upper case"),
                "To units": lambda: fault("units", "critical", state["Unit"] == "Cubits"),
            },
        },
        "Help": idle("Contents", "About"),
    },
)
ui.field(column, "Title", state["Title"], keep("Title"))
ui.field(column, "Amount", state["Amount"], keep("Amount"))
settings(ui.row(column), "Urgent", "Private", "Archived")
buttons = ui.row(column)
for name, effect in {
    "Add": add,
    "Share out": lambda: fault("zero", "crash", state["Amount"] == "0"),
    "Clear": lambda: None,
    "Sort": lambda: state.get("Archived") and ui.later(400, lambda: fault("late", "crash")),
    "Send": lambda: fault("send", "hang", state.get("Urgent") and state.get("Private")),
    "Refresh": lambda: None,
}.items():
    ui.button(buttons, name, command(name, effect))
ui.show(main)
ui.run()
