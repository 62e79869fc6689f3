"""The operations of matrix.py that only move entries about. They cut and join arrays in C."""

from __future__ import annotations

from .lanes import LANE_LIMIT, Lanes
from .sparse import SparseLanes

try:
    from array import array
    from operator import itemgetter
except ImportError:
    pass  # then nothing here is called

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from ..support.windows import Windows
    from .lanes import Cells

    Arrange = Callable[[Cells], Cells]


class Arranged(Lanes):
    """Another matrix's counts in other places. They move only when needed, after any rounding.

    `arrange` makes our cells from the source's.
    """

    def __init__(self, source: Lanes, height: int, width: int, arrange: Arrange) -> None:
        Lanes.__init__(self, height, width, source.bits, source.step, source.bound)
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
        last: Arranged | None = self.made.get("moved")
        if not last or last.source is not source:
            last = self.made["moved"] = type(self)(source, self.height, self.width, self.arrange)
        return last


class Transposed(Arranged):
    """As the left side of a product, it shares its source's counts, and reads them by columns."""

    def counts(self) -> list[int]:
        return self.source.counts()

    def rows(self) -> Iterator[list[int]]:
        counts, height = self.counts(), self.height
        return (counts[j::height] for j in range(height))


def lanes_transposed(a: Lanes) -> Lanes:
    if isinstance(a, SparseLanes):
        return a.transposed()
    if isinstance(a, Transposed):
        return a.source
    width = a.width

    def by_columns(cells: Cells) -> Cells:
        return array(cells.typecode, b"".join([cells[j::width] for j in range(width)]))

    return Transposed(a, width, a.height, by_columns)


def lanes_reshaped(a: Lanes, width: int) -> Lanes:
    return Arranged(a, a.height * a.width // width, width, lambda cells: cells)


def gatherer(places: list[int], size: int) -> Arrange:
    """A function that picks these places from every `size` cells; place −1 gives 0.

    Neighbouring places are cut out together, as one slice.
    """
    runs: list[list[int]] = []  # the start and the end of each
    for i, place in enumerate(places):
        follows = i and (places[i - 1] < 0 if place < 0 else place == runs[-1][1])
        if follows:
            runs[-1][1] += 1
        else:
            runs.append([size, size + 1] if place < 0 else [place, place + 1])
    zeros = max([end for _, end in runs] + [size]) - size
    cutters = {}  # by the bytes in a cell

    def gather(cells: Cells) -> Cells:
        unit = cells.itemsize
        if unit not in cutters:
            cutters[unit] = itemgetter(slice(0), *[slice(unit * i, unit * j) for i, j in runs])
        data, tail, cut = cells.tobytes(), bytes(unit * zeros), cutters[unit]
        rows = [data[at : at + unit * size] + tail for at in range(0, len(data), unit * size)]
        return array(cells.typecode, b"".join([b"".join(cut(row)) for row in rows]))

    return gather


def lanes_patches(a: Lanes, windows: Windows) -> Lanes:
    if "gather" not in windows.made:
        windows.made["gather"] = gatherer(windows.flat_places(), windows.size)
    gather, width = windows.made["gather"], len(windows.places[0])
    height = a.height * len(windows.places)
    return Arranged(a, height, width, gather)


def lanes_add_patches(a: Lanes, windows: Windows) -> Lanes:
    """Gather each place's first share, then its second, and so on, and add those matrices up."""
    if "shares" not in windows.made:
        flat = windows.flat_places()
        shares: list[list[int]] = [[] for _ in range(windows.size + 1)]  # the last is for padding
        for i, place in enumerate(flat):
            shares[place].append(i)
        windows.made["shares"] = [
            gatherer([each[k] if k < len(each) else -1 for each in shares[:-1]], len(flat))
            for k in range(max(map(len, shares[:-1])))
        ]
    gathers = windows.made["shares"]
    a = a.fitted(LANE_LIMIT[a.bits] // len(gathers))
    height = a.height // len(windows.places)
    terms = [Arranged(a, height, windows.size, gather) for gather in gathers]
    if len(terms) == 1:
        return terms[0]
    words = list(map(sum, zip(*[term.words() for term in terms])))
    return terms[0].with_words(words, a.step, len(terms) * a.bound)
