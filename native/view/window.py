"""The window of a headed seat, with its Stop and Continue button."""

from clipboard import Bridge
from gi.repository import Gdk, GLib, Gtk, Pango
from lines import Message, Seat
from person import Person
from screen import Screen

SIZE = (1280, 860)
SHORTCUT = "<Control><Alt>Return"

# In milliseconds: for how long input waits for a clipboard whose owner does not answer.
CLIPBOARD_PATIENCE = 500


class SeatWindow(Gtk.Window):
    def __init__(self) -> None:
        super().__init__(title="hands")
        self.seat: Seat | None = None
        self.has_person = False
        self.labels = {"status": "", "resume": ""}
        # The input that waits for the person's clipboard, so that a paste can be their first key.
        self.waiting: list[list[Message]] | None = None
        self.has_lent, self.is_clipboard_new = False, True
        self.screen = Screen()
        self.status = Gtk.Label(hexpand=True, xalign=0, ellipsize=Pango.EllipsizeMode.END)
        self.preedit = Gtk.Label()
        self.button = Gtk.Button(focus_on_click=False, tooltip_text="Ctrl+Alt+Enter")
        self.button.connect("clicked", self.toggle)
        bar = Gtk.Box(spacing=12, margin_start=12, margin_end=6, margin_top=6, margin_bottom=6)
        column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
        for parent, child in [
            (bar, self.status),
            (bar, self.preedit),
            (bar, self.button),
            (column, bar),
            (column, self.screen),
        ]:
            parent.append(child)
        self.set_child(column)
        self.set_focus(self.screen)
        monitor = self.get_display().get_monitors()[0].get_geometry()
        self.set_default_size(min(SIZE[0], monitor.width), min(SIZE[1], monitor.height))
        shortcuts = Gtk.ShortcutController(propagation_phase=Gtk.PropagationPhase.CAPTURE)
        shortcuts.add_shortcut(
            Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string(SHORTCUT), Gtk.CallbackAction.new(self.toggle))
        )
        self.add_controller(shortcuts)
        self.person = Person(self.screen, self.send, self.preedit.set_text)
        self.get_clipboard().connect("changed", self.note_clipboard)
        self.describe()

    def join(self, order: Message) -> None:
        """Shows the seat that the order names, in place of the last one."""
        try:
            seat = Seat(order["seat"], lambda event: self.receive(seat, event), lambda: self.leave(seat))
        except OSError:
            return  # It has ended already.
        self.seat = self.screen.seat = seat
        self.bridge = Bridge(seat, self.get_clipboard())
        self.labels, self.waiting, self.screen.is_capturing = order, None, False
        self.set_title(order["title"])
        seat.request("hello", self.greet, version=1)
        seat.request("watch", pointer=True)

    def leave(self, seat: Seat) -> None:
        if seat is self.seat:
            self.seat = self.screen.seat = self.screen.marker = None
            self.has_person = False
            self.describe()

    def greet(self, greeting: Message) -> None:
        self.screen.size, self.screen.windows = greeting["screen"], greeting["windows"]
        self.note_control(greeting["person"])
        self.screen.outdate()

    def receive(self, seat: Seat, event: Message) -> None:
        kind = event["event"] if seat is self.seat else None
        if kind == "windows":
            self.screen.windows = event["windows"]
        if kind in ("windows", "damage"):
            self.screen.outdate()
        elif kind == "pointer":
            self.screen.marker = event["at"]
            self.screen.queue_draw()
        elif kind == "control":
            self.note_control(event["person"])
        elif kind == "copied" and self.has_lent:
            self.bridge.take_out()

    def note_control(self, has_person: bool) -> None:
        if not has_person or self.waiting is None:
            self.has_lent, self.is_clipboard_new = False, True
        self.has_person = has_person
        self.screen.marker = None
        self.screen.queue_draw()
        self.describe()

    def note_clipboard(self, clipboard: Gdk.Clipboard) -> None:
        self.is_clipboard_new = self.is_clipboard_new or not clipboard.is_local()

    def describe(self) -> None:
        running = "Running. Click or type to take over." if self.seat else "Nothing is running."
        self.status.set_text(self.labels["status"] if self.has_person else running)
        self.button.set_label(self.labels["resume"] if self.has_person else "Stop")
        self.button.set_css_classes(["suggested-action" if self.has_person else "destructive-action"])
        self.button.set_sensitive(self.seat is not None)

    def toggle(self, *_: object) -> bool:
        if self.seat:
            self.seat.request("control", person=not self.has_person)
        return True

    def send(self, events: list[Message]) -> None:
        if not (seat := self.seat):
            return
        acts = any(event["type"] == "text" or event.get("down") for event in events)
        if acts and self.is_clipboard_new and self.waiting is None:
            self.lend_clipboard(seat, events)
        elif self.waiting is not None:
            self.waiting.append(events)
        elif acts or self.has_person:
            seat.request("person", events=events)

    def lend_clipboard(self, seat: Seat, first: list[Message]) -> None:
        waiting = self.waiting = [first]

        def release() -> None:
            if self.waiting is waiting:
                self.waiting = None
                for events in waiting:
                    seat.request("person", events=events)

        seat.request("control", person=True)
        keeps_own, self.has_lent, self.is_clipboard_new = not self.has_lent, True, False
        GLib.timeout_add(CLIPBOARD_PATIENCE, release)
        self.bridge.lend(release, keeps_own)
