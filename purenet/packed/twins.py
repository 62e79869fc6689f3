"""The arithmetic of matrix.py again, on lanes. Each works out its result's bound as it goes."""

from __future__ import annotations

from math import floor, frexp, sqrt

from .lanes import Lanes
from .packing import LARGEST, SMALLEST, as_lanes, greatest, weight_lanes
from .words import cells_of, lengths_of, mask_words, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.types import Row, Rows, Vector
    from .words import Layout

    Gates = list[int]  # for each row, a word with the top bit of each open lane

TINY = SMALLEST * SMALLEST
FEWEST_STEPS = 256  # a change whose largest entry counts less than this would be mostly rounding


def lanes_product(a: Lanes, b: Any) -> Lanes:
    """Round A to about half a lane, then B until the largest possible sum fits a whole one."""
    layout = a.layout
    if not isinstance(b, Lanes) or b.layout.bits != layout.bits:
        b = as_lanes(b, layout)
    if a.bound > 2 * layout.factor:
        a = a.fitted(layout.factor)
    length = a.row_length()
    if length >= 8 * layout.half:  # long rows share the loss
        a = a.shifted(frexp(length // (4 * layout.half))[1] // 2)
        length = a.row_length()
    # A sixth of the lane is left for a bias, or for momentum.
    b, tallest = with_columns_within(b, layout.limit / (1.2 * length + 1.0))
    step = a.step * b.step
    if not TINY < step < LARGEST:
        return out_of_range(a.height, b.layout, step)
    variance = a.variance * (tallest * b.step) ** 2 + b.variance * (length * a.step) ** 2
    bound = int(1.001 * length * tallest)
    return Lanes(a.weighted_sums(b.words()), a.height, b.layout, step, bound, variance)


def with_columns_within(b: Lanes, allowed: float) -> tuple[Lanes, float]:
    """B, rounded until no column is longer than allowed; and a bound on their length."""
    b.measure()
    root, half = sqrt(b.height), b.layout.half
    share = b.bound / (1.0 + b.tallest) if b.tallest < root * b.bound else 1.0 / root
    if 64 * share * allowed < half:  # so few bits would be left that a closer look is worth it
        b = b.fitted(half)
        share = b.bound / (1.0 + b.measure_columns())
    b = b.fitted(int(share * allowed) or 1)
    tallest = b.tallest if b.tallest < root * b.bound else root * b.bound
    while tallest > allowed:  # rounding has lengthened a column
        b = b.shifted(1)
        tallest = b.measure_columns()
    return b, tallest


def out_of_range(height: int, layout: Layout, step: float) -> Lanes:
    if not step < LARGEST:
        raise OverflowError("the numbers are too large to pack")
    return Lanes([0] * height, height, layout, SMALLEST, 0)


def with_room(a: Lanes, extra: float) -> Lanes:
    """A, in steps large enough that any number up to `extra` can be added to any entry."""
    a.measure()
    fullness = (a.bound + greatest([extra]) / a.step) / (0.99 * a.layout.limit)
    return a if fullness < 1.0 else a.shifted(frexp(fullness)[1])


def lanes_add_row(a: Lanes, row: Row) -> Lanes:
    extra = lengths_of([row])[0]
    if not a.bound + extra / a.step < 0.99 * a.layout.limit:
        a = with_room(a, extra)
    per_step = 1.0 / a.step
    word = words_of([floor(value * per_step + 0.5) for value in row], a.layout)[0]
    bound, variance = a.bound + int(1.001 * extra * per_step) + 1, a.variance + a.step**2 / 12
    return Lanes([w + word for w in a.words()], a.height, a.layout, a.step, bound, variance)


def lanes_add_scaled(a: Lanes, factor: float, other: Rows) -> Lanes:
    """A + factor·B, in A's steps; or if they are too coarse for that, by way of floats.

    Half a lane goes to B's counts, and half to the whole number that they are multiplied by.
    """
    layout = a.layout
    b, half = as_lanes(other, layout).fitted(4 * layout.half), layout.bits // 2
    extra = abs(factor) * b.step * b.bound
    if not extra:
        return a
    if extra < FEWEST_STEPS * a.step:
        pairs = zip(a.floats(), b.floats())
        return weight_lanes([[u + factor * v for u, v in zip(*pair)] for pair in pairs], layout)
    if a.bound + extra / a.step > 0.99 * layout.limit:
        a = with_room(a, extra)
    ratio = factor * b.step / a.step
    shift = 0 if abs(ratio) > 2 ** (half - 5) else half - 2 - frexp(ratio)[1]
    k, both = round(ratio * 2**shift), zip(a.words(), b.words())
    if shift:
        start, mask, back = layout.rounding(shift)
        words = [u + ((v * k + start >> shift & mask) - back) if v else u for u, v in both]
    else:
        words = [u + v * k if v else u for u, v in both]
    most = (abs(k) * b.bound >> shift) + 1
    result = Lanes(words, a.height, layout, a.step, a.bound + most)
    result.tallest, result.measured = a.tallest + most * sqrt(a.height), a.measured
    return result


def lanes_scaled(a: Lanes, factor: float) -> Lanes:
    """The counts can stay as they are, if the step changes."""
    step = a.step * abs(factor)
    if a.exact:
        return weight_lanes([[factor * v for v in row] for row in a.exact], a.layout)
    if not TINY < step < LARGEST:
        return out_of_range(a.height, a.layout, step)
    words = a.words() if factor > 0 else [-word for word in a.words()]
    result = Lanes(words, a.height, a.layout, step, a.bound, a.variance * factor * factor)
    result.tallest, result.measured = a.tallest, a.measured
    return result


def lanes_column_sums(a: Lanes) -> Vector:
    if a.bound * a.height > a.layout.limit:
        a = a.fitted(a.layout.limit // a.height)
    step = a.step
    return [step * count for count in cells_of([sum(a.words())], a.layout)]


def lanes_mean_square(a: Lanes) -> float:
    words, count = list(filter(None, a.words())), 1 + 2048 // a.layout.width
    parts = (cells_of(words[at : at + count], a.layout) for at in range(0, len(words), count))
    length = a.step * lengths_of([lengths_of(parts)])[0]
    return length * length / (a.height * a.layout.width)


def open_where_positive(words: list[int], layout: Layout) -> Gates:
    """With `tops` added and 1 taken away, a lane's top bit is set if its count is above zero."""
    tops, start = layout.tops, layout.tops - layout.ones
    return [word + start & tops for word in words]


def gated(words: list[int], gates: Gates, layout: Layout) -> list[int]:
    """The words, with 0 in every lane that is not open.

    Twice a lane's top bit, less its lowest bit, is the whole lane in ones.
    """
    tops, down = layout.tops, layout.bits - 1
    return [(w + tops & (top << 1) - (top >> down)) - top for w, top in zip(words, gates)]


def with_words(a: Lanes, words: list[int]) -> Lanes:
    """A matrix of some of A's entries."""
    return Lanes(words, len(words), a.layout, a.step, a.bound, a.variance)


def lanes_where_positive(z: Lanes, other: Rows) -> Lanes:
    layout = z.layout
    if z.gates is None:
        z.gates = open_where_positive(z.words(), layout)
    a = as_lanes(other, layout)
    if a is not z:
        return with_words(a, gated(a.words(), z.gates, layout))
    tops, down = layout.tops, layout.bits - 1  # what is kept is positive, which saves two steps
    return with_words(z, [w + tops & top - (top >> down) for w, top in zip(z.words(), z.gates)])


def lanes_masked(a: Lanes, keep: list[list[int]]) -> Lanes:
    gates = [word << a.layout.bits - 1 for word in mask_words(keep, a.layout)]
    return with_words(a, gated(a.words(), gates, a.layout))


def contest(a: Lanes, n: int) -> tuple[Lanes, list[Gates]]:
    """The largest of each n rows, and where each later row beat all those before it.

    max(u, v) = u + the positive part of v − u, and that difference must fit a lane.
    """
    if a.winners is None:
        small = a.fitted(a.layout.limit // 2)
        best, wins = small.words()[::n], []
        for i in range(1, n):
            leads = [v - u for u, v in zip(best, small.words()[i::n])]
            wins.append(open_where_positive(leads, a.layout))
            best = [u + lead for u, lead in zip(best, gated(leads, wins[-1], a.layout))]
        a.winners = with_words(small, best), wins
    return a.winners


def lanes_largest(a: Lanes, n: int) -> Lanes:
    return contest(a, n)[0]


def lanes_to_largest(a: Lanes, n: int, other: Rows) -> Lanes:
    """The last row to take the lead is the winner."""
    d = as_lanes(other, a.layout)
    shares, rest = [], d.words()
    for gates in reversed(contest(a, n)[1]):
        shares.append(gated(rest, gates, d.layout))
        rest = [u - v for u, v in zip(rest, shares[-1])]
    return with_words(d, [word for group in zip(rest, *reversed(shares)) for word in group])
