"""The report and the pad, in Chromium and in Firefox."""

import contextlib
import io
import time
import unittest

from purenet.views import plot_confusion, plot_curves, plot_digits

from ..helpers.common import needs
from ..views.test_pad import PadCase, stroke_reader
from ..views.test_report import LONG_NAMES, ReportCase
from .browsers import CHROMIUM, FIREFOX, Chromium, Firefox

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


class Reports(InBrowser):
    def open_report(self, *args):
        self.train(*args, "--epochs", 2)
        self.browser.open(self.path.as_uri())
        self.assert_legible(PHONE, DESK)

    def printed(self):
        from pypdf import PdfReader

        pages = PdfReader(io.BytesIO(self.browser.pdf())).pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    def test_thirty_classes_are_all_named_on_screen_and_on_paper(self):
        names = [f"sort{k:02}" for k in range(30)]
        self.open_report(self.classes(names, 5))
        drawn = (
            "[...document.querySelectorAll('text')].filter(t => t.getBoundingClientRect().width)"
        )
        for size, times in [(DESK, 2), (PHONE, 4)]:  # once as a column, and in each part as a row
            self.browser.resize(*size)
            labels = self.browser.run(drawn + ".map(t => t.textContent)")
            self.assertEqual({labels.count(name) for name in names}, {times})
        paper = self.printed()
        for name in names:
            self.assertRegex(paper, name + r" ?\d\.\d{3}")

    def test_long_names_and_large_numbers(self):
        self.open_report(self.classes(LONG_NAMES))
        self.open_report(self.classes(LONG_NAMES[1:]))
        self.open_report(self.two_targets(), "--target", "price,stars")

    def test_the_librarys_figures(self):
        for figure in [
            plot_curves({name: {"loss": [1e-7, 1e7]} for name in LONG_NAMES}),
            plot_confusion(["WWWWWWWWW", "mmm"] * 500, ["WWWWWWWWW", "Iris"] * 500),
            plot_digits([[1]] * 3, LONG_NAMES),
        ]:
            figure.save(self.folder / "figure.svg")
            self.browser.open((self.folder / "figure.svg").as_uri())
            self.assert_legible(DESK)

    def test_the_check_itself_finds_each_fault(self):
        chart = "<svg><text x=9 y=20>a</text><text x=9 y=21>b</text></svg>"
        lines = ["<p style='height:5px;overflow:auto'>c", "<p style='font-size:8px'>d"]
        page = self.write("bad.html", [chart, *lines, "<p style='margin:99em'>e"])
        self.browser.resize(*PHONE)
        self.browser.open(page.as_uri())
        faults = [fault.strip() for fault in self.browser.run(FAULTS)]
        self.assertEqual(faults, ["overlapped: b", "clipped: c", "small: d", "off the screen: e"])


class Pad(InBrowser):
    def open_pad(self, size=DESK):
        self.browser.resize(*size)
        self.browser.open(f"http://127.0.0.1:{self.port}/")
        self.shows("model", "strokes.json")

    def becomes(self, expression, wanted):
        deadline = time.monotonic() + 20
        while (got := self.browser.run(expression)) != wanted and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(got, wanted, expression)

    def shows(self, name, words):
        self.becomes(f"document.getElementById('{name}').textContent", words)

    def box(self, selector):
        return self.browser.run(
            f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )

    def draw(self, *points, pointer="mouse"):
        pad = self.box("#pad")
        self.browser.drag([(pad["x"] + x, pad["y"] + y) for x, y in points], pointer)

    def tap(self, selector):
        box = self.box(selector)
        self.browser.drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)], "touch")

    def test_a_small_digit_in_a_corner_reads_as_a_large_one_does(self):
        self.open_pad()
        readings = []
        for size in (20, 300):
            self.draw((5, 5), (5 + size, 5), (5 + size // 2, 5 + size))
            self.becomes("!asking && marks?.length", 1)
            readings.append(self.browser.run("marks[0].picture"))
            self.browser.press("Escape")
            self.shows("answer", "")
        self.assert_close(*readings, 0.1)

    def test_a_number_is_read_scored_and_taught(self):
        self.open_pad()
        self.draw((100, 50), (100, 250))
        self.draw((220, 50), (220, 250))
        self.shows("answer", "11")
        self.browser.press("1")
        self.shows("question", "Digit 2 of 2: which?")
        self.browser.press("4")
        self.shows("lessons", "2 lessons, kept")
        self.shows("score", "Read right: 0 of 1 you named")
        self.becomes("$('message').textContent.split('.')[0]", "It took your 14 for 11")
        self.assertEqual([answer for _, answer in self.reader.lessons.taught], [1, 4])
        self.draw((100, 50), (100, 250))
        self.shows("message", "")  # the old verdict is gone

    def test_a_minus_sign_is_shown(self):
        self.open_pad()
        self.draw((60, 150), (150, 150))
        self.draw((220, 50), (220, 250))
        self.shows("answer", "-1")

    def test_doubt_shows_and_what_cannot_be_read_is_not_wiped(self):
        self.open_pad()
        self.draw((50, 50))
        self.browser.press("5")
        self.shows("message", "There is no digit here to score. Draw more, or clear it.")
        self.assertEqual(self.browser.run("[strokes.length, score.tries]"), [1, 0])
        self.browser.press("c")
        self.draw((50, 50), (250, 250))
        self.shows("answer", "?")
        self.browser.press("c")
        self.draw((120, 50), (170, 250))
        self.becomes("$('sureness').textContent.split(':')[0]", "a weak guess")
        self.assertEqual(self.browser.run("$('answer').firstChild.className"), "weak")

    def test_a_server_that_hangs_stops_and_comes_back_with_another_model(self):
        self.open_pad(PHONE)
        self.draw((100, 50), (100, 200))
        self.browser.press("1")
        self.shows("lessons", "1 lesson, kept")
        self.draw((100, 50), (100, 200))
        self.shows("answer", "1")
        with self.server.pupil.busy:
            self.draw((100, 60), (100, 210))
            self.shows("answer", "")
        self.shows("answer", "1")

        self.stop()
        self.draw((100, 60), (100, 220))
        self.becomes("$('offline').hidden", False)
        self.shows("sureness", "no answer")
        self.assertLess(self.box("#offline")["bottom"], PHONE[1])
        self.shows("score", "Read right: 1 of 1 you named")
        self.start(stroke_reader(["<b>", *"abcdefghi"]))
        self.shows("answer", "a")
        self.shows("score", "Read right: 0 of 0 you named")
        self.becomes("[$('offline').hidden, $('meant').firstChild.firstChild.data]", [True, "<b>"])

    def test_a_phone_shows_everything_either_way_up(self):
        self.open_pad(PHONE)
        self.draw((340, 50), (340, 200), pointer="touch")
        self.shows("answer", "1")
        for width, height in (SIDEWAYS, DESK, PHONE):
            self.assert_legible((width, height))
            for selector in ("#pad", "#answer", "#meant :last-child", "#lessons", "#clear"):
                self.assertLessEqual(self.box(selector)["bottom"], height, selector)
            button, pad = self.box("#meant button"), self.box("#pad")
            self.assertGreaterEqual(min(button["width"], button["height"]), 44)
            self.assertGreaterEqual(min(pad["width"], pad["height"]), 260)
        self.assertLess(self.browser.run("strokes[0][0][0]"), 300)  # it was kept on the paper
        self.tap("#meant :nth-child(2)")
        self.shows("message", "It read your 1. Learned.")
        self.tap("#reset")
        self.shows("score", "Read right: 0 of 0 you named")


@needs("playwright", "pypdf")
@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
class InChromium(Reports, Pad, ReportCase, PadCase):
    kind = Chromium


@needs("websockets", "pypdf")
@unittest.skipUnless(FIREFOX, "needs firefox on PATH")
class InFirefox(Reports, Pad, ReportCase, PadCase):
    kind = Firefox
