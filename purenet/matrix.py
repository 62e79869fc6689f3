"""A matrix is a list of rows, and a row is a list of numbers. All else is made of these operations.

Nearly all the work is the product A·B. If A is m×k and B is k×n, then A·B is m×n, and each of its
rows is a weighted sum of B's rows. So a zero in A costs nothing, which matters, because most
pixels and most ReLU outputs are zero.

Lists always run the code that you see here. `@twinned` only says that an operation has a faster
twin in packed/, for the matrices of a network that has `fast=True`.
"""

from __future__ import annotations

from math import isfinite

from .checks.arguments import check_factors, check_rectangle
from .packed.fork import twinned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .checks.types import Matrix, Places, Row, Rows, Vector


@twinned
def product(a: Rows, b: Rows) -> Rows:
    """Each row of A·B is a weighted sum of B's rows: [7, 8]·B = 7·B[0] + 8·B[1]."""
    width, result = len(b[0]), []
    for row in a:
        total = [0.0] * width
        for factor, b_row in zip(row, b):
            if factor:
                for j in range(width):
                    total[j] += factor * b_row[j]
        result.append(total)
    return result


@twinned
def transposed(a: Rows) -> Rows:
    """Aᵀ: rows become columns."""
    return list(zip(*a))


@twinned
def add_row(a: Rows, extra: Row) -> Rows:
    """Add the same vector to every row."""
    return [[u + v for u, v in zip(row, extra)] for row in a]


@twinned
def column_sums(a: Rows) -> Vector:
    return list(map(sum, zip(*a)))


@twinned
def scaled(a: Rows, factor: float) -> Rows:
    return [[factor * v for v in row] for row in a]


@twinned
def add_scaled(a: Rows, factor: float, b: Rows) -> Rows:
    """A + factor·B."""
    return [[u + factor * v for u, v in zip(us, vs)] if any(vs) else us for us, vs in zip(a, b)]


@twinned
def mean_square(a: Rows) -> float:
    """The mean of the squared entries."""
    return sum([v * v for row in a for v in row]) / (len(a) * len(a[0]))


@twinned
def is_finite(a: Rows) -> bool:
    return isfinite(sum(map(sum, a)))


@twinned
def where_positive(z: Rows, a: Rows) -> Rows:
    """A's entry where Z's is above zero, and 0 elsewhere. A NaN is passed on, not hidden."""
    return [[0.0 if u <= 0.0 else v for u, v in zip(us, vs)] for us, vs in zip(z, a)]


@twinned
def masked(a: Rows, keep: list[list[int]]) -> Rows:
    """A's entry where `keep` has 1, and 0 where it has 0."""
    return [[v if k else 0.0 for v, k in zip(vs, ks)] for vs, ks in zip(a, keep)]


@twinned
def row_count(a: Rows) -> int:
    return len(a)


@twinned
def copied(a: Rows) -> Rows:
    """A matrix that can be changed without changing A."""
    return list(map(list, a))


@twinned
def as_lists(a: Rows) -> Matrix:
    """A as a list of lists: itself, if it is a list."""
    return a if isinstance(a, list) else [list(map(float, row)) for row in a]


# The next five are for convolution: leave them until then.


@twinned
def reshaped(a: Rows, width: int) -> Rows:
    """The same entries in the same order, cut into rows of this width."""
    flat = [v for row in a for v in row]
    return [flat[at : at + width] for at in range(0, len(flat), width)]


@twinned
def patches(a: Rows, windows: Places) -> Rows:
    """For each row of A and each window, a row of the entries under it. Place −1 holds 0."""
    padded = [list(row) + [0.0] for row in a]
    return [[row[i] for i in window] for row in padded for window in windows.places]


@twinned
def add_patches(a: Rows, windows: Places) -> Rows:
    """The reverse: put each entry back in its place, adding up where windows overlap."""
    count = len(windows.places)
    padded = [[0.0] * (windows.size + 1) for _ in range(len(a) // count)]
    for p, patch in enumerate(a):
        row = padded[p // count]
        for i, v in zip(windows.places[p % count], patch):
            row[i] += v
    return [row[:-1] for row in padded]


@twinned
def largest(a: Rows, n: int) -> Rows:
    """For each n rows of A, one row of their columns' largest entries."""
    return [list(map(max, zip(*list(a)[at : at + n]))) for at in range(0, len(a), n)]


@twinned
def to_largest(a: Rows, n: int, d: Rows) -> Rows:
    """The reverse: each entry of D goes where the largest was (the first, of equals)."""
    result = [[0.0] * len(row) for row in a]
    for i, d_row in enumerate(d):
        for j, column in enumerate(zip(*list(a)[i * n : i * n + n])):
            result[i * n + argmax(column)][j] = d_row[j]
    return result


# For your own use: these check what they are given, and return plain lists.


def matmul(a: Rows, b: Rows) -> Matrix:
    """A·B.

    >>> matmul([[1, 2], [0, 1]], [[10, 20], [30, 40]])
    [[70.0, 100.0], [30.0, 40.0]]
    """
    return [list(map(float, row)) for row in product(*check_factors(a, b))]


def transpose(a: Rows) -> Matrix:
    """Aᵀ.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return list(map(list, transposed(check_rectangle(a))))


def argmax(row: Row) -> int:
    """The position of the largest entry."""
    return row.index(max(row))
