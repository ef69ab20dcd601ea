"""dogtail with its delays taken out. With its defaults it is more than ten times slower."""

import importlib
import os
import time
from pathlib import Path

from common import DATA, FILE, check_file, launch, main, now, until
from dogtail.config import config

config.logDebugToFile = config.logDebugToStdOut = False
config.childrenLimit = 100000
config.actionDelay, config.typingDelay, config.defaultDelay = 0, 0.02, 0
config.searchBackoffDuration, config.searchCutoffCount, config.searchShowingOnly = 0.01, 1000, True

# They read the config as they load.
nodes, rawinput = (importlib.import_module(f"dogtail.{name}") for name in ("tree", "rawinput"))


def open_app(command):
    process, app = launch(command), nodes.root.application(command)
    frame = app.child(roleName="frame", recursive=False)
    until(lambda: frame.getState().contains(nodes.pyatspi.STATE_ACTIVE))
    return process, app


def clicks():
    _, app = open_app("galculator")
    time.sleep(1)
    display, start = app.child(roleName="text"), now()
    for key, text in DATA["cycle"] * 10:
        app.child(key, "toggle button").click()
        until(lambda: display.text == text)
    return start


def digits(button, display, press):
    time.sleep(1)
    start = now()
    for _ in range(10):
        for key, text in DATA["cycle"][:3]:
            press(button(key))
            until(lambda: display() == text)
        rawinput.pressKey("Escape")
        until(lambda: display() in ("", "0"))
    return start


def qt():
    _, app = open_app("kcalc")
    display = app.findChild(lambda node: node.description == "Result Display")
    return digits(lambda key: app.child(key, "push button"), lambda: display.name, lambda node: node.click())


def gtk4():
    """GTK 4 gives no positions on the screen, so this uses the accessibility action, which is less work than a click."""
    config.searchShowingOnly = False
    # Otherwise it downloads currency rates.
    settings = Path.home() / ".config/glib-2.0/settings"
    settings.mkdir(parents=True)
    (settings / "keyfile").write_text("[org/gnome/calculator]\nrefresh-interval=0\n")
    os.environ["GSETTINGS_BACKEND"] = "keyfile"
    launch("gnome-calculator")
    app = nodes.root.application("gnome-calculator")
    editable = nodes.pyatspi.STATE_EDITABLE
    display = app.findChild(lambda node: node.roleName == "text" and node.getState().contains(editable))
    return digits(
        lambda key: app.child(f"{key} {key}", "push button"),
        lambda: display.text,
        lambda node: node.doActionNamed("click"),
    )


def calc():
    start, (process, app) = now(), open_app("galculator")
    for key in DATA["calc"]:
        app.child(key, "toggle button").click()
    display = app.child(roleName="text")
    until(lambda: display.text == "579")
    rawinput.keyCombo("<Control>q")
    assert process.wait(10) == 0
    return start


def editor():
    start, (_, app) = now(), open_app("mousepad")
    rawinput.typeText(DATA["text"])
    menu = app.child("File", "menu")
    menu.click()
    menu.findChild(lambda node: node.name.strip() == "Save As..." and node.showing).click()
    dialog = app.child("Save As", "file chooser", recursive=False)
    dialog.findChild(lambda node: node.roleName == "text" and node.focused)
    rawinput.typeText(str(FILE))
    save = dialog.child("Save", "push button")
    until(lambda: save.sensitive)
    save.click()
    check_file()
    return start


def tree():
    def walk(node):
        yield node.roleName, node.name, node.getState().getStates(), node.extents
        for child in node.children:
            yield from walk(child)

    _, app = open_app("gtk3-widget-factory")
    time.sleep(2)
    start = now()
    assert len(list(walk(app))) > 200
    return start


main(clicks, qt, gtk4, calc, editor, tree)
