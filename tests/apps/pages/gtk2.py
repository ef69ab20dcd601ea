"""The widget fixture in GTK 2, whose bindings lack much that the other two have. The argument is the page."""

import ctypes
import sys
import warnings

import gi

# PyGObject warns that it does not support GTK 2.
warnings.simplefilter("ignore", RuntimeWarning)
gi.require_version("Gtk", "2.0")
gi.require_version("Gdk", "2.0")

from common import ANIMALS, COLOURS, ITEMS, SHOPPING, STORY, TABLE_ROWS, WIDE, log
from gi.repository import Gdk, GLib, Gtk


def connect(widget, signal, handler):
    widget.connect(signal, lambda *_: handler() and False)
    return widget


def box(kind, children):
    made = kind(spacing=6)
    for child in children:
        made.pack_start(child, False, False, 0)
    return made


def row(*children):
    return box(Gtk.HBox, children)


def column(*children):
    return box(Gtk.VBox, children)


def labelled(text, field):
    return row(Gtk.Label(label=text, mnemonic_widget=field), field)


def button(label, *words, **properties):
    return connect(Gtk.Button(label=label, **properties), "clicked", lambda: log("click", label, *words))


def entry(name):
    field = Gtk.Entry()
    return connect(field, "changed", lambda: log(name, field.get_text()))


def combo(name, items, make=Gtk.ComboBoxText):
    made = make()
    for item in items:
        made.append_text(item)
    made.set_active(0)
    return connect(made, "changed", lambda: log(name, items[made.get_active()]))


def scrolled(child, height=200):
    automatic = Gtk.PolicyType.AUTOMATIC
    view = Gtk.ScrolledWindow(height_request=height, hscrollbar_policy=automatic, vscrollbar_policy=automatic)
    (view.add if isinstance(child, Gtk.TreeView) else view.add_with_viewport)(child)
    return view


def view_of(store, titles):
    view = Gtk.TreeView(model=store)
    for index, title in enumerate(titles):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))

    def chosen():
        path, current = view.get_cursor()
        if path and current:
            log("chose", store[path][view.get_columns().index(current)])

    return connect(view, "cursor-changed", chosen)


def store_of(rows):
    store = Gtk.ListStore(*map(type, rows[0]))
    for values in rows:
        added = store.append()
        for index, value in enumerate(values):
            store.set_value(added, index, value)
    return store


def menu(*entries):
    made = Gtk.Menu()
    for each in entries:
        is_command = isinstance(each, str)
        made.append(
            connect(Gtk.MenuItem(label=each), "activate", lambda name=each: log("menu", name)) if is_command else each
        )
    return made


def submenu(title, *entries):
    return Gtk.MenuItem(label=title, submenu=menu(*entries))


def open_dialog():
    dialog = Gtk.Window(title="Question", transient_for=window, modal=True, type_hint=Gdk.WindowTypeHint.DIALOG)
    dialog.add(connect(button("OK"), "clicked", dialog.destroy))
    dialog.show_all()


def form():
    notes, subscribe = Gtk.TextView(width_request=300, height_request=60), Gtk.CheckButton(label="Subscribe")
    connect(notes.get_buffer(), "changed", lambda: log("Notes", notes.get_buffer().props.text))
    connect(subscribe, "toggled", lambda: log("Subscribe", subscribe.get_active()))
    connect(subscribe, "enter", lambda: log("enter", "Subscribe"))
    opener = connect(Gtk.Button(label="Open dialog"), "clicked", open_dialog)
    return column(
        row(button("Press me", tooltip_text="A hint"), subscribe, opener),
        labelled("Name", entry("Name")),
        labelled("Notes", notes),
        row(Gtk.Label(label="Street:"), entry("Street")),
        row(Gtk.Label(label="City")),
        entry("City"),
        *(row(Gtk.Label(label=name, width_chars=8), button("Edit", name)) for name in ["Ann", "Bob"]),
    )


def choices():
    names = ["Apple", "Pear", "Plum"]
    fruit = Gtk.TreeView(model=store_of([[name] for name in names]), headers_visible=False)
    fruit.append_column(Gtk.TreeViewColumn("Fruit", Gtk.CellRendererText(), text=0))
    selection = fruit.get_selection()
    selection.set_mode(Gtk.SelectionMode.MULTIPLE)
    rows = list(zip(names, fruit.get_model()))
    connect(
        selection, "changed", lambda: log("Fruit", ",".join(n for n, r in rows if selection.iter_is_selected(r.iter)))
    )
    return column(
        labelled("Colour", combo("Colour", COLOURS)),
        labelled("Number", combo("Number", [f"No. {number}" for number in range(100)])),
        labelled("Font", combo("Font", ["Sans", "Serif", "Mono"], Gtk.ComboBoxText.new_with_entry)),
        labelled("Fruit", fruit),
    )


def ranges():
    volume, amount = Gtk.HScale.new_with_range(0, 100, 1), Gtk.SpinButton.new_with_range(0, 99, 1)
    volume.set_size_request(200, -1)
    for name, widget in [("Volume", volume), ("Amount", amount)]:
        widget.set_value(10)
        widget.connect("value-changed", lambda widget, name=name: log(name, f"{widget.get_value():g}"))
    tabs = Gtk.Notebook()
    for name in ["One", "Two"]:
        tabs.append_page(row(button(f"On {name}")), Gtk.Label(label=name))
    return column(labelled("Volume", volume), labelled("Amount", amount), tabs)


def tree():
    store, parent = Gtk.TreeStore(str), None
    for name in ANIMALS:
        parent = store.append(parent)
        store.set_value(parent, 0, name)
    view = view_of(store, ["Kind"])
    for event in ["expanded", "collapsed"]:
        view.connect(f"row-{event}", lambda _, added, __, event=event: log(event, store[added][0]))
    return scrolled(view)


def long():
    return scrolled(view_of(store_of([[f"Item {number}"] for number in range(ITEMS)]), ["Items"]))


def table(rows=TABLE_ROWS, columns=3):
    store = store_of([[f"R{number}C{each}" for each in range(columns)] for number in range(rows)])
    return scrolled(view_of(store, [f"Column {each}" for each in range(columns)]))


def wide():
    return table(*WIDE)


def ticks():
    store, tick = store_of([[name == SHOPPING[-1], name] for name in SHOPPING]), Gtk.CellRendererToggle()
    view = Gtk.TreeView(model=store)
    view.append_column(Gtk.TreeViewColumn("Done", tick, active=0))
    view.append_column(Gtk.TreeViewColumn("Item", Gtk.CellRendererText(), text=1))

    def toggled(_, path):
        store[path][0] = not store[path][0]
        log(store[path][1], store[path][0])

    tick.connect("toggled", toggled)
    return scrolled(view)


def editor():
    store, text = store_of([[name] for name in SHOPPING]), Gtk.CellRendererText()
    view = Gtk.TreeView(model=store)
    view.append_column(Gtk.TreeViewColumn("Item", text, text=0))

    # A double click would open the editor of an editable cell, and close it again.
    def edit(_, path, column):
        text.props.editable = True
        GLib.idle_add(view.set_cursor, path.copy(), column, True)

    def edited(_, path, value):
        store[path][0] = value
        log("edited", path, value)

    text.connect("edited", edited)
    view.connect("row-activated", edit)
    return scrolled(view)


def reversed():
    Gtk.Widget.set_default_direction(Gtk.TextDirection.RTL)
    return wide()


def document():
    view = Gtk.TextView()
    view.get_buffer().props.text = STORY
    return view


def nested():
    inner = scrolled(column(*(button(f"Row {number}") for number in range(30))), 120)
    return scrolled(column(button("Top"), Gtk.Label(height_request=900), inner))


def menus():
    bar = Gtk.MenuBar()
    bar.append(submenu("File", "New", "Newer", submenu("Recent", "First", "Second")))
    bar.append(submenu("Help", "About"))
    # The bindings cannot open a menu, so this is a field's own.
    pad = Gtk.Entry(text="Pad")
    pad.connect("copy-clipboard", lambda _: log("menu", "Copy"))
    pad.select_region(0, -1)
    return column(bar, pad)


def submenus():
    context = menu("Rename", submenu("Sort", "By name", "By size"))
    context.show_all()

    def pop_up(button):
        # The bindings lack this function. Python hashes an object of theirs as its address.
        gtk = ctypes.CDLL("libgtk-x11-2.0.so.0")
        gtk.gtk_menu_popup(ctypes.c_void_p(hash(context)), *[None] * 4, button, gtk.gtk_get_current_event_time())

    pad = connect(Gtk.EventBox(child=Gtk.Label(label="Pad")), "button-press-event", lambda: pop_up(3))
    return column(row(connect(Gtk.Button(label="Actions"), "clicked", lambda: pop_up(0)), pad))


def splitter():
    panes = Gtk.HPaned(position=150)
    panes.add1(Gtk.Label(label="Left"))
    panes.add2(Gtk.Label(label="Right"))
    return connect(panes, "notify::position", lambda: log("split", panes.get_position()))


window = Gtk.Window(title="Widgets", default_width=500, default_height=300)
window.add(globals()[sys.argv[1]]())
window.show_all()
Gtk.main()
