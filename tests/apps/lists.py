"""A GTK 3 list with a filter, of which the tree tells only part."""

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

column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for child in [search, scrolled(rows)]:
    column.add(child)
Gtk.Window(title="Lists", child=column).show_all()
Gtk.main()
