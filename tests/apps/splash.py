"""Shows a splash screen, and its real window a while later. The argument is `gtk`, `qt` or `slow`."""

import sys

from common import LATER_MS

if sys.argv[1] == "qt":
    from PyQt5 import QtCore, QtGui, QtWidgets

    app = QtWidgets.QApplication([])
    splash = QtWidgets.QSplashScreen(QtGui.QPixmap(300, 200))
    window = QtWidgets.QLineEdit(windowTitle="Main")
    splash.show()
    QtCore.QTimer.singleShot(3 * LATER_MS, window.show)
    app.exec()
else:
    import gi

    gi.require_version("Gtk", "3.0")
    gi.require_version("Gdk", "3.0")
    from gi.repository import Gdk, GLib, Gtk

    hint = Gdk.WindowTypeHint.SPLASHSCREEN
    is_slow = sys.argv[1] == "slow"
    content = Gtk.ProgressBar() if is_slow else Gtk.Label(label="Loading")
    Gtk.Window(title="Starting", decorated=False, type_hint=hint, child=content).show_all()
    if is_slow:
        GLib.timeout_add(500, lambda: content.pulse() or True)
    # A splash screen that stands still is given 10 seconds.
    GLib.timeout_add(12_000 if is_slow else 3 * LATER_MS, Gtk.Window(title="Main", child=Gtk.Entry()).show_all)
    Gtk.main()
