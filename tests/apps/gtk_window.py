"""The fixture window, for GTK 3 and GTK 4. A subclass supplies what the two do differently."""

import time

from common import COLOURS, LATER_MS, ROWS, SLIDE_INTERVAL_MS, SLIDE_STEPS, crash, log
from gi.repository import Gio, GLib, Gtk


class GtkFixture(Gtk.Application):
    def __init__(self):
        super().__init__(application_id="org.example.Fixture", flags=Gio.ApplicationFlags.NON_UNIQUE)

    def do_startup(self):
        Gtk.Application.do_startup(self)
        recent = Gio.Menu()
        file = Gio.Menu()
        for menu, label in [(file, "_New"), (file, "Save _As…"), (recent, "First"), (recent, "Second")]:
            menu.append(label, self.action(label, lambda *_, name=label: log("menu", name.replace("_", ""))))
        file.append_submenu("_Recent", recent)
        autosave = Gio.SimpleAction.new_stateful("autosave", None, GLib.Variant("b", False))
        autosave.connect("notify::state", lambda *_: log("Autosave", autosave.get_state().unpack()))
        self.add_action(autosave)
        file.append("Autosave", "app.autosave")
        file.append("Locked", "app.missing")
        file.append("_Quit", self.action("quit", lambda *_: self.quit()))
        self.set_accels_for_action("app.New", ["<Control>n"])
        bar = Gio.Menu()
        bar.append_submenu("_File", file)
        self.set_menubar(bar)

    def action(self, label, handler):
        action = Gio.SimpleAction.new("".join(filter(str.isalpha, label)))
        action.connect("activate", handler)
        self.add_action(action)
        return f"app.{action.get_name()}"

    def do_activate(self):
        self.window = Gtk.ApplicationWindow(application=self, title="Fixture", show_menubar=True)
        self.status = Gtk.Label(label="Ready")
        self.put(
            self.window,
            self.column(
                self.buttons(),
                self.choices(),
                self.form(),
                self.changes(),
                self.layers(),
                self.pages(),
                self.status,
            ),
        )
        self.show(self.window)

    def row(self, *children, orientation=Gtk.Orientation.HORIZONTAL):
        box = Gtk.Box(orientation=orientation, spacing=6)
        for child in children:
            self.append(box, child)
        return box

    def column(self, *children):
        return self.row(*children, orientation=Gtk.Orientation.VERTICAL)

    def button(self, label, then=None, **properties):
        def clicked(button):
            log("click", label)
            self.status.set_text(f"Clicked {label}")
            if then:
                then(button)

        button = Gtk.Button(label=label, **properties)
        button.connect("clicked", clicked)
        return button

    def buttons(self):
        press = self.button("Press me")
        self.describe(press, "Logs a click")
        return self.row(
            press,
            self.button("Disabled", sensitive=False),
            self.button("Open dialog", self.open_dialog),
            self.button("Open window", self.open_window),
            self.button("Open popover", self.open_popover),
            self.button("Crash", lambda _: crash()),
            self.button("Hang", lambda _: time.sleep(600)),
        )

    def choices(self):
        toggles = [Gtk.ToggleButton(label="Bold"), Gtk.CheckButton(label="Subscribe"), *self.radios("Small", "Large")]
        for toggle in toggles:
            toggle.connect("toggled", lambda widget: log(widget.get_label(), widget.get_active()))
        stubborn = Gtk.CheckButton(label="Stubborn")
        stubborn.connect("toggled", lambda widget: widget.set_active(False))
        colour = Gtk.ComboBoxText()
        for name in COLOURS:
            colour.append_text(name)
        colour.set_active(0)
        colour.connect("changed", lambda _: log("Colour", colour.get_active_text()))
        locked = self.row(self.button("In disabled group"))
        locked.set_sensitive(False)
        return self.row(*toggles, stubborn, self.labelled("Colour", colour), locked)

    def labelled(self, text, field):
        return self.row(Gtk.Label(label=f"_{text}", use_underline=True, mnemonic_widget=field), field)

    def entry(self, name, **properties):
        entry = Gtk.Entry(**properties)
        entry.connect("changed", lambda _: log(name, entry.get_text()))
        entry.connect("activate", lambda _: log("activate", name))
        return entry

    def form(self):
        notes = Gtk.TextView(width_request=200, height_request=50)
        buffer = notes.get_buffer()
        buffer.connect("changed", lambda _: log("Notes", buffer.props.text))
        return self.column(
            self.row(
                self.labelled("Name", self.entry("Name")),
                self.labelled("Password", self.password()),
                self.entry("Search", placeholder_text="Search here"),
            ),
            self.row(
                self.labelled("Serial", self.entry("Serial", text="A-1", editable=False)),
                self.labelled("Code", self.entry("Code", max_length=3)),
                self.labelled("Notes", notes),
            ),
        )

    def changes(self):
        leaving = Gtk.Label(label="Leaving soon")
        sleeper = self.button("Sleeper", sensitive=False)
        slider = self.button("Slider")

        def arrive():
            box.remove(leaving)
            sleeper.set_sensitive(True)
            self.append(box, self.button("Arrived"))

        def slide():
            slider.set_margin_start(slider.get_margin_start() + 6)
            if slider.get_margin_start() < 6 * SLIDE_STEPS:
                return True
            log("slid")
            return False

        box = self.row(
            self.button("Later", lambda _: GLib.timeout_add(LATER_MS, arrive)),
            self.button("Add twin", lambda _: self.append(box, self.button("Press me"))),
            self.button("Rename", lambda button: button.set_label("Renamed")),
            self.button("Slide", lambda _: GLib.timeout_add(SLIDE_INTERVAL_MS, slide)),
            self.button("Shove", lambda _: slider.set_margin_start(0 if slider.get_margin_start() else 200)),
            sleeper,
            leaving,
        )
        return self.column(box, self.row(slider))

    def layers(self):
        overlay = Gtk.Overlay()
        self.put(overlay, self.button("Underneath"))

        def cover(_):
            curtain = self.button("Curtain", self.hide)
            overlay.add_overlay(curtain)
            curtain.show()

        pad = self.pad("Pad")
        pad.set_size_request(120, 30)
        return self.row(
            self.button("Cover", cover),
            overlay,
            pad,
            self.button("Modeless", self.open_modeless),
            self.button("Table", self.open_table),
        )

    def hide(self, widget):
        widget.hide()

    def pages(self):
        scrolled = Gtk.ScrolledWindow(height_request=140)
        self.put(scrolled, self.column(*(self.button(f"Row {number}") for number in range(1, ROWS + 1))))
        notebook = Gtk.Notebook()
        notebook.append_page(scrolled, Gtk.Label(label="Rows"))
        notebook.append_page(self.column(self.button("On second page")), Gtk.Label(label="More"))
        return notebook

    def open_dialog(self, _):
        dialog = Gtk.Dialog(title="Question", transient_for=self.window, modal=True)
        content = dialog.get_content_area()
        self.append(content, self.labelled("Answer", self.entry("Answer")))
        self.append(content, self.row(*(self.button(label, lambda _: dialog.destroy()) for label in ["Cancel", "OK"])))
        self.show(dialog)

    def open_modeless(self, _):
        dialog = Gtk.Dialog(title="Palette", transient_for=self.window)
        self.append(dialog.get_content_area(), self.button("In palette"))
        self.show(dialog)

    def open_table(self, _):
        amount = Gtk.SpinButton(adjustment=Gtk.Adjustment(value=50, upper=99, step_increment=1))
        amount.connect("value-changed", lambda _: log("Amount", amount.get_value_as_int()))
        store = Gtk.ListStore(str, str)
        for number in range(ROWS):
            store.append([f"Key {number}", f"Value {number}"])
        table = Gtk.TreeView(model=store)
        for index, title in enumerate(["Keys", "Values"]):
            table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))
        table.connect("row-activated", lambda _, path, __: log("row", path))
        scrolled = Gtk.ScrolledWindow(height_request=150)
        self.put(scrolled, table)
        window = Gtk.Window(application=self, title="Table")
        self.put(window, self.column(self.entry("First"), self.labelled("Amount", amount), scrolled))
        self.show(window)

    def open_window(self, _):
        window = Gtk.ApplicationWindow(application=self, title="Second", show_menubar=False)
        window.set_default_size(900, 700)
        self.put(
            window,
            self.column(
                self.button("In second window"), self.button("Retitle", lambda _: window.set_title("Retitled"))
            ),
        )
        self.show(window)

    def open_popover(self, button):
        popover = self.popover(button)
        self.put(popover, self.column(self.button("In popover"), self.button("Dismiss", lambda _: popover.popdown())))
        popover.popup()
