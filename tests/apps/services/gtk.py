"""A GTK app that uses the desktop's services. Arguments: 3 or 4, and "tray" to start with only a tray icon."""

import sys

import gi

VERSION = sys.argv[1]
gi.require_version("Gtk", f"{VERSION}.0")

from common import LATER_MS, log
from gi.repository import Gio, GLib, Gtk

app = Gtk.Application(application_id="org.example.Services", flags=Gio.ApplicationFlags.NON_UNIQUE)
kept = []


def action(group, name, then=None, parameter=None, state=None, enabled=True):
    made = Gio.SimpleAction(
        name=name, parameter_type=parameter and GLib.VariantType(parameter), state=state, enabled=enabled
    )
    if then:
        made.connect("activate", lambda _, value: then(*([value] if value is not None else [])))
    made.connect("notify::state", lambda *_: log(name, made.get_state().unpack()))
    group.add_action(made)
    return made


def menu(*items):
    made = Gio.Menu()
    for label, what, *attributes in items:
        if isinstance(what, str):
            item = Gio.MenuItem.new(label, what)
        else:
            item = (Gio.MenuItem.new_submenu if label else Gio.MenuItem.new_section)(label, what)
        for name, value in attributes:
            item.set_attribute_value(name, GLib.Variant("s", value))
        made.append_item(item)
    return made


def choose(title, kind, multiple=False):
    def answered(chooser, response):
        paths = [file.get_path() for file in chooser.get_files()] if response == Gtk.ResponseType.ACCEPT else []
        log("chose", *(paths or ["nothing"]))

    chooser = Gtk.FileChooserNative(title=title, action=kind, transient_for=app.get_active_window(), modal=True)
    chooser.set_select_multiple(multiple)
    for name, pattern in [] if kind == Gtk.FileChooserAction.SELECT_FOLDER else [("Text", "*.txt"), ("Data", "*.csv")]:
        only = Gtk.FileFilter()
        only.set_name(name)
        only.add_pattern(pattern)
        chooser.add_filter(only)
    if kind == Gtk.FileChooserAction.SAVE:
        chooser.set_current_name("draft.txt")
    chooser.connect("response", answered)
    kept.append(chooser)
    chooser.show()


def notify(body):
    notification = Gio.Notification.new("Mail")
    notification.set_body(body)
    notification.add_button("Archive", "app.zoom(uint16 7)")
    notification.set_default_action("app.new")
    app.send_notification("mail", notification)


def ask():
    dialog = Gtk.Dialog(title="Question", transient_for=app.get_active_window(), modal=True)
    dialog.add_button("OK", Gtk.ResponseType.OK)
    dialog.connect("response", lambda *_: dialog.destroy())
    # In GTK 3, the handler does not return until the dialog has closed.
    dialog.run() if VERSION == "3" else dialog.present()


def find():
    dialog = Gtk.Dialog(title="Find", transient_for=app.get_active_window())
    dialog.add_button("Next", 1)
    dialog.present()


def open_window():
    title = "Second" if app.get_windows() else "First"
    window = Gtk.ApplicationWindow(application=app, title=title, show_menubar=True, default_width=400)
    action(window, "name", lambda: log("window", title))
    label = Gtk.Label(label="Content", visible=True, height_request=200)
    window.add(label) if VERSION == "3" else window.set_child(label)
    window.present()


def follow_scheme():
    gi.require_version("Adw", "1")
    from gi.repository import Adw

    Adw.init()
    manager = Adw.StyleManager.get_default()
    manager.connect("notify::dark", lambda *_: log("dark", manager.get_dark()))
    log("dark", manager.get_dark())


def start(_):
    recent = Gio.Menu()
    locked = action(app, "locked", lambda: log("locked"), enabled=False)
    filling = action(app, "filling", state=GLib.Variant("b", False))
    filling.connect(
        "change-state", lambda _, value: value and recent.append(f"Recent {recent.get_n_items()}", "app.new")
    )
    action(app, "wrap", state=GLib.Variant("b", False))
    action(app, "size", parameter="s", state=GLib.Variant("s", "small"))
    action(app, "zoom", lambda value: log("zoom", value.get_type_string(), value.unpack()), parameter="q")
    commands = {
        "New": lambda: log("new"),
        "Unlock": lambda: GLib.timeout_add(LATER_MS, lambda: locked.set_enabled(True)),
        "Grow": lambda: file.append("Grown", "app.new"),
        "Window": open_window,
        "Ask": ask,
        "Find": find,
        "Open": lambda: choose("Open one", Gtk.FileChooserAction.OPEN),
        "Several": lambda: choose("Open several", Gtk.FileChooserAction.OPEN, True),
        "Folder": lambda: choose("Pick a folder", Gtk.FileChooserAction.SELECT_FOLDER),
        "Save": lambda: choose("Save it", Gtk.FileChooserAction.SAVE),
        "Link": lambda: Gio.AppInfo.launch_default_for_uri("https://example.invalid/a?b=1&c=$(d)"),
        "Show": lambda: Gio.AppInfo.launch_default_for_uri("file:///etc/passwd"),
        "Notify": lambda: notify("1 new"),
        "Again": lambda: notify("2 new"),
        "Withdraw": lambda: app.withdraw_notification("mail"),
        "Scheme": follow_scheme,
        "Quit": app.quit,
    }
    for label, command in commands.items():
        action(app, label.lower(), command)
    documents = Gio.SimpleActionGroup()
    action(documents, "print", lambda: log("print"))
    app.get_dbus_connection().export_action_group(f"{app.get_dbus_object_path()}/doc", documents)
    file = menu(
        (None, menu(("_New", "app.new", ("accel", "<Primary><Shift>n")), ("snake__case", "app.new"))),
        ("_Recent", recent, ("submenu-action", "app.filling")),
        ("Locked", "app.locked"),
        ("Name", "win.name"),
    )
    view = menu(
        ("Wrap", "app.wrap"),
        ("Size", menu(("Small", "size::small"), ("Large", "size::large")), ("action-namespace", "app")),
    )
    odd = menu(
        ("Zoom", "app.zoom(uint16 150)"),
        ("Mistyped", "app.zoom(150)"),
        ("Missing", "app.missing"),
        ("Unseen", "app.missing", ("hidden-when", "action-missing")),
        ("Print", "doc.print"),
        ("Empty", Gio.Menu()),
        ("Private", "private.copy"),
    )
    do = menu(*((label, f"app.{label.lower()}") for label in commands))
    app.set_menubar(menu(("_File", file), ("_View", view), ("Do", do), ("Odd", odd)))


def show_in_tray():
    gi.require_version("AyatanaAppIndicator3", "0.1")
    from gi.repository import AyatanaAppIndicator3 as Indicator

    icon = Indicator.Indicator.new("services", "folder", Indicator.IndicatorCategory.APPLICATION_STATUS)
    items, more = Gtk.Menu(), Gtk.Menu()
    mute = Gtk.CheckMenuItem(label="Mute")
    mute.connect("toggled", lambda _: log("mute", mute.get_active()))
    more.append(mute)
    items.append(Gtk.MenuItem(label="More", submenu=more))
    for label, command in [
        ("Show", open_window),
        ("Alert", lambda: icon.set_status(Indicator.IndicatorStatus.ATTENTION)),
        ("Quit", app.quit),
    ]:
        item = Gtk.MenuItem(label=label)
        item.connect("activate", lambda _, command=command: command())
        items.append(item)
    items.show_all()
    icon.set_title("Services")
    icon.set_menu(items)
    icon.set_status(Indicator.IndicatorStatus.ACTIVE)
    kept.append(icon)
    app.hold()


app.connect("startup", start)
app.connect("activate", lambda _: show_in_tray() if "tray" in sys.argv else open_window())
app.run([])
