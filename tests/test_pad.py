from __future__ import annotations

import contextlib
import http.client
import importlib
import importlib.util
import io
import json
import shutil
import socket
import struct
import threading
import unittest
from typing import Any

from purenet.digits import DigitReader
from purenet.mlp import MLP
from purenet.views.pad import DRAWING_SIDE, make_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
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


@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
@unittest.skipUnless(importlib.util.find_spec("playwright"), "needs playwright")
class BrowserTest(PadCase):
    def setUp(self) -> None:
        super().setUp()
        playwright: Any = importlib.import_module("playwright.sync_api")
        driver = playwright.sync_playwright().start()
        self.addCleanup(driver.stop)
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        self.addCleanup(browser.close)
        self.expect, self.page = playwright.expect, browser.new_page(has_touch=True)
        errors: list[object] = []
        self.page.on("pageerror", lambda error: errors.append(error))
        self.addCleanup(self.assertEqual, errors, [])
        self.page.goto(f"http://127.0.0.1:{self.address[1]}/")

    def on_pad(self, x: float, y: float) -> dict[str, float]:
        box = self.page.locator("#pad").bounding_box()
        return {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}

    def shows(self, selector: str, text: str) -> None:
        self.expect(self.page.locator(selector)).to_contain_text(text)

    def drag_down(self) -> None:
        self.page.mouse.move(**self.on_pad(0.5, 0.2))
        self.page.mouse.down()
        self.page.mouse.move(**self.on_pad(0.5, 0.8), steps=5)

    def ink_seen(self) -> bool:
        script = "seen => seen.getContext('2d').getImageData(0, 0, 16, 16).data.some(Boolean)"
        return bool(self.page.locator("#seen").evaluate(script))

    def test_mouse_and_keys(self) -> None:
        self.shows("#test", "98.7%")
        self.page.keyboard.press("5")  # nothing is drawn, so nothing is scored
        self.drag_down()
        self.shows("#answer", "1")  # with the button still down
        self.shows("#bars .best", "%")
        self.assertTrue(self.ink_seen())
        self.page.mouse.up()
        self.page.keyboard.press("1")
        self.shows("#count", "1 of 1")
        self.assertFalse(self.ink_seen())

        self.drag_down()
        self.page.mouse.up()
        self.page.keyboard.press("4")
        self.shows("#yours", "50.0%")
        self.shows("#message", "took your 4 for 1")

        self.drag_down()
        self.page.mouse.up()
        self.shows("#answer", "1")
        self.page.keyboard.press("Escape")
        self.shows("#answer", "?")
        self.page.click("#reset")
        self.shows("#count", "on your digits")

    def test_touch_and_buttons_on_a_phone(self) -> None:
        self.page.set_viewport_size({"width": 360, "height": 740})
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)
        screen = self.page.context.new_cdp_session(self.page)
        for button in ("#clear", "#meant button:nth-child(8)"):
            for kind, xs in [("touchStart", [0.2]), ("touchMove", [0.8]), ("touchEnd", [])]:
                fingers = [self.on_pad(x, 0.5) for x in xs]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            self.shows("#answer", "7")
            self.page.tap(button)
            self.shows("#answer", "?")
        self.shows("#count", "1 of 1")
