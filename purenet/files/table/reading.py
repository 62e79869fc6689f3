"""Tables from CSV files, as people really save them.

`splitting` cuts the file into rows, and `layout` finds the table among them. What its columns
hold is decided in `purenet.tables`, as for any other table. One rule holds throughout: where a
file has two readings, stop and name the line, the value and the fix.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any, Union

from ...tables.cells.kinds import checked_numbers, column_kind, is_sign
from ...tables.cells.parsing import amount_in, decimal_mark, missing_texts
from ...tables.cells.table import Table
from ...tables.cells.text import name_key
from .cells import Unclear, composed, shown, tidy
from .layout import Layout, find_layout
from .pixels import SHADES, PixelCells, pixel_columns
from .selection import Names, select_columns
from .splitting import ONE_COLUMN, SEPARATORS, read_rows, read_text
from .spreadsheet import csv_text

__all__ = ["CsvTable", "csv_text", "name_key", "read_csv", "read_table", "select_columns"]

TWO_READINGS = re.compile(r"[^\d.,]*[1-9]\d{0,2}([.,])\d{3}[^\d.,eE]*")  # 1.234 or 1,234
Source = Union[str, "os.PathLike[str]", IO[str], IO[bytes]]


class CsvTable(Table):
    """The named columns of a file, as text. `notes` says what was decided in reading it."""

    names: list[Any]  # all text

    def __init__(
        self,
        path: str,
        layout: Layout,
        separator: str,
        decimal: str | None,
        least_width: int,
        flags: bool,
    ) -> None:
        columns = transposed([row.cells for row in layout.rows])
        header = [" ".join(cell.split()) for cell in tidy(layout.header or [])]
        header = (header + [""] * len(columns))[: len(columns)]
        while (
            len(columns) > least_width and not header[-1] and not any(tidy(map(str, columns[-1])))
        ):
            del columns[-1], header[-1]  # made by a separator at the end of each line
        super().__init__(list(unique_names(header)), columns, [row.line for row in layout.rows])
        self.path, self.separator, self.row_word, self.flags = path, separator, "line", flags
        self.has_header, self.marks_encoding = layout.header is not None, False
        self._raw, self._names = dict(self.columns), Names(self.names)
        texts = {name: "".join(map(str, self.distinct(name))) for name in self.names}
        for name, text in texts.items():
            if not text.isascii():
                self.columns[name] = list(map(composed, self.columns[name]))
                del self.sets[name]
        marked = [name for name, text in texts.items() if "." in text or "," in text]
        votes = [decimal_mark(self.distinct(name)) for name in marked]
        self.decimal = decimal or (max(".,", key=votes.count) if any(votes) else "")
        for name in [] if self.decimal else marked:
            self._doubt(name)
        self.notes = list(self._decisions(layout, header))
        if any("\n" in text for text in texts.values()):  # legal, but stray quotes look the same
            line = next(row.line for row in layout.rows if "\n" in "".join(row.cells))
            self.notes.append(f"A quoted cell on line {line} runs over several lines.")

    def raw(self, name: str) -> list[str]:
        """The column's cells as they were written."""
        return list(self._raw[self._find(name)])

    def text(self, name: str) -> list[str | None]:
        """The column as text, None where missing."""
        cells = [cell.strip() for cell in self.columns[self._find(name)]]
        missing = missing_texts(set(cells))
        return [None if cell in missing else cell for cell in cells]

    def kind(self, name: str) -> str:
        """What the column holds: "number", "date", "text" or "empty"."""
        return column_kind(self, self._find(name))["kind"]

    def numbers(self, name: str, lenient: bool = False) -> list[float | None]:
        """The column as numbers, None where missing. If `lenient`, words count as missing."""
        role = column_kind(self, self._find(name))
        try:
            numbers = checked_numbers(role, self, lenient)
        except ValueError as error:
            raise ValueError(f"{self.path}: {error}") from None
        written = "".join(cell for cell, number in numbers.items() if number is not None)
        if role["kind"] != "date" and not set(written) & {role["decimal"] or ".", *"eE%．％"}:
            for cell, number in numbers.items():  # whole numbers stay exact, however long
                if number is not None:
                    numbers[cell] = int(cell if cell.isdecimal() else number)
        return list(map(numbers.get, self.columns[role["name"]]))

    def values(self, name: str) -> list[Any]:
        """Numbers if that is the column's kind, or else text. 90 kg is text, to keep its unit."""
        role = column_kind(self, self._find(name))
        is_plain = role["kind"] == "number" and is_sign(role["unit"])
        return self.numbers(name) if is_plain else self.text(name)

    def _decisions(self, layout: Layout, header: list[str]) -> Iterator[str]:
        """A sentence for each way in which the file is not plain CSV."""
        if self.separator not in (",", ONE_COLUMN):
            yield f"The separator is {SEPARATORS.get(self.separator, shown(self.separator))}."
        if self.decimal == ",":
            yield "Numbers have a decimal comma."
        yield from layout.notes
        if not self.has_header:
            yield "There is no header, so the columns are column1, column2 and so on."
        renamed = [(old, new) for old, new in zip(header, self.names) if old and old != new]
        for old, new in renamed[:3]:
            yield f"The repeated name {shown(old)} became {shown(new)}."

    def _find(self, name: str) -> str:
        """The table's own spelling of a name. If that column is kept as bytes, it becomes text."""
        index = self._names.find(name)
        if index is None:
            raise ValueError(f"{self.path}: {self._names.absent(name)}")
        name = str(self.names[index])
        if isinstance(self.columns[name], bytes):
            self._raw[name] = self.columns[name] = [SHADES[cell] for cell in self.columns[name]]
            del self.sets[name]
        return name

    def _doubt(self, name: str) -> None:
        """In a file with no clue, 1.234 has two sizes. That matters only if the column is used."""
        for row, cell in enumerate(self.columns[name]):
            # Where commas are decimal marks, spreadsheets separate with semicolons or tabs.
            match = TWO_READINGS.fullmatch(cell)
            if match and amount_in(cell, ".") and (match[1] == "," or self.separator in ";\t"):
                self.doubts[name] = (
                    f"{self.place(row)}, column {shown(name)}: {shown(cell)} could hold a decimal "
                    f"mark or a thousands mark; say which with {self.option('decimal', '.')} or "
                    + self.option("decimal", ",")
                )
                return


def transposed(rows: list[Any]) -> list[Any]:
    """The columns. A few rows at a time stay in the processor's cache, which is far quicker."""
    if all(isinstance(cells, PixelCells) for cells in rows):
        return pixel_columns(rows)
    columns: list[list[str]] = [[] for _ in rows[0]]
    for start in range(0, len(rows), 256):
        for column, cells in zip(columns, zip(*rows[start : start + 256])):
            column += cells
    return columns


def unique_names(header: Sequence[str]) -> list[str]:
    """A name for each column: its own, or else its position; a repeat gets its position added."""
    taken = set(header)
    names: dict[str, None] = {}
    for position, name in enumerate(header, 1):
        if not name or name in names:
            name = f"{name}_{position}" if name else f"column{position}"
            while name in taken:
                name += "_"
            taken.add(name)
        names[name] = None
    return list(names)


def read_table(
    path: Source,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    expected: Sequence[str] | None = None,
    flags: bool = False,
) -> CsvTable:
    """Read a CSV file, by its path or already open. Options left as None are decided from it.

    `expected` lists the columns that a model was trained on, which help to find the header. A row
    of empty cells is then a row to predict for. With `flags`, messages name `--header` and so on.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'use decimal="." or decimal=",", not {decimal!r}')
    if header not in (None, True, False):
        raise TypeError(f"header is True, False or None, not {header!r}")
    is_path = isinstance(path, (str, os.PathLike))
    name = str(path if is_path else getattr(path, "name", "the table"))
    try:
        text = read_text(path, encoding)
        marks_encoding = text[:1] == "\ufeff" or encoding.lower() not in ("utf-8", "utf8")
        rows, separator = read_rows(text, separator, expected or ())
        del text
        layout = find_layout(rows, header, expected)
    except ValueError as error:
        problem = error.text(flags) if isinstance(error, Unclear) else error
        raise ValueError(f"{name}: {problem}") from None
    least_width = len(expected) if expected and layout.header is None else 1
    table = CsvTable(name, layout, separator, decimal, least_width, flags)
    table.marks_encoding = marks_encoding
    return table


def read_csv(
    path: Source,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    categorical: Sequence[str] = (),
    numeric: Sequence[str] = (),
) -> list[dict[str, Any]]:
    """A dict for each row of a CSV file: numbers, text, and None where a cell is missing.

    Columns named in `categorical` stay text. In those named in `numeric`, words become None.
    """
    table = read_table(path, encoding, separator, decimal, header)
    as_text, as_numbers = (
        {name for spec in specs for name in select_columns(spec, table.names)}
        for specs in ([v] if isinstance(v, str) else v for v in (categorical, numeric))
    )

    def column(name: str) -> list[Any]:
        if name in as_text:
            return table.text(name)
        return table.numbers(name, lenient=True) if name in as_numbers else table.values(name)

    return [dict(zip(table.names, row)) for row in zip(*map(column, table.names))]
