"""GTK's own save dialog, which prints the chosen path. The argument is the major version."""

import sys

import gi

gi.require_version("Gtk", f"{sys.argv[1]}.0")

from gi.repository import GLib, Gtk


def answered(*_):
    print(dialog.get_file().get_path())
    loop.quit()


loop = GLib.MainLoop()
dialog = Gtk.FileChooserDialog(title="Save", action=Gtk.FileChooserAction.SAVE)
dialog.add_button("Save", Gtk.ResponseType.ACCEPT)
dialog.set_default_response(Gtk.ResponseType.ACCEPT)
dialog.connect("response", answered)
dialog.present()
loop.run()
