"""From the bytes of a file to rows of cells.

The standard `csv` module does the splitting. Our part is to find the separator, by trying each
on the first lines, and to name the cause when the file is not a table in text at all.
"""

from __future__ import annotations

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from .cells import is_number, shown
from .selection import name_key

MAX_MEGABYTES = 500
MAX_COLUMNS = 100_000
MAX_CELL = 10_000_000  # characters

# In the order that settles a tie: cells hold commas more often than they hold tabs.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}
ONE_COLUMN = "\x1f"  # a separator that text does not hold

OTHER_FORMATS = {
    rb"PK\x03\x04": "an Excel workbook or a zip archive; save or unpack it as CSV",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook; save it as CSV",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": "compressed (gzip, bzip2 or xz); unpack it first",
    rb"PAR1\x15|SQLite format 3|\x93NUMPY": "a binary data file; export it as CSV",
    rb"%PDF-|\x89PNG|\xff\xd8\xff": "a document or a picture; a table must be a CSV file",
    rb'\s*(\[\s*)*\{\s*"|\s*\[\s*\[': "JSON; convert it to CSV",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": "a web page or XML; download the CSV file itself",
}


class Row(NamedTuple):
    """The cells of one row, and the line of the file where it starts."""

    line: int
    cells: list[str]


def read_lines(path: str, encoding: str) -> list[str]:
    """The lines of a text file, whichever line ends it has."""
    with open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_MEGABYTES * 10**6:
            raise ValueError(f"the file is over the limit of {MAX_MEGABYTES} MB; use fewer rows")
        data = file.read()
    start = data[:200].removeprefix(b"\xef\xbb\xbf")
    for signature, description in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise ValueError(f"the file is {description}")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise ValueError(f"unknown --encoding {shown(encoding)}; try utf-8 or cp1252") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        likely = "utf-16" if start[:2] in (b"\xff\xfe", b"\xfe\xff") else "cp1252"
        raise ValueError(
            f"line {line} is not {encoding} text; save the file as UTF-8, "
            f"or name its encoding, such as --encoding {likely}"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"line {line} holds a NUL character, which text does not; remove it, "
            "or if the file is UTF-16 use --encoding utf-16"
        )
    # Files joined end to end have byte-order marks in the middle as well as at the start.
    return io.StringIO(text.replace("\ufeff", ""), newline=None).readlines()


def parse_separator(spelling: str) -> str:
    """The separator that a user means by a character, or by a name such as "tab"."""
    by_name = {name: character for character, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(spelling.lower(), spelling)
    if len(separator) != 1 or separator in '"\r\n\0':
        raise ValueError(f"--separator is one character, tab or space, not {shown(spelling)}")
    return separator


def split_rows(lines: list[str], separator: str, check: bool = True) -> list[Row]:
    """The rows that hold anything. Trials of a separator go without the `check` for damage."""
    if separator == " ":  # then any run of spaces and tabs counts as one
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    lines = [*lines, "\n"]  # a quote left open on the last line now spans lines too
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    done = 0  # lines
    old_limit = csv.field_size_limit(MAX_CELL)
    try:
        for cells in reader:
            if check and reader.line_num > done + 1:
                # A stray quote swallows the lines below it, which only strict reading notices.
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if check and len(cells) > MAX_COLUMNS:
                raise ValueError(f"line {done + 1} is over the limit of {MAX_COLUMNS:,} columns")
            if any(map(str.strip, cells)):
                rows.append(Row(done + 1, cells))
            done = reader.line_num
    except csv.Error:
        raise ValueError(
            f"line {done + 1} opens a quote that is not closed properly, or has a cell of over "
            f'{MAX_CELL:,} characters; close the quote, and write a quote inside a cell as ""'
        ) from None
    finally:
        csv.field_size_limit(old_limit)
    return rows


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells, ignoring lone cells such as titles. Later rows win a tie."""
    widths = Counter(len(row.cells) for row in reversed(rows) if len(row.cells) > 1)
    return max(widths, key=widths.__getitem__, default=1)


class Fit(NamedTuple):
    """How well a separator explains some lines: the share of even rows, then of numbers."""

    even: float
    numeric: float


def try_separator(lines: list[str], separator: str) -> Fit | None:
    """How well the separator fits, or None if it leaves most lines in one piece."""
    rows = split_rows(lines, separator, check=False)
    split = [i for i, row in enumerate(rows) if len(row.cells) > 1]
    if not split or 2 * len(split) < len(rows) - split[0]:  # counting from below any title
        return None
    if len(split) == 1 and len(rows) > 2:  # one column, with a comma in one cell
        return None
    width = usual_width(rows)
    even = [row.cells for row in rows if len(row.cells) == width]
    cells = [cell.strip() for row in even[-10:] for cell in row[:50]]
    return Fit(len(even) / len(rows), sum(map(is_number, cells)) / len(cells))


def find_separator(lines: list[str], expected: Sequence[str]) -> str:
    """The separator that cuts the first lines most evenly."""
    uncommented = (line for line in lines if line.strip() and not line.startswith("# "))
    sample = list(islice(uncommented, 200)) or lines[:200]
    fits = {
        separator: fit
        for separator in SEPARATORS
        if any(separator in line for line in sample) and (fit := try_separator(sample, separator))
    }
    # Any sentence has spaces, so they must prove themselves, by setting numbers apart.
    spaces = fits.pop(" ", None)
    if not fits:
        if len(expected) == 1 and name_key(expected[0]) in map(name_key, sample[:1]):
            return ONE_COLUMN
        return " " if spaces and (spaces.even == 1 or spaces.numeric) else ONE_COLUMN
    best = max(fits, key=fits.__getitem__)
    if spaces and spaces.numeric > fits[best].numeric:
        as_even = spaces.even == fits[best].even
        if spaces.even > fits[best].even or (as_even and spaces.numeric > 0.5):
            return " "
    return best


def read_rows(
    path: str, encoding: str, separator: str | None, expected: Sequence[str]
) -> tuple[list[Row], str]:
    """The rows of a file, and their separator: the one given, declared or found."""
    lines = read_lines(path, encoding)
    declared = re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*$', lines[0]) if lines else None
    if declared:  # Excel's convention
        lines[0] = "\n"
        separator = separator or declared[1]
    separator = find_separator(lines, expected) if separator is None else parse_separator(separator)
    rows = split_rows(lines, separator)
    if not rows:
        raise ValueError("the file is empty")
    return rows, separator
