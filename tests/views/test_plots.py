"""The library's pictures: marks lie where their axes say, and text stays text."""

import base64
import math
import re
import struct
import zlib
from xml.etree import ElementTree

from purenet import MLP, Classifier, Regressor, from_weights
from purenet.views import plot_boundary, plot_confusion, plot_curves, plot_digits

from ..helpers.common import FolderCase, flat, python

AWKWARD = "\"'><script>é&amp;\x1b[2J"


def pixels(address):
    """The rows of red-green-blue-alpha pixels in a PNG that the charts wrote."""
    png = base64.b64decode(address.partition(",")[2])
    side, data = struct.unpack(">I", png[16:20])[0], zlib.decompress(png[41:-16])
    starts = range(1, len(data), 4 * side + 1)
    return [[data[at + 4 * x : at + 4 * x + 4] for x in range(side)] for at in starts]


class Drawn:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.words = [text.text for text in self.all("text")]

    def all(self, tag):
        return list(self.root.iter("{http://www.w3.org/2000/svg}" + tag))

    def at(self, words, coordinate):
        return float(self.all("text")[self.words.index(words)].get(coordinate))

    def lines(self):
        lines = [line.get("points").split() for line in self.all("polyline")]
        return [[tuple(map(float, point.split(","))) for point in line] for line in lines]

    def dots(self):
        return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in self.all("circle")]


class Curves(FolderCase):
    def test_curves_meet_their_axis_labels(self):
        history = {"accuracy": [0.6, 0.9, 1.0], "val_accuracy": [0.7, math.nan, 0.8]}
        chart = Drawn(plot_curves(history, "accuracy").svg)
        x = {epoch: chart.at(str(epoch), "x") for epoch in (1, 2, 3)}
        y = {share: chart.at(f"{share}%", "y") for share in (60, 70, 80, 90, 100)}
        self.assertEqual(chart.lines()[0], [(x[1], y[60]), (x[2], y[90]), (x[3], y[100])])
        self.assertEqual(chart.lines()[1], [(x[1], y[70]), (x[3], y[80])])
        self.assertLess(y[100], y[60])
        self.assertIn("validation (last 80.0%)", chart.words)

    def test_several_runs_are_told_apart(self):
        runs = {"slow": {"loss": [4, 3], "val_loss": [4, 4]}, 0.5: {"loss": [2, 0]}}
        figure = plot_curves(runs)
        pens = [
            (a.get("stroke"), a.get("stroke-dasharray")) for a in Drawn(figure.svg).all("polyline")
        ]
        self.assertEqual((len(set(pens)), pens[:3]), (3, pens[3:]))  # the curves, then their keys
        lines = str(figure).splitlines()
        self.assertEqual(lines[0], "  4 |" + "o" * 64)
        self.assertRegex(lines[11], r"^  0 \| +\++$")
        self.assertIn("+ 0.5 (last 0)", lines[-1])

    def test_a_run_that_blows_up_does_not_flatten_the_others(self):
        chart = Drawn(plot_curves({"a": {"loss": [1, 0.1]}, "b": {"loss": [10, 1e4]}}).svg)
        self.assertEqual(chart.lines()[0][1][1], chart.at("0.1", "y"))
        self.assertGreater(chart.lines()[0][1][1] - chart.lines()[0][0][1], 30)

    def test_one_epoch_is_a_dot(self):
        self.assertEqual(len(Drawn(plot_curves({"loss": [0.5]}).svg).dots()), 1)

    def test_awkward_values_stay_inside(self):
        for values in [
            [0.0, 0.0],
            [-5, -5],
            [0.3, 0.1 + 0.2],
            [-1.7e308, 1.7e308],
            [5e-324, 1e308],
        ]:
            figure = plot_curves({"loss": values})
            for x, y in Drawn(figure.svg).dots():
                self.assertTrue(0 < x < 352 and 0 < y < 230, values)
            self.assertLess(max(map(len, str(figure).splitlines())), 80)

    def test_what_is_refused(self):
        self.assert_refuses("choose from loss", plot_curves, {"loss": [1], "val_loss": [1]}, "f1")
        self.assert_refuses("history_", plot_curves, [1, 2])
        self.assert_refuses("one whole epoch", plot_curves, {"loss": []})


class Confusion(FolderCase):
    def test_rows_are_actual_classes(self):
        figure = plot_confusion(["cat"] * 5 + ["dog"] * 2, ["cat"] * 2 + ["dog"] * 5)
        self.assertEqual(str(figure).split()[-6:], ["cat", "2", "3", "dog", ".", "2"])
        chart = Drawn(figure.svg)
        rows = [text.get("y") for text in chart.all("text") if text.text in ("cat", "3")]
        self.assertEqual((chart.at("3", "x") + 0.5, rows[1]), (chart.at("dog", "x"), rows[2]))

    def test_a_networks_rows_stand_for_labels(self):
        wanted = plot_confusion([0, 1, 1], [0, 0, 1]).svg
        self.assertEqual(
            plot_confusion([[1, 0], [0, 1], [0, 1]], [[0.2], [0.4], [0.6]]).svg, wanted
        )

    def test_long_names_are_spelled_out_whole(self):
        names = [f"Customer complaint about the delivery of a parcel, of kind {k}" for k in "abc"]
        figure = plot_confusion(names, names)
        for k, name in enumerate(names, 1):
            self.assertIn(f"[{k}] {name}", " ".join(Drawn(figure.svg).words))
            self.assertIn(f"[{k}] {name}", str(figure))

    def test_too_many_classes_for_a_terminal_become_mix_ups(self):
        figure = plot_confusion([*range(40), 7, 7], [*range(40), 3, 3])
        self.assertEqual(str(figure).splitlines()[1:], ["  2 of 7 taken for 3"])


class Boundary(FolderCase):
    x, y = [[0, 0], [10, 0], [0, 10], [10, 10]], [0, 0, 1, 1]

    def test_the_plane_is_coloured_by_the_answer(self):
        above_three = from_weights([[[0], [5]]], [[-15]], output="sigmoid")
        figure = plot_boundary(above_three, self.x, self.y)
        chart = Drawn(figure.svg)
        is_orange = [row[0][0] > row[0][2] for row in pixels(chart.all("image")[0].get("href"))]
        self.assertEqual(is_orange, [True] * 56 + [False] * 24)
        self.assertEqual(chart.dots()[1][0], chart.at("10", "x"))
        lines = [line.partition("|")[2] for line in str(figure).splitlines()]
        self.assertEqual([lines[0], lines[21]], ["B" + "." * 62 + "B", "A" + " " * 62 + "A"])

    def test_a_classifier_with_named_columns(self):
        rows = [{"width": k / 7, "height": k % 5 / 3} for k in range(30)]
        labels = ["wide" if row["width"] > 2 else "narrow" for row in rows]
        figure = plot_boundary(Classifier(epochs=40).fit(rows, labels), rows, labels)
        self.assertLessEqual({"width", "height", "wide", "narrow"}, set(Drawn(figure.svg).words))
        self.assertRegex(str(figure).splitlines()[2], r"\|[ A]{28}.*[.B]{28}$")

    def test_what_is_refused(self):
        self.assert_refuses("2 in each row", plot_boundary, MLP([3, 2]), [[1, 2, 3]], [0])
        self.assert_refuses("classes are [0, 1]", plot_boundary, MLP([2, 2]), self.x, list("abab"))
        self.assert_refuses("or a Classifier", plot_boundary, Regressor(), self.x, self.y)
        self.assert_refuses("at most 10", plot_boundary, MLP([2, 11]), self.x, self.y)


class Sheets(FolderCase):
    def test_ink_is_dark_on_either_scale_and_in_either_shape(self):
        for image in ([0, 1, 0, 0], [[0, 255]]):
            picture = Drawn(plot_digits([image]).svg).all("image")[0]
            greys = [pixel[0] for row in pixels(picture.get("href")) for pixel in row]
            self.assertEqual(greys, [245, 0, 245, 245])

    def drawn(self, image):
        picture = Drawn(plot_digits([image]).svg).all("image")[0]
        return [tuple(pixel) for row in pixels(picture.get("href")) for pixel in row]

    def test_faint_or_large_values_are_stretched_and_images_keep_their_tones(self):
        for scale in (1e-9, 0.01, 1.5, 16, 1e6):
            self.assertEqual(self.drawn([0, scale, scale / 4, 0]), self.drawn([0, 1, 0.25, 0]))
        for image in ([0.6], [153]):
            self.assertEqual(self.drawn(image), [(98, 98, 98, 255)])
        self.assertEqual(self.drawn([0]), [(245, 245, 245, 255)])

    def test_signs_show_at_any_scale(self):
        for scale in (1e-9, 0.25, 1e6):
            weights = [4 * scale, -4 * scale, 0, -scale]
            is_blue, opacities = zip(*((b > r, a) for r, _, b, a in self.drawn(weights)))
            self.assertEqual((is_blue, opacities), ((True, False, False, False), (255, 255, 0, 64)))
        figure = plot_digits([[0.004, -0.004, 0, -0.001], [0, 1, 1, 0]], ["w", "ink"])
        self.assertEqual([line[2:6] for line in str(figure).splitlines()[:2]], ["@@==", "  --"])
        self.assertRegex(str(figure), r"w \+/-0.004 +ink\s.* above zero, -= below")
        self.assertRegex("|".join(Drawn(figure.svg).words), r"^w\|±0.004\|ink\|blue is above")

    def test_colour(self):
        rows = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 51), (255, 255, 255)]]
        wanted, row = [(*pixel, 255) for row in rows for pixel in row], flat(rows)
        for image in (rows, row, bytes(row), [value / 255 for value in row]):
            self.assertEqual(self.drawn(image), wanted)
        self.assertEqual(self.drawn(rows[:1]), wanted[:2] + [(0, 0, 0, 0)] * 2)
        self.assertEqual(self.drawn([[(1, 0, 0, 0.2)]]), [(255, 0, 0, 51)])
        self.assertEqual(self.drawn([0.1, -0.1, 0]), [(255, 0, 128, 255)])  # a filter's weights
        self.assertEqual(self.drawn([[[0], [1]]]), self.drawn([[0, 1]]))
        self.assertEqual(str(plot_digits([[[(0, 0, 0), (1, 1, 1)]] * 2])).split(), ["@"])

    def test_every_image_is_shown(self):
        figure = plot_digits([[1.0] * 784] * 25, range(25))
        self.assertEqual(Drawn(figure.svg).words, list(map(str, range(25))))
        self.assertEqual(re.findall(r"\d+", str(figure)), list(map(str, range(25))))

    def test_what_is_refused(self):
        self.assert_refuses("captions", plot_digits, [[0]], ["a", "b"])
        self.assert_refuses("x[:40]", plot_digits, [[0]] * 1001)
        self.assert_refuses("not a square", plot_digits, [[0, 1]])
        self.assert_refuses("as [image]", plot_digits, [0, 1, 1, 0])
        self.assert_refuses("move them last", plot_digits, [[[[0] * 8] * 8] * 3])
        self.assert_refuses("images[0][1]", plot_digits, [[[(0, 0, 0)], [(0, 0)]]])
        self.assert_refuses("NaN", plot_digits, [[0, math.nan, 0]])


class Figures(FolderCase):
    def test_text_stays_text(self):
        for figure in [
            plot_curves({AWKWARD: {"loss": [1]}, "b": {"loss": [2]}}),
            plot_confusion([AWKWARD], [AWKWARD]),
            plot_digits([[1]], [AWKWARD]),
        ]:
            self.assertIn("<script>é&amp;\\x1b", "".join(Drawn(figure.svg).words))
            self.assertNotIn("\x1b", str(figure))

    def test_a_notebook_and_a_file_get_the_same_drawing(self):
        figure = plot_digits([[1]], ["é"])
        figure.save(self.folder / "one.svg")
        self.assertEqual((self.folder / "one.svg").read_text("utf-8"), figure._repr_svg_())
        self.assert_refuses(".svg", figure.save, self.folder / "one.png")

    def test_they_are_not_loaded_until_they_are_used(self):
        code = "import sys, purenet.views; print('purenet.views.svg' in sys.modules)"
        self.assertEqual(python("-c", code).strip(), "False")
