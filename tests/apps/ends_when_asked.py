"""A window whose process ends, with the given code, instead of answering the first question about its tree."""

import os
import sys

import gi

os.environ["NO_AT_BRIDGE"] = "1"
gi.require_version("Gtk", "3.0")
from gi.repository import Gio, GLib, Gtk  # noqa: E402

ROOT = "/org/a11y/atspi/accessible/root"


def call(bus, *method, arguments=None):
    return bus.call_sync(*method, arguments, None, Gio.DBusCallFlags.NONE, -1).unpack()


def end_if_asked(_bus, message, is_incoming):
    if is_incoming and message.get_member() == "GetApplicationBusAddress":
        os._exit(int(sys.argv[1]))
    return message


(address,) = call(Gio.bus_get_sync(Gio.BusType.SESSION), "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
bus = Gio.DBusConnection.new_for_address_sync(address, flags)
bus.add_filter(end_if_asked)
plug = GLib.Variant("((so))", [(bus.get_unique_name(), ROOT)])
call(bus, "org.a11y.atspi.Registry", ROOT, "org.a11y.atspi.Socket", "Embed", arguments=plug)
Gtk.Window().show()
Gtk.main()
