"""Misuses each service of the session bus, and logs the answers. It then stays, with a tray icon that is malformed."""

from common import log
from gi.repository import Gio, GLib

PORTAL = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop")
NOTIFICATIONS = ("org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications")
GTK = ("org.gtk.Notifications", "/org/gtk/Notifications", "org.gtk.Notifications")
WATCHER = ("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")
REGISTRAR = ("com.canonical.AppMenu.Registrar", "/com/canonical/AppMenu/Registrar", "com.canonical.AppMenu.Registrar")
CHOOSER = (*PORTAL, "org.freedesktop.portal.FileChooser")
OBJECTS = """<node>
  <interface name="org.kde.StatusNotifierItem">
    <property name="Title" type="s" access="read"/><property name="ToolTip" type="i" access="read"/>
    <property name="Menu" type="o" access="read"/>
  </interface>
  <interface name="com.canonical.dbusmenu">
    <method name="GetLayout"><arg type="i"/><arg type="i"/><arg type="as"/><arg type="s" direction="out"/></method>
  </interface>
</node>"""
PROPERTIES = {"Title": "'Rogue'", "ToolTip": "5", "Menu": "objectpath '/Icon'"}

bus = Gio.bus_get_sync(Gio.BusType.SESSION)
for interface in Gio.DBusNodeInfo.new_for_xml(OBJECTS).interfaces:
    bus.register_object(
        "/Icon",
        interface,
        lambda *call: call[-1].return_value(GLib.Variant("(s)", ["junk"])),
        lambda *call: GLib.Variant.parse(None, PROPERTIES[call[-1]]),
    )

for target, method, arguments in [
    (NOTIFICATIONS, "Notify", "('only one',)"),
    (NOTIFICATIONS, "toString", "()"),
    (NOTIFICATIONS, "Notify", "('', uint32 0, '', 'Odd', '', ['lone'], {'__proto__': <1>, 'fd': <handle 3>}, -5)"),
    (NOTIFICATIONS, "CloseNotification", "(uint32 99,)"),
    (GTK, "AddNotification", "('not an id', '', {'title': <7>, 'buttons': <[{'label': <true>}]>})"),
    (WATCHER, "RegisterStatusNotifierItem", "('no such thing',)"),
    (WATCHER, "RegisterStatusNotifierItem", "('/Nothing',)"),
    (WATCHER, "RegisterStatusNotifierItem", "('/Icon',)"),
    (REGISTRAR, "RegisterWindow", "('1', '/')"),
    (REGISTRAR, "GetMenuForWindow", "(uint32 1,)"),
    (CHOOSER, "OpenFile", "('', 'Bad', {'handle_token': <'a/b-c'>})"),
    (CHOOSER, "OpenFile", "('', 'Odd', {'filters': <'*.txt'>, 'multiple': <1>, 'current_folder': <@ay []>})"),
]:
    try:
        bus.call_sync(*target, method, GLib.Variant.parse(None, arguments), None, Gio.DBusCallFlags.NONE, 10000)
        log(method, "ok")
    except GLib.Error as error:
        log(method, (Gio.DBusError.get_remote_error(error) or error.message).split(".")[-1])
GLib.MainLoop().run()
