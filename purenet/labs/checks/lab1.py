"""The trials of lab 1."""

from __future__ import annotations

from collections.abc import Iterator

from ... import matrix
from ..trials import Step, Trial
from .inputs import numbers

UNCHANGED = "The list that was passed in has changed. Build a new list, and return that."
SHARED = "All your rows are one list: [row] * n repeats the same row. Make a new list for each."


def transpose() -> Iterator[Trial]:
    hint = "An m x n matrix becomes n x m: entry [j][i] of the result is a[i][j]."
    yield Trial("transpose([[1, 2]])", matrix.transpose([[1, 2]]), hint, [([[2], [2]], SHARED)])
    for a in (numbers(2, 2), numbers(3, 2), numbers(4, 5)):
        yield Trial(f"transpose({a})", matrix.transpose(a), hint)
    yield Trial("a = [[1, 2], [3, 4]]\ntranspose(a)\na", [[1, 2], [3, 4]], UNCHANGED)


def weighted_sum() -> Iterator[Trial]:
    hint = "Start from len(b[0]) zeros. For each row of b, add factor * row[j] to entry j."
    yield Trial("weighted_sum([2], [[3]])", matrix.matmul([[2]], [[3]])[0], hint)
    last_only = [([40], "Only the last row counted. Add to the total; do not replace it.")]
    yield Trial("weighted_sum([2, 10], [[3], [4]])", [46], hint, last_only)
    for factors, b in [([2], numbers(1, 2)), ([0, 2], numbers(2, 3)), ([0], numbers(1, 2))]:
        yield Trial(f"weighted_sum({factors}, {b})", matrix.matmul([factors], b)[0], hint)
    yield Trial("weighted_sum([-2], [[3]])", [-6], "Skip only 0: a negative factor counts.")
    a, b = numbers(1, 4), numbers(4, 5)
    yield Trial(f"weighted_sum({a[0]}, {b})", matrix.matmul(a, b)[0], hint)
    yield Trial("weighted_sum([1e-5], [[3]])", [3e-5], "Skip only 0: a small factor counts.")
    hint = "Skip a row whose factor is 0, or the later labs will be slow. (0 * inf gives nan.)"
    yield Trial('weighted_sum([0, 2], [[float("inf")], [3]])', [6], hint)
    yield Trial("b = [[1], [2]]\nweighted_sum([3, 4], b)\nb", [[1], [2]], UNCHANGED)


def matmul() -> Iterator[Trial]:
    hint = "The result has a row for each row of a: weighted_sum(that row, b)."
    a, b = [[1, 2], [3, 4]], [[5, 6], [7, 8]]
    yield Trial("matmul([[2]], [[3]])", matrix.matmul([[2]], [[3]]), hint)
    mistakes = [
        (matrix.matmul(b, a), "That is B times A. The factors come from a, and the rows from b."),
        (matrix.matmul(a, matrix.transpose(b)), "That pairs a's rows with b's rows, not columns."),
        ([[5, 12], [21, 32]], "That multiplies matching entries. " + hint),
        (matrix.matmul(a, b)[-1:] * 2, SHARED),
    ]
    yield Trial(f"matmul({a}, {b})", matrix.matmul(a, b), hint, mistakes)
    for c, d in [(numbers(2, 3), numbers(3, 4)), (numbers(4, 5), numbers(5, 6))]:
        yield Trial(f"matmul({c}, {d})", matrix.matmul(c, d), hint)
    yield Trial(f"a, b = {a}, {b}\nmatmul(a, b)\na, b", (a, b), UNCHANGED)


def add_row() -> Iterator[Trial]:
    hint = "Entry [i][j] of the result is a[i][j] + extra[j]."
    joined = [([[1, 10]], "On lists, + joins them end to end. Add the numbers one by one.")]
    yield Trial("add_row([[1]], [10])", matrix.add_row([[1]], [10]), hint, joined)
    for a, extra in [(numbers(2, 3), [10.0, 20.0, 30.0]), (numbers(4, 5), numbers(1, 5)[0])]:
        yield Trial(f"add_row({a}, {extra})", matrix.add_row(a, extra), hint)
    yield Trial("a = [[1, 2]]\nadd_row(a, [10, 20])\na", [[1, 2]], UNCHANGED)


def column_sums() -> Iterator[Trial]:
    for a in (numbers(1, 2), numbers(3, 2), numbers(4, 5)):
        rows = [(list(map(sum, a)), "Those are the sums of the rows. Transpose first.")]
        yield Trial(f"column_sums({a})", matrix.column_sums(a), "One sum for each column.", rows)
    yield Trial("a = [[1], [2]]\ncolumn_sums(a)\na", [[1], [2]], UNCHANGED)


STEPS: list[Step] = [
    (trials.__name__, trials) for trials in (transpose, weighted_sum, matmul, add_row, column_sums)
]
