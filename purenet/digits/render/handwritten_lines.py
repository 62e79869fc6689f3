"""Whole lines of writing, with a record of which symbol inked each pixel.

Digits touch, join and shrink. Among them are signs, letters, fractions, specks and the edges of
boxes. Until it is drawn, a line is 1 high and upright, and its middle is at y = 0.
"""

from __future__ import annotations

from math import ceil, exp, sin

from .glyphs import read_glyph
from .non_digits import LETTER_STYLES, jumping_scribble, wandering_scribble
from .pen import pen_stamps, stamp_dots, trace_curve
from .writer import DIGIT_HEIGHT, DigitWriter, wear_glyph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rng import Rng
    from ..page.grids import Grid
    from .glyphs import Glyph, Point

ENDINGS = (".", ".", "-", ".-", ".-", "=", "=", ",", ":", "/", "./")  # as amounts are closed


class Symbol:
    """`kind` is "digit", "letter", "fraction", "noise", "join" or a sign. `pen` is a factor."""

    def __init__(self, kind: str, strokes: Glyph, pen: float = 1.0, tone: float = 1.0) -> None:
        self.kind, self.pen, self.tone = kind, pen, tone
        self.dots = [dot for stroke in strokes for dot in trace_curve(stroke, 0.02)]


class LineWriter:
    """One hand, which writes `symbols` from left to right, and has come as far as `x`."""

    def __init__(self, rng: Rng) -> None:
        self.rng, self.x = rng, 0.0
        self.symbols: list[Symbol] = []
        self.styles: dict[int, Glyph] = {}  # a hand keeps to one for each digit
        self.mess = mess = max(0.0, min(1.0, rng.uniform(-0.4, 2.4)))  # print has none
        self.writer = DigitWriter(
            scale=(1 - 0.12 * mess, 1 + 0.12 * mess),
            rotation=0.12 * mess,
            slant=0.15 * mess,
            warp=0.8 * mess,
            wear=1,
        )
        self.wear, self.width = mess * rng.uniform(0.3, 2.2), exp(rng.uniform(-0.35, 0.45))
        self.pen = exp(rng.uniform(-3.0, -1.6))
        self.spacing = rng.uniform(-0.12, 0.15) if self.chance(0.55) else rng.uniform(0.1, 0.6)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def add(self, symbol: Symbol, gap: float) -> None:
        """Put it `gap` after the ink so far."""
        xs = [x for x, _ in symbol.dots]
        right = self.x + gap + self.pen - min(xs)
        symbol.dots = [(x + right, y) for x, y in symbol.dots]
        self.symbols.append(symbol)
        self.x = max(self.x, max(xs) + right)

    def shaped(self, glyph: Glyph, size: float, x: float, y: float) -> Glyph:
        """A glyph in this hand. Now and then its strokes fail to meet."""
        rng, scale = self.rng, size / (DIGIT_HEIGHT * self.writer.size)
        slip = 0.12 if self.chance(0.2) else 0.0
        strokes = []
        for stroke in self.writer.distort(wear_glyph(glyph, self.wear, rng), rng):
            right, down = x + slip * rng.uniform(-1, 1), y + slip * rng.uniform(-1, 1)
            strokes.append([(right + u * scale * self.width, down + v * scale) for u, v in stroke])
        return strokes

    def any_digit(self) -> int:
        """There are extra 1s, which are the hardest to tell from commas and the sides of boxes."""
        return 1 if self.chance(0.1) else self.rng.below(10)

    def digit(self, digit: int, size: float = 1.0, x: float = 0.0, y: float = 0.0) -> Glyph:
        glyph = self.styles.setdefault(digit, self.writer.pick_glyph(digit, None, self.rng))
        return self.shaped(glyph, size, x, y)

    def write_digit(self, digit: int, size: float, y: float, is_joined: bool) -> None:
        rng = self.rng
        strokes = self.digit(digit, size, 0, y + 0.05 * self.mess * rng.normal())
        pen = size ** rng.random() * exp(0.12 * self.mess * rng.normal())
        symbol = Symbol("digit", strokes, pen, 1 - self.mess * rng.uniform(0, 0.25))
        if self.chance(0.1):  # the pen skips
            start = rng.below(len(symbol.dots))
            skipped = min(len(symbol.dots) // 4, int(50 * self.pen + rng.uniform(2, 10)))
            symbol.dots = symbol.dots[:start] + symbol.dots[start + skipped :]
        last = self.symbols[-1] if self.symbols else None
        self.add(symbol, max(-0.2 * size, self.spacing + 0.07 * rng.normal() - self.pen / 2))
        if is_joined and last and last.kind == "digit":
            a = max(last.dots, key=lambda dot: dot[0] - 2 * dot[1]) if digit == 0 else last.dots[-1]
            b = min(symbol.dots, key=lambda dot: 0.5 * dot[0] + dot[1])
            sag = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2 + rng.uniform(-0.03, 0.15))
            self.symbols.append(Symbol("join", [[a, sag, b]], rng.uniform(0.7, 1)))

    def write_number(self) -> None:
        rng = self.rng
        for _ in range(1 + rng.below(3)):
            size = rng.uniform(0.55, 0.85) if self.chance(0.12) else 1.0
            y = (1 - size) * rng.uniform(-0.3, 0.5)
            self.write_digit(self.any_digit(), size, y, self.chance(0.05))
        if self.chance(0.35):
            size = rng.uniform(0.3, 0.8) if self.chance(0.5) else rng.uniform(0.8, 1)
            y, is_joined = (1 - size) * rng.uniform(-0.3, 0.5), self.chance(0.4)
            width, spacing = self.width, self.spacing
            self.width = width * rng.uniform(0.9, 1.4)
            for i in range(1 + rng.below(4)):
                self.write_digit(0, size, y, is_joined and i > 0)
                if self.mess > 0.5 and spacing < 0.125:  # hasty zeros run into each other
                    self.spacing = rng.uniform(-0.18, 0.02)
            self.width, self.spacing = width, spacing

    def write_sign(self, sign: str) -> None:
        uniform, pen = self.rng.uniform, 1.0
        if sign in "-=":
            length, y = uniform(0.22, 0.9), uniform(-0.22, 0.25)
            ys = [y] if sign == "-" else [y - uniform(0.15, 0.4), y]
            strokes = [[(0.0, v), (length, v + length * uniform(-0.3, 0.12))] for v in ys]
        elif sign == ",":
            length, y = uniform(0.08, 0.45) + self.pen, uniform(0.25, 0.5)
            bend = (length * uniform(-0.15, 0.15), y + length / 2)
            strokes = [[(0.0, y), bend, (length * uniform(-0.6, 0.1), y + length)]]
        elif sign == "/":
            y = uniform(0, 0.5)
            strokes = [[(0.0, y), (uniform(0.5, 1), y - uniform(0.2, 0.6))]]
        else:
            y, pen = 0.58 - uniform(0, 0.7) * uniform(0.2, 1), uniform(0.75, 1.45)
            ys = [y] if sign == "." else [y - uniform(0.3, 0.6), y]
            far = uniform(0, 0.1)
            strokes = [[(0.0, v), (uniform(-far, far), v + uniform(-far, far) / 2)] for v in ys]
        gap = uniform(-0.08 if sign in ".," else 0.0, 0.2) + max(0, self.spacing) * uniform(0, 1)
        self.add(Symbol(sign if sign in ".,-" else "noise", strokes, pen), gap)
        self.x += uniform(0, 0.12) - min(0, self.spacing)

    def write_fraction(self) -> None:
        uniform, size = self.rng.uniform, self.rng.uniform(0.45, 0.8)
        if self.chance(0.25):
            x, y = 0.0, size / 2 + uniform(0.1, 0.25)
            bar = (uniform(0.25, 0.5), uniform(-0.1, 0))
        else:
            x, y = uniform(0.3, 0.55), uniform(0.12, 0.45)
            bar = (uniform(0.1, 0.45), -uniform(0.5, 0.9))
        if self.chance(0.1):
            above = self.digit(3, size, -x, -y)
        else:
            above = [[(-x, -y - size / 2), (-x - uniform(0, 0.1), -y + size / 2)]]
        below = self.digit(4 if self.chance(0.2) else 2, size, 1.2 * x, y)
        strokes = above + [[bar, (-bar[0], -bar[1])]] + below
        self.add(Symbol("fraction", strokes), uniform(0.05, 0.4))

    def write_anything(self) -> None:
        rng, form = self.rng, self.rng.random()
        if form < 0.3:
            self.write_digit(self.any_digit(), 1.0, 0.0, False)
        elif form < 0.33:  # the top of a column, which is not one broken digit
            self.write_digit(self.any_digit(), 1.0, 0.0, False)
            below = self.digit(rng.below(10), 1.0, self.x / 2, rng.uniform(1.1, 1.4) + self.pen)
            self.symbols.append(Symbol("digit", below))
        elif form < 0.37:
            scribble = jumping_scribble(rng) if self.chance(0.5) else wandering_scribble(rng)
            self.add(Symbol("letter", scribble), 0.0)
        elif form < 0.42:
            for _ in range(1 + rng.below(5) // 2):
                glyph = read_glyph(*LETTER_STYLES[rng.below(len(LETTER_STYLES))])
                self.add(Symbol("letter", self.shaped(glyph, 1, 0, 0)), rng.uniform(0.05, 0.4))
        elif form < 0.5:
            if self.chance(0.8):
                self.write_digit(self.any_digit(), 1.0, 0.0, False)
            self.write_fraction()
        else:
            for sign in "-" * self.chance(0.15) + "." * self.chance(0.06):
                self.write_sign(sign)
            self.write_number()
            if self.chance(0.6):
                self.write_sign("....,,,-:"[rng.below(9)])
                self.write_number()
            for sign in ENDINGS[rng.below(len(ENDINGS))] if self.chance(0.4) else "":
                self.write_sign(sign)


def render_line(rng: Rng) -> tuple[Grid, list[list[int]], list[str]]:
    """A random line's ink, the number of each pixel's symbol (or -1), and the symbols' kinds."""
    hand = LineWriter(rng)
    hand.write_anything()
    height = max(rng.uniform(14, 42), 1.2 / hand.pen)
    slant, climb = rng.uniform(-0.2, 0.2) + 0.55 * rng.random() ** 2, 0.04 * rng.normal()
    slant, climb = hand.mess * slant, hand.mess * climb
    for symbol in hand.symbols:
        symbol.dots = [(x - slant * y, y + climb * x) for x, y in symbol.dots]
    xs, ys = zip(*[dot for symbol in hand.symbols for dot in symbol.dots])
    margins = [hand.pen / 2 + max(0.0, rng.uniform(-0.15, 0.8)) for _ in range(4)]
    box = (min(xs) - margins[0], min(ys) - margins[1], max(xs) + margins[2], max(ys) + margins[3])
    symbols = hand.symbols + paper_noise(box, rng)
    ink, owners = draw_symbols(symbols, box, height, hand.pen * height)
    fading, phase = hand.mess * rng.uniform(0, 0.3), rng.uniform(0, 6.3)  # of the pen's pressure
    for y, row in enumerate(ink):
        waves = [sin(phase + 5 * x / height) * sin(phase + 7 * y / height) for x in range(len(row))]
        ink[y] = [tone * (1 + fading * wave) for tone, wave in zip(row, waves)]
    return ink, owners, [symbol.kind for symbol in symbols]


def paper_noise(box: tuple[float, float, float, float], rng: Rng) -> list[Symbol]:
    """Specks, scraps of ruled lines, the ticks of a comb, and the sides of a box."""
    left, top, right, bottom = box
    uniform = rng.uniform
    marks: list[tuple[Point, Point, float]] = []  # a start, an end and a pen
    for _ in range(rng.below(4) if rng.random() < 0.3 else 0):
        x, y, reach = uniform(left, right), uniform(top, bottom), 0.25 * rng.random() ** 2
        marks.append(((x, y), (x + uniform(-reach, reach), y + uniform(-reach, reach)), 0.7))
    if rng.random() < 0.15:
        x, y = uniform(left, right), uniform(0.55, 0.8) * (1 if rng.random() < 0.7 else -1)
        marks.append(((x - uniform(0, 1), y), (x + uniform(0.1, 1), y + uniform(-0.05, 0.05)), 1))
    if rng.random() < 0.06:
        x = uniform(left, right)
        marks.append(((x, uniform(0.2, 0.6)), (x, bottom), 0.9))
    for x in (left + uniform(0, 0.15), right - uniform(0, 0.15)):
        if rng.random() < 0.08:
            ends = [top, bottom]
            if rng.random() < 0.5:
                ends[rng.below(2)] = uniform(top, bottom)
            marks.append(((x, ends[0]), (x + uniform(-0.06, 0.06), ends[1]), 0.8))
    return [
        Symbol("noise", [[a, b]], pen * uniform(0.4, 1), uniform(0.45, 0.9)) for a, b, pen in marks
    ]


def draw_symbols(
    symbols: list[Symbol], box: tuple[float, float, float, float], scale: float, pen: float
) -> tuple[Grid, list[list[int]]]:
    """The part of the line in `box`, at `scale` pixels to its height, and each pixel's symbol."""
    left, top, right, bottom = box
    width, height, rim = ceil((right - left) * scale), ceil((bottom - top) * scale), int(pen) + 3
    side = max(width, height) + 2 * rim
    ink, owners = [[0.0] * width for _ in range(height)], [[-1] * width for _ in range(height)]
    for number, symbol in enumerate(symbols):
        dots = [((x - left) * scale, (y - top) * scale) for x, y in symbol.dots]
        dots = [(x, y) for x, y in dots if 0 <= x <= width and 0 <= y <= height]
        stamps = pen_stamps(side, max(0.45, pen * symbol.pen / 2), 1.0)
        picture = stamp_dots(dots, (rim, rim), stamps, side)
        for y in range(height):
            start = (y + rim) * side + rim
            for x, tone in enumerate(picture[start : start + width]):
                if tone * symbol.tone > ink[y][x]:
                    ink[y][x], owners[y][x] = tone * symbol.tone, number
    return ink, owners
