"""Lab 1: the matrix product.

Nearly all of a neural network's work is multiplying matrices. The later labs use what you write
here. Chapter 1 of docs/guide.md goes with this lab.

A vector is a list of numbers. A matrix is a list of rows, and each row is a vector. This one is
2×3, which means 2 rows and 3 columns, and a[1][0] is 4:

    a = [[1, 2, 3],
         [4, 5, 6]]

Each function returns new lists, and leaves those that it was given unchanged.
"""

from __future__ import annotations

Vector = list[float]
Matrix = list[Vector]
Pairs = list[tuple[Vector, int]]  # examples: an image's pixels in one row, and the digit it shows


def transpose(a: Matrix) -> Matrix:
    """Step 1. Return Aᵀ, whose rows are the columns of A.

    [[1, 2, 3], [4, 5, 6]] becomes [[1, 4], [2, 5], [3, 6]].
    """
    return [list(column) for column in zip(*a)]


def weighted_sum(factors: Vector, b: Matrix) -> Vector:
    """Step 2. Multiply each row of B by its own factor, and return the sum of those rows.

    For the factors [2, 10] and B = [[1, 2, 3], [4, 5, 6]], that is
    2·[1, 2, 3] + 10·[4, 5, 6] = [42, 54, 66].

    Skip a row whose factor is 0. Most pixels are 0, so the later labs will run much faster.
    """
    total = [0.0] * len(b[0])
    for factor, row in zip(factors, b):
        if factor:
            total = [t + factor * v for t, v in zip(total, row)]
    return total


def matmul(a: Matrix, b: Matrix) -> Matrix:
    """Step 3. Return the product A·B. If A is m×k and B is k×n, then A·B is m×n.

    Row i of A·B is the weighted sum of B's rows, with row i of A as the factors.
    """
    return [weighted_sum(row, b) for row in a]


def add_row(a: Matrix, extra: Vector) -> Matrix:
    """Step 4. Return A with the vector `extra` added to every row.

    [[1, 2], [3, 4]] and [10, 20] give [[11, 22], [13, 24]].
    """
    return [[u + v for u, v in zip(row, extra)] for row in a]


def column_sums(a: Matrix) -> Vector:
    """Step 5. Return the sum of each column: [[1, 2], [3, 4]] gives [4, 6]."""
    return [sum(column) for column in transpose(a)]


# The rest is written for you.


def argmax(row: Vector) -> int:
    """The position of the largest entry."""
    return row.index(max(row))


def one_hot(label: int, width: int) -> Vector:
    """A row of zeros, with a 1 at the position `label`."""
    return [float(i == label) for i in range(width)]


def descended(a: Matrix, gradient: Matrix, rate: float) -> Matrix:
    """A − rate·gradient: a step downhill, for lab 3 onwards."""
    return [
        [v - rate * d for v, d in zip(vs, ds)] if any(ds) else vs for vs, ds in zip(a, gradient)
    ]


def main(training: Pairs, testing: Pairs) -> None:
    """Read digits with one product: score each image against the mean image of each digit."""
    means = []
    for digit in range(10):
        images = [image for image, label in training if label == digit]
        means.append([total / len(images) for total in column_sums(images)])
    # With these biases, the highest score goes to the nearest mean.
    w, b = transpose(means), [-sum(v * v for v in mean) / 2 for mean in means]
    scores = add_row(matmul([image for image, _ in testing], w), b)
    right = sum(argmax(row) == label for row, (_, label) in zip(scores, testing))
    print(f"with mean images for weights: {right} / {len(testing)} digits read right")
