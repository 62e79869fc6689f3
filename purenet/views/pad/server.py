"""The pad's server: one page, and the three things that it may ask of the model.

    GET  /        the page
    POST /read    {"width": ..., "ink": [0 to 255 for each pixel]} → {"marks": ..., "model": ...}
    POST /teach   the same with "labels", one for each mark: learn them, then read again
    POST /undo    {}: take the last lesson back, and give its labels as "undone"

The server listens on loopback, but any site open in the browser can send requests there. So a
request must name this server as its Host, and must not name another site as its Origin.
"""

from __future__ import annotations

import json
import os
import pkgutil
import re
import socketserver
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ...digits.seeing import WRITING_FRAMES
from .lessons import TaughtReader

MOST_BYTES = 1_000_000  # in a request; the page's largest drawing takes 550,000

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-ancestors 'none'"
)


class PadServer(ThreadingHTTPServer):
    """Takes its port on 127.0.0.1 at once. Give it a `model` before `serve_forever`."""

    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    model: TaughtReader

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _PadHandler)
        self.busy = threading.Lock()  # a network cannot answer in the middle of a lesson

    def server_bind(self) -> None:
        """Bind without the usual look-up of our own name, which can stall for many seconds."""
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()

    def answer(self, path: str, question: dict[str, Any]) -> dict[str, object]:
        """A question without ink only asks who is there."""
        ink = [byte / 255 for byte in bytes(list(question.get("ink", [])))]
        width, model = question.get("width", 1), self.model
        image = [ink[at : at + width] for at in range(0, len(ink), width)]
        with self.busy:
            if path == "/undo":
                return {"undone": model.undo(), "model": description(model)}
            if path == "/teach":
                model.teach(([m["picture"] for m in model.reader.marks(image)], question["labels"]))
            marks = model.reader.marks(image) if image else []
            named = [dict(mark, label=str(mark["label"])) for mark in marks]
            return {"marks": named, "model": description(model)}


def description(model: TaughtReader) -> dict[str, object]:
    return {
        "id": model.origin,
        "name": model.name,
        "classes": list(map(str, model.reader.classes_)),
        "readsNumbers": model.reader.settings["frame"] in WRITING_FRAMES,
        "lessons": model.status(),
        "undos": len(model.undos),
        "isSaved": model.is_saved,
    }


def page() -> bytes:
    """page.html, with the files that it names put in their places."""

    def text_of(name: str) -> bytes:
        return pkgutil.get_data(__name__, name) or b""

    return re.sub(rb"/\* include (\S+) \*/", lambda m: text_of(m[1].decode()), text_of("page.html"))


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
            self._reply("text/html", page())

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= MOST_BYTES):
            self.send_error(HTTPStatus.BAD_REQUEST, explain=f"Send up to {MOST_BYTES:,} bytes")
            return
        # Read before refusing: closing on unread bytes resets the connection and loses the reply.
        body = self.rfile.read(int(length))
        if self._admit("/read", "/teach", "/undo"):
            try:
                answer = self.server.answer(self.path, {**json.loads(body)})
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
