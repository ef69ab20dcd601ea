import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")

from common import log
from gi.repository import Gdk, Gtk
from gtk_window import GtkFixture


class Fixture(GtkFixture):
    def append(self, parent, child):
        parent.append(child)

    def put(self, parent, child):
        parent.set_child(child)

    def show(self, window):
        window.present()

    def describe(self, widget, description):
        widget.update_property([Gtk.AccessibleProperty.DESCRIPTION], [description])
        # This gives it the id that a builder file would.
        Gtk.Builder().expose_object("press", widget)

    def radios(self, first, second):
        leader = Gtk.CheckButton(label=first, active=True)
        return [leader, Gtk.CheckButton(label=second, group=leader)]

    def password(self):
        entry = Gtk.PasswordEntry()
        entry.connect("changed", lambda _: log("Password", entry.get_text()))
        return entry

    def popover(self, button):
        popover = Gtk.Popover()
        popover.set_parent(button.get_parent())
        popover.set_pointing_to(button.get_allocation())
        return popover

    def pad(self, label):
        def pressed(gesture, count, x, y):
            shift = ["shift"] if gesture.get_current_event_state() & Gdk.ModifierType.SHIFT_MASK else []
            log("press" if count == 1 else "double", gesture.get_current_button(), round(x), round(y), *shift)

        pad = Gtk.Label(label=label)
        click = Gtk.GestureClick(button=0)
        click.connect("pressed", pressed)
        motion = Gtk.EventControllerMotion()
        motion.connect("enter", lambda *_: log("enter", label))
        pad.add_controller(click)
        pad.add_controller(motion)
        return pad


Fixture().run()
