"""The renderer, checked against geometry that is worked out here."""

import math
import random
import unittest

from purenet.digits import digit_text, make_digits, render_digit
from purenet.digits.render.glyphs import COMMON_STYLES, GLYPH_STYLES
from purenet.digits.render.pen import pen_stamps, stamp_dots, trace_curve
from purenet.digits.render.writer import fade_ink, wear_glyph
from purenet.rng import Rng

STILL = {"shift": 0, "rotation": 0, "scale": 1, "thickness": 1.5, "slant": 0, "warp": 0}


def inked(row):
    side = math.isqrt(len(row))
    return [(i % side + 0.5, i // side + 0.5, tone) for i, tone in enumerate(row) if tone]


def centre(row):
    return [sum(p[axis] * p[2] for p in inked(row)) / sum(row) for axis in (0, 1)]


def lean(row):
    """The angle of a straight stroke from the vertical."""
    cx, cy = centre(row)
    xy = sum((x - cx) * (y - cy) * tone for x, y, tone in inked(row))
    return math.atan(xy / sum((y - cy) ** 2 * tone for _, y, tone in inked(row)))


def bars(**changes):
    return [render_digit(1, seed, style=0, **{**STILL, **changes}) for seed in range(60)]


class PenTest(unittest.TestCase):
    def test_a_line_is_shaded_by_each_pixels_distance_from_it(self):
        dots = trace_curve([(3.0, 4.0), (12.0, 11.0)], 0.5)
        picture = stamp_dots(dots, (0.0, 0.0), pen_stamps(16, 1.0, 1.0), 16)
        for i, tone in enumerate(picture):
            x, y = i % 16 + 0.5 - 3, i // 16 + 0.5 - 4
            t = min(1, max(0, (9 * x + 7 * y) / 130))
            exact = min(1, max(0, 1.5 - math.hypot(x - 9 * t, y - 7 * t)))
            self.assertAlmostEqual(tone, exact, delta=0.25)

    def test_a_curve_through_points_of_a_circle_stays_near_it(self):
        points = [
            (10 * math.cos(k * math.pi / 6), 10 * math.sin(k * math.pi / 6)) for k in range(9)
        ]
        dots = trace_curve(points, 0.5)
        self.assertLessEqual(set(points), set(dots))
        for x, y in dots:
            self.assertAlmostEqual(math.hypot(x, y), 10, delta=0.3)


class RenderTest(unittest.TestCase):
    def test_rows_are_balanced_shuffled_and_anti_aliased(self):
        x, y = make_digits(per_class=5)
        self.assertEqual(sorted(y), sorted(list(range(10)) * 5))
        self.assertNotIn(y, (sorted(y), list(range(10)) * 5))
        for row in x:
            self.assertEqual((len(row), min(row)), (256, 0.0))
            self.assertTrue(0.8 < max(row) <= 1.0)
            self.assertTrue(any(0.1 < tone < 0.9 for tone in row))

    def test_a_seed_fixes_the_digits_and_spares_the_global_generator(self):
        state = random.getstate()
        self.assertEqual(make_digits(2, seed=4), make_digits(2, seed=4))
        self.assertNotEqual(make_digits(2, seed=4)[0], make_digits(2, seed=5)[0])
        self.assertEqual(random.getstate(), state)

    def test_every_style_draws_something_of_its_own(self):
        for digit, styles in enumerate(GLYPH_STYLES):
            self.assertGreaterEqual(len(styles), COMMON_STYLES)
            rows = [render_digit(digit, size=24, style=s, **STILL) for s in range(len(styles))]
            self.assertGreaterEqual(len(set(map(tuple, rows))), len(styles) - 1)

    def test_no_stroke_is_cut_off(self):
        wild = {"shift": 8, "scale": (1, 4), "rotation": 3, "thickness": (0.25, 5), "wear": 3}
        for size in (8, 16, 28):
            for variations in ({}, wild):
                for row in make_digits(10, size=size, **variations)[0]:
                    rim = row[:size] + row[-size:] + row[::size] + row[size - 1 :: size]
                    self.assertLess(max(rim), 0.7)  # only a stroke's soft edge gets this far

    def test_shift_reaches_its_limit_and_no_further(self):
        for axis in (0, 1):
            moves = [centre(row)[axis] - 8 for row in bars(shift=1.25)]
            self.assertAlmostEqual(max(moves), 1.25, delta=0.25)
            self.assertAlmostEqual(min(moves), -1.25, delta=0.25)

    def test_rotation_and_slant_reach_their_limits(self):
        for name in ("rotation", "slant"):
            angles = [lean(row) for row in bars(**{name: 0.25})]
            self.assertAlmostEqual(max(angles), 0.25, delta=0.04)
            self.assertAlmostEqual(min(angles), -0.25, delta=0.04)

    def test_a_bar_has_the_area_that_its_scale_thickness_and_size_give(self):
        for size, scale, thickness in ((16, 1, 2), (16, 0.6, 3), (32, 1.2, 1)):
            options = {**STILL, "scale": scale, "thickness": thickness}
            area = (10 * scale * thickness + math.pi * thickness**2 / 4) * (size / 16) ** 2
            self.assertAlmostEqual(sum(render_digit(1, 0, size, 0, **options)) / area, 1, delta=0.1)

    def test_wear_fades_blurs_rounds_corners_and_squashes(self):
        faded = fade_ink([1.0] * 400, 20, 3, Rng(1))
        self.assertTrue(min(faded) < 0.9 < max(faded) == 1)
        bold = {**STILL, "thickness": 4, "wear": 3}
        rows = [render_digit(1, seed, style=0, **bold) for seed in range(30)]
        steps = [max(abs(a - b) for a, b in zip(row, row[1:])) for row in rows]
        self.assertTrue(min(steps) <= 0.5 < max(steps))  # a blurred edge takes two pixels
        corner = [[(-1, -1), (0, -1)], [(0, -1), (0, 1)], [(0, 1), (1, 1)]]
        worn = [wear_glyph(corner, 3, Rng(seed)) for seed in range(100)]
        self.assertEqual({len(glyph) for glyph in worn}, {1, 2, 3})
        self.assertLess(min(-glyph[0][1][1] for glyph in worn), 0.8)  # straying alone leaves 0.865

    def test_bad_arguments_are_named(self):
        for error, name, value in (
            (ValueError, "digit", 10),
            (ValueError, "digit", -1),
            (TypeError, "digit", "7"),
            (TypeError, "digit", 7.0),
            (ValueError, "size", 2),
            (ValueError, "style", 99),
            (ValueError, "shift", -1),
            (ValueError, "rotation", math.nan),
            (ValueError, "scale", (1.2, 0.8)),
            (ValueError, "thickness", (1, 2, 3)),
            (TypeError, "warp", None),
            (TypeError, "seed", 0.5),
            (TypeError, "colour", 1),
        ):
            with self.subTest(name=name, value=value), self.assertRaisesRegex(error, name):
                render_digit(**{"digit": 3, name: value})
        with self.assertRaisesRegex(ValueError, "per_class"):
            make_digits(0)

    def test_text_is_ascii_and_square(self):
        text = digit_text(render_digit(8, size=28))
        self.assertTrue(text.isascii())
        self.assertEqual([len(line) for line in text.split("\n")], [56] * 28)
        for row in ([], [0.0] * 255, [math.nan] * 4):
            self.assertRaises(ValueError, digit_text, row)
