"""Lines of JSON on a Unix socket, in GLib's main loop."""

import json
import socket
from collections.abc import Callable
from typing import Any

from gi.repository import GLib

# What JSON gives has no fixed type.
Message = dict[str, Any]
Handler = Callable[[Message], None]


class Lines:
    def __init__(self, path: str, on_message: Handler, on_close: Callable[[], None]) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.rest = b""
        self.on_message, self.on_close = on_message, on_close
        self.watch = GLib.io_add_watch(self.socket, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, self.read)

    def send(self, message: Message) -> None:
        try:
            self.socket.sendall(json.dumps(message).encode() + b"\n")
        except OSError:
            pass  # The next read finds it closed.

    def read(self, *_: object) -> bool:
        try:
            data = self.socket.recv(1 << 16)
        except OSError:
            data = b""
        *lines, self.rest = (self.rest + data).split(b"\n")
        for line in lines:
            self.on_message(json.loads(line))
        if not data:
            self.socket.close()
            self.on_close()
        return bool(data)


class Seat:
    """A client of the seat protocol. A request that fails gives its handler an empty result."""

    def __init__(self, path: str, on_event: Handler, on_close: Callable[[], None]) -> None:
        self.pending: list[Handler | None] = []
        self.on_event = on_event
        self.lines = Lines(path, self.receive, on_close)

    def request(self, method: str, then: Handler | None = None, **params: object) -> None:
        self.pending.append(then)
        self.lines.send({"id": 1, "method": method, "params": params})

    def receive(self, message: Message) -> None:
        if "event" in message:
            self.on_event(message)
        elif then := self.pending.pop(0):
            then(message.get("result", {}))
