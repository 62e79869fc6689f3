"""Marks that are not digits: letters, signs, scribbles, and two digits run together.

A network that has seen only digits calls everything a digit. Taught to answer these with the same
probability for all ten, it learns to doubt. The paths are written as in glyphs.py. Letters that
pass for digits (O, I, S, Z, B, b, g, q) are left out.
"""

from __future__ import annotations

from math import cos, sin

from .glyphs import COMMON_STYLES, GLYPH_STYLES, read_glyph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rng import Rng
    from .glyphs import Glyph

LETTER_STYLES = (
    (0.85, "09 40/40 99/26 76"),  # A
    (0.70, "09 13 40 73 99/05 95"),
    (0.80, "91 50 12 05 18 59 98"),  # C
    (0.65, "90 00/00 09/09 99/04 74"),  # E
    (0.75, "10 19/00 90/09 99/15 85"),
    (0.65, "81 40 11 23 54/54 15 07 39 98"),
    (0.62, "90 00/00 09/04 74"),  # F
    (0.70, "10 19/00 90/15 75"),
    (0.75, "00 09/90 99/04 94"),  # H
    (0.85, "10 19/80 89/05 95"),
    (0.70, "00 09/80 05/24 99"),  # K
    (0.75, "00 09/90 15/15 99"),
    (0.65, "00 09/09 99"),  # L
    (1.00, "09 00/00 47/47 90/90 99"),  # M
    (1.10, "09 20/20 45/45 70/70 99"),
    (0.80, "09 00/00 99/99 90"),  # N
    (0.90, "09 20/20 69/69 90"),
    (0.62, "09 00/00 60 92 74 05"),  # P
    (0.70, "09 00/00 60 82 64 04/34 99"),  # R
    (0.75, "19 10/01 50 82 54 15/15 57 99"),
    (0.85, "00 90/40 49"),  # T
    (0.75, "00 06 29 79 96 90"),  # U
    (0.85, "00 49/49 90"),  # V
    (1.30, "00 29/29 41/41 79/79 90"),  # W
    (1.30, "00 16 29 44/44 69 86 90"),
    (0.80, "00 99/90 09"),  # X
    (1.05, "00 99/90 09"),
    (0.85, "00 45/90 45/45 49"),  # Y
    (1.10, "71 30 04 19 57 71/71 77 99"),  # a
    (0.95, "05 94/94 60 21 05 39 98"),  # e
    (0.50, "90 50 32 39/04 84"),  # f
    (0.60, "00 09/06 44 85 99"),  # h
    (0.58, "00 09/83 07/26 99"),  # k
    (1.50, "00 09/03 20 42 49/43 70 92 99"),  # m
    (0.95, "00 09/03 40 81 99"),  # n
    (0.70, "00 09/04 41 90"),  # r
    (0.55, "30 37 59 98/03 83"),  # t
    (1.05, "00 07 39 76 80/80 87 99"),  # u
    (1.00, "40 49/04 94"),  # +
    (1.00, "30 29/70 69/03 93/06 96"),  # #
    (1.00, "40 49/02 97/92 07"),  # *
    (1.60, "00 90/09 99"),  # =
    (1.50, "00 90/04 94/09 99"),
    (1.50, "04 94"),  # a dash
    (1.10, "06 39/39 90"),  # a tick
    (1.10, "09 40/40 99/99 09"),  # a triangle
    (1.05, "19 40/40 89/89 03/03 93/93 19"),  # a star
    (1.50, "04 94/60 94/94 69"),  # an arrow
)


def non_digit_glyph(rng: Rng) -> Glyph:
    """Any one of them, around the origin and about 1 high."""
    kind = rng.random()
    if kind < 0.29:
        width, path = LETTER_STYLES[rng.below(len(LETTER_STYLES))]
        return read_glyph(width, path)
    if kind < 0.39:
        return digit_pair(rng)
    if kind < 0.43:
        return scattered_dashes(rng)
    if kind < 0.65:
        return wandering_scribble(rng)
    return looping_scribble(rng) if kind < 0.71 else jumping_scribble(rng)


def digit_pair(rng: Rng) -> Glyph:
    pair: Glyph = []
    for side in (-1, 1):
        width, path = GLYPH_STYLES[rng.below(10)][rng.below(COMMON_STYLES)]
        right, down = side * (width / 2 + rng.uniform(0, 0.15)), rng.uniform(-0.08, 0.08)
        pair += [[(x + right, y + down) for x, y in stroke] for stroke in read_glyph(width, path)]
    return pair


def jumping_scribble(rng: Rng) -> Glyph:
    """A pen that darts from place to place, in curves or in straight lines."""
    width = rng.uniform(0.35, 0.7)
    points = [(rng.uniform(-width, width), rng.uniform(-0.6, 0.6)) for _ in range(6 + rng.below(8))]
    return [points] if rng.random() < 0.6 else [list(ends) for ends in zip(points, points[1:])]


def scattered_dashes(rng: Rng) -> Glyph:
    """Short, mostly level strokes: wood grain, or what is left when a digit is cut up wrongly."""
    dashes, count = [], 2 + rng.below(3)
    for i in range(count):
        x, y, reach = rng.uniform(-0.2, 0.2), i / (count - 1) - 0.5, rng.uniform(0.1, 0.5)
        dashes.append([(x - reach, y), (x + reach, y + rng.uniform(-0.3, 0.3) * reach)])
    return dashes


def wandering_scribble(rng: Rng) -> Glyph:
    """A pen that keeps its pace, and steers at random."""
    heading, turn, xs, ys = rng.uniform(0, 6.3), 0.0, [0.0], [0.0]
    for _ in range(14 + rng.below(16)):
        turn = 0.6 * turn + rng.uniform(-1.3, 1.3)
        heading += turn
        xs.append(xs[-1] + cos(heading))
        ys.append(ys[-1] + sin(heading))
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    return [[((x - left) / width - 0.5, (y - top) / height - 0.5) for x, y in zip(xs, ys)]]


def looping_scribble(rng: Rng) -> Glyph:
    """A pen that circles while it drifts or closes in."""
    angle, turn = rng.uniform(0, 6.3), rng.uniform(0.9, 1.6)
    right, down, closing = rng.uniform(-0.8, 0.8), rng.uniform(-0.5, 0.5), rng.random()
    count, points = 10 + rng.below(12), []
    for step in range(count):
        t = step / count
        radius = rng.uniform(0.25, 0.5) * (1 - closing * t)
        x, y = radius * cos(angle + turn * step), radius * sin(angle + turn * step)
        points.append((x + right * (t - 0.5), y + down * (t - 0.5)))
    return [points]
