"""An app of the person's, with a window for each argument. It prints what happens in each."""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")

from gi.repository import Gdk, Gtk


def open_window(title):
    def report(*words):
        print(title, *words, flush=True)

    def ask(_):
        dialog = Gtk.Dialog(title=f"{title} question", transient_for=window)
        dialog.add_button("Yes", 1)
        dialog.connect("response", lambda *_: (report("answered"), dialog.destroy()))
        dialog.show_all()
        dialog.present()

    window = Gtk.Window(title=title)
    field = Gtk.Entry(placeholder_text="Note")
    field.connect("changed", lambda _: report("text", field.get_text()))
    button = Gtk.Button(label="Count")
    button.connect("clicked", lambda _: report("counted"))

    item, menu, heading, bar = Gtk.MenuItem(label="Ask"), Gtk.Menu(), Gtk.MenuItem(label="File"), Gtk.MenuBar()
    item.connect("activate", ask)
    menu.append(item)
    menu.connect("map", lambda _: report("menu"))
    heading.set_submenu(menu)
    bar.append(heading)

    parcel, basket = Gtk.Button(label="Parcel"), Gtk.Button(label="Basket")
    parcel.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
    parcel.drag_source_add_text_targets()
    parcel.connect("drag-data-get", lambda _, __, data, *___: data.set_text("parcel", -1))
    basket.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
    basket.drag_dest_add_text_targets()
    basket.connect("drag-data-received", lambda *args: report("dropped", args[4].get_text()))

    rows, view = Gtk.Box(orientation=Gtk.Orientation.VERTICAL), Gtk.ScrolledWindow(vexpand=True, min_content_height=120)
    for number in range(30):
        row = Gtk.Button(label=f"Row {number}")
        row.connect("button-press-event", lambda row, event: report(row.get_label(), event.type.value_nick))
        rows.add(row)
    view.add(rows)

    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, width_request=300)
    for widget in (bar, field, button, parcel, basket, view):
        column.add(widget)
    window.add(column)
    window.connect("focus-in-event", lambda *_: report("focused"))
    window.connect("focus-out-event", lambda *_: report("unfocused"))
    window.show_all()
    field.grab_focus()


Gtk.Settings.get_default().set_property("gtk-cursor-blink", False)
Gtk.Settings.get_default().set_property("gtk-enable-animations", False)
for argument in sys.argv[1:]:
    open_window(argument)
Gtk.main()
