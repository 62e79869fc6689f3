"""Whole numbers, the lines of the paper, and marks that are no digits."""

from functools import cache

from purenet.digits import train_reader
from purenet.export.model import export_text

from ..helpers.common import Case
from ..helpers.pages import LIGHTS, cropped, number, on_paper, pen_lines, quick_reader, rule


def ruled(ink, gap=37, tone=0.6, tilt=0.04):
    for y in range(-3, len(ink), gap):
        rule(ink, (0, y), (len(ink[0]), y + tilt * len(ink[0])), 1, tone)
    return ink


def squared(ink):
    for x in range(5, len(ink[0]), 19):
        rule(ink, (x, 0), (x, len(ink)), 1, 0.4)
    return ruled(ink, 19, 0.4, 0)


def boxed(ink, top=20, bottom=72):
    """The bottom touches the writing."""
    corners = [(22, top), (len(ink[0]) - 20, top), (len(ink[0]) - 20, bottom), (22, bottom)]
    for start, end in zip(corners, corners[1:] + corners):
        rule(ink, start, end, 2)
    return ink


def underlined(ink):
    return rule(ink, (12, 73), (len(ink[0]) - 10, 71), 2)


def combed(ink):
    for x in range(28, len(ink[0]), 40):
        rule(ink, (x, 64), (x, 82), 2)
    return rule(ink, (28, 82), (len(ink[0]) - 30, 82), 2)


def slivered(ink):
    return rule(ink, (3, 0), (4, 0.6 * len(ink)), 2)


def ringed(ink):
    w, h = len(ink[0]), len(ink)
    corners = [
        (10, 50),
        (25, 15),
        (w / 2, 4),
        (w - 25, 15),
        (w - 10, 50),
        (w / 2 + 20, h - 8),
        (25, 85),
    ]
    for start, end in zip(corners, corners[1:] + corners):
        rule(ink, start, end, 2)
    return ink


def photo(ink):
    return on_paper(ink, LIGHTS["slope"], 0.008)


@cache
def handwriting_reader():
    return train_reader(handwriting=True, per_class=200, hidden=[48], batch_size=30, epochs=4)


class Pages(Case):
    def assert_reads(self, image, text):
        self.assertEqual(quick_reader().read(image), text)

    def test_signs_are_read_with_their_numbers(self):
        for text in ("-4", "2.7", "4,0", "20-7", "-2.4\n7,2   -1"):
            for paper in (list, ruled):
                with self.subTest(paper=paper.__name__, text=text):
                    image = photo(paper(number(text, pace=0.8)))
                    self.assert_reads(image, " ".join(filter(None, text.split(" "))))

    def test_other_small_marks_are_dropped_or_doubted(self):
        for text, wanted in {"2:7": "2?", "27.": "27", "27-": "27"}.items():
            self.assert_reads(photo(number(text)), wanted)
        dotted = rule(number("27", pace=1.3), (72, 67), (73, 68), 4)
        self.assert_reads(photo(rule(dotted, (81, 67), (82, 68), 4)), "2?")
        faint = rule(number("27", pace=1.4), (76, 67), (77, 68), 4, 0.55)
        self.assert_reads(photo(faint), "2.?")
        self.assert_reads(photo(rule(faint, (76, 67), (77, 68), 4)), "2.7")

    def test_lines_of_the_paper_go_and_a_straight_one_stays(self):
        for paper in (ruled, squared, boxed, underlined, slivered):
            for text in ("1", "4", "270"):
                with self.subTest(paper=paper.__name__, text=text):
                    self.assert_reads(photo(paper(number(text))), text)

    def test_a_comb_and_a_ring_go(self):
        self.assert_reads(photo(combed(number("2170"))), "2170")
        self.assert_reads(photo(ringed(number("7"))), "7")

    def test_bare_paper_holds_nothing(self):
        for paper in (ruled, squared, boxed, underlined, slivered):
            with self.subTest(paper.__name__):
                self.assert_reads(photo(paper(number("  "))), "")

    def test_a_one_that_reaches_from_line_to_line_or_edge_to_edge(self):
        for text in ("1", "10", "171"):
            with self.subTest(text):
                self.assert_reads(photo(ruled(number(text), 37, 0.6, 0)[4:]), text)
                self.assert_reads(photo(number(text)[30:74]), text)
        self.assert_reads(cropped(number("1201")), "1201")

    def test_a_page_on_a_grained_desk(self):
        for text in ("2", "40"):
            page = photo(number(text))
            desk = [[0.1 + 0.15 * (y % 9 < 6)] * (len(page[0]) + 70) for y in range(170)]
            for row, line in zip(desk[30:], page):
                row[40 : 40 + len(line)] = line
            self.assert_reads(desk, text)

    def test_print_from_the_other_side_is_not_read(self):
        front, back = number("7 "), number(" 0")
        self.assert_reads(photo([[a + b / 4 for a, b in zip(*r)] for r in zip(front, back)]), "7")

    def test_numbers_and_lines_come_in_reading_order(self):
        self.assert_reads(photo(number("20  741\n11\n402")), "20 741\n11\n402")
        self.assert_reads(number("7204172", climb=0.2), "7204172")

    def test_touching_digits_are_cut_apart(self):
        for text in ("20", "00", "7402"):
            self.assert_reads(number(text, pace=0.74), text)

    def test_a_digit_of_separate_strokes_stays_one(self):
        four = [[(0.25, 0), (0.1, 0.6), (0.57, 0.6)], [(0.72, 0), (0.72, 1)]]
        seven = [[(0.1, 0), (0.8, 0)], [(0.8, 0.17), (0.4, 1)]]
        for lines, text in (four, "4"), (seven, "7"):
            self.assertEqual(
                handwriting_reader().read(pen_lines(lines, 40, 4, (70, 60), (9, 9))), text
            )

    def test_small_writing_on_a_large_page_has_its_place(self):
        page = [[0.0] * 900 for _ in range(700)]
        for row, line in zip(page[400:], number("27")[::2]):
            row[600:670] = line[::2]
        marks = quick_reader().marks(page)
        self.assertEqual(
            [(mark["label"], mark["unsure"]) for mark in marks], [(2, False), (7, False)]
        )
        self.assert_close(
            [mark["box"] for mark in marks], [(619, 415, 634, 437), (638, 415, 654, 437)], 2
        )
        self.assertEqual(quick_reader().judge(marks[0]["picture"]), marks[0]["probabilities"])

    def test_predict_refuses_several_digits_and_names_read(self):
        for image in (number("10"), number("20", pace=0.74), number("7\n7")):
            self.assert_refuses(
                "image 0 holds 2 digits, not one: use read", quick_reader().predict, [image]
            )

    def test_letters_are_unsure(self):
        texts = [handwriting_reader().read(number(text, 1.3)) for text in ("M", "27")]
        self.assertEqual(texts, ["?", "27"])

    def test_an_export_reads_as_the_reader_does(self):
        names = {}
        exec(export_text(quick_reader()), names)
        self.assertEqual(names["read"](photo(ruled(number("20\n74")))), "20\n74")
        self.assert_refuses("use read", names["predict"], [number("10")])
