"""What a column holds, judged by its cells alone: numbers, dates or text."""

from __future__ import annotations

from ...checks.arguments import adds_up, shown
from .dates import days_in, shows_day_first, utc_offset
from .parsing import (
    CURRENCIES,
    amount_in,
    by_frequency,
    decimal_mark,
    is_missing,
    is_whole,
    lacks_number,
    tally,
)
from .text import DIGITS, is_digits, lowered, trimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Optional, TypedDict

    from .parsing import Cell
    from .table import Name, Table

    Numbers = list[Optional[float]]

    class Reading(TypedDict, total=False):
        """How text becomes a number."""

        decimal: str  # or "", if nothing showed it
        unit: str
        day_first: bool  # only dates have this
        zone: float  # hours from UTC, for times that give theirs

    class Role(Reading, total=False):
        name: Name
        kind: str  # "number", "date", "category", "words" or "ignored"
        asked: str  # the argument that names it, if any
        why: str  # of an ignored column: "id", "group", "constant", ...
        remedy: str  # the argument that would use it, if any
        orders: bool  # whether the rows are put in time order by this column
        trend: str  # and if so, one of TRENDS
        brightest: float  # of a pixel: the value that counts as 1


def column_kind(table: Table, name: Name) -> Role:
    """The kind is "number" (perhaps with typos), "date", "text" or "empty"."""
    if are_plain(table.distinct(name)) and not are_codes(table.distinct(name)):
        return {"name": name, "kind": "number", "decimal": table.decimal, "unit": ""}
    cells = [cell for cell in table.distinct(name) if not is_missing(cell)]
    shown_mark = column_mark(table, name)
    decimal = shown_mark or "."
    amounts = {cell: amount_in(cell, decimal) for cell in cells}
    units = tally([unit_key(a[1]) for a in amounts.values() if a and a[0]])
    signs = [unit for unit in by_frequency(units) if unit and is_sign(unit)]
    unit = (by_frequency(units) + [""])[0] or (signs + [""])[0]
    role: Role = {"name": name, "kind": "text", "decimal": shown_mark, "unit": unit}
    numbers = {cell for cell, a in amounts.items() if a and suits(a, unit)}
    odd = {cell for cell in cells if cell not in numbers and not lacks_number(cell)}
    few = max(4, min(12, len(table.lines) // 2))
    if not numbers and not odd:
        role["kind"] = "empty"
    elif len(odd) > len(numbers) and are_dates(odd):
        role["kind"], role["day_first"] = "date", bool(shows_day_first(odd))
        if zones := by_frequency(tally([z for z in map(utc_offset, odd) if z is not None])):
            role["zone"] = zones[0]
    elif not is_sign(unit) and len(numbers) <= few and not has_fractions(numbers, decimal):
        return role  # 3G and 4G are names
    elif numbers and not are_codes(numbers):
        words = {cell for cell in odd if not amount_in(cell, "," if decimal == "." else ".")}
        words |= {cell for cell in odd if amounts[cell]}
        if not words or are_slips(tally(table.columns[name]), words, numbers, decimal):
            role["kind"] = "number"
    return role


def column_mark(table: Table, name: Name) -> str:
    """The file's decimal mark, unless no marked cell can be read with it: then the column's own."""
    cells = table.distinct(name)
    marked = [c for c in cells if isinstance(c, str) and ("." in c or "," in c)]
    is_usual = table.decimal and any(amount_in(cell, table.decimal) for cell in marked)
    return table.decimal if is_usual else decimal_mark(cells) or table.decimal


def unit_key(unit: str) -> str:
    return unit if is_sign(unit) else lowered(unit).rstrip("s") or unit  # 1 day, 2 days


def is_sign(unit: str) -> bool:
    return unit in CURRENCIES or unit in ("", "%")


def suits(amount: tuple[float, str], unit: str) -> bool:
    """Zero is zero in any unit. A bare 5 is plain among prices, but not among percentages."""
    theirs = unit_key(amount[1])
    return not amount[0] or theirs == unit or (not theirs and unit != "%")


def are_dates(cells: set[Cell]) -> bool:
    sample = sorted(cells, key=str)[:: 1 + len(cells) // 50]
    dates = [c for c in sample if (days_in(c, True), days_in(c, False)) != (None, None)]
    return 2 * len(dates) > len(sample)


def are_codes(numbers: set[Cell]) -> bool:
    """Whether these digits are labels: some start with a zero, or are too long for 64 bits."""
    return all(isinstance(cell, str) and is_digits(trimmed(cell)) for cell in numbers) and any(
        (cell[0] == "0" and len(trimmed(cell)) > 1) or len(cell) > 19 for cell in numbers
    )


def are_slips(counts: dict[Cell, int], odd: set[Cell], numbers: set[Cell], decimal: str) -> bool:
    """Whether the `odd` cells are slips among numbers, as opposed to codes among codes."""
    slips, sound = sum([counts[c] for c in odd]), sum([counts[c] for c in numbers])
    if slips > sound:
        return False
    count = slips + sound
    if 20 * slips <= count or len(odd) == slips <= max(1, min(2, count // 4), count // 10):
        return True
    # Many different numbers, or fractions, are measurements however often "unknown" interrupts.
    return 10 * len(odd) <= len(numbers) or has_fractions(numbers, decimal)


def has_fractions(numbers: set[Cell], decimal: str) -> bool:
    return any(a and not is_whole(a[0]) for a in [amount_in(cell, decimal) for cell in numbers])


def are_plain(cells: set[Cell]) -> bool:
    """A quick test for the usual case: all finite numbers, or all digits."""
    if set(map(type, cells)) != {str}:
        return adds_up(cells)
    return "" not in cells and not "".join(cells).strip(DIGITS) and max(map(len, cells)) < 20


def numbers_by_cell(reading: Reading, table: Table, name: Name) -> dict[Cell, float | None]:
    """The number, or the count of days, in each distinct cell; None where there is none."""
    cells = table.distinct(name)

    def days(cell: Cell, day_first: bool, zone: float | None = None) -> float | None:
        known = table.days.setdefault((name, day_first, zone), {})
        if cell not in known:
            known[cell] = days_in(cell, day_first, zone)
        return known[cell]

    if "day_first" in reading:
        order = shows_day_first(cells, days)
        order = reading["day_first"] if order is None else order
        return {cell: days(cell, order, reading.get("zone")) for cell in cells}
    if name in table.doubts and not reading["decimal"]:
        raise ValueError(table.doubts[name])
    if reading["unit"] != "%" and are_plain(cells):
        return dict(zip(cells, map(float, cells)))
    decimal = column_mark(table, name) or reading["decimal"] or "."

    def number(cell: Cell) -> float | None:
        a = amount_in(cell, decimal)
        # A sign such as $ or % may turn up where there was none. The o of 8o may not.
        unit = reading["unit"] or (a[1] if a and is_sign(a[1]) else "")
        return a[0] if a and (not isinstance(cell, str) or suits(a, unit)) else None

    return {cell: number(cell) for cell in cells}


def read_numbers(reading: Reading, table: Table, name: Name) -> Numbers:
    numbers = numbers_by_cell(reading, table, name)
    return [numbers[cell] for cell in table.columns[name]]


def odd_rows(numbers: dict[Cell, float | None], cells: list[Cell]) -> list[int]:
    """The rows that hold something, but not a number."""
    odd = {cell for cell, number in numbers.items() if number is None and not lacks_number(cell)}
    return [i for i, cell in enumerate(cells) if cell in odd] if odd else []


def checked_numbers(
    role: Role, table: Table, lenient: bool, remedy: str = ""
) -> dict[Cell, float | None]:
    """As `numbers_by_cell`, for training: a word among numbers is refused, unless `lenient`."""
    cells, name = table.columns[role["name"]], shown(role["name"])
    numbers = numbers_by_cell(role, table, role["name"])
    odd = odd_rows(numbers, cells)
    if odd and set(numbers.values()) == {None}:
        raise ValueError(f"no cell of {name} is a number, as {shown(cells[odd[0]])} is not")
    if odd and not lenient:
        cell, such = cells[odd[0]], f" ({len(odd)} such cells)" if len(odd) > 1 else ""
        is_amount = amount_in(cell, ".") or amount_in(cell, ",")
        like = " with the unit and decimal mark of the rest" if is_amount else ""
        usual = f"or name the column in {table.option('numeric')} to count such cells as missing"
        raise ValueError(
            f"{table.place(odd[0])}, column {name}: {shown(cell)} is not a number{like}{such}; "
            f"correct it, {remedy or usual}"
        )
    return numbers


def column_numbers(table: Table, name: Name, lenient: bool, remedy: str = "") -> Numbers:
    """A column that must hold numbers, whatever it looks like."""
    numbers = checked_numbers(column_kind(table, name), table, lenient, remedy)
    return [numbers[cell] for cell in table.columns[name]]
