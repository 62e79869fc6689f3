"""The report, in Chromium and in Firefox, on screen and on paper."""

import datetime
import io
import json
import random
import re
import unicodedata
import unittest

from purenet.views import plot_confusion, plot_curves, plot_digits

from ..helpers.common import needs
from ..views.test_report import LONG_NAMES, ReportCase
from .browsers import CHROMIUM, DESK, FAULTS, FIREFOX, PHONE, Chromium, Firefox, InBrowser

# How far from the left each of some words stands, in the first element that holds them all.
LEFTS = """((selector, words) => {
  const hasAll = (element) => words.every((word) => element.textContent.includes(word));
  const node = [...document.querySelectorAll(selector)].find(hasAll).firstChild;
  return words.map((word) => {
    const range = new Range(), at = node.data.indexOf(word);
    range.setStart(node, at);
    range.setEnd(node, at + word.length);
    return range.getBoundingClientRect().left;
  });
})"""
# Each heading, and words from the first chart, list item, row or picture below it.
HEADINGS = r"""[...document.querySelectorAll("h2, h3")].map((heading) => {
  const card = heading.closest("section") ?? heading.nextElementSibling;
  const first = card.querySelector("svg:not(.whole > *), li, tbody tr, figure, dd") ?? card;
  const words = [...first.querySelectorAll("text")].at(-1) ?? first;
  return [heading, words].map((e) => e.textContent.replace(/\s/g, "").slice(0, 40));
})"""


class Reports(InBrowser):
    def open_report(self, *args, epochs=2):
        self.train(*args, "--epochs", epochs)
        self.browser.open(self.path.as_uri())
        self.assert_legible(PHONE, DESK)

    def printed(self):
        """The words on each sheet of paper."""
        from pypdf import PdfReader

        pages = PdfReader(io.BytesIO(self.browser.pdf())).pages
        return [unicodedata.normalize("NFKC", page.extract_text()) for page in pages]

    def texts(self, selector):
        return self.browser.run(
            f"[...document.querySelectorAll({selector!r})].map((e) => e.textContent)"
        )

    def assert_in_order(self, selector, *words):
        lefts = self.browser.run(f"{LEFTS}({selector!r}, {json.dumps(words)})")
        self.assertEqual(lefts, sorted(lefts), words)

    def assert_prints_well(self):
        """The score is on the first sheet, and each heading is on the sheet of what it heads."""
        sheets = ["".join(sheet.split()) for sheet in self.printed()]
        self.assertRegex(sheets[0], "Test(accuracy|MAE)")
        for heading, below in self.browser.run(HEADINGS):
            self.assertTrue(any(heading in s and below in s for s in sheets), (heading, below))

    def picture_folders(self, names):
        """Noise, so that the test pictures are often misread."""
        from PIL import Image

        rng = random.Random(0)
        for split in ("train", "test"):
            for name in names:
                (folder := self.folder / "photos" / split / name).mkdir(parents=True)
                for k in range(6):
                    Image.frombytes("L", (12, 12), rng.randbytes(144)).save(folder / f"{k}.png")
            (folder / "broken.png").write_bytes(b"\x89PNG")
        return self.folder / "photos"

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
        self.assert_prints_well()
        paper = " ".join(" ".join(self.printed()).split())
        for name in names:
            self.assertRegex(paper, name + r" ?\d\.\d{3}")

    def test_long_names_and_large_numbers(self):
        self.open_report(self.classes(LONG_NAMES))
        self.open_report(self.classes(LONG_NAMES[1:]))
        self.open_report(self.two_targets(), "--target", "price,stars")

    def test_convolutions_and_the_loss_on_screen_and_on_paper(self):
        self.open_report("--conv", "--per-class", 16)
        self.assert_prints_well()
        first, second = self.texts("section:has(.maps) > p")
        self.assert_says(first, "reads the image", "16 filters", "shrink to 7×7", "2 places")
        self.assert_says(second, "reads the 16 maps of convolution 1", "32 filters", "to 3×3")
        pairs = self.browser.run(
            "[...document.querySelectorAll('img + img')].map((map) => [map.previousSibling, map]"
            ".map((e) => [e.naturalWidth, e.x, e.y]))"
        )
        self.assertEqual([(a[0], b[0]) for a, b in pairs], [(4, 7)] * 16 + [(15, 3)] * 32)
        self.assertTrue(all(a[1] == b[1] and a[2] < b[2] for a, b in pairs))
        line = re.search(r"epoch 2/2 loss (\S+) .*? val_loss (\S+)", self.shown)
        terminal = re.search(r"last epoch's mean: (.*?)\)", self.shown)[1]
        legend = re.findall(r"\(last ([\d.]+)\)", " ".join(self.texts("text")))
        self.assert_close(list(map(float, legend)), list(map(float, line.groups())), 0.0051)
        self.assertEqual(legend[0], terminal)
        self.assertRegex(" ".join(self.texts("li")), f"loss, {legend[1]}, is .* loss, {terminal}")

    def rows_under(self, heading):
        """The cells of the table or list in the card whose heading has these words."""
        return self.browser.run(
            f"[...[...document.querySelectorAll('section')].find((card) => card.firstChild"
            f".textContent.includes({heading!r})).querySelectorAll('tbody tr, dl > *')]"
            ".map((row) => [...row.children].map((cell) => cell.textContent))"
        )

    def test_a_forecast_is_drawn_by_date_and_its_misses_are_dated(self):
        days = [datetime.date(2024, 1, 1) + datetime.timedelta(k) for k in range(200)]
        rows = [(day, 1013 + 0.2 * (day.weekday() > 4)) for day in days]
        rows[190] = (days[190], 1013.47)
        self.open_report(self.table("day,pressure", rows))
        self.assert_prints_well()
        self.assertIn("the latest 40 rows, from 2024-06-09 to 2024-07-18", self.texts("dd"))
        self.assertIn("200 rows of data.csv; for the test, only earlier ones", self.texts("dd"))
        where, miss = self.rows_under("worst misses")[0]
        self.assertEqual(where, "2024-07-09, line 192")
        self.assertRegex(miss, r"^1,013\.47, predicted as 1,01[23]\.\d")
        truth, forecast = self.chart("pressure by date").lines()[:2]
        self.assertEqual((len(truth), [x for x, _ in truth]), (40, sorted(x for x, _ in forecast)))
        self.assertEqual(min(truth, key=lambda point: point[1]), truth[30])
        self.assertIn("2024-06-09", self.chart("pressure by date").words)

    def test_the_worst_misses_of_a_skewed_target_are_named_and_off_the_diagonal(self):
        rng = random.Random(0)
        rows = [(f"A{k:03}", a := rng.random(), round(100 + 50 * a)) for k in range(100)]
        test = self.table("id,a,claim", [*rows[:40], ("Z999", 900, 9000)], "test.csv")
        self.open_report(self.table("id,a,claim", rows), "--test", test)
        self.assertRegex(": ".join(self.rows_under("worst misses")[0]), "^Z999, line 42: 9,000,")
        whole = self.chart("claim: predicted against actual")
        (left, bottom), (right, top) = whole.lines()[0]
        x, y = whole.dots()[41 - 5]
        self.assertGreater(abs((x - left) / (right - left) - (y - bottom) / (top - bottom)), 0.1)
        self.assertEqual(len(self.chart("claim: a close-up").dots()), 40 + 1)  # and the legend's

    def test_text_gets_its_words_its_mistakes_and_thresholds_for_high_recall(self):
        rng, filler = random.Random(0), [f"w{a}{b}" for a in "abcdef" for b in "uvwxyz"]
        rows = []
        for k in range(500):
            word = "prize" if k % 5 == 0 and k % 35 else "dinner"  # some spam looks like ham
            rows.append((" ".join([*rng.sample(filler, 5), word]), "ham" if k % 5 else "spam"))
        self.open_report(self.table("text,kind", rows), epochs=20)
        self.assert_prints_well()
        pairs = dict(zip(self.texts("dt"), self.texts("dd")))
        self.assertRegex(pairs["towards spam"], "^prize · ")
        self.assertRegex(pairs["towards ham"], "^dinner · ")
        missed = {re.match(r"line (\d+): spam, taken for ham", k): v for k, v in pairs.items()}
        missed = {int(line[1]): text for line, text in missed.items() if line}
        self.assertTrue(missed)
        self.assertEqual(missed, {line: rows[line - 2][0] for line in missed})
        self.assertIn("--threshold P predicts spam", " ".join(self.texts("li")))
        lowest, *_ = table = [list(map(float, row)) for row in self.rows_under("AUC")]
        self.assertEqual((lowest[0] < 0.5, lowest[2]), (True, 1))
        for _, precision, recall, _, misses, alarms in table:  # of 20 spam rows
            self.assert_close(
                [recall, precision],
                [1 - misses / 20, (20 - misses) / (20 - misses + alarms)],
                0.001,
            )

    def test_a_label_that_is_never_found_gets_a_note(self):
        rng = random.Random(0)
        rows = [(a := rng.random(), int(a > 0.5), int(k % 7 == 0)) for k in range(200)]
        self.open_report(self.table("a,big,rare", rows), "--target", "big,rare", epochs=30)
        self.assertRegex(" ".join(self.texts("li")), "rare.? is never predicted")
        self.assertIn("big + rare, taken for big", self.texts("dd"))

    def test_with_no_hidden_layer_the_weights_are_named_by_class(self):
        self.open_report("--hidden", 0, "--per-class", 8)
        self.assertEqual(self.texts(".small figcaption"), list("0123456789"))

    def test_captions_are_whole_and_in_order_and_no_path_is_given_away(self):
        names = [f"a rather long name that ends in {end}" for end in ("this", "that")]
        self.open_report(self.picture_folders([*names, "חתול"]), "--frame", "whole")
        captions = " ".join(self.texts("figcaption"))
        self.assert_says(captions, *(f"label {name}" for name in names))
        self.assertNotIn("..", captions)
        self.assertIn("broken.png", self.page)
        self.assertNotIn(self.folder.name, self.page)
        self.assertIn("as \u2068חתול\u2069 ", captions)  # or its probability would come first

    def test_names_in_other_scripts_are_spelled_and_ordered_rightly(self):
        names = ["👩\u200d💻", "می\u200cخواهم", "10\u202fkm", "רשת WiFi ביתית"]
        rng = random.Random(0)
        rows = [(rng.gauss(k, 1), rng.random(), name) for k, name in [*enumerate(names)] * 10]
        self.open_report(self.table("גובה,משקל,دسته\u200cبندی", rows))
        self.assertNotIn("\\u2", self.page + self.shown)
        for selector in ("th", "text"):
            self.assert_says([t.strip("\u2068\u2069") for t in self.texts(selector)], *names)
        self.assert_in_order("dd", "גובה", "משקל")  # two names, in the page's direction
        self.assert_in_order("th", "ביתית", "WiFi", "רשת")  # one name, in its own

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


@needs("playwright", "pypdf", "PIL")
@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
class InChromium(Reports, ReportCase):
    kind = Chromium


@needs("websockets", "pypdf", "PIL")
@unittest.skipUnless(FIREFOX, "needs firefox on PATH")
class InFirefox(Reports, ReportCase):
    kind = Firefox
