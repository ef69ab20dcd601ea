"""Passes on what the person does. Keys go as the text or the shortcut that they make in the person's own layout."""

from collections.abc import Callable

from gi.repository import Gdk, Gtk
from lines import Message
from screen import Screen

BUTTONS = {1: "left", 2: "middle", 3: "right", 8: "back", 9: "forward"}
SHIFT = Gdk.ModifierType.SHIFT_MASK
COMMANDS = {
    Gdk.ModifierType.CONTROL_MASK: "Control_L",
    Gdk.ModifierType.ALT_MASK: "Alt_L",
    Gdk.ModifierType.SUPER_MASK: "Super_L",
}
MAX_TEXT_LENGTH = 32
PIXELS_PER_NOTCH = 15

# By key code. A layout without Latin letters has its shortcuts in these places.
LATIN = {
    start + index: letter
    for start, row in [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")]
    for index, letter in enumerate(row)
}


def modifiers_in(state: Gdk.ModifierType) -> list[str]:
    return [name for mask, name in {**COMMANDS, SHIFT: "Shift_L"}.items() if state & mask]


def strokes(keys: list[str], down: bool) -> list[Message]:
    return [{"type": "key", "key": key, "down": down} for key in (keys if down else keys[::-1])]


class Person:
    def __init__(
        self, screen: Screen, send: Callable[[list[Message]], None], show_preedit: Callable[[str], None]
    ) -> None:
        self.screen, self.send = screen, send
        self.held: dict[str, list[str]] = {}
        self.method = Gtk.IMMulticontext()
        self.method.set_client_widget(screen)
        self.method.connect("commit", lambda _, text: self.commit(text))
        self.method.connect("preedit-changed", lambda method: show_preedit(method.get_preedit_string()[0]))
        self.add(Gtk.EventControllerMotion(), motion=lambda _, x, y: send([self.move_to(x, y)]))
        self.add(Gtk.EventControllerScroll.new(Gtk.EventControllerScrollFlags.BOTH_AXES), scroll=self.scroll)
        self.add(
            Gtk.EventControllerFocus(), enter=lambda _: self.method.focus_in(), leave=lambda _: self.method.focus_out()
        )
        self.add(Gtk.EventControllerKey(), key_pressed=self.press_key).set_im_context(self.method)
        buttons = self.add(Gtk.GestureDrag(button=0), drag_begin=self.press, drag_end=lambda *_: self.release())
        buttons.connect("cancel", lambda *_: self.release())

    def add(self, controller: Gtk.EventController, **handlers: Callable[..., object]) -> Gtk.EventController:
        for signal, handler in handlers.items():
            controller.connect(signal, handler)
        self.screen.add_controller(controller)
        return controller

    def move_to(self, x: float, y: float) -> Message:
        return {"type": "move", **self.screen.to_seat(x, y)}

    def press(self, gesture: Gtk.GestureDrag, x: float, y: float) -> None:
        if button := BUTTONS.get(gesture.get_current_button()):
            self.screen.grab_focus()
            place = Gdk.Rectangle()
            place.x, place.y, place.width, place.height = int(x), int(y), 1, 16
            self.method.set_cursor_location(place)
            keys = self.held[button] = modifiers_in(gesture.get_current_event_state())
            self.send([*strokes(keys, True), self.move_to(x, y), {"type": "button", "button": button, "down": True}])

    def release(self) -> None:
        while self.held:
            button, keys = self.held.popitem()
            self.send([{"type": "button", "button": button, "down": False}, *strokes(keys, False)])

    def scroll(self, controller: Gtk.EventControllerScroll, x: float, y: float) -> bool:
        unit = 1 if controller.get_unit() == Gdk.ScrollUnit.WHEEL else PIXELS_PER_NOTCH
        self.send([{"type": "wheel", "x": x / unit, "y": y / unit}])
        return True

    def commit(self, text: str) -> None:
        for start in range(0, len(text), MAX_TEXT_LENGTH):
            self.send([{"type": "text", "text": text[start : start + MAX_TEXT_LENGTH]}])

    def press_key(self, controller: Gtk.EventControllerKey, symbol: int, code: int, state: Gdk.ModifierType) -> bool:
        # Alone, a modifier may be the start of one of the desktop's own shortcuts, and takes nothing over.
        name = Gdk.keyval_name(symbol) or ""
        if name.startswith(("Shift", "Control", "Alt", "Meta", "Super", "Hyper", "ISO_Level", "ISO_Next", "dead")):
            return False
        if not name or name.endswith("_Lock"):
            return False
        keys, character = modifiers_in(state), chr(Gdk.keyval_to_unicode(symbol))
        if not character.isprintable():
            keys.append(name.removeprefix("ISO_Left_"))
        elif keys in ([], ["Shift_L"]):
            self.commit(character)
            return True
        elif character.isalpha():
            keys.append(character.lower() if character.isascii() else LATIN.get(code, character))
        else:
            # Shift has gone into making the character.
            keys = [*modifiers_in(state & ~SHIFT), character]
        self.send([*strokes(keys, True), *strokes(keys, False)])
        return True
