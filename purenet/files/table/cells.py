"""What one cell of a table says: nothing, a number, a date or text.

Python's `float` is the wrong judge of a number. It accepts `inf` and `1_000`, which nobody
means as measurements, and rejects `$1,200.50`, `12%` and `3,5`, which spreadsheets write every
day. So we respell each number the way Python writes it, and only then convert it.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from math import isfinite

# These mean "no value" in any column. Case counts: Na is sodium, and Nan is a name.
MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
)
# These, in any case, mean "no value" only among numbers: as text, None can be a real answer.
NO_NUMBER = frozenset(
    {"na", "n/a", "n.a.", "nan", "-nan", "null", "none", "missing", "-", "--", "–", "—", ".", ".."}
)
CURRENCIES = "$€£¥₹₩₽₺"
# The typographic minus and dash, thin spaces, and the full-width forms of East Asian keyboards.
LOOKALIKES = str.maketrans("−–\u2009\u202f０１２３４５６７８９．，－＋％", "--  0123456789.,-+%")
MARK_NAMES = {".": "point", ",": "comma"}


def number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    """A number with the given marks. India groups digits in twos, as in 12,34,567."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|[1-9]\d?(?:,\d\d)+[{thousands}]\d{{3}}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?:[{CURRENCIES}] ?(?P<late_sign>-?))?(?=[{decimal}]?\d)"
        rf"(?P<whole>{grouped}|\d*)(?P<fraction>[{decimal}]\d*)?"
        rf"(?:(?P<exponent>[eE][-+]?\d+)| ?(?P<percent>%)| ?[{CURRENCIES}])?",
        re.ASCII,
    )


NUMBER = {".": number_pattern(".", ","), ",": number_pattern(",", ".")}
LONGEST_NUMBER = 400  # characters; the largest float has 309 digits
TWO_READINGS = re.compile(r"[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,eE]*")  # 1.234 or 1,234

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY = r"[0-3]?\d"
DATE = re.compile(
    rf"""(?: \d{{4}} [-/.] [01]?\d [-/.] {DAY}              # 2024-01-31
           | \d{{4}} [-/] (?:0[1-9]|1[0-2])                 # 2024-01
           | {DAY} [-/] {DAY} [-/] \d\d(?:\d\d)?            # 31/01/2024, 1/31/24
           | {DAY} \. {DAY} \. \d{{4}} | \d\d\.[01]\d\.\d\d # 31.1.2024, 31.01.24
           | {DAY} \.?[- ] {MONTH} [- ] \d\d(?:\d\d)?       # 31 Jan 2024
           | {MONTH} [- ] (?:{DAY},?[ ])? \d{{4}}           # January 31, 2024
         ) (?: (?:T|,?[ ]) \d\d?:\d\d [-+:.\d ]{{0,24}} [a-z]{{0,4}} )?  # the time and its zone
    """,
    re.IGNORECASE | re.VERBOSE,
)


def shown(text: str) -> str:
    """Text from a file, made safe and short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def tidy(cells: Iterable[str]) -> list[str]:
    """Cells without the differences that nobody can see: padding, kinds of space and accent."""
    trimmed = list(map(str.strip, cells))
    if all(map(str.isascii, trimmed)):
        return trimmed
    return [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in trimmed]


def lacks_number(cell: str) -> bool:
    """Whether the cell is a way to write "no value" in a column of numbers."""
    return cell in MISSING or cell.lower() in NO_NUMBER


def respell(cell: str, decimal: str) -> str | None:
    """The cell's number as Python writes it, or None if it is not a finite number.

    >>> respell("($1,200.50)", "."), respell("12,5 %", ","), respell("1_000", ".")
    ('-1200.50', '12.5e-2', None)
    """
    if len(cell) > LONGEST_NUMBER:
        return None
    if not cell.isascii():
        cell = cell.translate(LOOKALIKES)
    if cell.startswith("(") and cell.endswith(")"):  # accountants' negatives: (5) and 5-
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    match = NUMBER[decimal].fullmatch(cell)
    if not match or (match["sign"] and match["late_sign"]):
        return None
    sign, late_sign, whole, fraction, exponent, percent = match.groups("")
    digits = "".join(filter(str.isdigit, whole)) + fraction.replace(",", ".")
    spelling = sign + late_sign + digits + ("e-2" if percent else exponent)
    return spelling if isfinite(float(spelling)) else None


def plain_numbers(cells: Sequence[str], decimal: str) -> list[float] | None:
    """The numbers in cells that need no respelling, or else None. Every loop here runs in C."""
    joined = "".join(cells)
    if not re.fullmatch(f"[-+0-9eE{decimal}]*", joined):
        return None
    if decimal == "," and "," in joined:
        cells = "|".join(cells).replace(",", ".").split("|")
    try:
        numbers = list(map(float, cells))
        if not all(map(isfinite, numbers)):
            return None
        return numbers if any(sign in joined for sign in ".,eE") else list(map(int, cells))
    except ValueError:
        return None


def parse_numbers(cells: Sequence[str], decimal: str) -> list[float | None]:
    """Each cell's number, or None. They are exact ints if all are written as whole numbers."""
    plain = plain_numbers([cell for cell in cells if cell not in MISSING], decimal)
    if plain is not None:
        numbers = iter(plain)
        return [None if cell in MISSING else next(numbers) for cell in cells]
    spellings = {cell: spelling for cell in set(cells) if (spelling := respell(cell, decimal))}
    number_of = dict(zip(spellings, plain_numbers(list(spellings.values()), ".") or []))
    return list(map(number_of.get, cells))


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(respell(cell, ".") or respell(cell, ","))


def shape_of(cell: str) -> str:
    """What a cell looks like when taken alone: "empty", "number", "date" or "text"."""
    if lacks_number(cell):
        return "empty"
    if is_number(cell):
        return "number"
    return "date" if DATE.fullmatch(cell) else "text"


def find_decimal(columns: Iterable[Sequence[str]], usual: str | None) -> str | None:
    """The file's decimal mark, by a vote among its numbers, or None if they do not show it.

    A number with two readings, such as 1.234, votes only if its mark is the `usual` one.
    """
    votes: Counter[str] = Counter()
    for column in columns:
        joined = "".join(column)
        if "." not in joined and "," not in joined:
            continue
        marked = (cell for cell in column if "." in cell or "," in cell)
        telling = (c for c in marked if (usual and usual in c) or not TWO_READINGS.fullmatch(c))
        sample = list(islice(telling, 20))
        marks = ["." if respell(cell, ".") else "," for cell in sample if is_number(cell)]
        if 2 * len(marks) >= len(sample):  # or else it is text, such as IP addresses
            votes.update(marks)
    return max(".,", key=votes.__getitem__) if votes else None
