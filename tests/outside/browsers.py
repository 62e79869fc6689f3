"""Chromium and Firefox behind the same few methods. `cleanup` is an ExitStack, which ends them."""

import base64
import json
import shutil
import subprocess
import tempfile

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Chromium:
    def __init__(self, cleanup):
        from playwright.sync_api import sync_playwright

        driver = cleanup.enter_context(sync_playwright())
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        cleanup.callback(browser.close)
        self.page, self.errors = browser.new_page(has_touch=True), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.devtools = self.page.context.new_cdp_session(self.page)

    def open(self, url):
        self.page.goto(url)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def run(self, expression):
        return self.page.evaluate(expression)

    def press(self, key):
        self.page.keyboard.press(key)

    def drag(self, points, pointer="mouse"):
        if pointer == "touch":
            kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1) + ["touchEnd"]
            for kind, fingers in zip(kinds, [[{"x": x, "y": y}] for x, y in points] + [[]]):
                event = {"type": kind, "touchPoints": fingers}
                self.devtools.send("Input.dispatchTouchEvent", event)
            return
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def pdf(self):
        return self.page.pdf(format="A4", margin=dict.fromkeys(["left", "right", "top"], "1cm"))


class Firefox:
    """Driven by WebDriver BiDi, which is JSON over a WebSocket."""

    def __init__(self, cleanup):
        from websockets.sync.client import connect

        profile = cleanup.enter_context(tempfile.TemporaryDirectory())
        command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        process = cleanup.enter_context(subprocess.Popen(command, **output))
        cleanup.callback(process.terminate)
        address = next(line for line in process.stderr if "ws://" in line).split()[-1]
        self.socket = cleanup.enter_context(
            connect(f"{address}/session", max_size=None, proxy=None)
        )
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(60)))["type"] == "event":
            if reply["params"]["type"] == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def run(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = self.send("script.evaluate", target={"context": self.tab}, **script)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def act(self, **source):
        self.send("input.performActions", context=self.tab, actions=[source])

    def press(self, key):
        value = "\ue00c" if key == "Escape" else key
        actions = [{"type": kind, "value": value} for kind in ("keyDown", "keyUp")]
        self.act(type="key", id="keys", actions=actions)

    def drag(self, points, pointer="mouse"):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        actions = [first, down, *rest, up]
        self.act(type="pointer", id=pointer, parameters={"pointerType": pointer}, actions=actions)

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print", context=self.tab)["data"])
