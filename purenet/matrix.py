"""A matrix is a list of rows, and a row is a list of numbers. Nearly all the work is A·B.

Here A is any m×k matrix and B any k×n. Then A·B is m×n, with Σ A[i][p]·B[p][j] at (i, j).
Put another way, each row of A·B is a weighted sum of B's rows, so a zero in A costs nothing.
That matters, because most pixels and most ReLU outputs are zero.

There are three products here, and they mean the same. Read `plain_product`; the others are faster.
"""

from __future__ import annotations

from .packed.products import CAN_PACK, packed_product, rounding_hides_features, unpacked_product
from .support.checks import check_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Vector = list[float]
    Matrix = list[Vector]
    Row = Sequence[float]  # a Vector that is only read, so a tuple will do
    Rows = Sequence[Row]
    Product = Callable[[Rows, Rows], Matrix]


def matmul(a: Rows, b: Rows) -> Matrix:
    """A·B in full precision, with the shapes checked.

    >>> matmul([[1, 2], [0, 1]], [[10, 20], [30, 40]])
    [[70.0, 100.0], [30.0, 40.0]]
    """
    a, b = check_rows(a, "a"), check_rows(b, "b")
    if len(a[0]) != len(b):
        raise ValueError(
            f"cannot multiply {len(a)}x{len(a[0])} by {len(b)}x{len(b[0])}: "
            "b needs one row for each column of a"
        )
    return [list(map(float, row)) for row in float_product(a, b)]


def transpose(a: Rows) -> Matrix:
    """Aᵀ: rows become columns.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    if len(set(map(len, a))) > 1:  # zip would cut the longer rows short in silence
        raise ValueError("cannot transpose rows of different lengths: make them all one length")
    return list(map(list, transposed(a)))


def transposed(a: Rows) -> Rows:
    """Aᵀ, only to be read: its rows are tuples, which are quicker to make."""
    return list(zip(*a))


def add_to_rows(a: Rows, extra: Row) -> Matrix:
    """Add the same vector to every row."""
    return [[u + v for u, v in zip(row, extra)] for row in a]


def hadamard(a: Rows, b: Rows) -> Matrix:
    """A ⊙ B: multiply entry by entry."""
    return [[u * v for u, v in zip(a_row, b_row)] for a_row, b_row in zip(a, b)]


def column_sums(a: Rows) -> Vector:
    return list(map(sum, transposed(a)))


def argmax(row: Row) -> int:
    """The position of the largest entry."""
    return row.index(max(row))


def plain_product(a: Rows, b: Rows) -> Matrix:
    """Each row of A·B is a weighted sum of B's rows: [7, 8]·B = 7·B[0] + 8·B[1]."""
    width = len(b[0])
    result = []
    for row in a:
        total = [0.0] * width
        for factor, b_row in zip(row, b):
            if factor:
                for j in range(width):
                    total[j] += factor * b_row[j]
        result.append(total)
    return result


def float_product(a: Rows, b: Rows) -> Matrix:
    """A·B in full precision, by the fastest way that this interpreter has."""
    return unpacked_product(a, b) if CAN_PACK else plain_product(a, b)


def fast_matmul(a: Rows, b: Rows) -> Matrix:
    """A·B to about five significant figures, which is plenty for training. See packed.py."""
    return packed_product(a, b) or float_product(a, b)


def product_for_training(x: Rows) -> Product:
    """The fastest product that is precise enough for these inputs."""
    return float_product if rounding_hides_features(x) else fast_matmul
