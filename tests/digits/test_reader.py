"""Finding, framing and reading digits, on images that are drawn here by other means."""

import json
import math
import random
import unittest
from unittest import mock

from purenet import MLP, Conv2D, Dense, Dropout, Sequential, from_dict, to_dict
from purenet.digits import DigitReader, make_digits, train_reader
from purenet.digits.features import direction_maps
from purenet.digits.page.grids import fold_row, spread_light
from purenet.digits.page.pieces import ink_pieces
from purenet.digits.reader.examples import render_digit_chunk
from purenet.digits.recipes import HANDWRITING, QUICK, recipe_for_examples, recipe_network
from purenet.digits.render.writer import DigitWriter
from purenet.digits.seeing import images_to_features
from purenet.digits.settings import check_reader_settings, settings_for_rows
from purenet.rng import Rng

from ..helpers.pages import LIGHTS, SHAPES, cropped, drawn, on_paper, pen_lines, quick_reader


def likeness(a, b):
    return sum(u * v for u, v in zip(a, b)) / math.hypot(*a) / math.hypot(*b)


class ReaderTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.reader = quick_reader()

    def assert_reads(self, make):
        self.assertEqual(self.reader.predict(make(digit) for digit in SHAPES), list(SHAPES))

    def test_the_quick_recipe_reads_fresh_digits(self):
        self.assertGreaterEqual(self.reader.score(*make_digits(100, seed=99)), 0.98)

    def test_probabilities(self):
        (row,) = self.reader.predict_proba([drawn(7)])
        self.assertEqual(self.reader.classes_, list(range(10)))
        self.assertAlmostEqual(sum(row), 1)
        self.assertEqual(self.reader.predict([]), [])

    def test_place_polarity_and_range_change_nothing(self):
        seen = self.reader.see(drawn(4))
        for image in (
            drawn(4, corner=(25, 3)),
            [[1 - tone for tone in row] for row in drawn(4)],
            [tuple(int(200 - 150 * tone) for tone in row) for row in drawn(4)],
        ):
            self.assertGreater(likeness(self.reader.see(image), seen), 0.999)

    def test_a_leaning_digit_is_stood_up_and_centred(self):
        leaning = [[0.0] * (y // 2) + row + [0.0] * (30 - y // 2) for y, row in enumerate(drawn(0))]
        seen = self.reader.see(leaning)
        self.assertGreater(likeness(seen, self.reader.see(drawn(0))), 0.9)
        for place in (lambda i: i % 16, lambda i: i // 16):
            middle = sum(place(i) * tone for i, tone in enumerate(seen)) / sum(seen)
            self.assertAlmostEqual(middle, 7.5, delta=0.4)

    def test_uneven_light_with_noise_and_specks(self):
        for name, light in LIGHTS.items():
            with self.subTest(name):
                self.assert_reads(lambda d, light=light: on_paper(drawn(d), light, 0.02, specks=6))

    def test_faint_pencil(self):
        self.assert_reads(lambda d: on_paper(drawn(d), LIGHTS["slope"], 0.005, strength=0.2))

    def test_pens_and_sizes(self):
        self.assert_reads(lambda d: drawn(d, 250, 1, (300, 300)))
        self.assert_reads(lambda d: drawn(d, 40, 9))
        self.assert_reads(lambda d: drawn(d, 8, 1, (10, 10), (0, 0)))

    def test_a_small_digit_in_a_screenshot(self):
        self.assert_reads(lambda d: drawn(d, 14, 2, (1920, 1080), (1500, 200)))

    def test_digits_that_touch_the_frame(self):
        self.assert_reads(lambda d: cropped(drawn(d, pen=7)))
        self.assert_reads(lambda d: [[1 - t for t in row] for row in cropped(drawn(d, pen=7))])

    def test_a_loose_stroke_stays_and_a_blot_goes(self):
        broken = drawn(7)
        broken[30:33] = [[0.0] * 70] * 3
        self.assertGreater(likeness(self.reader.see(broken), self.reader.see(drawn(7))), 0.9)
        blotted = drawn(7)
        for row in blotted[52:56]:
            row[62:66] = [1.0] * 4
        self.assertEqual(self.reader.see(blotted), self.reader.see(drawn(7)))

    def test_blank_images_are_refused_by_number(self):
        nothing = [[0.0] * 70] * 60
        blanks = [nothing, [1.0] * 256, [[0.5]], on_paper(nothing, LIGHTS["grey"], specks=9)]
        blanks += [on_paper(nothing, light, n) for light in LIGHTS.values() for n in (0, 0.02)]
        for number, blank in enumerate(blanks):
            with self.subTest(number), self.assertRaisesRegex(ValueError, "image 1 is blank"):
                self.reader.predict([drawn(7), blank])

    def test_damaged_images_are_refused_by_number(self):
        for error, words, image in (
            (ValueError, "ragged", [[0, 1], [0]]),
            (ValueError, "NaN", [[0, 1], [0, math.nan]]),
            (ValueError, "infinity", [0, 1, 0, math.inf]),
            (ValueError, "empty", []),
            (ValueError, "empty", [[]]),
            (ValueError, "not a square", [0.0] * 255),
            (TypeError, "red, green and blue", [[(0, 0, 0, 0)]]),
            (TypeError, "one number", [[None]]),
            (TypeError, "list of rows", "seven.png"),
        ):
            with self.subTest(words), self.assertRaisesRegex(error, f"image 1 .*{words}"):
                self.reader.predict([drawn(7), image])

    def test_any_shape_of_image_gives_a_picture_or_is_called_blank(self):
        rng = random.Random(0)
        for _ in range(150):
            w, h = (rng.choice((1, 2, 5, 12, 13, 30, 90)) for _ in range(2))
            share = rng.random() ** 3
            image = [[rng.random() * (rng.random() < share) for _ in range(w)] for _ in range(h)]
            for frame in ("upright", "strokes", "drawing", "object", "whole"):
                try:
                    (row,) = images_to_features({**QUICK["settings"], "frame": frame}, [image])
                except ValueError as error:
                    self.assertIn("blank", str(error))
                else:
                    self.assertTrue(len(row) == 256 and 0 <= min(row) <= max(row) <= 1)


class LearningTest(unittest.TestCase):
    def test_fit_learns_odd_digits_one_at_a_time_and_keeps_the_rest(self):
        reader = from_dict(to_dict(quick_reader()))

        def odd(lines, height):
            return pen_lines(lines, height, 3, (70, 60), (10, 10))

        peak = [[(0, 1), (0.45, 0), (0.9, 1)]]
        cup = [[(0, 0), (0.1, 0.9), (0.5, 1), (0.8, 0.9), (0.9, 0)]]
        unseen = [odd(peak, 33), odd(cup, 33)]
        self.assertEqual(reader.score(unseen, [3, 5]), 0)
        reader.fit([odd(peak, 40)], [3]).fit([odd(cup, 40)], ["5"])
        self.assertEqual(reader.predict(unseen), [3, 5])
        self.assertGreater(reader.score(*make_digits(30, seed=99)), 0.96)
        self.assertEqual(reader.fit([odd(cup, 40)], [0]).predict(unseen), [3, 0])

    def test_a_refused_lesson_changes_nothing(self):
        reader = from_dict(before := to_dict(quick_reader()))
        for words, images, labels in [
            ("the classes are", [drawn(7)], [12]),
            ("image 1 is blank", [drawn(7), [0.0] * 64], [7, 1]),
            ("same length", [drawn(7)], [7, 7]),
        ]:
            self.assertRaisesRegex(ValueError, words, reader.fit, images, labels)
        self.assertEqual(to_dict(reader), before)

    def test_symbols_keep_their_names_their_boxes_and_their_lean(self):
        symbols = {
            "box": [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]],
            "=": [[(0, 0.2), (1, 0.2)], [(0, 0.8), (1, 0.8)]],
            "/": [[(0.8, 0), (0.2, 1)]],
            "\\": [[(0.2, 0), (0.8, 1)]],
        }

        def images(height):
            return [pen_lines(lines, height, 2, (60, 60), (8, 8)) for lines in symbols.values()]

        reader = from_dict(to_dict(train_reader(images(40), list(symbols), hidden=[16], epochs=4)))
        self.assertEqual(reader.classes_, sorted(symbols))
        self.assertEqual([reader.read(image) for image in images(29)], list(symbols))

    @mock.patch("purenet.digits.reader.training.train_reader", lambda fast: quick_reader())
    def test_classes_that_are_only_numbered_are_not_mixed_with_digits(self):
        images = [drawn(7), drawn(4)]
        for labels, frame in ([7, 4], "upright"), ([0, 1], "drawing"):
            reader = train_reader(images, labels, per_class=20, hidden=[16], epochs=3)
            self.assertEqual((reader.settings["frame"], reader.predict(images)), (frame, labels))

    def test_framed_rows_read_alike_flat_nested_or_inverted(self):
        rows, labels = make_digits(30, seed=1, shift=0, scale=1)
        reader = train_reader(rows, [1 + n for n in labels], framed=True, hidden=[16], epochs=8)
        self.assertEqual(reader.classes_, list(range(1, 11)))
        for images in (rows[:30], [[1 - tone for tone in row] for row in rows[:30]]):
            nested = [fold_row(row, 16) for row in images]
            self.assertEqual(reader.predict_proba(images), reader.predict_proba(nested))
        self.assertGreater(reader.score(rows, [1 + n for n in labels]), 0.6)
        self.assertEqual(max(reader.see([1 - tone for tone in rows[0]])[:16]), 0)

    def test_a_convolution_fits_any_side_and_any_recipe(self):
        for side in (2, 3, 8, 11, 16, 21, 28, 64):
            settings = {**QUICK["settings"], "size": side}
            net = recipe_network(recipe_for_examples(settings, 100, {"conv": True}), 3, 0)
            self.assertEqual((type(net.layers[0]), net.sizes[0]), (Conv2D, side * side))
        for handwriting in (False, True):
            reader = train_reader(handwriting=handwriting, conv=True, per_class=2, epochs=1)
            self.assertIsInstance(reader.net.layers[0], Conv2D)
            self.assertEqual(len(from_dict(to_dict(reader)).marks(drawn(7))), 1)

    def test_any_network_and_sound_classes(self):
        net = Sequential([Dense(4, "tanh"), Dropout(0.1), Dense(2, "softmax")], input_shape=256)
        self.assertIn(DigitReader(net, QUICK["settings"], ["a", "b"]).read(drawn(7)), "ab")
        for classes in (["a"], ["a", "a"], [0.5, 1]):
            self.assertRaises((ValueError, TypeError), DigitReader, net, QUICK["settings"], classes)
        self.assertRaisesRegex(TypeError, "colour", train_reader, colour=1)


class FeatureTest(unittest.TestCase):
    def test_recipes_give_what_a_reader_would_see(self):
        for recipe in (QUICK, HANDWRITING):
            digits, writer, rng = list(range(10)) * 15, DigitWriter(**recipe["variations"]), Rng(3)
            x, _ = render_digit_chunk(recipe, digits, Rng(3))
            rows = [writer.write(digit, rng) for digit in digits]
            seen = images_to_features(recipe["settings"], rows)
            self.assertEqual(len(x[0]), check_reader_settings(recipe["settings"]))
            differing = [fold_row(row, writer.size) for row, a, b in zip(rows, x, seen) if a != b]
            self.assertLessEqual(len(differing), 3)
            for ink in differing:  # only where a crumb has broken off, which may be swept up
                self.assertGreater(len(ink_pieces(ink, 0.0)), 1)

    def test_an_edge_lands_in_the_map_of_its_direction(self):
        ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
        for way, (dx, dy) in enumerate(ways):
            ramp = [0.5 + (dx * (x - 8) + dy * (y - 8)) / 32 for y in range(16) for x in range(16)]
            middle = direction_maps(ramp, 16)[12 * 8 : 13 * 8]
            self.assertEqual([i for i, strength in enumerate(middle) if strength], [way])

    def test_spread_light_matches_its_definition(self):
        rng = random.Random(0)
        grid = [[rng.random() for _ in range(11)] for _ in range(9)]
        for side in (1, 2, 5, 7):
            expected = [
                [max(max(r[x : x + side]) for r in grid[y : y + side]) for x in range(12 - side)]
                for y in range(10 - side)
            ]
            self.assertEqual(spread_light(grid, side, 0), expected)


class SettingsTest(unittest.TestCase):
    def test_pen_strokes_are_framed_like_the_training_rows(self):
        rows = [sum(drawn(digit, 18, 2, (28, 28), (4, 4)), []) for digit in SHAPES]
        settings = settings_for_rows(rows)
        self.assertEqual(json.loads(json.dumps(settings)), settings)
        self.assertEqual((settings["size"], settings["frame"]), (28, "strokes"))
        self.assertEqual(images_to_features(settings, rows), rows)
        (seen,) = images_to_features(settings, [drawn(0, 180, 20, (300, 260))])
        self.assertAlmostEqual(sum(max(seen[y : y + 28]) for y in range(0, 784, 28)), 20, delta=1.5)

    def test_a_filled_object_keeps_its_greys_and_its_lean(self):
        shirt = [[(4 <= x - y // 4 < 18) * (13 + y) / 40 for x in range(28)] for y in range(28)]
        settings = settings_for_rows([sum(shirt, [])])
        self.assertEqual(settings["frame"], "object")
        strap = [float(x == 9) for y in range(28) for x in range(28)]
        self.assertEqual(settings_for_rows([sum(shirt, []), strap, strap])["frame"], "object")
        (seen,) = images_to_features(settings, [[[1 - tone for tone in row] for row in shirt]])
        for a, b in zip(seen, sum(shirt, [])):
            self.assertAlmostEqual(a, b)

    def test_damaged_settings_are_refused(self):
        good = QUICK["settings"]
        bad = [None, [], {}, {**good, "extra": 1}]
        bad += [{**good, key: value} for key in good for value in (None, True, "x", [], -1, 1e9)]
        bad += [{**good, "size": 10**6}, {**good, "size": 16.0}, {**good, "fill": math.nan}]
        for settings in bad:
            with self.subTest(settings):
                self.assertRaises(ValueError, check_reader_settings, settings)
        with self.assertRaisesRegex(ValueError, "256 features"):
            DigitReader(MLP([64, 10]), good)
