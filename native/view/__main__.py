"""Shows seats on the person's own desktop. Its argument is the socket on which it is told which."""

import sys

import gi


def main() -> None:
    gi.require_versions({"Gtk": "4.0", "Gdk": "4.0", "Graphene": "1.0"})
    from gi.repository import Gdk, GLib, Gtk
    from lines import Lines, Message
    from window import SeatWindow

    GLib.set_prgname("hands")
    if not Gtk.init_check() or not Gdk.Display.get_default():
        sys.exit("It cannot connect to the display.")
    loop, window = GLib.MainLoop(), SeatWindow()

    def show(order: Message) -> None:
        window.join(order)
        window.realize()
        if type(window.get_surface()).__name__.startswith("GdkX11"):
            gi.require_version("GdkX11", "4.0")
            from gi.repository import GdkX11

            # This asks the window manager not to give it the focus.
            GdkX11.X11Surface.set_user_time(window.get_surface(), 0)
        window.set_visible(True)

    window.connect("close-request", lambda _: loop.quit())
    # Before GTK 4.14 a monitor has only a whole scale.
    scales = [getattr(each, "get_scale", each.get_scale_factor)() for each in window.get_display().get_monitors()]
    Lines(sys.argv[1], show, loop.quit).send({"scale": max(scales)})
    loop.run()


main()
