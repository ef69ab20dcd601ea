"""The pages of the widget fixture that GTK 3 and GTK 4 share. A subclass supplies the rest."""

import sys

from common import BANDS, COLOURS, STORY, WIDE, log
from gi.repository import Gio, GLib, Gtk


class GtkPages(Gtk.Application):
    def __init__(self):
        super().__init__(application_id="org.example.Widgets", flags=Gio.ApplicationFlags.NON_UNIQUE)
        GLib.set_prgname("widgets")

    def do_activate(self):
        self.window = Gtk.ApplicationWindow(application=self, title="Widgets", show_menubar=True)
        self.window.set_default_size(500, 300)
        self.put(self.window, getattr(self, sys.argv[-1])())
        self.window.present()

    def box(self, orientation, children):
        box = Gtk.Box(orientation=orientation, spacing=6)
        for child in children:
            self.append(box, child)
        return box

    def row(self, *children):
        return self.box(Gtk.Orientation.HORIZONTAL, children)

    def column(self, *children):
        return self.box(Gtk.Orientation.VERTICAL, children)

    def labelled(self, text, field):
        return self.row(Gtk.Label(label=text, mnemonic_widget=field), field)

    def scrolled(self, child, height=200):
        scrolled = Gtk.ScrolledWindow(height_request=height, hexpand=True)
        self.put(scrolled, child)
        return scrolled

    def button(self, label, *words, **properties):
        button = Gtk.Button(label=label, **properties)
        button.connect("clicked", lambda _: log("click", label, *words))
        return button

    def entry(self, name):
        entry = Gtk.Entry()
        entry.connect("changed", lambda _: log(name, entry.get_text()))
        return entry

    def menu(self, *labels):
        menu = Gio.Menu()
        for label in labels:
            action = Gio.SimpleAction.new(label.replace(" ", "-"))
            action.connect("activate", lambda *_, name=label: log("menu", name))
            self.add_action(action)
            menu.append(label, f"app.{action.get_name()}")
        return menu

    def form(self):
        notes = Gtk.TextView(width_request=300, height_request=60, wrap_mode=Gtk.WrapMode.CHAR)
        buffer = notes.get_buffer()
        buffer.connect("changed", lambda _: log("Notes", buffer.props.text))
        subscribe = Gtk.CheckButton(label="Subscribe")
        subscribe.connect("toggled", lambda _: log("Subscribe", subscribe.get_active()))
        self.on_enter(subscribe, lambda *_: log("enter", "Subscribe"))
        opener = Gtk.Button(label="Open dialog")
        opener.connect("clicked", self.open_dialog)
        return self.column(
            self.row(self.button("Press me", tooltip_text="A hint"), subscribe, opener),
            self.labelled("Name", self.entry("Name")),
            self.labelled("Notes", notes),
            self.row(Gtk.Label(label="Street:"), self.entry("Street")),
            Gtk.Label(label="City", halign=Gtk.Align.START),
            self.entry("City"),
            *(self.row(Gtk.Label(label=name, width_chars=8), self.button("Edit", name)) for name in ["Ann", "Bob"]),
        )

    def open_dialog(self, _):
        dialog = Gtk.Dialog(title="Question", transient_for=self.window, modal=True)
        button = self.button("OK")
        button.connect("clicked", lambda _: dialog.destroy())
        self.append(dialog.get_content_area(), button)
        dialog.present()

    def choices(self):
        font = Gtk.ComboBoxText.new_with_entry()
        for name in ["Sans", "Serif", "Mono"]:
            font.append_text(name)
        font.connect("changed", lambda _: log("Font", font.get_active_text()))
        fruit = Gtk.ListBox(selection_mode=Gtk.SelectionMode.MULTIPLE, activate_on_single_click=False)
        for name in ["Apple", "Pear", "Plum"]:
            fruit.insert(Gtk.Label(label=name, visible=True), -1)
        names = lambda: ",".join(row.get_child().get_text() for row in fruit.get_selected_rows())
        fruit.connect("selected-rows-changed", lambda _: log("Fruit", names()))
        return self.column(
            self.labelled("Colour", self.combo("Colour", COLOURS)),
            self.labelled("Number", self.combo("Number", [f"No. {number}" for number in range(100)])),
            self.labelled("Font", font),
            self.labelled("Fruit", fruit),
        )

    def ranges(self):
        volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
        volume.set_size_request(200, -1)
        amount = Gtk.SpinButton.new_with_range(0, 99, 1)
        for name, widget in [("Volume", volume), ("Amount", amount)]:
            widget.set_value(10)
            widget.connect("value-changed", lambda widget, name=name: log(name, f"{widget.get_value():g}"))
        tabs = Gtk.Notebook()
        for name in ["One", "Two"]:
            tabs.append_page(self.row(self.button(f"On {name}")), Gtk.Label(label=name))
        return self.column(self.labelled("Volume", volume), self.labelled("Amount", amount), tabs)

    def do_startup(self):
        Gtk.Application.do_startup(self)
        if sys.argv[-1] == "menus":
            file, bar = self.menu("New", "Newer"), Gio.Menu()
            file.append_submenu("Recent", self.menu("First", "Second"))
            bar.append_submenu("File", file)
            bar.append_submenu("Help", self.menu("About"))
            self.set_menubar(bar)

    def submenus(self):
        model = self.menu("Rename")
        model.append_submenu("Sort", self.menu("By name", "By size"))
        actions = Gtk.MenuButton(label="Actions", menu_model=model, valign=Gtk.Align.START)
        return self.row(actions, self.pad(model))

    def menus(self):
        return self.pad(self.menu("Cut", "Copy"))

    def wide(self):
        return self.table(*WIDE)

    def reversed(self):
        Gtk.Widget.set_default_direction(Gtk.TextDirection.RTL)
        return self.wide()

    def switches(self):
        rows = Gtk.ListBox(selection_mode=Gtk.SelectionMode.NONE)
        for name in ["Autosave", "Backups"]:
            switch = Gtk.Switch()
            switch.connect("notify::active", lambda switch, _, name=name: log(name, switch.get_active()))
            line = self.row(Gtk.Label(label=name, hexpand=True, xalign=0), switch)
            line.set_visible(True)
            rows.insert(line, -1)
        return rows

    def splitter(self):
        panes = Gtk.Paned(position=150)
        self.split(panes, Gtk.Label(label="Left"), Gtk.Label(label="Right"))
        panes.connect("notify::position", lambda *_: log("split", panes.get_position()))
        return panes

    def document(self):
        view = Gtk.TextView(hexpand=True)
        view.get_buffer().set_text(STORY)
        return self.scrolled(view)

    def mnemonics(self):
        stack, tabs = Gtk.Stack(), Gtk.Notebook()
        self.add_page(stack, Gtk.Label(label="Text", visible=True), "_General")
        tabs.append_page(self.row(), Gtk.Label(label="_Details", use_underline=True))
        field = self.entry("Name")
        return self.column(
            self.row(self.button("_Save", use_underline=True), Gtk.CheckButton(label="_Wrap", use_underline=True)),
            self.row(
                Gtk.Label(label="<b>_Name</b>", use_markup=True, use_underline=True, mnemonic_widget=field), field
            ),
            self.button("snake_case"),
            Gtk.Expander(label="<i>_More</i>", use_markup=True, use_underline=True),
            Gtk.StackSwitcher(stack=stack),
            stack,
            tabs,
        )

    def bands(self):
        def band(number):
            label, style = Gtk.Label(label=f"Band {number}", height_request=50), Gtk.CssProvider()
            self.load_css(style, f"label {{ background: rgb({number * 10}, 200, 100); }}")
            label.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
            return label

        column = self.column(*map(band, range(BANDS)))
        column.set_spacing(0)
        return self.scrolled(column)

    def load_css(self, provider, css):
        if hasattr(provider, "load_from_string"):
            provider.load_from_string(css)
        else:
            provider.load_from_data(css.encode())

    def faults(self):
        notes = Gtk.TextView(width_request=300, height_request=40)
        notes.get_buffer().connect("changed", lambda _: log("Notes"))
        return self.column(
            self.labelled("Name", self.entry("Name")),
            self.labelled("Notes", notes),
            self.row(
                self.button("Fine"), self.button("Off", sensitive=False), self.button("Mouse only", can_focus=False)
            ),
            self.row(self.button(""), self.entry("Unlabelled")),
            Gtk.Label(label='<span foreground="#b8b8b8">Faint words</span>', use_markup=True),
        )

    def nested(self):
        inner = self.scrolled(self.column(*(self.button(f"Row {number}") for number in range(30))), 120)
        return self.scrolled(self.column(self.button("Top"), Gtk.Label(height_request=900), inner))
