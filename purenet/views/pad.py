"""The drawing pad: one page, and one question that the page may ask of the model.

    GET  /        the page
    POST /read    a drawing, as one byte of ink a pixel → {"probabilities": ..., "picture": ...}

The server listens on loopback, but any site open in the browser can send requests there. So a
request must name this server as its Host, and must not name another site as its Origin.
"""

from __future__ import annotations

import json
import os
import pkgutil
import socketserver
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ..digits import DigitReader

DRAWING_SIDE = 96

_DRAWING_BYTES = DRAWING_SIDE**2
_CONTENT_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-ancestors 'none'"
)


def make_server(
    reader: DigitReader, test_accuracy: float | None = None, port: int = 0
) -> ThreadingHTTPServer:
    """Return a server bound to 127.0.0.1, ready for `serve_forever`. Port 0 picks a free port."""
    if not 0 <= port <= 65535:
        raise ValueError(f"the port must be from 1 to 65535, or 0 for any free one, not {port}")
    settings = {
        "drawingSide": DRAWING_SIDE,
        "pictureSide": reader.settings["size"],
        "classes": len(reader.classes_),
        "testAccuracy": test_accuracy,
    }
    page = (pkgutil.get_data(__name__, "pad.html") or b"").decode()
    return _PadServer(port, reader, page.replace("/* settings */ {}", json.dumps(settings)))


def _read_drawing(reader: DigitReader, ink: bytes) -> dict[str, list[float] | None]:
    """What the model makes of a drawing: None for both answers if it finds no stroke there."""
    image = [
        [byte / 255 for byte in ink[start : start + DRAWING_SIDE]]
        for start in range(0, len(ink), DRAWING_SIDE)
    ]
    try:
        picture = reader.see(image)
        return {"probabilities": reader.judge(picture), "picture": picture}
    except ValueError:
        return {"probabilities": None, "picture": None}


class _PadServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use

    def __init__(self, port: int, reader: DigitReader, page: str) -> None:
        super().__init__(("127.0.0.1", port), _PadHandler)
        self.reader, self.page = reader, page

    def server_bind(self) -> None:
        """Bind without the usual look-up of our own name, which can stall for many seconds."""
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = self.socket.getsockname()


class _PadHandler(BaseHTTPRequestHandler):
    server: _PadServer
    timeout = 10  # seconds that a silent connection may hold its thread

    def handle(self) -> None:
        with suppress(OSError):  # the browser hung up
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""

    def do_GET(self) -> None:
        if self._admit("/"):
            self._reply("text/html", self.server.page)

    def do_POST(self) -> None:
        if self.headers["Content-Length"] != str(_DRAWING_BYTES):
            self.send_error(HTTPStatus.BAD_REQUEST, explain=f"Send {_DRAWING_BYTES} bytes")
            return
        # Read before refusing: closing on unread bytes resets the connection and loses the reply.
        ink = self.rfile.read(_DRAWING_BYTES)
        if len(ink) == _DRAWING_BYTES and self._admit("/read"):
            self._reply("application/json", json.dumps(_read_drawing(self.server.reader, ink)))

    def _admit(self, path: str) -> bool:
        """Tell whether this is our own page asking for `path`. If not, send the refusal."""
        host = self.headers.get("Host", "").lower()
        name = host.removesuffix(f":{self.server.server_port}")
        origin = self.headers.get("Origin", f"http://{host}")
        if name not in ("127.0.0.1", "localhost") or origin != f"http://{host}":
            self.send_error(HTTPStatus.FORBIDDEN, explain="Open the address that purenet printed")
        elif self.path.partition("?")[0] != path:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _reply(self, content_type: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _CONTENT_POLICY)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
