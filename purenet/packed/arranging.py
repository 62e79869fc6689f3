"""The operations of matrix.py that only move entries about."""

from __future__ import annotations

from .lanes import Lanes
from .sparse import SparseLanes
from .words import joined, picker, strided

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from ..checks.types import Places
    from .words import Cells

    Arrange = Callable[[Cells], Cells]


class Arranged(Lanes):
    """Another matrix's counts in other places. They move only when needed, after any rounding.

    `arrange` makes our cells from the source's.
    """

    def __init__(self, source: Lanes, height: int, width: int, arrange: Arrange) -> None:
        layout = source.layout.of_width(width)
        Lanes.__init__(self, None, height, layout, source.step, source.bound, source.variance)
        self.source, self.arrange = source, arrange

    def make_cells(self) -> Cells:
        return self.arrange(self.source.cells())

    def measure(self) -> None:
        self.source.measure()
        self.bound = self.source.bound

    def fitted(self, limit: int) -> Lanes:
        return self if self.bound <= limit else self.moved(self.source.fitted(limit))

    def shifted(self, shift: int) -> Lanes:
        return self.moved(self.source.shifted(shift)) if shift else self

    def moved(self, source: Lanes) -> Lanes:
        last = self.smaller
        if not isinstance(last, Arranged) or last.source is not source:
            last = self.smaller = type(self)(source, self.height, self.layout.width, self.arrange)
        return last


class Transposed(Arranged):
    """As the left side of a product, it shares its source's counts, and reads them by columns."""

    def make_cells(self) -> Cells:
        cells, height = self.source.cells(), self.height
        return joined([strided(cells, j, height) for j in range(height)])

    def counts(self) -> list[int]:
        return self.source.counts()

    def rows(self) -> Iterable[Sequence[int]]:
        return self.source.columns()

    def columns(self) -> Iterable[Sequence[int]]:
        return self.source.rows()


def lanes_transposed(a: Lanes) -> Lanes:
    """Only products ask for this, so it takes the rounding that the forward one has paid for."""
    if isinstance(a, SparseLanes):
        return a.transposed()
    return Transposed(a.smaller or a, a.layout.width, a.height, unmoved)


def unmoved(cells: Cells) -> Cells:
    return cells


def remembered(a: Lanes, key: object, height: int, width: int, arrange: Arrange) -> Lanes:
    """A layer asks for the same arrangement going forward and back."""
    if a.arranged is None or a.arranged[0] != key:
        a.arranged = key, Arranged(alias_of(a), height, width, arrange)
    return a.arranged[1]


def alias_of(a: Lanes) -> Lanes:
    """The same counts. Were `a` and its arrangement to hold each other, no batch would be freed."""
    if isinstance(a, Arranged):
        return type(a)(a.source, a.height, a.layout.width, a.arrange)
    alias = Lanes(a.own_words, a.height, a.layout, a.step, a.bound, a.variance)
    alias.own_cells, alias.measured = a.own_cells if a.own_words else a.cells(), a.measured
    return alias


def lanes_reshaped(a: Lanes, width: int) -> Lanes:
    return remembered(a, width, a.height * a.layout.width // width, width, unmoved)


def flat_places(windows: Places) -> list[int]:
    return [place for window in windows.places for place in window]


def lanes_patches(a: Lanes, windows: Places) -> Lanes:
    pickers = a.layout.pickers
    if windows not in pickers:
        pickers[windows] = picker(flat_places(windows), windows.size)
    height, width = a.height * len(windows.places), len(windows.places[0])
    return remembered(a, windows, height, width, pickers[windows])


def lanes_add_patches(a: Lanes, windows: Places) -> Lanes:
    """Gather each place's first share, then its second, and so on, and add those matrices up."""
    pickers, key = a.layout.pickers, (windows, "back")
    if key not in pickers:
        flat = flat_places(windows)
        shares: list[list[int]] = [[] for _ in range(windows.size + 1)]  # the last is for padding
        for i, place in enumerate(flat):
            shares[place].append(i)
        pickers[key] = [
            picker([each[k] if k < len(each) else -1 for each in shares[:-1]], len(flat))
            for k in range(max(map(len, shares[:-1])))
        ]
    a = a.fitted(a.layout.limit // len(pickers[key]))
    height = a.height // len(windows.places)
    terms = [Arranged(a, height, windows.size, pick_cells) for pick_cells in pickers[key]]
    if len(terms) == 1:
        return terms[0]
    words = list(map(sum, zip(*[term.words() for term in terms])))
    return Lanes(words, height, terms[0].layout, a.step, len(terms) * a.bound)
