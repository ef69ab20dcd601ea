import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")

from common import ANIMALS, ITEMS, SHOPPING, TABLE_ROWS, log
from gi.repository import Gdk, Gtk
from pages.gtk_pages import GtkPages


def factory(text_of, in_tree=False):
    """Makes a label for each row, and logs a click on it."""

    def setup(_, item):
        label, click = Gtk.Label(xalign=0), Gtk.GestureClick()
        click.connect("pressed", lambda *_: log("chose", label.get_text()))
        label.add_controller(click)
        item.set_child(Gtk.TreeExpander(child=label) if in_tree else label)

    def bind(_, item):
        child, value = item.get_child(), item.get_item()
        if in_tree:
            child.set_list_row(value)
            child = child.get_child()
        child.set_text(text_of(value))

    made = Gtk.SignalListItemFactory()
    made.connect("setup", setup)
    made.connect("bind", bind)
    return made


class Pages(GtkPages):
    def append(self, parent, child):
        parent.append(child)

    def put(self, parent, child):
        parent.set_child(child)

    def on_enter(self, widget, handler):
        motion = Gtk.EventControllerMotion()
        motion.connect("enter", handler)
        widget.add_controller(motion)

    def combo(self, name, items):
        combo = Gtk.DropDown.new_from_strings(items)
        combo.connect("notify::selected", lambda *_: log(name, items[combo.get_selected()]))
        return combo

    def animals(self):
        def children(item):
            rest = ANIMALS[ANIMALS.index(item.get_string()) + 1 :]
            return Gtk.StringList.new(rest[:1]) if rest else None

        watched = []

        def text_of(row):
            name = row.get_item().get_string()
            if row not in watched:
                watched.append(row)
                row.connect("notify::expanded", lambda *_: log("expanded" if row.get_expanded() else "collapsed", name))
            return name

        model = Gtk.TreeListModel.new(Gtk.StringList.new(ANIMALS[:1]), False, False, children)
        return Gtk.SingleSelection(model=model), factory(text_of, True)

    def tree(self):
        model, rows = self.animals()
        return self.scrolled(Gtk.ListView(model=model, factory=rows))

    def columns(self):
        model, names = self.animals()
        view = Gtk.ColumnView(model=model)
        view.append_column(Gtk.ColumnViewColumn(title="Kind", factory=names))
        view.append_column(Gtk.ColumnViewColumn(title="Legs", factory=factory(lambda _: "4"), expand=True))
        return self.scrolled(view)

    def ticks(self):
        def bind(_, item):
            name = item.get_item().get_string()
            tick = Gtk.CheckButton(active=name == SHOPPING[-1])
            tick.connect("toggled", lambda _: log(name, tick.get_active()))
            item.set_child(self.row(tick, Gtk.Label(label=name)))

        rows = Gtk.SignalListItemFactory()
        rows.connect("bind", bind)
        return self.scrolled(Gtk.ListView(model=Gtk.SingleSelection(model=Gtk.StringList.new(SHOPPING)), factory=rows))

    def editor(self):
        def make(row, name):
            cell = Gtk.EditableLabel(text=name)
            cell.connect("notify::editing", lambda *_: cell.get_editing() or log("edited", row, cell.get_text()))
            return cell

        return self.column(*(make(row, name) for row, name in enumerate(SHOPPING)))

    def split(self, panes, first, second):
        panes.set_start_child(first)
        panes.set_end_child(second)

    def add_page(self, stack, child, title):
        stack.add_titled(child, title, title).set_use_underline(True)

    def long(self):
        model = Gtk.SingleSelection(model=Gtk.StringList.new([f"Item {number}" for number in range(ITEMS)]))
        return self.scrolled(Gtk.ListView(model=model, factory=factory(lambda item: item.get_string())))

    def table(self, rows=TABLE_ROWS, columns=3):
        model = Gtk.StringList.new([f"R{row}" for row in range(rows)])
        view = Gtk.ColumnView(model=Gtk.SingleSelection(model=model))
        for index in range(columns):
            title = chr(ord("A") + index)
            cells = factory(lambda item, index=index: f"{item.get_string()}C{index}")
            view.append_column(Gtk.ColumnViewColumn(title=title, factory=cells))
        return self.scrolled(view)

    def pad(self, model):
        pad = self.row(Gtk.Label(label="Pad", hexpand=True))
        menu = Gtk.PopoverMenu.new_from_model(model)
        menu.set_parent(pad)
        click = Gtk.GestureClick(button=3)
        click.connect("pressed", lambda *_: menu.popup())
        pad.add_controller(click)
        return pad

    def drag(self):
        parcel, basket = (Gtk.Label(label=name, hexpand=True) for name in ["Parcel", "Basket"])
        parcel.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_value("parcel")))
        target = Gtk.DropTarget.new(str, Gdk.DragAction.COPY)
        target.connect("drop", lambda _, text, *__: log("dropped", text) or True)
        basket.add_controller(target)
        return self.row(parcel, basket)


if __name__ == "__main__":
    Pages().run()
