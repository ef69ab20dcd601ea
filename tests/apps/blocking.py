"""A GTK 3 button whose handler waits in a dialog."""

import gi

gi.require_version("Gtk", "3.0")

from common import log
from gi.repository import Gtk


def ask(_):
    dialog = Gtk.MessageDialog(transient_for=window, buttons=Gtk.ButtonsType.YES_NO, text="Sure?")
    dialog.run()
    dialog.destroy()
    log("answered")


button = Gtk.Button(label="Ask")
button.connect("clicked", ask)
window = Gtk.Window(title="Blocking", child=button)
window.show_all()
Gtk.main()
