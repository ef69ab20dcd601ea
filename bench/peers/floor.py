"""The hand-tuned floor: pyatspi's Collection queries and XTEST. It checks nothing before it clicks."""

import ctypes
import time

import pyatspi
from common import DATA, FILE, check_file, launch, main, now, until
from gi.repository import Atspi

X, XTEST = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
X.XOpenDisplay.restype = ctypes.c_void_p
X.XKeycodeToKeysym.restype = ctypes.c_ulong
X.XGetKeyboardMapping.restype = ctypes.POINTER(ctypes.c_ulong)
DISPLAY, AT_ONCE = ctypes.c_void_p(X.XOpenDisplay(None)), ctypes.c_ulong(0)
KEYS = {X.XKeycodeToKeysym(DISPLAY, code, shift): (code, shift) for shift in (1, 0) for code in range(255, 7, -1)}
SHIFT, CONTROL = KEYS[0xFFE1][0], KEYS[0xFFE3][0]


def bind(text):
    """Puts the letters that the layout lacks on spare keys, in one request."""
    per_key = ctypes.c_int()
    table = X.XGetKeyboardMapping(DISPLAY, 8, 248, ctypes.byref(per_key))
    width = per_key.value
    spare = [code for code in range(9, 256) if not any(table[(code - 8) * width : (code - 7) * width])]
    for letter in sorted({each.lower() for each in text if ord(each) not in KEYS}):
        code, capital = spare.pop(), letter.upper() if len(letter.upper()) == 1 else letter
        table[(code - 8) * width], table[(code - 8) * width + 1] = ord(letter), ord(capital)
        KEYS[ord(capital)] = code, 1
        KEYS[ord(letter)] = code, 0
    X.XChangeKeyboardMapping(DISPLAY, 8, width, table, 248)
    X.XSync(DISPLAY, 0)


def chord(*codes):
    for down, order in ((1, codes), (0, codes[::-1])):
        for code in order:
            XTEST.XTestFakeKeyEvent(DISPLAY, code, down, AT_ONCE)


def type_text(text):
    for code, shift in (KEYS[ord(each)] for each in text):
        chord(*[SHIFT] * shift, code)
    X.XSync(DISPLAY, 0)


def click(node):
    box = node.get_extents(0)
    XTEST.XTestFakeMotionEvent(DISPLAY, -1, box.x + box.width // 2, box.y + box.height // 2, AT_ONCE)
    for down in (1, 0):
        XTEST.XTestFakeButtonEvent(DISPLAY, 1, down, AT_ONCE)
    X.XSync(DISPLAY, 0)


def find(root, role, name=None, state=pyatspi.STATE_SHOWING):
    every, some = Atspi.CollectionMatchType.ALL, Atspi.CollectionMatchType.ANY
    rule = Atspi.MatchRule.new(Atspi.StateSet.new([state]), every, {}, every, [role], some, [], every, False)
    is_deep = role not in (pyatspi.ROLE_FRAME, pyatspi.ROLE_FILE_CHOOSER)

    def search():
        order = Atspi.CollectionSortOrder.CANONICAL
        found = root.get_collection_iface().get_matches(rule, order, 0 if name else 1, is_deep)
        return next(([node] for node in found if name is None or node.name.strip() == name), None)

    return until(search)[0]


def open_app(command):
    process, desktop = launch(command), pyatspi.Registry.getDesktop(0)
    app = until(lambda: [each for each in desktop if each and each.name == command], poll=0.01)[0]
    find(app, pyatspi.ROLE_FRAME, state=pyatspi.STATE_ACTIVE)
    return process, app


def shows(node, text):
    until(lambda: Atspi.Text.get_text(node, 0, -1) == text, poll=0.0005)


def clicks():
    _, app = open_app("galculator")
    time.sleep(1)
    display, start = find(app, pyatspi.ROLE_TEXT), now()
    for key, text in DATA["cycle"] * 10:
        click(find(app, pyatspi.ROLE_TOGGLE_BUTTON, key))
        shows(display, text)
    return start


def calc():
    start, (process, app) = now(), open_app("galculator")
    for key in DATA["calc"]:
        click(find(app, pyatspi.ROLE_TOGGLE_BUTTON, key))
    shows(find(app, pyatspi.ROLE_TEXT), "579")
    chord(CONTROL, KEYS[ord("q")][0])
    X.XSync(DISPLAY, 0)
    assert process.wait(10) == 0
    return start


def editor():
    start = now()
    chord(SHIFT)
    bind(DATA["text"])
    _, app = open_app("mousepad")
    area = find(app, pyatspi.ROLE_TEXT, state=pyatspi.STATE_FOCUSED)
    type_text(DATA["text"])
    shows(area, DATA["text"])
    menu = find(app, pyatspi.ROLE_MENU, "File")
    click(menu)
    click(find(menu, pyatspi.ROLE_MENU_ITEM, "Save As..."))
    dialog = find(app, pyatspi.ROLE_FILE_CHOOSER, "Save As", pyatspi.STATE_ACTIVE)
    entry = find(dialog, pyatspi.ROLE_TEXT, state=pyatspi.STATE_FOCUSED)
    type_text(str(FILE))
    shows(entry, str(FILE))
    click(find(dialog, pyatspi.ROLE_PUSH_BUTTON, "Save", pyatspi.STATE_SENSITIVE))
    check_file()
    return start


def tree():
    def walk(node):
        yield node.get_role(), node.name, node.get_state_set().get_states(), node is app or node.get_extents(0)
        for index in range(node.get_child_count()):
            yield from walk(node.get_child_at_index(index))

    _, app = open_app("gtk3-widget-factory")
    time.sleep(2)
    start = now()
    assert len(list(walk(app))) > 200
    return start


main(clicks, calc, editor, tree)
