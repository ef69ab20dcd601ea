"""GTK 3 windows with more nodes than apps have. The arguments are `labels` or `rows`, and how many."""

import sys

import gi

gi.require_version("Gtk", "3.0")

from common import log
from gi.repository import Gtk

kind, count = sys.argv[1], int(sys.argv[2])
if kind == "labels":
    content = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for start in range(0, count, 100):
        row = Gtk.Box()
        for number in range(start, start + 100):
            row.add(Gtk.Label(label=f"Label {number}"))
        content.add(row)
else:
    store = Gtk.ListStore(str)
    for number in range(count):
        store.append([f"Line {number}"])
    content = Gtk.TreeView(model=store, fixed_height_mode=True)
    column = Gtk.TreeViewColumn("Lines", Gtk.CellRendererText(), text=0)
    column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
    content.append_column(column)
    content.connect("row-activated", lambda _, path, __: log("row", path))
Gtk.Window(title="Large", child=Gtk.ScrolledWindow(child=content), default_width=1300, default_height=500).show_all()
Gtk.main()
