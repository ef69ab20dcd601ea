"""A GTK 3 list that selects its first row when it gets the focus."""

import gi

gi.require_version("Gtk", "3.0")

from gi.repository import Gtk

store = Gtk.ListStore(str)
for name in ["Tea", "Cake"]:
    store.append([name])
items = Gtk.TreeView(model=store, headers_visible=False)
items.append_column(Gtk.TreeViewColumn("Item", Gtk.CellRendererText(), text=0))

column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for child in [Gtk.Button(label="Cancel"), items]:
    column.add(child)
Gtk.Window(title="Selecting", child=column).show_all()
Gtk.main()
