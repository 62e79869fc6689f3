"""What a file's cells look like, as far as finding its table needs. `tables.cells` reads them."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ...tables.cells.dates import days_in
from ...tables.cells.kinds import is_sign
from ...tables.cells.parsing import amount_in, lacks_number
from ...tables.cells.table import option_text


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


class Unclear(ValueError):
    """A refusal that ends in options, any one of which settles it: `(name, value)` pairs."""

    def __init__(self, problem: str, *options: tuple[str, object]) -> None:
        self.problem, self.options = problem, options

    def text(self, flags: bool) -> str:
        return f"{self.problem} {' or '.join(option_text(flags, *pair) for pair in self.options)}"
