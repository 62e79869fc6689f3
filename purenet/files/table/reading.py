"""Tables from CSV files, as people really save them.

Reading has three steps: `splitting` cuts the file into rows, `layout` finds the table among
them, and here each column gets its type, with `cells` to judge single cells. One rule holds
throughout: where a file has two readings, stop and name the line, the value and the fix.
A column is examined only when it is asked for, so one that nobody uses can hold anything.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from .cells import (
    CURRENCIES,
    DATE,
    MARK_NAMES,
    MISSING,
    TWO_READINGS,
    find_decimal,
    is_number,
    lacks_number,
    parse_numbers,
    shown,
    tidy,
)
from .layout import Layout, find_layout
from .selection import find_name, name_key, no_such_column, select_columns
from .splitting import ONE_COLUMN, SEPARATORS, read_rows
from .spreadsheet import csv_text

__all__ = ["Table", "csv_text", "name_key", "read_csv", "read_table", "select_columns"]


class Table:
    """The named columns of a file. `notes` says what was decided in reading it."""

    def __init__(
        self, path: str, layout: Layout, separator: str, decimal: str | None, least_width: int
    ) -> None:
        self.path = path
        self.has_header = layout.header is not None
        self.lines = [row.line for row in layout.rows]
        columns = list(zip(*(row.cells for row in layout.rows)))
        header = [" ".join(cell.split()) for cell in tidy(layout.header or [])]
        header = (header + [""] * len(columns))[: len(columns)]
        while len(columns) > least_width and not header[-1] and not any(tidy(columns[-1])):
            del columns[-1], header[-1]  # made by a separator at the end of each line
        self.names = unique_names(header)
        self._raw = dict(zip(self.names, columns))
        self._cells = {name: tidy(column) for name, column in self._raw.items()}
        self._parsed: dict[str, list[float | None]] = {}
        # Where commas are decimal marks, spreadsheets separate with semicolons or tabs.
        usual = None if separator in ";\t" else "."
        self.decimal = decimal or find_decimal(self._cells.values(), usual)
        self.notes = list(self._decisions(layout, separator, header))

    def raw(self, name: str) -> list[str]:
        """The column's cells as they were written."""
        return list(self._raw[self._find(name)])

    def text(self, name: str, known: Collection[object] = ()) -> list[str | None]:
        """The column as text, None where missing. A `known` category is never missing."""
        cells = self._cells[self._find(name)]
        missing = {word for word in MISSING if word not in known}
        if "NA" in cells and are_regions(set(cells) - MISSING):
            missing.discard("NA")
        return [None if cell in missing else cell for cell in cells]

    def kind(self, name: str) -> str:
        """What the column holds: "number", "date", "text" or "empty". A typo raises ValueError."""
        name = self._find(name)
        cells = self._cells[name]
        if MISSING.issuperset(cells):
            return "empty"
        numeric = [cell for cell, number in zip(cells, self._parse(name)) if number is not None]
        odd = [cells[row] for row in self._odd_rows(name)]
        if are_codes(numeric):
            return "text"
        if (numeric and are_typos(odd, numeric)) or (odd and all(map(is_number, odd))):
            self._check_numbers(name)
            self._check_one_reading(name)
            return "number"
        distinct = set(odd)
        dates = sum(1 for cell in distinct if DATE.fullmatch(cell))
        return "date" if 2 * dates > len(distinct) and len(odd) > len(numeric) else "text"

    def numbers(self, name: str, lenient: bool = False) -> list[float | None]:
        """The column as numbers, None where missing. If `lenient`, words count as missing."""
        name = self._find(name)
        self._check_numbers(name, lenient)
        self._check_one_reading(name)
        return list(self._parse(name))

    def values(self, name: str) -> list[Any]:
        """The column as numbers if that is its kind, and otherwise as text."""
        is_numeric = self.kind(name) == "number"
        return list(self._parse(self._find(name)) if is_numeric else self.text(name))

    def _decisions(self, layout: Layout, separator: str, header: list[str]) -> Iterator[str]:
        """A sentence for each way in which the file is not plain CSV."""
        if separator not in (",", ONE_COLUMN):
            yield f"The separator is {SEPARATORS.get(separator, shown(separator))}."
        if self.decimal == ",":
            yield "Numbers have a decimal comma."
        yield from layout.notes
        if not self.has_header:
            yield "There is no header, so the columns are column1, column2 and so on."
        renamed = [(old, new) for old, new in zip(header, self.names) if old and old != new]
        for old, new in renamed[:3]:
            yield f"The repeated name {shown(old)} became {shown(new)}."
        broken = (row.line for row in layout.rows if "\n" in "".join(row.cells))
        if line := next(broken, None):  # legal, but two stray quotes look just the same
            yield f"A quoted cell on line {line} runs over several lines."

    def _find(self, name: str) -> str:
        """The table's own spelling of a name."""
        if name in self._cells:
            return name
        index = find_name(name, self.names)
        if index is None:
            raise ValueError(f"{self.path}: {no_such_column(name, self.names)}")
        return self.names[index]

    def _parse(self, name: str) -> list[float | None]:
        """Each cell's number or None, worked out once."""
        if name not in self._parsed:
            self._parsed[name] = parse_numbers(self._cells[name], self.decimal or ".")
        return self._parsed[name]

    def _odd_rows(self, name: str) -> list[int]:
        """The rows where the column holds something, but not a number."""
        cells, numbers = self._cells[name], self._parse(name)
        return [i for i, x in enumerate(numbers) if x is None and not lacks_number(cells[i])]

    def _check_numbers(self, name: str, lenient: bool = False) -> None:
        """Refuse a cell that is not a number. One with the wrong decimal mark is never let go."""
        rows = self._odd_rows(name)
        for row in rows:
            if is_number(self._cells[name][row]):
                mark = MARK_NAMES[self.decimal or "."]
                problem = f"does not suit the decimal {mark} that this file is read with"
                remedy = "write all numbers one way, check --decimal, or use --categorical"
                raise self._error(name, row, problem, remedy)
            if not lenient:
                others = f" ({len(rows)} such cells)" if len(rows) > 1 else ""
                remedy = "correct or empty the cell, or train with --categorical or --ignore"
                raise self._error(name, row, f"is not a number{others}", remedy)

    def _check_one_reading(self, name: str) -> None:
        """Refuse numbers whose size is in doubt: 1.234 in a file with no clue, or mixed units."""
        cells, numbers = self._cells[name], self._parse(name)
        joined = "".join(cells)
        signs = [sign for sign in "%" + CURRENCIES if sign in joined]
        unsure = self.decimal is None and ("." in joined or "," in joined)
        if not (signs or unsure):
            return
        first_units = None
        for row, cell in enumerate(cells):
            if not numbers[row]:  # zero is zero in any unit
                continue
            if unsure and TWO_READINGS.fullmatch(cell):
                problem = "could hold a decimal mark or a thousands mark"
                raise self._error(name, row, problem, "use --decimal . or --decimal , to say which")
            unit = next((sign for sign in signs if sign in cell), "")
            if unit or "%" in signs:  # a bare 5 is plain among prices, but not among percentages
                first_units = first_units or (unit, cell)
                if unit != first_units[0]:
                    problem = f"is not in the same unit as {shown(first_units[1])}"
                    raise self._error(name, row, problem, "write the whole column in one unit")

    def _error(self, name: str, row: int, problem: str, remedy: str) -> ValueError:
        place = f"{self.path}: line {self.lines[row]}, column {shown(name)}"
        return ValueError(f"{place}: {shown(self._cells[name][row])} {problem}; {remedy}")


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


def are_regions(categories: set[str]) -> bool:
    """Whether NA, beside these categories, is North America or Namibia."""
    two_letters = all(re.fullmatch("[A-Z]{2}", category) for category in categories)
    return (two_letters and len(categories) > 1) or bool(categories & {"EU", "EMEA", "APAC"})


def are_codes(numeric: list[str]) -> bool:
    """Whether these digits are labels: some start with a zero, or are too long for 64 bits."""
    return all(map(str.isdigit, numeric)) and any(
        (cell[0] == "0" and len(cell) > 1) or len(cell) > 19 for cell in numeric
    )


def are_typos(odd: list[str], numeric: list[str]) -> bool:
    """Whether the `odd` cells are slips among numbers, as opposed to codes among codes."""
    if len(odd) > len(numeric):
        return False
    count, kinds = len(odd) + len(numeric), len(set(odd))
    rare = 20 * len(odd) <= count
    one_offs = kinds == len(odd) <= max(1, min(2, count // 4), count // 10)
    if rare or one_offs:
        return True
    # Many different numbers, or fractions, are measurements however often "unknown" interrupts.
    return 10 * kinds <= len(set(numeric)) or any("." in cell or "," in cell for cell in numeric)


def read_table(
    path: str | os.PathLike[str],
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    expected: Sequence[str] | None = None,
) -> Table:
    """Read a CSV file. Options left as None are decided from the file.

    `expected` lists the columns that a model was trained on, which help to find the header.
    """
    path = os.fspath(path)
    if decimal not in (None, ".", ","):
        raise ValueError(f"--decimal is . or , and not {decimal!r}")
    if header not in (None, True, False):
        raise TypeError(f"header is True, False or None, not {header!r}")
    try:
        rows, separator = read_rows(path, encoding, separator, expected or ())
        layout = find_layout(rows, header, expected)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    least_width = len(expected) if expected and layout.header is None else 1
    return Table(path, layout, separator, decimal, least_width)


def read_csv(
    path: str | os.PathLike[str],
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    categorical: Sequence[str] = (),
) -> list[dict[str, Any]]:
    """A dict for each row of a CSV file: numbers, text, and None where a cell is missing.

    The columns named in `categorical` stay text, whatever they hold.
    """
    table = read_table(path, encoding, separator, decimal, header)
    specs = [categorical] if isinstance(categorical, str) else categorical
    as_text = {name for spec in specs for name in select_columns(spec, table.names)}
    columns = [table.text(name) if name in as_text else table.values(name) for name in table.names]
    return [dict(zip(table.names, row)) for row in zip(*columns)]
