"""GTK 3 lists of which the tree tells only part: one with a filter, and one too long to read."""

import gi

gi.require_version("Gtk", "3.0")

from gi.repository import Gtk


def scrolled(child):
    return Gtk.ScrolledWindow(child=child, height_request=150)


search = Gtk.Entry(placeholder_text="Filter")
rows = Gtk.ListBox()
for number in range(40):
    rows.add(Gtk.Button(label=f"{'Odd' if number % 2 else 'Even'} {number}"))
rows.set_filter_func(lambda row: search.get_text() in row.get_child().get_label())
search.connect("changed", lambda _: rows.invalidate_filter())

store = Gtk.ListStore(str)
for number in range(6000):
    store.append([f"Line {number}"])
table = Gtk.TreeView(model=store)
table.append_column(Gtk.TreeViewColumn("Lines", Gtk.CellRendererText(), text=0))

column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for child in [search, scrolled(rows), scrolled(table)]:
    column.add(child)
Gtk.Window(title="Lists", child=column).show_all()
Gtk.main()
