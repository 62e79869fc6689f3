"""Chromium and Firefox behind the same few methods. `cleanup` is an ExitStack, which ends them."""

import base64
import contextlib
import json
import shutil
import subprocess
import tempfile

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

# Every piece of text that is cut off, out of view, too small, or on top of another in a chart.
FAULTS = """(() => {
  const faults = [], placed = [], texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  const inside = (a, b) => // Firefox adds a pixel or two around the text of a chart
    a.left > b.left - 3 && a.right < b.right + 3 && a.top > b.top - 3 && a.bottom < b.bottom + 3;
  const overlap = (a, b) =>
    a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  while (texts.nextNode()) {
    const node = texts.currentNode, owner = node.parentElement, range = new Range();
    range.selectNode(node);
    const box = (owner.closest("svg") ? owner : range).getBoundingClientRect();
    if (!box.width || !node.data.trim()) continue;
    const matrix = owner.getScreenCTM?.(), scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    const fault = (what) => faults.push(`${what}: ${node.data}`);
    if (parseFloat(getComputedStyle(owner).fontSize) * scale < 11) fault("small");
    if (box.left < 0 || box.right > innerWidth) fault("off the screen");
    for (let frame = owner; frame; frame = frame.parentElement) {
      const clips = getComputedStyle(frame).overflow !== "visible" || frame.matches("section, svg");
      if (clips && !inside(box, frame.getBoundingClientRect())) fault("clipped");
    }
    if (matrix && placed.some((other) => overlap(box, other))) fault("overlapped");
    if (matrix) placed.push(box);
  }
  return faults;
})()"""
PHONE, SIDEWAYS, DESK = (390, 664), (664, 340), (1280, 720)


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

    def double_click(self, x, y):
        self.page.mouse.dblclick(x, y)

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
        named = {"Escape": "\ue00c", "Enter": "\ue006", "Control": "\ue009"}
        values = [named.get(part, part) for part in key.split("+")]
        actions = [{"type": kind, "value": v} for kind in ("keyDown", "keyUp") for v in values]
        self.act(type="key", id="keys", actions=actions)

    def drag(self, points, pointer="mouse"):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        actions = [first, down, *rest, up]
        self.act(type="pointer", id=pointer, parameters={"pointerType": pointer}, actions=actions)

    def double_click(self, x, y):
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        self.act(type="pointer", id="mouse", actions=[move, *click, *click])

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print", context=self.tab)["data"])


class InBrowser:
    """Tests for any browser. One is started for them all, which is most of their cost."""

    @classmethod
    def setUpClass(cls):
        cleanup = contextlib.ExitStack()
        cls.addClassCleanup(cleanup.close)
        cls.browser = cls.kind(cleanup)

    def tearDown(self):
        self.browser.open("about:blank")
        errors, self.browser.errors[:] = list(self.browser.errors), []
        self.assertEqual(errors, [])

    def assert_legible(self, *sizes):
        for size in sizes:
            self.browser.resize(*size)
            self.assertEqual(self.browser.run(FAULTS), [], size)
