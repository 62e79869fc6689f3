"""Writing CSV that is safe to open in a spreadsheet.

A spreadsheet runs any cell that starts with =, +, - or @ as a formula, and our output copies
text from other people's files. An apostrophe in front keeps such a cell as text.
"""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from itertools import chain

from .cells import is_number


def defused(cell: object, decimal: str) -> object:
    """The cell in a form that cannot run. Numbers, even negative ones in text, are left alone."""
    if isinstance(cell, float):
        return repr(cell).replace(".", decimal)
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    runs = text.startswith(("=", "+", "-", "@")) and text != "-" and not is_number(text)
    # Older Pythons do not quote a lone carriage return, which would start a new row.
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    return "'" + cell if runs else cell


def csv_text(
    header: Iterable[object],
    rows: Iterable[Iterable[object]],
    separator: str = ",",
    decimal: str = ".",
) -> str:
    r"""The text of a CSV file. None becomes an empty cell.

    >>> csv_text(["note", "value"], [["=1+1", "-3.5"]])
    "note,value\n'=1+1,-3.5\n"
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([defused(cell, decimal) for cell in row] for row in chain([header], rows))
    return text.getvalue()
