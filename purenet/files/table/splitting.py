"""From the bytes of a file to rows of cells.

The standard `csv` module does the splitting. Our part is to find the separator, by trying each
on the first lines, and to name the cause when the file is not a table in text at all.
"""

from __future__ import annotations

import csv
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ...tables.cells.text import name_key
from ..pieces import read_at_most
from .cells import Unclear, is_number, shown
from .pixels import PixelCells

MAX_MEGABYTES = 500
MAX_COLUMNS = 100_000
MAX_CELL = 10_000_000  # characters
CELL_LIMIT_LOCK = threading.Lock()  # the csv module has one limit for all threads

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
    cells: Any  # a list of text, or PixelCells


def read_text(source: Any, encoding: str) -> str:
    """The text of a file, given by its path or already open."""
    most = MAX_MEGABYTES * 10**6
    too_large = ValueError(f"the file is over the limit of {MAX_MEGABYTES} MB; use fewer rows")
    if not hasattr(source, "read"):
        if os.path.getsize(source) > most:
            raise too_large
        with open(source, "rb") as file:
            return read_text(file, encoding)
    data: bytes | str = read_at_most(source, most + 1)
    if len(data) > most:
        raise too_large
    if isinstance(data, str):
        data, encoding = data.encode("utf-8", "replace"), "utf-8"
    start = data[:200].removeprefix(b"\xef\xbb\xbf")
    for signature, description in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise ValueError(f"the file is {description}")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Unclear(f"{shown(encoding)} is unknown; try", ("encoding", "cp1252")) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        likely = "utf-16" if start[:2] in (b"\xff\xfe", b"\xfe\xff") else "cp1252"
        problem = f"line {line} is not {encoding} text; save it as UTF-8, or name its encoding:"
        raise Unclear(problem, ("encoding", likely)) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        problem = f"line {line} holds a NUL character, which text does not; remove it, or try"
        raise Unclear(problem, ("encoding", "utf-16"))
    return text


def parse_separator(spelling: str) -> str:
    """The separator that a user means by a character, or by a name such as "tab"."""
    by_name = {name: character for character, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(spelling.lower(), spelling)
    if len(separator) != 1 or separator in '"\r\n\0':
        raise ValueError(f"a separator is one character, tab or space, not {shown(spelling)}")
    return separator


def split_rows(lines: list[str], separator: str, check: bool = True) -> list[Row]:
    """The rows, empty ones too. Trials of a separator go without the `check` for damage."""
    if separator == " ":  # then any run of spaces and tabs counts as one
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    with CELL_LIMIT_LOCK:
        old_limit = csv.field_size_limit(MAX_CELL)
        try:
            quotes = not has_bare_quotes(lines, separator)
            # A quote left open on the last line must span lines too, to be noticed.
            return parse_lines([*lines, "\n"], separator, quotes, check)
        finally:
            csv.field_size_limit(old_limit)


def has_bare_quotes(lines: list[str], separator: str) -> bool:
    """Many tab-separated files quote nothing: each line is a row, and quotes are just text."""
    if separator != "\t" or not any('"' in line for line in lines):
        return False
    tabs = [line.count("\t") for line in lines if line.strip()]
    if len(set(tabs[next((i for i, count in enumerate(tabs) if count), 0) :])) > 1:
        return False
    try:
        return len(list(csv.reader(lines, "excel-tab", strict=True))) < len(lines)
    except csv.Error:
        return True


def parse_lines(lines: list[str], separator: str, quotes: bool, check: bool) -> list[Row]:
    quoting: Any = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting)
    rows = []
    done = 0  # lines
    try:
        for cells in reader:
            if check and reader.line_num > done + 1:
                # A stray quote swallows the lines below it, which only strict reading notices.
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            if check and len(cells) > MAX_COLUMNS:
                raise ValueError(f"line {done + 1} is over the limit of {MAX_COLUMNS:,} columns")
            if cells == [""] and not lines[done].strip():  # unlike "", which is an empty cell
                cells = []
            rows.append(Row(done + 1, compacted(cells)))
            done = reader.line_num
    except csv.Error:
        raise ValueError(
            f"line {done + 1} opens a quote that is not closed properly, or has a cell of over "
            f'{MAX_CELL:,} characters; close the quote, and write a quote inside a cell as ""'
        ) from None
    return rows


def compacted(cells: list[str]) -> Sequence[str]:
    with suppress(KeyError):
        if len(cells) > 256:
            return PixelCells(cells)
    return list(map(sys.intern, cells))  # equal cells share memory


def filled(rows: list[Row]) -> list[Row]:
    return [row for row in rows if any(map(str.strip, row.cells))]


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
    rows = filled(split_rows(lines, separator, check=False))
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


def read_rows(text: str, separator: str | None, expected: Sequence[str]) -> tuple[list[Row], str]:
    """The rows of a file, and their separator: the one given, declared or found."""
    # Files joined end to end have byte-order marks in the middle as well as at the start.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    lines = re.findall(r".*\n|.+", text)  # io.StringIO would take four bytes a character
    declared = re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*$', lines[0]) if lines else None
    if declared:  # Excel's convention
        lines[0] = "\n"
        separator = separator or declared[1]
    separator = find_separator(lines, expected) if separator is None else parse_separator(separator)
    rows = split_rows(lines, separator)
    table = filled(rows)
    if not table:
        raise ValueError("the file is empty")
    if has_row_names(table, separator != "," or lines[table[-1].line - 1][0] == '"'):
        table[0].cells.insert(0, "")
    return rows, separator


def has_row_names(rows: list[Row], is_like_r: bool) -> bool:
    """R's write.table starts each row with its name, and gives those no cell in the header."""
    head, body = rows[0].cells, [row.cells for row in rows[1:]]
    if not is_like_r or len(head) < 2 or set(map(len, body)) != {len(head) + 1}:
        return False
    names = {cells[0] for cells in body}
    is_data = any(map(is_number, body[0])) and any(cells[-1].strip() for cells in body)
    return is_data and len(names) == len(body) and not any(map(is_number, head))
