"""Shows a seat's screen, pixel for pixel where its windows fit, with a marker for the test's pointer."""

from pathlib import Path

from gi.repository import Gdk, GLib, Graphene, Gtk
from lines import Message, Seat

MARKER = [(-9, -2, 18, 4, "white"), (-2, -9, 4, 18, "white"), (-8, -1, 16, 2, "#e0115f"), (-1, -8, 2, 16, "#e0115f")]


def fill(snapshot: Gtk.Snapshot, x: float, y: float, width: float, height: float, colour: str) -> None:
    rgba = Gdk.RGBA()
    rgba.parse(colour)
    snapshot.append_color(rgba, Graphene.Rect().init(x, y, width, height))


class Screen(Gtk.Widget):
    def __init__(self) -> None:
        super().__init__(
            vexpand=True, focusable=True, overflow=Gtk.Overflow.HIDDEN, accessible_role=Gtk.AccessibleRole.IMG
        )
        self.update_property([Gtk.AccessibleProperty.LABEL], ["Screen"])
        self.seat: Seat | None = None
        self.size = {"width": 1, "height": 1}
        self.windows: list[Message] = []
        self.marker: Message | None = None
        self.texture: Gdk.Texture | None = None
        self.is_outdated = self.is_capturing = False

    def outdate(self) -> None:
        """A hidden window gets no ticks, and so asks for no frames."""
        self.is_outdated = True
        if not self.is_capturing:
            self.is_capturing = True
            self.add_tick_callback(self.capture)

    def capture(self, *_: object) -> bool:
        self.is_outdated = False
        self.is_capturing = self.seat is not None
        if self.seat:
            self.seat.request("capture", self.show_frame)
        return False

    def show_frame(self, frame: Message) -> None:
        self.is_capturing = False
        try:
            pixels = bytearray(Path(frame["path"]).read_bytes())
        except (KeyError, OSError):
            return  # The seat has just ended.
        pixels[3::4] = b"\xff" * (len(pixels) // 4)
        layout = Gdk.MemoryFormat.B8G8R8A8_PREMULTIPLIED
        data = GLib.Bytes.new(bytes(pixels))
        self.texture = Gdk.MemoryTexture.new(frame["width"], frame["height"], layout, data, frame["stride"])
        self.queue_draw()
        if self.is_outdated:
            self.outdate()

    def placement(self) -> tuple[float, float, float]:
        """The corner and the zoom. The middle of the screen, where windows open, stays in the middle."""
        zoom = 1.0
        boxes = [surface["geometry"] for window in self.windows for surface in window["surfaces"]]
        for start, side, room in [("x", "width", self.get_width()), ("y", "height", self.get_height())]:
            middle = self.size[side] / 2
            reach = max([1, *(max(middle - box[start], box[start] + box[side] - middle) for box in boxes)])
            zoom = min(zoom, max(room, 1) / 2 / min(reach, middle))
        left, top = self.get_width() - self.size["width"] * zoom, self.get_height() - self.size["height"] * zoom
        return left // 2, top // 2, zoom

    def to_seat(self, x: float, y: float) -> Message:
        left, top, zoom = self.placement()
        return {
            "x": min(max((x - left) / zoom, 0), self.size["width"] - 1),
            "y": min(max((y - top) / zoom, 0), self.size["height"] - 1),
        }

    def do_snapshot(self, snapshot: Gtk.Snapshot) -> None:
        left, top, zoom = self.placement()
        fill(snapshot, 0, 0, self.get_width(), self.get_height(), "#202020")
        if self.texture:
            area = Graphene.Rect().init(left, top, self.size["width"] * zoom, self.size["height"] * zoom)
            snapshot.append_texture(self.texture, area)
        if self.marker:
            at_x, at_y = round(left + self.marker["x"] * zoom), round(top + self.marker["y"] * zoom)
            for x, y, width, height, colour in MARKER:
                fill(snapshot, at_x + x, at_y + y, width, height, colour)
