"""A window for traces: it prints all that is typed into it, and its texts would be markup if they were let."""

import os
import sys

import gi

gi.require_version("Gtk", "3.0")

from common import crash
from gi.repository import GdkPixbuf, GLib, Gtk

MARKUP = '<img src=x onerror="top.hacked=1">{x}</div>'

window = Gtk.Window(title=f"Chatty {MARKUP}")
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=4)
column.add(Gtk.Label(label=MARKUP))
for name, is_shown in [("User", True), ("Password", False), ("PIN", False), ("Token", False)]:
    entry = Gtk.Entry(visibility=is_shown)
    entry.get_accessible().set_name(name)
    entry.connect("activate", lambda field, name=name: print(name, "is", field.get_text(), flush=True))
    column.add(entry)
for label, action in [
    ("Warn", lambda: print(MARKUP, file=sys.stderr, flush=True)),
    ("Misuse", lambda: window.resize(0, 0)),
    ("Crash", crash),
]:
    button = Gtk.Button(label=label)
    button.connect("clicked", lambda _, action=action: action())
    column.add(button)
for _ in range(9 if "twins" in sys.argv else 0):
    column.add(Gtk.CheckButton(label="Alike"))
if "noise" in sys.argv:
    noise = GLib.Bytes(os.urandom(500 * 400 * 3))
    column.add(Gtk.Image(pixbuf=GdkPixbuf.Pixbuf.new_from_bytes(noise, 0, False, 8, 500, 400, 1500)))
window.add(column)
window.show_all()
Gtk.main()
