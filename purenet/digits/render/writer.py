"""Endless labelled digits: pick a style, bend and turn its points at random, and draw it.

The variations move a glyph's few points, never its pixels, so they cost almost nothing and the
strokes stay sharp. Lengths are in pixels of a 16 x 16 picture, and grow with the size.
"""

from __future__ import annotations

from math import cos, sin, sqrt

from ...checks.arguments import check_count, check_number, check_numbers
from ...rng import Rng
from ..page.grids import blur_grid, fold_row
from ..page.paper import FAINTEST_INK
from .glyphs import COMMON_STYLES, GLYPH_STYLES, read_glyph
from .pen import pen_stamps, stamp_dots, trace_curve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict, Union

    from typing_extensions import Unpack

    from .glyphs import Glyph, Point
    from .pen import Stamp

    Span = Union[float, tuple[float, float]]

    class Styling(TypedDict, total=False):
        shift: float
        rotation: float
        scale: Span
        thickness: Span
        slant: float
        warp: float
        wear: float

    class Variations(Styling, total=False):
        size: int


DIGIT_HEIGHT = 10 / 16  # of the frame, at scale 1
WARP_LIMITS = (0.25, 0.6, 0.3, 0.6, 0.2, 0.35, 0.4)  # of the seven terms in `distort`
TEXT_SHADES = " .:-=+*#%@"


class DigitWriter:
    """Draws digits with these variations, each drawn evenly from its range.

    shift: the most a digit moves, in pixels    rotation: the most it turns, in radians
    scale: its size, a number or (low, high)    thickness: the pen's width in pixels, likewise
    slant: the most it leans, as a slope        warp: how far it is stretched and bent
    wear: how much strokes stray, overshoot, fade, blur and skip, and how often the nib is flat or
        a neighbour touches; any wear also brings in the hasty and rare styles
    """

    def __init__(
        self,
        size: int = 16,
        shift: float = 1.25,
        rotation: float = 0.25,
        scale: Span = (0.85, 1.2),
        thickness: Span = (1.1, 2.1),
        slant: float = 0.25,
        warp: float = 1.0,
        wear: float = 0.0,
    ) -> None:
        self.size = whole_between("size", size, 8, 256)
        self.shift = number_between("shift", shift, 0, 8) * size / 16
        self.rotation = number_between("rotation", rotation, 0, 3.15)
        self.scale = span_between("scale", scale, 0.2, 4)
        self.thickness = span_between("thickness", thickness, 0.25, 5)
        self.slant = number_between("slant", slant, 0, 2)
        self.warp = number_between("warp", warp, 0, 3)
        self.wear = number_between("wear", wear, 0, 3)
        self.glyphs: dict[tuple[int, int], Glyph] = {}  # these two fill up as they are needed
        self.pens: dict[tuple[float, float], list[Stamp]] = {}

    def write(self, digit: int, rng: Rng, style: int | None = None) -> list[float]:
        """One picture of `digit`, as a flat row."""
        return self.draw(self.pick_glyph(digit, style, rng), rng)

    def draw(self, glyph: Glyph, rng: Rng) -> list[float]:
        glyph = self.distort(wear_glyph(glyph, self.wear, rng) if self.wear else glyph, rng)
        radius, stamps = self.pick_pen(rng)
        dots = []
        for stroke in glyph:
            dots += trace_curve(stroke, 0.85 * sqrt(radius))  # close enough for a smooth edge
        if self.wear and rng.random() < 0.15 * self.wear:  # the pen skips
            start = rng.below(len(dots))
            dots = dots[:start] + dots[start + len(dots) // 12 :]
        if self.wear and rng.random() < 0.07 * self.wear:
            dots = cut_from_a_row(dots, rng)
        dots, offset = self.place(dots, radius, rng)
        picture = stamp_dots(dots, offset, stamps, self.size)
        if self.wear and rng.random() < 0.06 * self.wear:  # out of focus, if bold enough to bear it
            soft = [tone for row in blur_grid(fold_row(picture, self.size)) for tone in row]
            picture = soft if max(soft) > 0.9 else picture
        return fade_ink(picture, self.size, self.wear, rng) if self.wear else picture

    def pick_glyph(self, digit: int, style: int | None, rng: Rng) -> Glyph:
        if style is None:
            is_any = self.wear and rng.random() < 0.85
            style = rng.below(len(GLYPH_STYLES[digit]) if is_any else COMMON_STYLES)
        if (digit, style) not in self.glyphs:
            width, path = GLYPH_STYLES[digit][style]
            self.glyphs[digit, style] = read_glyph(width, path)
        return self.glyphs[digit, style]

    def pick_pen(self, rng: Rng) -> tuple[float, list[Stamp]]:
        """A pen's radius, to an eighth of a pixel, and its stamps."""
        width = rng.uniform(self.thickness[0], self.thickness[1]) * self.size / 16
        radius = max(3, int(4 * width + 0.5)) / 8
        is_flat = self.wear and radius > 0.9 and rng.random() < 0.2 * self.wear
        flatness = 2.5 if is_flat else 1.0  # a flat nib gives the thick and thin of print
        if (radius, flatness) not in self.pens:
            self.pens[radius, flatness] = pen_stamps(self.size, radius, flatness)
        return radius, self.pens[radius, flatness]

    def distort(self, glyph: Glyph, rng: Rng) -> Glyph:
        """The glyph warped by a random polynomial, then slanted, turned and scaled to pixels."""
        stretch, taper, bow, wave, tilt, lift, arch = [
            self.warp * most * (2.0 * rng.random() - 1.0) for most in WARP_LIMITS
        ]
        slant = rng.uniform(-self.slant, self.slant)
        angle = rng.uniform(-self.rotation, self.rotation)
        height = DIGIT_HEIGHT * self.size * rng.uniform(self.scale[0], self.scale[1])
        c, s = height * cos(angle), height * sin(angle)
        strokes = []
        for stroke in glyph:
            points = []
            for x, y in stroke:
                u = x * (1.0 + stretch + taper * y) + y * (slant + y * (bow + y * wave))
                v = y + x * (tilt + arch * x) + lift * (y * y - 0.25)
                points.append((c * u - s * v, s * u + c * v))
            strokes.append(points)
        return strokes

    def place(self, dots: list[Point], radius: float, rng: Rng) -> tuple[list[Point], Point]:
        """The dots, shrunk if they would not fit, and a shift that keeps all ink in the frame."""
        xs, ys = zip(*dots)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        room = self.size - 2.0 * radius - 1.0
        zoom = room / max(right - left, bottom - top, room)
        if zoom < 1.0:
            dots = [(x * zoom, y * zoom) for x, y in dots]
        offset = []
        for low, high in ((left * zoom, right * zoom), (top * zoom, bottom * zoom)):
            shift = min(self.shift, (room - high + low) / 2)
            offset.append((self.size - low - high) / 2 + rng.uniform(-shift, shift))
        return dots, (offset[0], offset[1])


def wear_glyph(glyph: Glyph, wear: float, rng: Rng) -> Glyph:
    """Move each point a little, let loose ends run on or stop short, and round some corners."""
    points = [point for stroke in glyph for point in stroke]
    most = 0.045 * wear
    squash = rng.uniform(1.1, 1.4) if rng.random() < 0.06 * wear else 1.0
    moved = {}
    for x, y in points:
        moved[x, y] = (
            (x + rng.uniform(-most, most)) * squash,
            (y + rng.uniform(-most, most)) / squash,
        )
    strokes: Glyph = []
    for stroke in glyph:
        strayed = [moved[point] for point in stroke]
        for end, inner in ((0, 1), (-1, -2)):
            if points.count(stroke[end]) == 1:
                (x, y), (u, v) = strayed[end], strayed[inner]
                run = max(-0.22, rng.uniform(-0.12, 0.12) * wear)  # or little is left of a 1
                run /= max(0.3, abs(x - u) + abs(y - v))
                strayed[end] = (x + (x - u) * run, y + (y - v) * run)
        if strokes and strokes[-1][-1] == strayed[0] and rng.random() < 0.12 * wear:
            strayed = strokes.pop() + strayed[1:]
        strokes.append(strayed)
    return strokes


def fade_ink(picture: list[float], size: int, wear: float, rng: Rng) -> list[float]:
    """The pen's pressure comes and goes, as a wave across the picture from its darkest spot."""
    across, down = [rng.uniform(-12, 12) / size for _ in "xy"]
    depth, (y, x) = 0.11 * wear * rng.random(), divmod(picture.index(max(picture)), size)
    faded = [
        tone and tone * (1 - depth * (1 - cos(across * (i % size - x) + down * (i // size - y))))
        for i, tone in enumerate(picture)
    ]
    return [tone if tone > FAINTEST_INK else 0.0 for tone in faded]


def cut_from_a_row(dots: list[Point], rng: Rng) -> list[Point]:
    """As if cut from a touching copy of itself: it loses an edge, or gains one of the copy's."""
    xs, ys = zip(*dots)
    left, right, height = min(xs), max(xs), max(ys) - min(ys)
    if right - left < height / 3:
        return dots
    pace, drop = right - left + height * rng.uniform(-0.12, 0.08), height * rng.uniform(-0.2, 0.2)
    left, right = [x + way * height * rng.uniform(-0.1, 0.1) for x, way in ((left, -1), (right, 1))]
    row = [(x + i * pace, y + i * drop) for i in (0, 2 * rng.below(2) - 1) for x, y in dots]
    return [(x, y) for x, y in row if left <= x <= right]


def render_digit(
    digit: int,
    seed: int = 0,
    size: int = 16,
    style: int | None = None,
    **variations: Unpack[Styling],
) -> list[float]:
    """One digit as a flat row of size x size floats, ink 1 and paper 0.

    `style` picks one way of writing it, from 0 up. The variations are DigitWriter's: shift,
    rotation, scale, thickness, slant, warp and wear.

    >>> len(render_digit(7, size=28, rotation=0, thickness=2))
    784
    """
    digit = whole_between("digit", digit, 0, 9)
    if style is not None:
        style = whole_between("style", style, 0, len(GLYPH_STYLES[digit]) - 1)
    return DigitWriter(size, **variations).write(digit, Rng(seed, 100 + digit), style)


def make_digits(
    per_class: int = 300, seed: int = 0, size: int = 16, **variations: Unpack[Styling]
) -> tuple[list[list[float]], list[int]]:
    """Shuffled rows as from `render_digit`, and their labels.

    >>> sorted(make_digits(per_class=1)[1])
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    """
    writer = DigitWriter(size, **variations)
    labels, rng = deal_digits(per_class, seed)
    return [writer.write(digit, rng) for digit in labels], labels


def deal_digits(per_class: int, seed: int) -> tuple[list[int], Rng]:
    """Shuffled labels, and the generator to draw them with."""
    count = 10 * whole_between("per_class", per_class, 1, 1_000_000)
    rng = Rng(seed, 110)
    return [number % 10 for number in rng.permutation(count)], rng


def digit_text(row: Sequence[float]) -> str:
    """A flat, square picture as text, two characters a pixel so that it looks square.

    >>> digit_text([1.0, 0.0, 0.5, 1.0]).split("\\n")
    ['@@  ', '++@@']
    """
    row = check_numbers(row, "row")
    side = int(sqrt(len(row)) + 0.5)
    if side * side != len(row) or not side:
        raise ValueError(f"row must be a square picture, such as 256 values, not {len(row)}")
    shades = [2 * TEXT_SHADES[max(0, min(9, int(tone * 10)))] for tone in row]
    return "\n".join(["".join(shades[at : at + side]) for at in range(0, len(row), side)])


def number_between(name: str, value: Any, low: float, high: float) -> float:
    number = check_number(value, name)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return number


def whole_between(name: str, value: Any, low: int, high: int) -> int:
    return int(number_between(name, check_count(value, name, low), low, high))


def span_between(name: str, value: Any, low: float, high: float) -> list[float]:
    """A range given as a pair, or as one number for both ends."""
    ends = value if isinstance(value, (list, tuple)) else (value, value)
    span = [number_between(name, end, low, high) for end in ends]
    if len(span) != 2 or span[0] > span[1]:
        raise ValueError(f"{name} must be a number or a pair (low, high), not {value}")
    return span
