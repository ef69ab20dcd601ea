"""A GTK 3 window whose accessibility tree comes only once the file "go" is in the home folder."""

import ctypes
import os
from pathlib import Path

import gi

os.environ["NO_AT_BRIDGE"] = "1"
gi.require_version("Gtk", "3.0")

from gi.repository import GLib, Gtk


def start_bridge():
    if not (Path.home() / "go").exists():
        return True
    del os.environ["NO_AT_BRIDGE"]
    ctypes.CDLL("libatk-bridge-2.0.so.0").atk_bridge_adaptor_init(None, None)
    return False


Gtk.Window(title="Late", child=Gtk.Button(label="Patience", margin=30)).show_all()
GLib.timeout_add(20, start_bridge)
Gtk.main()
