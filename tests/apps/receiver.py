"""A window that logs the files and images that are pasted into it, and the wheel."""

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")

from common import log
from gi.repository import Gdk, Gio, Gtk


def key_pressed(_, event):
    clipboard = Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD)
    if event.keyval == Gdk.KEY_v and clipboard.wait_is_uris_available():
        log("files", *(Gio.File.new_for_uri(uri).get_path() for uri in clipboard.wait_for_uris()))
    elif event.keyval == Gdk.KEY_v:
        log("image", clipboard.wait_for_image().get_width())
    return True


window = Gtk.Window(title="Receiver", default_width=200, default_height=200)
window.add_events(Gdk.EventMask.SCROLL_MASK)
window.connect("key-press-event", key_pressed)
window.connect("scroll-event", lambda _, event: log("scroll", event.direction.value_nick) or True)
window.show_all()
Gtk.main()
