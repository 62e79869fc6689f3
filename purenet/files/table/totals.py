"""Totals and subtotals: rows that are marked as such, and add up the rows above them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate
from math import isclose

from ...tables.cells.parsing import amount_in
from .splitting import Row

TOTAL = re.compile(r"(?i)\b(sub-?|sous-|zwischen|gesamt)?(totals?|totale|sum|summe|gesamt)\b")


def find_totals(rows: list[Row], positions: Sequence[int]) -> list[Row]:
    """`positions` are those of the number columns. Ordinary rows add up by chance, too.

    So a total needs a mark: a label, or an empty first cell where only totals have one.
    """
    labelled, unkeyed = [], []
    for k, (_, cells) in enumerate(rows):
        if not cells[0].strip():
            unkeyed.append(k)
        if TOTAL.search(" ".join(cells[:3])):
            labelled.append(k)
    best: list[int] = []
    for decimal in ".," if labelled or unkeyed else "":
        columns = [[number_at(row, i, decimal) for row in rows] for i in positions[:8]]
        found = adding_up(labelled, unkeyed, columns)
        if not set(unkeyed) <= {*found, *labelled}:
            found = adding_up(labelled, [], columns)
        best = max(best, found, key=len)
    return [rows[k] for k in best]


def number_at(row: Row, position: int, decimal: str) -> float:
    return (amount_in("".join(row.cells[position : position + 1]), decimal) or (0.0, ""))[0]


def adding_up(labelled: list[int], unkeyed: list[int], columns: list[list[float]]) -> list[int]:
    """Those that sum the rows since the last total, or since the top.

    With a label, one column is enough: the others may hold averages.
    """
    running = [[0.0, *accumulate(column)] for column in columns]
    found: list[int] = []
    taken, is_labelled = [0.0] * len(columns), set(labelled)  # what the totals so far add up to
    for k in sorted({*labelled, *unkeyed} - {0, 1}):
        start = found[-1] + 1 if found else 0
        are_sums = [
            any(isclose(column[k], sums[k] - less, rel_tol=1e-3) for less in (sums[start], twice))
            for column, sums, twice in zip(columns, running, taken)
            if column[k]
        ]
        if any(are_sums) and (k in is_labelled or all(are_sums)):
            found.append(k)
            taken = [total + column[k] for total, column in zip(taken, columns)]
    return found
