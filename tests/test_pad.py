from __future__ import annotations

import contextlib
import http.client
import io
import json
import socket
import struct
import threading
import unittest

from purenet.digits import DigitReader
from purenet.network import MLP
from purenet.views.pad import DRAWING_SIDE, make_server

UPRIGHT = [[float(45 <= x < 51 and 20 <= y < 76) for x in range(96)] for y in range(96)]
UPRIGHT_BYTES = bytes(int(255 * ink) for row in UPRIGHT for ink in row)


def stroke_reader() -> DigitReader:
    """A reader whose answers are known: 1 for an upright stroke, and 7 for a level one."""
    net = MLP([256, 10], output="softmax", seed=0)
    for pixel, weights in enumerate(net.weights[0]):
        y, x = divmod(pixel, 16)
        weights[:] = [0.0] * 10
        weights[1], weights[7] = float(x in (7, 8)), float(y in (7, 8))
    return DigitReader(net, {"size": 16, "frame": "strokes", "fill": 0.8, "features": "pixels"})


class PadCase(unittest.TestCase):
    def setUp(self) -> None:
        """Serve a pad for the length of a test, during which it must print nothing."""
        cleanup, printed = contextlib.ExitStack(), io.StringIO()
        self.addCleanup(lambda: self.assertEqual(printed.getvalue(), ""))
        self.addCleanup(cleanup.close)
        cleanup.enter_context(contextlib.redirect_stderr(printed))
        self.reader = stroke_reader()
        self.server = cleanup.enter_context(make_server(self.reader, test_accuracy=0.987))
        self.address = ("127.0.0.1", self.server.server_port)
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        cleanup.callback(self.server.shutdown)


class ServerTest(PadCase):
    def ask(self, path: str, body: bytes | None = None, **headers: str) -> tuple[int, bytes]:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with contextlib.closing(http.client.HTTPConnection(*self.address, timeout=5)) as client:
            client.request("GET" if body is None else "POST", path, body, headers)
            response = client.getresponse()
            return response.status, response.read()

    def test_it_listens_on_loopback_alone(self) -> None:
        self.assertEqual(self.server.socket.getsockname(), self.address)

    def test_a_bad_or_busy_port_is_refused(self) -> None:
        self.assertRaisesRegex(ValueError, "65535", make_server, self.reader, port=70_000)
        self.assertRaises(OSError, make_server, self.reader, port=self.address[1])

    def test_the_page_is_self_contained(self) -> None:
        status, page = self.ask("/")
        self.assertEqual(status, 200)
        self.assertIn(b'"testAccuracy": 0.987', page)
        self.assertNotRegex(page, rb'https?:|src=|href="(?!data:)|url\(')

    def test_the_model_answers(self) -> None:
        answer = json.loads(self.ask("/read", UPRIGHT_BYTES)[1])
        self.assertEqual(answer["probabilities"], self.reader.predict_proba([UPRIGHT])[0])
        self.assertEqual(answer["picture"], self.reader.see(UPRIGHT))
        self.assertGreater(answer["probabilities"][1], 0.9)

    def test_a_blank_pad_gets_no_guess(self) -> None:
        answer = json.loads(self.ask("/read", bytes(DRAWING_SIDE**2))[1])
        self.assertEqual(answer, {"probabilities": None, "picture": None})

    def test_it_serves_no_files(self) -> None:
        for path in ("/pad.html", "/pad.py", "/../pyproject.toml", "/read"):
            self.assertEqual(self.ask(path)[0], 404)

    def test_host_and_origin_must_be_its_own(self) -> None:
        own = f"localhost:{self.address[1]}"
        self.assertEqual(self.ask("/read", UPRIGHT_BYTES, Host=own, Origin=f"http://{own}")[0], 200)
        for host in ("", "other.invalid", f"localhost.invalid:{self.address[1]}", "localhost:1"):
            self.assertEqual(self.ask("/", Host=host)[0], 403)
            self.assertEqual(self.ask("/read", UPRIGHT_BYTES, Host=host)[0], 403)
        for origin in ("null", "http://other.invalid", "http://127.0.0.1:1"):
            self.assertEqual(self.ask("/read", UPRIGHT_BYTES, Origin=origin)[0], 403)

    def test_any_other_size_is_refused_unread(self) -> None:
        for length in ("0", "-1", "many", str(DRAWING_SIDE**2 + 1), "9" * 5000):
            self.assertEqual(self.ask("/read", b"", Content_Length=length)[0], 400)

    def test_it_outlives_malformed_dropped_and_idle_connections(self) -> None:
        half = b"POST /read HTTP/1.1\r\nContent-Length: %d\r\n\r\nabc" % DRAWING_SIDE**2
        requests = [b"", b"\x16\x03\xff\r\n\r\n", b"GET /\r\n\r\n", b"PUT / HTTP/1.1\r\n\r\n", half]
        with socket.create_connection(self.address):
            for request in requests:
                with socket.create_connection(self.address, timeout=5) as client:
                    client.sendall(request)
                    client.shutdown(socket.SHUT_WR)
                    self.assertNotIn(b"200 OK", client.recv(100))
            with socket.create_connection(self.address) as client:
                client.sendall(half)
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.assertEqual(self.ask("/read", UPRIGHT_BYTES)[0], 200)
