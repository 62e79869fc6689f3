"""A matrix in lanes. Words hold only whole numbers, which leaves three things to arrange.

*Fractions.* A matrix counts in units of its own `step`, so an entry's value is count·step.

*Overflow.* A count that outgrew its lane would spoil its neighbour in silence. So every matrix
carries a `bound` that no count exceeds, every operation works out its result's bound before it
starts, and where that would not fit, it first rounds its operands to a larger step. A product's
bound is the length of A's longest row times that of B's longest column (Cauchy-Schwarz).

*Rounding.* Each rounding adds an error of variance step²/12. A matrix carries the `variance` of its
worst entry's error, and a product multiplies that by the other side's squared length. So at the end
of a network, we know how far any of its outputs may be from what floats would give.
"""

from __future__ import annotations

from math import frexp, inf, sqrt

from .words import cells_of, lengths_of, strided, weighted_sums, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from ..checks.types import Matrix, Vector
    from .words import Cells, Layout


class Lanes:
    """Counts that never change, held as words or as cells: each is made from the other if needed.

    A callback may meet one as a layer's `w`, so it also acts as a list of rows that can be edited.
    """

    def __init__(
        self,
        words: list[int] | None,
        height: int,
        layout: Layout,
        step: float,
        bound: int,
        variance: float = 0.0,
    ) -> None:
        self.own_words, self.height, self.layout = words, height, layout
        self.step, self.bound, self.variance = step, bound, variance
        self.longest = self.tallest = inf  # bounds on the (Euclidean) length of a row, a column
        self.measured = (0, inf)  # `bound` and `tallest`, when last taken from the counts
        self.exact: Matrix | None = None  # the floats that it was rounded from, if worth keeping
        self.lent: Matrix | None = None  # the floats that a callback was given
        # What has been worked out from it so far.
        self.own_cells: Cells = None
        self.own_counts: list[int] | None = None
        self.smaller: Lanes | None = None
        self.gates: list[int] | None = None
        self.winners: tuple[Lanes, list[list[int]]] | None = None
        self.arranged: tuple[object, Lanes] | None = None

    def words(self) -> list[int]:
        if self.own_words is None:
            self.own_words = words_of(self.cells(), self.layout)
        return self.own_words

    def cells(self) -> Cells:
        if self.own_cells is None:
            self.own_cells = self.make_cells()
        return self.own_cells

    def make_cells(self) -> Cells:
        return cells_of(self.words(), self.layout)

    def counts(self) -> list[int]:
        """The cells, in the form that is quickest to read twice."""
        if self.own_counts is None:
            cells = self.own_cells or self.cells()
            self.own_counts = cells.tolist() if hasattr(cells, "tolist") else cells
        return self.own_counts

    def rows(self) -> Iterable[Sequence[int]]:
        """Made one at a time: thousands of lists at once would keep the garbage collector busy."""
        return zip(*[iter(self.counts())] * self.layout.width)

    def columns(self) -> Iterable[Sequence[int]]:
        if self.height <= 64:  # for short ones, the cost of each slice would tell
            return zip(*self.rows())
        counts, width = self.counts(), self.layout.width
        return (strided(counts, j, width) for j in range(width))

    def floats(self) -> Matrix:
        if self.exact:
            return list(map(list, self.exact))
        step, width, cells = self.step, self.layout.width, self.cells()
        if len(cells) <= 2048:
            flat = [step * count for count in cells]
            return [flat[at : at + width] for at in range(0, len(flat), width)]
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return [[step * count for count in row] if any(row) else [0.0] * width for row in rows]

    def measure(self) -> None:
        """Take each bound from the counts themselves again, if it may have drifted far off."""
        bound, tallest = self.measured
        if 3 * self.bound > 4 * bound:
            bound = self.bound = min(self.bound, size_bound(self.words(), self.layout))
        if 2 * self.tallest > 3 * tallest:
            tallest = self.measure_columns()
        self.measured = bound, tallest

    def measure_columns(self) -> float:
        self.tallest = max(lengths_of(self.columns()))
        return self.tallest

    def fitted(self, limit: int) -> Lanes:
        """This matrix with no count past `limit`, rounded no more than it must be."""
        if self.bound <= limit:
            return self
        last = self.smaller
        if (
            last is not None
            and last.bound <= limit
            and (2 * last.bound > limit or 8 * last.bound > self.layout.half)
        ):
            return last  # good enough, and already paid for
        if 3 * self.bound > 4 * self.measured[0]:
            self.measure()
            if self.bound <= limit:
                return self
        self.smaller = self.shifted(frexp((self.bound - 1) // limit)[1])
        return self.smaller

    def shifted(self, shift: int) -> Lanes:
        """The same values, counted in steps 2**shift times as large."""
        if not shift:
            return self
        layout, scale = self.layout, 2.0**shift
        if shift > layout.bits - 4:  # nothing is left but a step or two
            words = [0] * self.height
        elif shift < 8:  # ties are common, and would add up to a bias: they go to the even side
            (start, mask, back), ones, tops = layout.rounding(shift), layout.ones, layout.tops
            evens = [w - ones + (w + tops >> shift & ones) for w in self.words()]
            words = [(w + start >> shift & mask) - back for w in evens]
        else:
            start, mask, back = layout.rounding(shift)
            words = [(w + start >> shift & mask) - back if w else 0 for w in self.words()]
        step = self.step * scale
        variance = self.variance + step * step / 12
        result = Lanes(words, self.height, layout, step, -(-self.bound >> shift), variance)
        result.tallest = self.tallest / scale + 0.5 * sqrt(self.height)
        result.measured = result.bound, self.measured[1] / scale
        return result

    def row_length(self) -> float:
        """No row is longer than this. It is measured only if the plain bound would cost bits."""
        if self.longest == inf:
            self.longest = sqrt(self.layout.width) * self.bound
            if self.longest > 4 * self.layout.half or self.layout.bits == 64:
                self.longest = max(lengths_of(self.rows()))
        return self.longest

    def weighted_sums(self, words: list[int]) -> list[int]:
        """For each of our rows, Σ count·word."""
        counts = self.counts()
        sample, usual = strided(counts, 0, 2 * (len(counts) >> 6) + 1), counts[0]
        if usual and 2 * sample.count(usual) > len(sample) > 8:
            # A background that is not 0, as in centred images: count from there instead.
            rows, start = ([c - usual for c in row] for row in self.rows()), usual * sum(words)
            return [total + start for total in weighted_sums(rows, words, True)]
        return weighted_sums(self.rows(), words, 8 * sample.count(0) > len(sample))

    def bare(self) -> Lanes:
        """The same matrix, without all that has been worked out from it."""
        bare = Lanes(self.words(), self.height, self.layout, self.step, self.bound, self.variance)
        bare.tallest, bare.measured, bare.exact = self.tallest, self.measured, self.exact
        return bare

    def lend(self) -> Matrix:
        self.lent = self.lent or self.floats()
        return self.lent

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.lend())

    def __getitem__(self, i: int) -> Vector:
        return self.lend()[i]

    def __setitem__(self, i: int, row: Vector) -> None:
        self.lend()[i] = row

    def __eq__(self, other: object) -> bool:
        return self.lend() == other

    def __reduce__(self) -> tuple[Any, ...]:
        made_of = self.words(), self.height, self.layout, self.step, self.bound
        return Lanes, made_of, dict(self.bare().__dict__, lent=self.lent)


def size_bound(words: Iterable[int], layout: Layout) -> int:
    """The power of two that no count in these words exceeds.

    A small count's high bits are all alike, so the highest bit to differ from the one below it
    gives the count's size, whatever its sign.
    """
    changes = 0
    for word in map(abs, filter(None, words)):
        changes |= word ^ word + word
    for span in layout.folds:  # lay all the lanes over the lowest
        changes |= changes >> span
    return 1 << frexp(changes & layout.lane)[1] >> 1  # not every host has `bit_length`
