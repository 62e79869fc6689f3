"""Whether lanes are precise enough: a few rows go through in floats too, and are compared."""

from __future__ import annotations

from math import inf, sqrt

from ..activations import Sigmoid, Softmax
from ..layers import Dense, Layer
from ..losses import CROSSENTROPY_FOR
from ..packed.matrices import Packed
from ..packed.packing import PackedRows, places_of
from .examples import SparseRows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..checks.types import Loss, Matrix, Rows

    Forward = Callable[[list[Layer], Rows], list[Rows]]


def packed_rows(x: Rows, bits: int, first: Layer) -> PackedRows:
    """The inputs for this first layer. A plain Dense one need never see their zeros."""
    if isinstance(x, SparseRows):
        places: list[Sequence[int]] = [[j for j in row if row[j]] for row in x.rows]
        return PackedRows([row.values() for row in x.rows], x.width, bits, places)
    width, sample = len(x[0]), spread_over(len(x), 8)
    zeros = sum([x[i].count(0) for i in sample]) / (width * len(sample))
    skips = type(first) is Dense and zeros > 0.4
    return PackedRows(list(x), width, bits, places_of(x) if skips else None)


def packed_batch(x: Rows, bits: int, first: Layer) -> Packed:
    return Packed(bits, None, packed_rows(x, bits, first).take(range(len(x))))


def spread_over(count: int, size: int, turn: int = 0) -> list[int]:
    """Up to `size` positions out of `count`; others at each turn."""
    return sorted({(turn + i * count // size) % count for i in range(size)})


def differences(a: Rows, b: Rows) -> Matrix:
    return [[u - v for u, v in zip(us, vs)] for us, vs in zip(a, b)]


def root_mean_square(a: Rows) -> float:
    return sqrt(sum([v * v for row in a for v in row]) / (len(a) * len(a[0])))


def checked_outputs(forward: Forward, steps: list[Layer], x: Rows, tolerance: float) -> Rows:
    """The outputs by 64-bit lanes; but by floats for each row that might be off by `tolerance`.

    Scores are compared before they become probabilities, since a sure one would hide any error.
    A probability p then moves by p·(1 − p) times its score's error.
    """
    squashed = type(steps[-1]) in (Softmax, Sigmoid)
    try:
        tape = forward(steps, packed_batch(x, 64, steps[0]))
    except OverflowError:
        return []
    sample, depth = spread_over(len(x), 6), len(steps) - squashed
    wanted = forward(steps[:depth], [x[i] for i in sample])[-1]
    worst = 8 * root_mean_square(differences([tape[depth][i] for i in sample], wanted))
    outputs = list(tape[-1])
    slopes = [max([p - p * p for p in row]) if squashed else 1.0 for row in outputs]
    unsure = [i for i, slope in enumerate(slopes) if not slope * worst < tolerance]
    if unsure:
        for i, row in zip(unsure, forward(steps, [x[i] for i in unsure])[-1]):
            outputs[i] = row
    return outputs


def loses_a_column(x: Rows, step: float) -> bool:
    """Does rounding flatten a column that varies? It would never get a gradient to grow by."""
    columns = zip(*[x[i] for i in spread_over(len(x), 48)])
    values = [list(filter(None, column)) for column in columns]
    return any(len(v) > 2 and max(v) < step and min(v) > -step for v in values)


def is_close(got: Rows, wanted: Rows, y: Rows, loss: Loss, bits: int) -> bool:
    """Is the rounding small beside what tells the rows apart, and beside what is left to learn?"""
    error = root_mean_square(differences(got, wanted))
    means = [sum(column) / len(wanted) for column in zip(*wanted)]
    spread = root_mean_square(differences(wanted, [means] * len(wanted)))
    if not error <= 0.03 * (spread if len(set(map(tuple, wanted))) > 1 else inf):
        return False
    if loss in CROSSENTROPY_FOR.values():
        return error <= 0.03  # a score that is off by 0.03 changes a probability by 3%
    # Each output's gradient must survive, though a batch's are all rounded to one step.
    ours, theirs = [[loss(a, t)[1] for a, t in zip(rows, y)] for rows in (got, wanted)]
    grain = max([abs(d) for row in theirs for d in row]) / 2 ** (bits // 2 - 3)
    return all(
        root_mean_square([errors]) + grain <= 0.1 * (root_mean_square([slopes]) or inf)
        for errors, slopes in zip(zip(*differences(ours, theirs)), zip(*theirs))
    )
