import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")

from common import ANIMALS, ITEMS, SHOPPING, TABLE_ROWS, log
from gi.repository import Gdk, Gtk
from pages.gtk_pages import GtkPages


class Pages(GtkPages):
    def append(self, parent, child):
        parent.add(child)
        child.show_all()

    put = append

    def on_enter(self, widget, handler):
        widget.connect("enter-notify-event", handler)

    def combo(self, name, items):
        # With an icon before the text, as many apps have it.
        store = Gtk.ListStore(str, str)
        for item in items:
            store.append(["folder", item])
        combo = Gtk.ComboBox(model=store, active=0)
        for column, (cell, attribute) in enumerate(
            [(Gtk.CellRendererPixbuf(), "icon-name"), (Gtk.CellRendererText(), "text")]
        ):
            combo.pack_start(cell, False)
            combo.add_attribute(cell, attribute, column)
        combo.connect("changed", lambda _: log(name, items[combo.get_active()]))
        return combo

    def view(self, store, titles):
        view = Gtk.TreeView(model=store)
        for index, title in enumerate(titles):
            view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))

        def chosen(_):
            path, column = view.get_cursor()
            if path and column:
                log("chose", store[path][view.get_columns().index(column)])

        view.connect("cursor-changed", chosen)
        return view

    def tree(self):
        store, parent = Gtk.TreeStore(str), None
        for name in ANIMALS:
            parent = store.append(parent, [name])
        view = self.view(store, ["Kind"])
        for event in ["expanded", "collapsed"]:
            view.connect(f"row-{event}", lambda _, row, __, event=event: log(event, store[row][0]))
        return self.scrolled(view)

    def long(self):
        store = Gtk.ListStore(str)
        for number in range(ITEMS):
            store.append([f"Item {number}"])
        return self.scrolled(self.view(store, ["Items"]))

    def table(self, rows=TABLE_ROWS, columns=3):
        store = Gtk.ListStore(*[str] * columns)
        for row in range(rows):
            store.append([f"R{row}C{column}" for column in range(columns)])
        return self.scrolled(self.view(store, [chr(ord("A") + column) for column in range(columns)]))

    def ticks(self):
        store, tick, view = Gtk.ListStore(bool, str), Gtk.CellRendererToggle(), Gtk.TreeView()
        for name in SHOPPING:
            store.append([name == SHOPPING[-1], name])
        view.set_model(store)
        view.append_column(Gtk.TreeViewColumn("Done", tick, active=0))
        view.append_column(Gtk.TreeViewColumn("Item", Gtk.CellRendererText(), text=1))

        def toggled(_, path):
            store[path][0] = not store[path][0]
            log(store[path][1], store[path][0])

        tick.connect("toggled", toggled)
        return self.scrolled(view)

    def editor(self):
        store, cell = Gtk.ListStore(str), Gtk.CellRendererText(editable=True)
        for name in SHOPPING:
            store.append([name])
        view = Gtk.TreeView(model=store)
        view.append_column(Gtk.TreeViewColumn("Item", cell, text=0))

        def edited(_, path, text):
            store[path][0] = text
            log("edited", path, text)

        cell.connect("edited", edited)
        return self.scrolled(view)

    def split(self, panes, first, second):
        panes.add1(first)
        panes.add2(second)

    def add_page(self, stack, child, title):
        # A switcher of GTK 3 shows an underscore as it is.
        stack.add_titled(child, title, title.replace("_", ""))

    def traps(self):
        trap, ghost, style = self.button("Trap"), self.button("Ghost"), Gtk.CssProvider()
        trap.connect("key-press-event", lambda *_: True)
        self.load_css(
            style, "button { color: white; background: white; border: none; box-shadow: none; text-shadow: none; }"
        )
        ghost.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
        return self.column(trap, ghost)

    def coarse(self):
        scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 10)
        scale.connect("value-changed", lambda _: log("Coarse", scale.get_value()))
        return scale

    def pad(self, model):
        pad = Gtk.EventBox(child=Gtk.Label(label="Pad"), hexpand=True)
        menu = Gtk.Menu.new_from_model(model)
        menu.attach_to_widget(pad)
        pad.connect("button-press-event", lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
        return pad

    def drag(self):
        parcel, basket = (Gtk.EventBox(child=Gtk.Label(label=name), expand=True) for name in ["Parcel", "Basket"])
        parcel.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
        parcel.drag_source_add_text_targets()
        parcel.connect("drag-data-get", lambda _, __, data, *___: data.set_text("parcel", -1))
        basket.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
        basket.drag_dest_add_text_targets()
        basket.connect("drag-data-received", lambda *args: log("dropped", args[4].get_text()))
        return self.row(parcel, basket)


Pages().run()
