"""A GTK 3 window with a label that never stops changing."""

import itertools

import gi

gi.require_version("Gtk", "3.0")

from gi.repository import GLib, Gtk

ticks = itertools.count()
label = Gtk.Label(label="Tick", margin=20, width_chars=20)
Gtk.Window(title="Restless", child=label).show_all()
GLib.timeout_add(30, lambda: label.set_text(f"Tick {next(ticks)}") or True)
Gtk.main()
