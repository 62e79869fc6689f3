"""Finding, framing and reading digits, on images that are drawn here by other means."""

import json
import math
import random
import unittest

from purenet import MLP, Adam, fit
from purenet.digits import DigitReader, make_digits
from purenet.digits.features import direction_maps, images_to_features
from purenet.digits.paper import spread_light
from purenet.digits.reader import check_reader_settings, settings_for_images
from purenet.digits.recipes import HANDWRITING, QUICK, recipe_digits

# Polylines in a unit square. None of them comes from the renderer's glyphs.
RING = [(0.5 + 0.33 * math.sin(k / 3), 0.5 + 0.5 * math.cos(k / 3)) for k in range(20)]
SHAPES = {
    0: [RING],
    2: [[(0.2, 0.2), (0.4, 0), (0.7, 0.05), (0.78, 0.3), (0.2, 1), (0.85, 1)]],
    4: [[(0.3, 0), (0.15, 0.6), (0.9, 0.6)], [(0.7, 0.1), (0.7, 1)]],
    7: [[(0.15, 0), (0.85, 0), (0.4, 1)]],
}


def drawn(digit, height=40, pen=4, page=(70, 60), corner=(10, 10)):
    """White ink on black, from a square pen."""
    image = [[0.0] * page[0] for _ in range(page[1])]
    for line in SHAPES[digit]:
        for (x0, y0), (x1, y1) in zip(line, line[1:]):
            for step in range(2 * height):
                t = step / (2 * height)
                x = corner[0] + int(height * (x0 + t * (x1 - x0)))
                y = corner[1] + int(height * (y0 + t * (y1 - y0)))
                for row in image[y : y + pen]:
                    row[x : x + pen] = [1.0] * pen
    return image


def on_paper(ink, light, noise=0.0, strength=0.8, specks=0):
    """Dark ink under `light`, a function of the place on the page."""
    rng = random.Random(1)
    h, w = len(ink), len(ink[0])
    image = [
        [light(x / w, y / h) * (1 - strength * ink[y][x]) + rng.gauss(0, noise) for x in range(w)]
        for y in range(h)
    ]
    for _ in range(specks):
        image[rng.randrange(h)][rng.randrange(w)] = 0.0
    return image


def cropped(image):
    for _ in range(2):
        image = [list(line) for line in zip(*[row for row in image if any(row)])]
    return image


def likeness(a, b):
    return sum(u * v for u, v in zip(a, b)) / math.hypot(*a) / math.hypot(*b)


LIGHTS = {
    "grey": lambda x, y: 0.6,
    "slope": lambda x, y: 0.5 + 0.3 * x + 0.2 * y,
    "vignette": lambda x, y: 1 - (x - 0.4) ** 2 - 0.6 * (y - 0.5) ** 2,
    "shadow": lambda x, y: 0.7 + 0.2 * math.tanh(20 * (x - 0.4)),
}


class ReaderTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        x, y, _ = recipe_digits(QUICK, QUICK["per_class"], 0)
        net = MLP([256, *QUICK["hidden"], 10], seed=0)
        optimizer = Adam(QUICK["rate"], final_rate=0.0)
        fit(net, x, y, optimizer=optimizer, epochs=QUICK["epochs"], batch_size=QUICK["batch_size"])
        cls.reader = DigitReader(net, QUICK["settings"])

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
            (TypeError, "one number", [[(0, 0, 0)]]),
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
            for frame in ("upright", "strokes", "object"):
                try:
                    (row,) = images_to_features({**QUICK["settings"], "frame": frame}, [image])
                except ValueError as error:
                    self.assertIn("blank", str(error))
                else:
                    self.assertTrue(len(row) == 256 and 0 <= min(row) <= max(row) <= 1)


class FeatureTest(unittest.TestCase):
    def test_recipes_give_what_a_reader_would_see(self):
        for recipe in (QUICK, HANDWRITING):
            calls = []
            x, y, _ = recipe_digits(recipe, 15, 3, lambda *call, calls=calls: calls.append(call))
            images, labels = make_digits(15, 3, **recipe["variations"])
            seen = images_to_features(recipe["settings"], images)
            self.assertEqual((y, calls[-1]), (labels, (150, 150)))
            self.assertEqual(len(x[0]), check_reader_settings(recipe["settings"]))
            self.assertLessEqual(sum(a != b for a, b in zip(x, seen)), 1)  # a crumb may be swept up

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
        settings = settings_for_images(rows)
        self.assertEqual(json.loads(json.dumps(settings)), settings)
        self.assertEqual((settings["size"], settings["frame"]), (28, "strokes"))
        self.assertEqual(images_to_features(settings, rows), rows)
        (seen,) = images_to_features(settings, [drawn(0, 180, 20, (300, 260))])
        self.assertAlmostEqual(sum(max(seen[y : y + 28]) for y in range(0, 784, 28)), 20, delta=1.5)

    def test_a_filled_object_keeps_its_greys_and_its_lean(self):
        shirt = [[(4 <= x - y // 4 < 18) * (13 + y) / 40 for x in range(28)] for y in range(28)]
        settings = settings_for_images([sum(shirt, [])])
        self.assertEqual(settings["frame"], "object")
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
