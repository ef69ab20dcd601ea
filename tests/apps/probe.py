"""A plain window that prints the input it gets, for the seat protocol's tests.

Arguments: title, CSS colour, width, height. F1 opens a popup, F2 a dialog and F3 a subsurface; F4 paints a patch,
and F5 opens a very long popup. It takes drops of text.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")

from gi.repository import Gdk, Gtk

title, colour, width, height = sys.argv[1:]
style = Gtk.CssProvider()
style.load_from_data(
    f"window {{ background: {colour}; }} menu, menuitem {{ background: #0f0; }} #patch {{ background: #fff; }}".encode()
)
Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), style, Gtk.STYLE_PROVIDER_PRIORITY_USER)


def report(*words):
    print(*words, flush=True)
    # As a handler's result, it keeps GTK from handing the event over a second time.
    return True


def open_popup(event, items=1):
    menu = Gtk.Menu(attach_widget=window)
    for _ in range(items):
        menu.append(Gtk.MenuItem(width_request=150, height_request=80))
    for signal in ["enter-notify", "motion-notify", "button-release"]:
        menu.connect(f"{signal}-event", lambda *_, name=signal: report("menu", name))
    menu.show_all()
    corner = Gdk.Rectangle()
    corner.x, corner.y, corner.width, corner.height = int(width) - 20, 10, 1, 1
    menu.popup_at_rect(window.get_window(), corner, Gdk.Gravity.NORTH_WEST, Gdk.Gravity.NORTH_WEST, event)


COMMANDS = {
    "F1": open_popup,
    "F2": lambda _: Gtk.Dialog(title=f"{title} dialog", transient_for=window, default_width=120).show(),
    "F3": lambda _: Gtk.Popover(relative_to=patch, child=Gtk.Label(label="popover", visible=True)).popup(),
    "F4": lambda _: patch.set_name("patch"),
    "F5": lambda event: open_popup(event, items=40),
}


def key_pressed(_, event):
    name = Gdk.keyval_name(event.keyval)
    report("down", name, *(["control"] if event.state & Gdk.ModifierType.CONTROL_MASK else []))
    report("character", Gdk.keyval_to_unicode(event.keyval))
    COMMANDS.get(name, lambda _: None)(event)
    return True


window = Gtk.Window(title=title, default_width=int(width), default_height=int(height), decorated=False)
window.add_events(Gdk.EventMask.ALL_EVENTS_MASK & ~Gdk.EventMask.SMOOTH_SCROLL_MASK)
# GTK gives a window either the notches of a wheel or smooth distances.
if window.get_title() == "Touchpad":
    window.add_events(Gdk.EventMask.SMOOTH_SCROLL_MASK)
    window.connect(
        "scroll-event", lambda _, event: report("glide", "stop" if event.is_scroll_stop_event() else event.delta_y)
    )
window.connect("key-press-event", key_pressed)
window.connect("key-release-event", lambda _, event: report("up", Gdk.keyval_name(event.keyval)))
window.connect("button-press-event", lambda _, event: report("press", event.button, int(event.x), int(event.y)))
window.connect("button-release-event", lambda _, event: report("release", event.button, int(event.x), int(event.y)))
window.connect("scroll-event", lambda _, event: report("scroll", event.direction.value_nick))
window.connect("touch-event", lambda _, event: report(event.type.value_nick, int(event.touch.x), int(event.touch.y)))
window.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
window.drag_dest_add_text_targets()
window.connect("drag-data-received", lambda _, __, x, y, data, *rest: report("drop", x, y, data.get_text()))
window.connect("destroy", Gtk.main_quit)
patch = Gtk.Box(width_request=20, height_request=20)
fixed = Gtk.Fixed()
fixed.put(patch, 100, 100)
window.add(fixed)
window.show_all()
Gtk.main()
