"""The drawing pad: one page, and the two things that it may ask of the model.

    GET  /        the page
    POST /read    {"width": ..., "ink": [0 to 255 for each pixel]} → {"marks": ..., "model": ...}
    POST /teach   the same with "labels", one for each mark: learn them, then read again

The server listens on loopback, but any site open in the browser can send requests there. So a
request must name this server as its Host, and must not name another site as its Origin.
"""

from __future__ import annotations

import json
import os
import pkgutil
import socketserver
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ..digits import DigitReader
from ..tables.cells.table import counted

MOST_BYTES = 1_000_000  # in a request; the page's largest drawing takes 550,000

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-ancestors 'none'"
)


class Pupil:
    """The model behind the pad. `keep` is called after each lesson, and says what became of it."""

    def __init__(self, reader: DigitReader, name: str, keep: Callable[[], str]) -> None:
        self.reader, self.name, self.keep = reader, name, keep
        self.id = zlib.crc32(repr([reader.classes_, reader.net.biases, name]).encode())
        self.learned, self.fate = 0, ""
        self.busy = threading.Lock()  # a network cannot answer in the middle of a lesson

    def answer(self, question: dict[str, Any], is_lesson: bool) -> dict[str, object]:
        """A question without ink only asks who is there."""
        ink = [byte / 255 for byte in bytes(list(question.get("ink", [])))]
        width = question.get("width", 1)
        image = [ink[at : at + width] for at in range(0, len(ink), width)]
        with self.busy:
            if is_lesson:
                self.learn(image, question["labels"])
            marks = self.reader.marks(image) if image else []
        named = [dict(mark, label=str(mark["label"])) for mark in marks]
        return {"marks": named, "model": self.description()}

    def learn(self, image: list[list[float]], labels: list[str]) -> None:
        self.reader.teach([mark["picture"] for mark in self.reader.marks(image)], labels)
        self.learned += len(labels)
        self.fate = self.keep()

    def lessons(self) -> str:
        return (
            f"{counted(self.learned, 'lesson')}, {self.fate}" if self.learned else "No new lessons"
        )

    def description(self) -> dict[str, object]:
        classes = list(map(str, self.reader.classes_))
        return {"id": self.id, "name": self.name, "classes": classes, "lessons": self.lessons()}


class PadServer(ThreadingHTTPServer):
    """Takes its port on 127.0.0.1 at once. Give it a `pupil` before `serve_forever`."""

    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    pupil: Pupil

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _PadHandler)

    def server_bind(self) -> None:
        """Bind without the usual look-up of our own name, which can stall for many seconds."""
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()


class _PadHandler(BaseHTTPRequestHandler):
    server: PadServer
    timeout = 10  # seconds that a silent connection may hold its thread

    def handle(self) -> None:
        with suppress(OSError):  # the browser hung up
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""

    def do_GET(self) -> None:
        if self._admit("/"):
            self._reply("text/html", pkgutil.get_data(__name__, "pad.html") or b"")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= MOST_BYTES):
            self.send_error(HTTPStatus.BAD_REQUEST, explain=f"Send up to {MOST_BYTES:,} bytes")
            return
        # Read before refusing: closing on unread bytes resets the connection and loses the reply.
        body = self.rfile.read(int(length))
        if self._admit("/read", "/teach"):
            try:
                answer = self.server.pupil.answer({**json.loads(body)}, self.path == "/teach")
            except (ValueError, TypeError, KeyError, RecursionError) as error:
                self.send_error(HTTPStatus.BAD_REQUEST, explain=f"That is no drawing: {error}")
            else:
                self._reply("application/json", json.dumps(answer).encode())

    def _admit(self, *paths: str) -> bool:
        """Tell whether this is our own page asking for one of `paths`. If not, send the refusal."""
        host = self.headers.get("Host", "").lower()
        name = host.removesuffix(f":{self.server.server_port}")
        origin = self.headers.get("Origin", f"http://{host}")
        self.path = self.path.partition("?")[0]
        if name not in ("127.0.0.1", "localhost") or origin != f"http://{host}":
            self.send_error(HTTPStatus.FORBIDDEN, explain="Open the address that purenet printed")
        elif self.path not in paths:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _reply(self, content_type: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _CONTENT_POLICY)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
