import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")

from common import log
from gi.repository import Gdk, Gtk
from gtk_window import GtkFixture


class Fixture(GtkFixture):
    def append(self, parent, child):
        # Unlike add, pack_start sends no accessibility event.
        parent.pack_start(child, False, True, 0)
        child.show_all()

    def put(self, parent, child):
        parent.add(child)
        child.show_all()

    def show(self, window):
        window.show_all()

    def describe(self, widget, description):
        widget.get_accessible().set_description(description)
        widget.get_accessible().set_accessible_id("press")

    def radios(self, first, second):
        leader = Gtk.RadioButton(label=first)
        return [leader, Gtk.RadioButton(label=second, group=leader)]

    def password(self):
        return self.entry("Password", visibility=False)

    def popover(self, button):
        return Gtk.Popover(relative_to=button, position=Gtk.PositionType.BOTTOM)

    def pad(self, label):
        def pressed(_, event):
            count = {Gdk.EventType.BUTTON_PRESS: "press", Gdk.EventType._2BUTTON_PRESS: "double"}.get(event.type)
            shift = ["shift"] if event.state & Gdk.ModifierType.SHIFT_MASK else []
            log(count, event.button, int(event.x), int(event.y), *shift)

        pad = Gtk.EventBox(child=Gtk.Label(label=label))
        pad.connect("button-press-event", pressed)
        pad.connect("enter-notify-event", lambda *_: log("enter", label))
        return pad


Fixture().run()
