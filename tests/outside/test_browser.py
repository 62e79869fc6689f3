from __future__ import annotations

import importlib.util
import shutil
import unittest
from typing import Any

from ..test_pad import PadCase

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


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
