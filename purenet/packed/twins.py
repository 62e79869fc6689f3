"""The arithmetic of matrix.py again, on lanes. Each works out its result's bound as it goes."""

from __future__ import annotations

from .lanes import FACTOR_LIMIT, LANE_CODE, LANE_LIMIT, Lanes

try:
    import sys
    from array import array
    from math import ceil, frexp, hypot
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Row, Vector

    Gates = list[tuple[int, int]]  # for each row: all the bits of its open lanes, and their tops

FEWEST_STEPS = 256  # a change whose largest entry counts less than this would be mostly rounding
SAMPLED_ENTRIES = 2048


def lanes_product(a: Lanes, b: Lanes) -> Lanes:
    """Round A to about half a lane, then B until the largest possible sum fits a whole one."""
    enough = FACTOR_LIMIT[a.bits]
    room = LANE_LIMIT[a.bits] * 5 // 6  # the rest is for a bias, or for momentum
    if a.bound > 2 * enough:
        a = a.fitted(enough)
    a = a.shifted(int(a.row_length() / (4 * enough)).bit_length() // 2)  # long rows share the loss
    b.measure()
    if b.bound * room < a.largest_sum(b) * enough // 64:  # worth a closer look at B's columns
        b = b.fitted(enough)
        b.measure_columns()
    b = b.fitted(max(1, min(enough, b.bound * room // (1 + a.largest_sum(b)))))
    while a.largest_sum(b) > room:  # rounding has lengthened a column
        b = b.shifted(1)
        b.measure_columns()
    return b.with_words(a.weighted_sums(b.words()), a.step * b.step, a.largest_sum(b))


def with_room(a: Lanes, extra: float) -> Lanes:
    """A, in steps large enough that any number up to `extra` can be added to any entry."""
    fullness = (a.bound + extra / a.step) / (0.99 * LANE_LIMIT[a.bits])
    return a if fullness < 1.0 else a.shifted(frexp(fullness)[1])


def lanes_add_row(a: Lanes, row: Row) -> Lanes:
    a = with_room(a, max(map(abs, row)))
    per_step = 1.0 / a.step
    counts = [round(value * per_step) for value in row]
    word = (int.from_bytes(array(LANE_CODE[a.bits], counts), sys.byteorder) ^ a.tops()) - a.tops()
    return a.with_words([w + word for w in a.words()], a.step, a.bound + max(map(abs, counts)))


def lanes_add_scaled(a: Lanes, factor: float, b: Lanes) -> Lanes | None:
    """A + factor·B, in A's steps; None if they are too coarse for it, and floats must do it.

    Half a lane goes to B's counts, and half to the whole number that they are multiplied by.
    """
    half = a.bits // 2
    b = b.fitted(2**half)
    extra = abs(factor) * b.step * b.bound
    if not extra:
        return a
    a = with_room(a, extra)
    if extra < FEWEST_STEPS * a.step:
        return None
    ratio = factor * b.step / a.step
    shift = 0 if abs(ratio) > 2 ** (half - 5) else half - 2 - frexp(ratio)[1]
    multiple = round(ratio * 2**shift)
    words = [u + v if u and v else u or v for u, v in zip(a.words(), b.times(multiple, shift))]
    return a.changed(words, a.step, 0, ceil(abs(multiple) * b.bound / 2**shift))


def lanes_scaled(a: Lanes, factor: float) -> Lanes:
    """The counts can stay as they are, if the step changes."""
    return a.changed(a.words() if factor > 0 else a.times(-1, 0), a.step * abs(factor), 0, 0)


def lanes_column_sums(a: Lanes) -> Vector:
    a = a.fitted(LANE_LIMIT[a.bits] // a.height)
    return a.with_words([sum(a.words())], a.step, a.height * a.bound).floats()[0]


def lanes_mean_square(a: Lanes, turn: int) -> float:
    """From every so many of the rows that are not zero; other ones at each turn.

    The first turns take all of them: one missed row could make an optimizer's first steps huge.
    """
    words = list(filter(None, a.words()))
    stride = 1 + min(turn // 4, len(words) // max(16, SAMPLED_ENTRIES // a.width))
    sample = a.with_words(words[turn % stride :: stride], a.step, a.bound)
    length = a.step * hypot(*sample.counts())
    return length * length * len(words) / (max(1, sample.height) * a.height * a.width)


def open_where_positive(a: Lanes, words: list[int]) -> Gates:
    """With `tops` added and 1 taken away, a lane's top bit is set if its count is above zero.

    Twice that bit, less its lane's lowest bit, is the whole lane in ones.
    """
    tops, down = a.tops(), a.bits - 1
    start = tops - a.ones()
    return [((top << 1) - (top >> down), top) for top in [word + start & tops for word in words]]


def gated(a: Lanes, words: list[int], gates: Gates) -> list[int]:
    """The words, with 0 in every lane that is not open."""
    tops = a.tops()
    return [(word + tops & mask) - top for word, (mask, top) in zip(words, gates)]


def lanes_where_positive(z: Lanes, a: Lanes) -> Lanes:
    if "gates" not in z.made:
        z.made["gates"] = open_where_positive(z, z.words())
    return a.with_words(gated(a, a.words(), z.made["gates"]), a.step, a.bound)


def lanes_masked(a: Lanes, keep: list[list[int]]) -> Lanes:
    size, up = a.bits // 8, a.bits - 1
    lowest = 0 if sys.byteorder == "little" else size - 1
    cells, gates = bytearray(size * a.width), []
    for row in keep:
        cells[lowest::size] = row
        kept = int.from_bytes(cells, sys.byteorder)
        gates.append(((kept << a.bits) - kept, kept << up))
    return a.with_words(gated(a, a.words(), gates), a.step, a.bound)


def contest(a: Lanes, n: int) -> tuple[Lanes, list[Gates]]:
    """The largest of each n rows, and where each later row beat all those before it.

    max(u, v) = u + the positive part of v − u, and that difference must fit a lane.
    """
    if "contest" not in a.made:
        small = a.fitted(LANE_LIMIT[a.bits] // 2)
        best, wins = small.words()[::n], []
        for i in range(1, n):
            leads = [v - u for u, v in zip(best, small.words()[i::n])]
            wins.append(open_where_positive(a, leads))
            best = [u + lead for u, lead in zip(best, gated(a, leads, wins[-1]))]
        a.made["contest"] = small.with_words(best, small.step, small.bound), wins
    result: tuple[Lanes, list[Gates]] = a.made["contest"]
    return result


def lanes_to_largest(a: Lanes, n: int, d: Lanes) -> Lanes:
    """The last row to take the lead is the winner."""
    words, rest = [0] * a.height, d.words()
    for i in reversed(range(1, n)):
        words[i::n] = gated(d, rest, contest(a, n)[1][i - 1])
        rest = [u - v for u, v in zip(rest, words[i::n])]
    words[::n] = rest
    return d.with_words(words, d.step, d.bound)
