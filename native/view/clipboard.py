"""While the person has the seat, their clipboard is its clipboard. What the test has copied never leaves it."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from gi.repository import Gdk, Gio, GLib
from lines import Message, Seat

TEXT = "text/plain;charset=utf-8"
TEXT_ALIASES = ["text/plain", "UTF8_STRING"]
TYPES = [TEXT, "text/html", "text/uri-list", "image/png"]

Content = dict[str, bytes]
Opener = Callable[[str, Callable[[Gio.InputStream | None], None]], None]


def read_all(types: list[str], open_stream: Opener, then: Callable[[Content], None]) -> None:
    content: Content = {}

    def read_next() -> None:
        if types:
            open_stream(types[0], drain)
        else:
            then(content)

    def drain(stream: Gio.InputStream | None) -> None:
        kind, sink = types.pop(0), Gio.MemoryOutputStream.new_resizable()
        if not stream:
            return read_next()

        def keep(*_: object) -> None:
            content[kind] = sink.steal_as_bytes().get_data()
            read_next()

        flags = Gio.OutputStreamSpliceFlags.CLOSE_SOURCE | Gio.OutputStreamSpliceFlags.CLOSE_TARGET
        sink.splice_async(stream, flags, GLib.PRIORITY_DEFAULT, None, keep)

    read_next()


def open_pipe(path: str) -> Gio.InputStream:
    """Opening it would block for ever if its writer has left already, so this stands in for one."""
    writer = os.open(path, os.O_RDWR)
    try:
        return Gio.File.new_for_path(path).read()
    finally:
        os.close(writer)


class Bridge:
    def __init__(self, seat: Seat, host: Gdk.Clipboard) -> None:
        self.seat, self.host = seat, host
        # A connection has one pipe at a time, so reads take turns.
        self.reads: list[Callable[[Content], None]] = []

    def lend(self, then: Callable[[], None], keeps_own: bool) -> None:
        """With `keeps_own`, what the seat has is put aside first, and comes back when the person is done."""

        def bring_in() -> None:
            offered = [kind for kind in TYPES if self.host.get_formats().contain_mime_type(kind)]
            read_all(offered, self.open_host, lambda content: self.write(content, then))

        if keeps_own:
            self.read_seat(lambda content: self.write(content, bring_in, afterPerson=True))
        else:
            bring_in()

    def take_out(self) -> None:
        def offer(content: Content) -> None:
            providers = [Gdk.ContentProvider.new_for_bytes(kind, GLib.Bytes(data)) for kind, data in content.items()]
            if TEXT in content:
                providers.append(Gdk.ContentProvider.new_for_value(content[TEXT].decode(errors="replace")))
            if providers:
                self.host.set_content(Gdk.ContentProvider.new_union(providers))

        self.read_seat(offer)

    def read_seat(self, then: Callable[[Content], None]) -> None:
        def open_seat(kind: str, give: Callable[[Gio.InputStream | None], None]) -> None:
            def opened(result: Message) -> None:
                give(open_pipe(result["path"]) if result else None)

            self.seat.request("clipboardRead", opened, type=kind)

        def done(content: Content) -> None:
            self.reads.pop(0)(content)
            if self.reads:
                read_all(list(TYPES), open_seat, done)

        self.reads.append(then)
        if len(self.reads) == 1:
            read_all(list(TYPES), open_seat, done)

    def open_host(self, kind: str, give: Callable[[Gio.InputStream | None], None]) -> None:
        def opened(clipboard: Gdk.Clipboard, result: Gio.AsyncResult) -> None:
            try:
                stream = clipboard.read_finish(result)[0]
            except GLib.Error:
                stream = None
            give(stream)

        self.host.read_async([kind], GLib.PRIORITY_DEFAULT, None, opened)

    def write(self, content: Content, then: Callable[[], None], **options: bool) -> None:
        if not content:
            return then()
        folder = tempfile.TemporaryDirectory(prefix="hands-")
        files = {kind: f"{folder.name}/{index}" for index, kind in enumerate(content)}
        for kind, path in files.items():
            Path(path).write_bytes(content[kind])
        files.update({alias: files[TEXT] for alias in TEXT_ALIASES if TEXT in files})

        def written(_: Message) -> None:
            folder.cleanup()
            then()

        self.seat.request("clipboardWrite", written, files=files, person=True, **options)
