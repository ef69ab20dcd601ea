"""A window of GTK 3 or GTK 4 with a WebKitGTK view, as Tauri and Wails make one. Usage: webkit.py 3|4 URL"""

import importlib
import sys

import gi

major, url = sys.argv[1:3]
module, version = ("WebKit2", "4.1") if major == "3" else ("WebKit", "6.0")
gi.require_version("Gtk", f"{major}.0")
gi.require_version(module, version)
GLib, Gtk, WebKit = (importlib.import_module(f"gi.repository.{name}") for name in ("GLib", "Gtk", module))

Gtk.init(*([[]] if major == "3" else []))
window = Gtk.Window(title="Widgets", default_width=700, default_height=500)
# The view does not start at the window's corner, so that a position which is relative to the wrong one shows.
view = WebKit.WebView(margin_top=40, margin_start=30)
view.load_uri(url)
if major == "3":
    window.add(view)
    window.show_all()
else:
    window.set_child(view)
window.present()
GLib.MainLoop().run()
