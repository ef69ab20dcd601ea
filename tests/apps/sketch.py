"""A window with the few widgets that one test describes. Usage: sketch.py gtk3|gtk4|qt5|qt6|quick|quick5 CODE"""

import importlib
import os
import signal
import sys

from common import crash, log

toolkit, code = sys.argv[1:3]
names = {"log": log, "crash": crash, "os": os, "signal": signal, "sys": sys}


def run_gtk(major):
    import gi

    gi.require_version("Gtk", f"{major}.0")
    gi.require_version("Gdk", f"{major}.0")
    from gi.repository import Gdk, GLib, Gtk

    Gtk.init(*([[]] if major == 3 else []))
    window = Gtk.Window(title="Sketch", default_width=480, default_height=280)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
    (window.add if major == 3 else window.set_child)(column)
    loop = GLib.MainLoop()

    def add(widget, name=None):
        (column.add if major == 3 else column.append)(widget)
        if major == 3:
            widget.show_all()
        if name and major == 3:
            widget.get_accessible().set_name(name)
        elif name:
            widget.update_property([Gtk.AccessibleProperty.LABEL], [name])
        return widget

    def button(text, handler=lambda: None):
        widget = add(Gtk.Button(label=text))
        widget.connect("clicked", lambda _: (log("click", text), handler()))
        return widget

    def field(name, **properties):
        widget = add(Gtk.Entry(**properties), name)
        widget.connect("changed", lambda _: log(name, widget.get_text()))
        return widget

    def label(text):
        return add(Gtk.Label(label=text, use_markup=True))

    def later(ms, handler):
        GLib.timeout_add(ms, lambda: handler() and False)

    def every(ms, handler):
        GLib.timeout_add(ms, lambda: handler() or True)

    exec(code, {**names, **locals(), "Gdk": Gdk, "GLib": GLib})
    column.set_visible(True)
    window.present()
    loop.run()


def run_qt(major):
    qt = {}
    for module in ("QtCore", "QtGui", "QtWidgets"):
        qt.update(vars(importlib.import_module(f"PyQt{major}.{module}")))
    loop = qt["QApplication"](["sketch"])
    window = qt["QWidget"](windowTitle="Sketch")
    window.resize(480, 280)
    column = qt["QVBoxLayout"](window)

    def add(widget, name=""):
        widget.setAccessibleName(name)
        column.addWidget(widget)
        return widget

    def button(text, handler=lambda: None):
        return add(qt["QPushButton"](text, clicked=lambda: (log("click", text), handler())))

    def field(name, **properties):
        return add(qt["QLineEdit"](textChanged=lambda text: log(name, text), **properties), name)

    def label(text):
        return add(qt["QLabel"](text))

    def every(ms, handler):
        qt["QTimer"](window, timeout=handler).start(ms)

    exec(code, {**qt, **names, **locals(), "later": qt["QTimer"].singleShot})
    window.show()
    loop.exec()


def run_quick(major):
    QtCore, QtGui, QtQml = (importlib.import_module(f"PyQt{major}.{name}") for name in ("QtCore", "QtGui", "QtQml"))

    class Logger(QtCore.QObject):
        @QtCore.pyqtSlot(str)
        def log(self, line):
            log(line)

    loop, logger = QtGui.QGuiApplication(["sketch"]), Logger()
    engine = QtQml.QQmlApplicationEngine()
    engine.rootContext().setContextProperty("logger", logger)
    window = 'ApplicationWindow { title: "Sketch"; width: 480; height: 560; visible: true; Column { spacing: 6\n%s\n} }'
    version = "2.15" if major == 5 else ""
    engine.loadData(f"import QtQuick {version}\nimport QtQuick.Controls {version}\n{window % code}".encode())
    sys.exit(loop.exec() if engine.rootObjects() else 1)


if toolkit.startswith("quick"):
    run_quick(5 if toolkit == "quick5" else 6)
else:
    (run_gtk if toolkit.startswith("gtk") else run_qt)(int(toolkit[-1]))
