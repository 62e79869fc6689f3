"""Pages on which paper and writing are easily taken for each other."""

import math

from purenet.digits.page.desk import card_box
from purenet.digits.page.paper import ink_is_light
from purenet.digits.page.pieces import even_pen, ink_pieces
from purenet.digits.page.writing import find_writing

from ..helpers.common import Case
from ..helpers.pages import on_paper, quick_reader, rule


def strokes(width, height, pen, *lines, ink=None, tone=1.0):
    ink = ink or [[0.0] * width for _ in range(height)]
    for line in lines:
        for start, end in zip(line, line[1:]):
            rule(ink, start, end, pen, tone)
    return ink


def lit(ink, light=lambda x, y: 0.8 + 0.1 * x, strength=0.8):
    return on_paper(ink, light, 0.003, strength)


class HardPageTest(Case):
    def assert_boxes(self, image, *expected):
        """The characters lie in these boxes, from left to right, give or take three pixels."""
        found = sorted(mark["box"] for mark in quick_reader().marks(image))
        self.assertEqual(len(found), len(expected), found)
        for box, wanted in zip(found, expected):
            self.assertLessEqual(max(abs(a - b) for a, b in zip(box, wanted)), 3, found)

    def test_a_small_page_on_a_large_desk_is_not_a_chalk_zero(self):
        ink = strokes(120, 120, 1, [(55, 52), (65, 52), (58, 68)])
        image = lit(ink, lambda x, y: 0.9 if max(abs(x - 0.5), abs(y - 0.5)) < 0.14 else 0.2)
        self.assert_boxes(image, (55, 52, 66, 69))

    def test_a_page_half_in_shadow_is_still_a_page(self):
        def light(x, y):
            return 0.1 if max(abs(x - 0.5), abs(y - 0.5)) > 0.21 else 0.9 if y < 0.48 else 0.4

        ink = strokes(240, 240, 4, [(106, 100), (134, 100), (116, 140)])
        self.assert_boxes(lit(ink, light), (106, 100, 138, 144))

    def test_a_page_is_found_on_streaked_wood_and_in_a_pool_of_light(self):
        ink = strokes(96, 96, 2, [(42, 40), (54, 40), (46, 56)])
        for desk in (
            lambda x, y: 0.5 if 96 * y % 9 < 2 else 0.2,
            lambda x, y: 0.2 + 0.15 * (x > 0.5),
        ):

            def light(x, y, desk=desk):
                return desk(x, y) if max(abs(x - 0.5), abs(y - 0.5)) > 0.25 else 0.9

            self.assert_close(card_box(lit(ink, light)), (19, 19, 78, 78), 2)  # the page and a rim

    def test_dark_writing_shows_that_a_dim_patch_is_a_page(self):
        def light(x, y):
            return 0.35 if max(abs(x - 0.5), abs(y - 0.5)) > 0.24 else 0.55 + 1.45 * max(0, x - 0.5)

        ink = strokes(120, 120, 5, [(46, 42), (64, 42), (52, 70)])
        self.assertFalse(ink_is_light(lit(ink, light)))

    def test_a_bold_chalk_zero_is_not_a_page(self):
        for hole in range(6, 30, 3):
            radii = [[math.hypot(x - 40, y - 40) for x in range(80)] for y in range(80)]
            self.assertIsNone(card_box([[float(hole < r < 34) for r in row] for row in radii]))

    def test_a_streak_beside_the_writing_is_no_character(self):
        ink = strokes(100, 80, 3, [(20, 20), (36, 20), (26, 44)])
        self.assert_boxes(lit(strokes(0, 0, 12, [(60, 56), (80, 56)], ink=ink)), (20, 20, 39, 47))

    def test_the_stem_of_a_closely_cropped_seven_is_not_a_border(self):
        ink = strokes(40, 66, 4, [(3, 16), (6, 4), (32, 4), (32, 59)])
        self.assert_boxes(lit(ink), (3, 4, 36, 63))

    def test_the_stem_and_bar_of_a_closely_cropped_four_stay(self):
        ink = strokes(76, 74, 7, [(12, 3), (1, 48), (67, 48)], [(56, 1), (58, 66)])
        self.assert_boxes(lit(ink), (1, 1, 74, 73))
        ink = strokes(76, 74, 7, [(14, 3), (1, 50), (52, 48)], [(56, 1), (58, 66)])
        self.assert_boxes(lit(ink), (1, 1, 65, 73))

    def test_a_stem_that_runs_from_rule_to_rule_stays(self):
        ink = strokes(90, 90, 4, [(52, 28), (36, 28), (34, 42), (52, 42)], [(52, 26), (52, 62)])
        strokes(90, 90, 1, [(0, 25), (89, 25)], [(0, 66), (89, 66)], ink=ink, tone=0.9)
        strokes(90, 90, 2, [(0, 66), (88, 66)], [(0, 24), (88, 24)], ink=ink, tone=0.7)
        self.assert_boxes(lit(ink), (34, 26, 56, 66))

    def test_a_closely_cropped_number_may_begin_with_a_one(self):
        sevens = [[(x, 5), (x + 24, 5), (x + 8, 50)] for x in (24, 60, 96)]
        ink = strokes(128, 60, 4, [(2, 7), (2, 48)], *sevens)
        boxes = [(x, 5, x + 28, 54) for x in (24, 60, 96)]
        self.assert_boxes(lit(ink), (2, 7, 6, 52), *boxes)

    def test_rules_are_taken_from_a_picture_as_small_as_mnist(self):
        ink = strokes(28, 28, 2, [(8, 5), (18, 5), (11, 22)])
        strokes(28, 28, 1, [(0, 9), (27, 9)], [(0, 22), (27, 22)], ink=ink, tone=0.6)
        self.assert_boxes(on_paper(ink, lambda x, y: 1.0), (8, 5, 20, 24))

    def test_a_crisp_box_that_climbs_in_steps_is_rubbed_out(self):
        ink = strokes(76, 76, 1, [(23, 23), (53, 24.9), (51.1, 54), (21.9, 52.1), (23, 23)])
        strokes(76, 76, 3, [(41, 25), (35, 45)], ink=ink)
        self.assert_boxes(lit(ink), (35, 25, 44, 48))

    def test_a_round_shadow_is_not_ink(self):
        ink = strokes(100, 100, 3, [(40, 30), (60, 30), (46, 64)])
        image = lit(
            ink, lambda x, y: 0.7 + 0.2 * math.tanh(30 * (math.hypot(x - 0.4, y - 0.4) - 0.3))
        )
        self.assert_boxes(image, (40, 30, 63, 67))

    def test_soft_specks_and_a_folded_page_are_blank(self):
        def specks(x, y):
            near = min(math.hypot(x - 0.3, y - 0.4), math.hypot(x - 0.6, y - 0.7))
            return 0.9 - 0.4 * math.exp(-((near / 0.016) ** 2))

        def fold(x, y):
            return 0.9 - 0.17 * (x + y / 4 > 0.5) * math.exp(
                -20 * math.hypot(x - 0.4, y - 0.5) ** 2
            )

        for light in (specks, fold):
            with self.subTest(light.__name__):
                self.assert_refuses("blank", find_writing, lit(strokes(150, 150, 0), light))

    def test_a_tiny_digit_that_is_broken_in_two_is_not_blank(self):
        ink = strokes(20, 20, 2, [(10, 5), (9, 7)], [(9, 10), (9, 12)])
        self.assertEqual(len(find_writing(ink).pieces), 2)

    def test_pale_ink_is_evened_out_unless_that_would_fill_a_bold_digit_s_loops(self):
        for pen, darkest in (1, 0.39), (6, 0.6):
            ink = strokes(20, 20, pen, [(2, 2), (12, 2), (12, 12), (2, 12), (2, 2)], tone=0.6)
            self.assertAlmostEqual(max(map(max, even_pen(ink_pieces(ink, 0.0)[0]))), darkest)

    def test_a_faint_crease_across_the_page_is_not_a_one(self):
        image = lit(strokes(80, 80, 2, [(58, 0), (24, 78)]), strength=0.1)
        self.assertRaisesRegex(ValueError, "blank", find_writing, image)

    def test_a_dark_border_all_round_a_cell_is_not_the_paper(self):
        ink = strokes(64, 64, 3, [(0, 0), (61, 0), (61, 61), (0, 61), (0, 0)])
        strokes(0, 0, 4, [(22, 16), (42, 16), (28, 44)], ink=ink)
        self.assert_boxes(on_paper(ink, lambda x, y: 0.9), (22, 16, 46, 48))

    def test_a_cell_s_border_is_not_the_stem_of_a_digit_that_touches_it(self):
        ink = strokes(64, 64, 3, [(0, 0), (0, 63)], [(3, 30), (22, 30), (8, 58)])
        self.assert_boxes(lit(ink), (3, 30, 25, 61))

    def test_the_tops_of_a_row_of_zeros_are_no_ruled_line(self):
        loops = [[(x, 20), (x + 8, 50), (x + 22, 50), (x + 30, 20)] for x in range(20, 140, 30)]
        ink = strokes(160, 70, 2, [(20, 20), (140, 20)], *loops)
        (piece,) = find_writing(lit(ink)).pieces
        self.assertGreaterEqual(len(piece.cells), sum(map(sum, ink)))

    def test_a_bar_above_a_grid_does_not_hide_its_lines(self):
        ink = strokes(150, 130, 8, [(18, 14), (124, 18)])
        strokes(0, 0, 2, *[[(20, y), (128, y)] for y in (32, 112)], ink=ink)
        strokes(0, 0, 2, *[[(x, 32), (x, 112)] for x in (20, 74, 128)], ink=ink)
        strokes(0, 0, 4, *[[(x, 56), (x + 20, 56), (x + 6, 86)] for x in (36, 90)], ink=ink)
        self.assert_boxes(lit(ink), (36, 56, 60, 90), (90, 56, 114, 90))
