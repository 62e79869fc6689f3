"""The report, in Chromium and in Firefox, on screen and on paper."""

import io
import unittest

from purenet.views import plot_confusion, plot_curves, plot_digits

from ..helpers.common import needs
from ..views.test_report import LONG_NAMES, ReportCase
from .browsers import CHROMIUM, DESK, FAULTS, FIREFOX, PHONE, Chromium, Firefox, InBrowser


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


@needs("playwright", "pypdf")
@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
class InChromium(Reports, ReportCase):
    kind = Chromium


@needs("websockets", "pypdf")
@unittest.skipUnless(FIREFOX, "needs firefox on PATH")
class InFirefox(Reports, ReportCase):
    kind = Firefox
