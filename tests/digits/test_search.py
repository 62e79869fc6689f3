"""Cutting a line, scoring its runs, and choosing among its readings."""

import json
import math
import random
from unittest import mock

from purenet import from_dict
from purenet.digits.page.cutting import candidate_runs, cut_line
from purenet.digits.page.pieces import ink_pieces
from purenet.digits.page.text_lines import Line
from purenet.digits.reader import scorer_training
from purenet.digits.reader.scorer import RUN_KINDS, kind_chances, unpack_weights
from purenet.digits.reader.scorer_training import line_examples, scorer_layers, train_scorer
from purenet.digits.reader.search import Run, best_reading, close_rivals, read_line, weigh_runs
from purenet.matrix import argmax
from purenet.rng import Rng

from ..helpers.common import ROOT, Case
from ..helpers.pages import MARKS, number, pen_lines, quick_reader, rule


def line_of(image):
    return Line(ink_pieces(image, 0.0), (len(image), len(image[0])))


def written(*marks, page=(220, 110), pen=4):
    """Each mark is a character, its left and top in heights, and its size."""
    lines = [
        [(left + size * x, top + size * y) for x, y in line]
        for character, left, top, size in marks
        for line in MARKS[character]
    ]
    return pen_lines(lines, 40, pen, page, (20, 30))


def all_readings(runs, start, count):
    if start == count:
        return [[]]
    firsts = [run for run in runs if run.start == start]
    return [[run, *rest] for run in firsts for rest in all_readings(runs, run.end, count)]


class Search(Case):
    def test_the_search_agrees_with_trying_every_reading(self):
        rng = random.Random(0)
        for count in range(1, 9):
            spans = [(a, b) for a in range(count) for b in range(a + 1, count + 1)]
            spans = [(a, b) for a, b in spans if b == a + 1 or rng.random() < 0.6]
            runs = [Run(a, b, None, "digit", rng.uniform(-3, 1)) for a, b in spans]
            readings = all_readings(runs, 0, count)
            scores = [math.exp(sum(run.score for run in reading)) for reading in readings]
            self.assertEqual(best_reading(runs, count), readings[scores.index(max(scores))])
            weigh_runs(runs, count)
            for run in runs:
                through = sum(s for s, reading in zip(scores, readings) if run in reading)
                self.assertAlmostEqual(run.probability, through / sum(scores))

    def test_a_rival_must_mean_something_else_and_score_nearly_as_well(self):
        line = line_of(number("11"))
        fragments = cut_line(line, line.pieces)
        for kind, score, rivals in ("-", -0.1, ["-"]), ("-", -2, []), (".", -0.1, []):
            runs = [Run(0, 1, None, ".", 0), Run(0, 2, None, kind, score), Run(1, 2, None, ".", 0)]
            weigh_runs(runs, 2)
            self.assertEqual(close_rivals(runs[0], runs, fragments), rivals)

    def test_cutting_loses_no_ink_and_offers_each_touching_digit(self):
        line = line_of(number("000", pace=0.72))
        fragments = cut_line(line, [])
        cells = [cell for fragment in fragments for cell in fragment.ink.cells]
        self.assertEqual(sorted(cells), sorted(line.pieces[0].cells))
        spans = [
            (fragments[a].start, fragments[b - 1].end) for a, b in candidate_runs(line, fragments)
        ]
        for left in (37, 66, 94):
            self.assertTrue(any(math.dist(span, (left, left + 30)) < 6 for span in spans), left)

    def test_a_cut_goes_along_a_shared_wall_and_not_through_a_loop(self):
        """Two boxes share a wall 4 cells thick, in columns 46 to 49."""
        boxes = [[(x, 0), (x + 0.65, 0), (x + 0.65, 1), (x, 1), (x, 0)] for x in (0, 0.65)]
        line = line_of(pen_lines(boxes, 40, 4, (100, 100), (20, 30)))
        halfway = [[x for y, x, _ in a.ink.cells if y == 50] for a in cut_line(line, [])]
        self.assertEqual(len([xs for xs in halfway if set(xs) & {46, 47, 48, 49}]), 2)

    def test_the_reader_must_be_surer_of_what_looks_like_a_letter(self):
        for text, is_doubted in ("M", True), ("2", False):
            runs = read_line(line_of(number(text)), lambda _: [0.55] + [0.05] * 9)
            self.assertEqual([bool(run.rivals) for run in runs], [is_doubted])


class Scorer(Case):
    def test_the_weights_fit_the_renderer_and_the_features(self):
        """If this fails, run `python -m tests.benchmarks.scorer`."""
        hits = []
        for seed in range(12):
            for row, label in zip(*line_examples(Rng(1, seed))):
                chances = kind_chances(row)
                hits.append(max(chances, key=chances.get) == RUN_KINDS[label])
        self.assertGreater(sum(hits) / len(hits), 0.85)

    def test_a_scorer_learns_from_centred_rows_and_takes_plain_ones(self):
        rows, labels = [[100.0 + i % 2] for i in range(40)], [0, 1] * 20
        with mock.patch.object(scorer_training, "line_examples", return_value=(rows, labels)):
            outputs = train_scorer(lines=1, epochs=30).predict(rows[:2])
        self.assertEqual(list(map(argmax, outputs)), [0, 1])

    def test_a_digit_that_swallows_a_point_is_a_wrong_run(self):
        kinds, totals = ["digit", "."], [100.0, 3.0]
        for held, kind in ([100.0, 0.0], "digit"), ([100.0, 3.0], "wrong"), ([0.0, 3.0], "."):
            match = scorer_training.symbol_matches(held, totals, kinds)
            self.assertEqual(scorer_training.run_kind(held, totals, match, [1, 1], kinds), kind)

    def test_trained_weights_survive_their_packing(self):
        net = train_scorer(lines=2, epochs=1)
        for (units, biases), weights, exact in zip(scorer_layers(net), net.weights, net.biases):
            self.assert_close(unpack_weights(units), weights, 0.01)
            self.assert_close(biases, exact, 0.001)


class Lines(Case):
    def assert_reads(self, image, text):
        self.assertEqual(quick_reader().read(image), text)

    def test_small_zeros_are_digits(self):
        zeros = [("0", left, 0.55, 0.45) for left in (1, 1.5, 2)]
        self.assert_reads(written(("7", 0, 0, 1), *zeros, ("4", 2.6, 0, 1), pen=3), "70004")

    def test_signs_close_to_their_digits_or_in_front(self):
        self.assert_reads(written(("2", 0, 0, 1), (".", 0.55, 0, 1), ("4", 1.12, 0, 1)), "2.4")
        self.assert_reads(written(("-", 0, 0, 1), ("4", 0.75, 0, 1), ("2", 1.7, 0, 1)), "-42")
        self.assert_reads(number(".2", pace=0.7), ".2")

    def test_a_long_comma_is_no_one(self):
        self.assert_reads(rule(number("2 70", pace=0.8), (82, 62), (77, 81), 4), "2,70")

    def test_a_fraction_is_doubted(self):
        image = written(("7", 0, 0, 1), ("1", 1, -0.2, 0.55), ("2", 1.7, 0.6, 0.6), pen=3)
        self.assertRegex(quick_reader().read(rule(image, (96, 22), (70, 78), 3)), r"^7\?+$")

    def test_a_close_column_is_not_one_broken_digit(self):
        column = [(digit, 0, 1.22 * i, 1) for i, digit in enumerate("2740")]
        self.assert_reads(written(*column, page=(90, 240)), "2\n7\n4\n0")

    def test_digits_at_an_edge_or_in_a_corner(self):
        self.assert_reads([row[49:] for row in number("1000")], "1000")
        self.assert_reads(pen_lines(MARKS["2"], 30, 4, (280, 280), (-5, 0)), "2")

    def test_a_sideways_page_is_named(self):
        for turn in (1, -1):
            image = [list(row)[::turn] for row in zip(*number("2742"))][::-turn]
            self.assert_refuses("turn it upright", quick_reader().read, image)

    def test_readers_saved_without_a_scorer_read_numbers_and_signs(self):
        for version in ("v1", "v2"):
            saved = ROOT / "tests" / "fixtures" / version / "digit_reader.json"
            marks = from_dict(json.loads(saved.read_text())).marks(number("-2.7", pace=0.8))
            self.assertEqual([mark["before"] for mark in marks], ["-", "."])
