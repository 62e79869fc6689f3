from __future__ import annotations

import base64
import math
import struct
import unittest
import zlib
from html.parser import HTMLParser
from typing import Any

from purenet.views.report import report_page


class Page(HTMLParser):
    """A report as a browser would take it: each element's tag, attributes and own text."""

    def __init__(self, history: Any = None, title: str = "Run", facts: Any = (), **parts: Any):
        super().__init__()
        self.source = report_page(title, facts, history or {}, **parts)
        self.elements: list[dict[str, Any]] = []
        self.open: list[dict[str, Any]] = []
        self.feed(self.source)
        assert not self.open

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append({"tag": tag, "text": "", **dict(attrs)})
        if tag not in ("meta", "img"):
            self.open.append(self.elements[-1])

    def handle_endtag(self, tag: str) -> None:
        assert self.open.pop()["tag"] == tag

    def handle_data(self, data: str) -> None:
        if self.open:
            self.open[-1]["text"] += data

    def all(self, tag: str, field: str = "text", style: str | None = None) -> list[Any]:
        matches = [element for element in self.elements if element["tag"] == tag]
        return [match[field] for match in matches if style in (None, match.get("class"))]

    def line(self, style: str) -> list[tuple[float, ...]]:
        (points,) = self.all("polyline", "points", style)
        return [tuple(map(float, point.split(","))) for point in points.split()]

    def dots(self) -> list[tuple[float, ...]]:
        return [tuple(map(float, d[1:-2].split(","))) for d in self.all("path", "d")]

    def label_at(self, label: str, coordinate: str) -> float:
        return float(self.all("text", coordinate)[self.all("text").index(label)])

    def pixels(self) -> list[bytes]:
        """The first picture's red-green-blue-alpha pixels."""
        png = base64.b64decode(self.all("img", "src")[0].partition(",")[2])
        width, height = struct.unpack(">II", png[16:24])
        data = zlib.decompress(png[41:-16])
        starts = [y * (4 * width + 1) + 4 * x + 1 for y in range(height) for x in range(width)]
        return [data[start : start + 4] for start in starts]


class ReportTest(unittest.TestCase):
    def test_a_full_page_keeps_text_as_text_and_needs_no_other_file(self) -> None:
        text = "\"'><script>é&amp;</script>"
        page = Page(
            {"loss": [2, 1], "accuracy": [0.5, 0.6]},
            text,
            [(text, text)],
            classes=[text, 1],
            confusion=[[1, 0], [2, 3]],
            label_scores=[(text, 1.0, 0.5, 2 / 3, 1200)],
            scatter=[(text, [1, 2], [1, 3])],
            samples=[([0, 1, 1, 0], text)],
            mistakes=[([0, 1, 1, 0], text)],
            weights=[[0.0] * 4],
        )
        self.assertEqual(len(page.all("h2")), 8)
        for tag in ("title", "h1", "dt", "dd", "th", "span", "figcaption"):
            self.assertIn(text, page.all(tag))
        self.assertIn(text, page.all("img", "alt"))
        self.assertEqual(page.all("td")[-4:], ["100.0%", "50.0%", "66.7%", "1,200"])
        self.assertNotRegex(page.source, r'<script|<link|href=|src="(?!data:)|url\(|@import')

    def test_sections_with_nothing_to_show_are_left_out(self) -> None:
        page = Page({"loss": [], "val_loss": []}, scatter=[("y", [], [])], samples=[], weights=[])
        self.assertEqual(page.all("h2"), [])

    def test_curves_meet_their_axis_labels(self) -> None:
        page = Page({"accuracy": [0.6, 0.9, 1.0], "val_accuracy": [0.7, math.nan, 0.8]})
        x = {epoch: page.label_at(str(epoch), "x") for epoch in (1, 2, 3)}
        y = {share: page.label_at(f"{share}%", "y") for share in (60, 70, 80, 90, 100)}
        self.assertEqual(page.line("training"), [(x[1], y[60]), (x[2], y[90]), (x[3], y[100])])
        self.assertEqual(page.line("validation"), [(x[1], y[70]), (x[3], y[80])])
        self.assertLess(y[100], y[60])
        self.assertAlmostEqual(y[80], (y[60] + y[100]) / 2, delta=0.1)

    def test_one_epoch_is_a_dot_and_many_are_a_line(self) -> None:
        self.assertEqual(len(Page({"loss": [0.5]}).dots()), 1)
        page = Page({"loss": [1 / epoch for epoch in range(1, 2001)]})
        self.assertEqual((len(page.line("training")), page.dots()), (2000, []))

    def test_actual_runs_across_and_predicted_up(self) -> None:
        page = Page(scatter=[("y", [0, 10], [0, 0])])
        (left, bottom), (right, _) = page.line("ideal")
        self.assertEqual(page.dots(), [(left, bottom), (right, bottom)])

    def test_awkward_values_stay_inside_the_axes(self) -> None:
        for values in [
            [0.0, 0.0],
            [-5.0, -5.0],
            [0.3, 0.1 + 0.2],
            [-1.7e308, 1.7e308],
            [5e-324, 1e-323],
            [1.7e9, 1.7e9 + 10],
        ]:
            with self.subTest(values):
                page = Page(scatter=[("y", [*values, 1.0], [*values, math.inf])])
                (left, bottom), (right, top) = page.line("ideal")
                inside = [left <= x <= right and top <= y <= bottom for x, y in page.dots()]
                self.assertEqual(inside, [True, True])
                self.assertLess(max(map(len, page.all("text"))), 18)

    def test_a_large_scatter_is_thinned_across_its_whole_range(self) -> None:
        page = Page(scatter=[("y", range(10_000), range(10_000))])
        self.assertEqual(len(page.dots()), 2000)
        self.assertAlmostEqual(page.dots()[-1][0], page.line("ideal")[1][0], delta=1)
        self.assertIn("2,000 of 10,000", page.source)

    def test_confusion_rows_are_actual_classes(self) -> None:
        page = Page(classes=["cat", "dog", "eel"], confusion=[[5, 1, 0], [2, 7, 0], [0, 0, 0]])
        self.assertEqual("".join(page.all("td")), "510270000")

    def test_many_classes_become_a_picture_and_a_short_list(self) -> None:
        confusion = [[9 * (i == j) for j in range(300)] for i in range(300)]
        confusion[7][8], confusion[200][3] = 2, 5
        page = Page(classes=[f"c{n}" for n in range(300)], confusion=confusion)
        self.assertEqual(page.all("th")[-2:], ["c200", "c7"])
        self.assertEqual(page.all("td"), ["c3", "5", "c8", "2"])
        self.assertEqual(sum(pixel[3] > 0 for pixel in page.pixels()), 302)
        self.assertLess(len(page.source), 20_000)

    def test_ink_is_opacity(self) -> None:
        pixels = Page(samples=[([0.0, 0.2, 1.0, 1.5], "")]).pixels()
        self.assertEqual([pixel[3] for pixel in pixels], [0, 51, 255, 255])

    def test_weights_are_blue_above_zero_and_orange_below(self) -> None:
        page = Page(weights=[[0.1, -0.5, 0.0, 0.0]] * 200)
        positive, negative, zero, _ = page.pixels()
        self.assertEqual((positive[3], negative[3], zero[3]), (51, 255, 0))
        self.assertTrue(positive[2] > positive[0] and negative[0] > negative[2])
        self.assertEqual(len(page.all("img")), 128)
