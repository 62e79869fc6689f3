"""What a file's cells look like, as far as finding its table needs. `tables.cells` reads them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from ...tables.cells.dates import days_in
from ...tables.cells.kinds import is_sign
from ...tables.cells.parsing import amount_in, lacks_number

TWO_READINGS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,eE]*")  # 1.234 or 1,234


def shown(text: str) -> str:
    """Text from a file, made safe and short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def composed(cell: str) -> str:
    """The cell without differences that nobody can see: kinds of space and of accent."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ")


def tidy(cells: Iterable[str]) -> list[str]:
    return [composed(cell).strip() for cell in cells]


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark. 3d and 1st may be names."""
    amount = amount_in(cell, ".") or amount_in(cell, ",")
    return amount is not None and is_sign(amount[1])


@lru_cache(maxsize=1024)
def shape_of(cell: str) -> str:
    """What a cell looks like when taken alone: "empty", "number", "date" or "text"."""
    if lacks_number(cell):
        return "empty"
    if is_number(cell):
        return "number"
    return "text" if days_in(cell, True) is None is days_in(cell, False) else "date"


def find_decimal(columns: Iterable[Iterable[str]], usual: str | None) -> str | None:
    """The file's decimal mark, by a vote among its numbers, or None if they do not show it.

    A number with two readings, such as 1.234, votes only if its mark is the `usual` one.
    """
    votes: Counter[str] = Counter()
    for column in columns:
        marked = (cell for cell in column if "." in cell or "," in cell)
        telling = (c for c in marked if (usual and usual in c) or not TWO_READINGS.fullmatch(c))
        sample = [(amount_in(cell, "."), amount_in(cell, ",")) for cell in islice(telling, 20)]
        marks = ["." if point else "," for point, comma in sample if point or comma]
        if 2 * len(marks) >= len(sample):  # or else it is text, such as IP addresses
            votes.update(marks)
    return max(".,", key=votes.__getitem__) if votes else None
