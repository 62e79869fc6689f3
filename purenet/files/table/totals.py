"""Totals and subtotals, which are known by their sums: rows that add up the rows above them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isclose

from ...tables.cells.parsing import amount_in
from .splitting import Row

TOTAL = re.compile(r"(?i)\b(sub-?|sous-|zwischen|gesamt)?(totals?|totale|sum|summe|gesamt)\b")
LONGEST_SECTION = 2000  # rows; without a subtotal in so many, there are none


def find_totals(rows: list[Row], positions: Sequence[int]) -> list[Row]:
    """The rows whose numbers, in the columns at `positions`, sum the rows since the last such."""
    marks = ".," if any("," in "".join(row.cells) for row in rows[:50]) else "."
    return max((totals_with(rows, positions[:8], mark) for mark in marks), key=len)


def totals_with(rows: list[Row], positions: Sequence[int], decimal: str) -> list[Row]:
    totals: list[Row] = []
    sums, terms, named = [0.0] * len(positions), 0, False
    for row in rows:
        amounts = [amount_in("".join(row.cells[i : i + 1]), decimal) for i in positions]
        numbers = [amount[0] if amount else 0.0 for amount in amounts]
        pairs = [(number, total) for number, total in zip(numbers, sums) if number]
        near = [number for number, total in pairs if isclose(number, total, rel_tol=1e-3)]
        is_named = bool(near) and any(map(TOTAL.search, row.cells))
        # Small whole numbers add up by chance.
        is_sum = terms > 2 and len(near) == len(pairs) and any(abs(n) > 30 for n in near)
        if is_named or (is_sum and all(isclose(*pair, abs_tol=0.011) for pair in pairs)):
            totals.append(row)
            sums, terms, named = [0.0] * len(positions), 0, named or is_named
        elif terms > LONGEST_SECTION:
            break
        else:
            sums, terms = [total + number for total, number in zip(sums, numbers)], terms + 1
    return totals if named or len(totals) > 1 else []


def ends_in_sum(rows: list[Row], position: int) -> bool:
    """Whether a column's last number is the sum of several above it, with either decimal mark."""
    column = [row.cells[position] for row in rows if position < len(row.cells)]
    for decimal in ".," if "," in "".join(column) else ".":
        amounts = {cell: amount_in(cell, decimal) for cell in set(column)}
        *above, last = ((amounts[cell] or (0.0, ""))[0] for cell in column)
        terms = list(filter(None, above))
        if last and len(terms) > 2 and last not in terms and isclose(sum(terms), last):
            return True
    return False
