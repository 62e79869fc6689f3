"""The report says all that the terminal does. tests/outside/test_report_page.py has its layout."""

import random
import re
import signal
from html import unescape
from unittest import mock

from purenet import Conv2D, Dense, Flatten, MaxPool2D, Sequential
from purenet.cli.progress import Progress
from purenet.digits import DigitReader
from purenet.views.network_pictures import network_galleries, show_filters
from purenet.views.report.charts import roc_chart, scatter_charts
from purenet.views.report.markup import gallery
from purenet.views.report.page import report_page
from purenet.views.report.rows import forecast_cards
from purenet.views.svg import signed_png

from ..helpers.common import FolderCase, brief_linear_model, write_idx_folder
from .test_plots import AWKWARD, Drawn, pixels

LONG_NAMES = [f"Customer complaint about {what}" for what in ("billing " * 9, "staff", "W" * 70)]


def words_of(page):
    return " ".join(unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page)).split())


class ReportCase(FolderCase):
    def setUp(self):
        super().setUp()
        self.use(brief_linear_model())

    def table(self, head, rows, name="data.csv"):
        quoted = [['"' + str(cell).replace('"', '""') + '"' for cell in row] for row in rows]
        return self.write(name, [head, *map(",".join, quoted)])

    def classes(self, names, each=10):
        rng = random.Random(0)
        rows = [(rng.gauss(k, 0.6), name) for k, name in list(enumerate(names)) * each]
        return self.table("a,kind", rows)

    def labels(self, count):
        rng = random.Random(0)
        rows = [[rng.random() for _ in range(count)] for _ in range(60)]
        rows = [[row[0], *("yes" if v > 0.5 else "no" for v in row)] for row in rows]
        return self.table(",".join(["a", *(f"Class{k + 1}" for k in range(count))]), rows)

    def two_targets(self):
        rng = random.Random(0)
        rows = [(a, 1e9 * (2 + a + rng.random()), 3 * a) for a in [rng.random() for _ in range(60)]]
        return self.table("a,price,stars", rows)

    def train(self, *args):
        """The report's words. The terminal's are left in `shown`, and the HTML in `page`."""
        self.path = self.folder / "report.html"
        self.shown = " ".join(
            self.cli("train", "--hidden", 8, *args, "--report", self.path).split()
        )
        self.page = self.path.read_text("utf-8")
        return words_of(self.page)

    def chart(self, description):
        return Drawn(re.search(f'<svg[^>]*aria-label="{description}">.*?</svg>', self.page)[0])

    def assert_says(self, words, *phrases):
        for phrase in phrases:
            self.assertIn(phrase, words)


class Tables(ReportCase):
    def test_it_stands_alone_and_agrees_with_the_terminal(self):
        rng = random.Random(0)
        rows = [(k, rng.gauss(k % 2, 0.7), "same", ["ham", "spam"][k % 2]) for k in range(200)]
        rows += [(200, "", "same", "ham"), (201, "", "same", "spam"), (202, 1, "same", "")]
        words = self.train(self.table("id,size,fixed,kind", rows), "--threshold", 0.3)
        self.assert_says(words, "Predicts kind", "used as number (1) size", "constant (1) fixed")
        self.assert_says(words, "Left out 1 row", "missing cell", "rows held out", "ROC curve")
        self.assert_says(words, "Yes means spam for kind", "from probability 0.3 up")
        for pattern in [
            "Test accuracy: .*? commonest class",
            r"class precision .*? spam [\d. ]+",
            r"AUC: .*? false alarms [\d. ]+",
            r"shuffled column fall in AUC size [\d.]+",
        ]:
            self.assertIn(re.search(pattern, self.shown)[0].strip(), words)
        self.assertNotIn(str(self.folder), self.page)

    def test_text_stays_text_and_no_other_file_is_needed(self):
        words = self.train(self.classes([AWKWARD, "plain"]))
        self.assertIn("<script>é&amp;\\x1b", words)
        self.assertNotRegex(self.page, r'<script|<link|(href|src)="(?!data:)|url\(|@import')

    def test_it_names_the_test_file_and_the_folds(self):
        data, new = self.classes("ab"), self.table("a,kind", [(0, "a"), (1, "b")], "june.csv")
        words = self.train(data, "--test", new, "--epochs", 3)
        self.assertIn("Tested on 2 rows of june.csv", words)
        words = self.train(data, "--folds", 2, "--epochs", 3)
        self.assert_says(words, "20 rows, in 2 folds", "Each fold")

    def test_it_says_why_a_curve_or_a_score_is_missing(self):
        self.assert_says(self.train(self.classes("ab", 3)), "no validation curve", "Not tested")

    def test_a_class_with_no_test_rows_stays(self):
        data = self.table("a,kind", [(k, "ab"[k % 2]) for k in range(30)] + [(9, "rare")])
        self.assertIn("rare - - - 0", self.train(data))
        self.assertIn("rare - - - 0", self.shown)
        self.assertEqual(self.chart("Confusion matrix").words.count("rare"), 2)

    def test_long_names_are_told_apart_in_the_terminal_too(self):
        words = self.train(self.classes(LONG_NAMES))
        for text in (words, self.shown):
            self.assertIn("[3] Customer complaint about staff", text)

    def test_more_classes_than_can_be_drawn(self):
        words = self.train(self.classes([f"c{k}" for k in range(60)], 5), "--epochs", 1)
        self.assert_says(words, "60 classes are too many", "Commonest mix-ups", " c59 ")

    def test_each_target_has_its_own_error(self):
        args = [self.two_targets(), "--target", "price,stars", "--epochs", 10]
        words = self.train(*args)
        price, stars = self.cli_json("train", "--hidden", 8, *args)["targets"]
        for text in (words, self.shown):
            self.assert_says(text, f"price: {price['mae']:,.0f}", f"stars: {stars['mae']:.4g}")
            self.assert_says(text, f"off by {stars['baseline_mae']:.4g}", f"R2: {price['r2']:.3f}")
            self.assertEqual(text.count("Test MAE"), 2)
        worst = max(abs(actual - predicted) for actual, predicted in stars["points"])
        self.assertRegex(words, rf"worst misses line \d+ \S+ predicted as \S+ off by {worst:.4g} ")

    def test_the_two_accuracies_of_many_labels_are_told_apart(self):
        args = [self.labels(3), "--target", "Class*", "--epochs", 10]
        words = self.train(*args)
        whole = self.cli_json("train", "--hidden", 8, *args)["accuracy"]
        self.assert_says(words, f"{whole:.1%} of rows have every label right", "Yes means yes")
        self.assertIn("labels right", self.chart("labels right by epoch").words)

    def test_the_epoch_that_was_kept_is_marked(self):
        history = {"loss": [1 / k for k in range(1, 16)], "val_loss": [5, 4, 3, 2, 1] + [2] * 10}
        results = {"task": "regression", "rows": 0, "notes": [], "history": history}
        self.page = report_page("", [], {**results, "kept_epoch": 5})
        chart = self.chart("loss by epoch")
        self.assertEqual({x for x, _ in chart.lines()[0]}, {chart.lines()[2][4][0]})
        self.assert_says(words_of(self.page), "validation (kept 1)", "later epochs were thrown")

    def test_thresholds_say_which_way_to_go_when_the_rarer_class_is_no(self):
        rng = random.Random(0)
        rows = [(rng.gauss(k % 4 > 0, 0.5), "pass" if k % 4 else "fail") for k in range(200)]
        words = self.train(self.table("a,result", rows), "--epochs", 20)
        self.assert_says(words, "P predicts pass", "rarer class, fail: a higher threshold misses")
        self.assertRegex(words, r" 0\.[6-9]\d* 0\.\d+ 1\.000 0\.\d+ 0 \d+ ")

    def test_the_gap_between_the_curves_is_put_into_words(self):
        for training, validation, verdict in [
            ([1, 0.5], [0.6, 0.3], "0.3, is below the training loss, 0.5"),
            ([1, 0.5], [0.9, 0.55], "0.55, is close to"),
            ([1, 0.001], [0.9, 0.004], "is close to"),
            ([1, 0.2], [0.9, 0.5], "holds only for the training data"),
            ([1, 0.5, 0.2], [0.9, 0.5, 0.8], "has risen since epoch 2"),
        ]:
            results = {"task": "regression", "rows": 0, "notes": [], "kept_epoch": len(training)}
            results["history"] = {"loss": training, "val_loss": validation}
            self.assertIn(verdict, words_of(report_page("", [], results)))


class Images(ReportCase):
    def test_rendered_digits(self):
        words = self.train("--per-class", 16, "--batch-size", 16, "--epochs", 2)
        self.assert_says(words, "not real handwriting", "The test curve follows")
        wrong = round(1000 - 10 * float(re.search(r"accuracy: ([\d.]+)", words)[1]))
        self.assertIn(f"24 of the {wrong} mistakes", words)
        batches, training, test = self.chart("loss by epoch").lines()[:3]
        self.assertGreater(len(batches), 20)  # over 160 marks, in batches of 16, twice
        for curve in (training, test):
            ends = [batches[len(batches) // 2 - 1], batches[-1]]
            self.assertEqual([x for x, _ in ends], [x for x, _ in curve])

    def test_another_test_set_and_a_stop_in_the_first_epoch(self):
        listen = Progress.__call__

        def interrupting(progress, now):
            if len(progress.losses) == 2:
                signal.raise_signal(signal.SIGINT)
            return listen(progress, now)

        (self.folder / "scans").mkdir()
        write_idx_folder(self.folder / "scans", 20)
        with mock.patch.object(Progress, "__call__", interrupting):
            words = self.train("--per-class", 20, "--test", self.folder / "scans")
        self.assert_says(words, "rendered digits, tested on scans", "stopped early by Ctrl-C")
        self.assertIn("stopped in its first epoch", words)
        self.assertEqual(len(self.chart("loss").lines()[0]), 3)

    def test_direction_maps_are_not_called_ink(self):
        settings = {"size": 20, "frame": "upright", "fill": 0.9, "features": "directions"}
        reader = DigitReader(Sequential([Dense(130), Dense(2, "softmax")], 200), settings)
        (weights,) = network_galleries(reader, [0.0] * 400, "")
        self.assert_says(weights.note, "edges", "first 128 of 130")
        self.assertNotIn("ink", weights.note.lower())

    def test_filters_and_their_maps(self):
        net = Sequential([Conv2D(2, 2, "relu"), Flatten(), Dense(2, "softmax")], (8, 8, 1))
        net.weights[0] = [[1, 0], [0, 0], [0, 0], [-1, 2]]  # top left less bottom right; the latter
        reader = DigitReader(net, {"size": 8, "frame": "whole", "fill": 1, "features": "pixels"})
        (maps,) = network_galleries(reader, [float(at == 9) for at in range(64)], "a dot")
        self.assertEqual(list(map(list, maps.filters)), [[1, 0, 0, -1], [0, 0, 0, 2]])
        lit = [{at: v for at, v in enumerate(picture) if v} for picture, _ in maps.pictures]
        self.assertEqual(lit, [{9: 1}, {8: 1}, {0: 2}])
        screen = mock.Mock(width=79, fancy=False)
        show_filters(screen, net)
        self.assertEqual(screen.show.call_args.args[:2], ("  @@++   ++++", "  ++     ++@@"))

    def test_the_filters_of_a_colour_model_are_shown_in_colour(self):
        net = Sequential([Conv2D(1, 2), Flatten(), Dense(2, "softmax")], (8, 8, 3))
        net.weights[0] = [[2], [0], [-2]] * 4
        reader = DigitReader(net, {"size": 8, "frame": "whole", "fill": 1, "features": "colours"})
        (maps,) = network_galleries(reader, [1.0] * 192, "")
        _, weights, _ = re.findall('src="(.*?)"', gallery(maps))
        self.assertEqual(list(pixels(weights)[0][0]), [255, 128, 0, 255])

    def test_a_later_filter_has_a_patch_for_each_map_that_it_reads(self):
        layers = [Conv2D(3, 3, padding="same"), MaxPool2D(2), Conv2D(1, 2), Flatten(), Dense(2)]
        net = Sequential(layers, (8, 8, 1))
        net.weights[1] = [[10 * channel + at] for at in (1, 2, 3, 4) for channel in range(3)]
        reader = DigitReader(net, {"size": 8, "frame": "whole", "fill": 1, "features": "pixels"})
        first, second = network_galleries(reader, [0.0] * 64, "")
        self.assertNotIn("shrink", first.note)
        self.assert_says(second.note, "4×4, which pooling has shrunk from 8×8", "shrink to 3×3")
        rows = [[1, 2, 0, 11, 12], [3, 4, 0, 13, 14], [0] * 5, [21, 22, 0, 0, 0], [23, 24, 0, 0, 0]]
        self.assert_close(second.filters, rows)


class Charts(FolderCase):
    def test_actual_runs_across_and_predicted_up(self):
        chart = Drawn(scatter_charts([[0, 0], [10, 0]])[0].element(""))
        (left, bottom), (right, _) = chart.lines()[0]
        self.assertEqual(chart.dots(), [(left, bottom), (right, bottom)])

    def test_outliers_are_drawn_to_scale_and_the_rest_get_a_close_up(self):
        charts = scatter_charts([[1e7, 4e6]] + [[k, k] for k in range(51)], 1)
        whole, close = (Drawn(chart.element("")) for chart in charts)
        (left, bottom), (right, top) = whole.lines()[0]
        self.assert_close(whole.dots()[51], (right, bottom + 0.4 * (top - bottom)), 0.1)
        self.assertEqual(close.dots()[:51:50], close.lines()[0])
        self.assertIn("without 1 far dot", close.words)

    def test_awkward_values_stay_inside_the_axes(self):
        for values in [[0.0, 0.0], [-1.7e308, 1.7e308], [5e-324, 1e-323], [1.7e9, 1.7e9 + 10]]:
            chart = Drawn(scatter_charts([[v, v] for v in values] + [[1, 1e999]])[0].element(""))
            (left, bottom), (right, top) = chart.lines()[0]
            inside = [left <= x <= right and top <= y <= bottom for x, y in chart.dots()]
            self.assertEqual(inside, [True, True])

    def test_rows_of_one_date_and_runs_of_many_dates_are_averaged(self):
        for count, points, note in [(3, 3, "that date's rows"), (600, 300, "over 2 dates")]:
            times = [f"2024-01-31 {k // 60:02}:{k % 60:02}" for k in range(count)]
            rows = [{"date": t, "truth": [v], "predicted": [1]} for t in times for v in (0, 2)]
            (card,) = forecast_cards({"name": "y"}, 0, rows)
            chart = Drawn(re.search("<svg.*?</svg>", card)[0])
            actual, forecast = chart.lines()[:2]
            self.assertEqual((len(actual), actual), (points, forecast))
            self.assertIn(note, words_of(card))
            self.assertIn("2024-01-31 00:00", chart.words)

    def test_a_perfect_roc_curve_runs_up_and_then_across(self):
        chance, curve = Drawn(roc_chart([[0, 0], [0, 1], [1, 1]]).element("")).lines()[:2]
        self.assertEqual(curve[1], (chance[0][0], chance[1][1]))

    def test_weights_are_blue_above_zero_and_orange_below(self):
        (positive, negative), (zero, _) = pixels(signed_png([0.1, -0.5, 0.0, 0.0]))
        self.assertEqual((positive[3], negative[3], zero[3]), (51, 255, 0))
        self.assertTrue(positive[2] > positive[0] and negative[0] > negative[2])
