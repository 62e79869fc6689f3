"""From a table's cells to a network's inputs.

Looking at the training rows gives a *plan* for each column, as a plain dict. Encoding follows
the plans, and treats the training rows and tomorrow's rows alike:

    number      centred and scaled, with far outliers drawn in; a missing cell gets the median
    category    one input for each known value (one-hot); an unknown value lights none
    ignored     no input, and the column need not be there
"""

from __future__ import annotations

from math import exp, isfinite, log

from ..support.checks import as_list, is_sequence, shown
from .preprocessing import mean_and_deviation, table_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..matrix import Matrix

    Plan = dict[str, Any]

MAX_CATEGORIES = 200  # a column's commonest values get an input each
MISSING_WORDS = ("", "?", "na", "n/a", "nan", "null")
INPUT_KNEE, INPUT_CAP, TARGET_KNEE = 3.0, 6.0, 6.0  # in deviations; see `draw_in`


def plan_columns(rows: list[Any], categorical: Any, ignore: Any) -> list[Plan]:
    """A plan for each column. Dict rows have names; list rows have only positions."""
    named = isinstance(rows[0], dict)
    keys = list(rows[0]) if named else list(range(len(row_cells(rows[0], 0))))
    for key in keys:
        if not isinstance(key, (str, int)):
            raise TypeError(f"a column is named {shown(key)}: name columns with text")
    for key in list(categorical) + list(ignore):
        if key not in keys:
            raise ValueError(f"there is no column {shown(key)}: choose from {shown(keys)}")
    for i, row in enumerate(rows):
        if named and isinstance(row, dict) and len(row) > len(keys):
            extra = next(iter(set(row) - set(keys)))
            raise ValueError(f"row 0 has no column {shown(extra)}, but row {i} does: add it")
    plans: list[Plan] = [
        {"name": key if named else None, "position": j, "kind": "ignored" if key in ignore else ""}
        for j, key in enumerate(keys)
    ]
    for plan, key, cells in zip(plans, keys, cells_by_column(plans, rows)):
        if any(hasattr(cell, "toordinal") for cell in cells[:100]) and key not in categorical:
            plan["kind"] = "ignored"  # dates
        elif key not in ignore:
            is_number = key not in categorical and holds_numbers(cells)
            plan.update(plan_numbers(numbers_in(cells, plan)) if is_number else plan_texts(cells))
    # In order of name, so that the order of a dict's keys makes no difference to the model.
    return sorted(plans, key=lambda plan: (str(plan["name"]), plan["position"]))


def holds_numbers(cells: list[Any]) -> bool:
    """Is this a column of numbers, perhaps written as text, perhaps with a typo to report?"""
    texts = [cell for cell in cells if not is_number_cell(cell) and not is_missing(cell)]
    if not texts:
        return True
    spelled = [text for text in texts if isinstance(text, str) and number_in(text) is not None]
    numbers = len([cell for cell in cells if is_number_cell(cell)])
    few_codes = len(set(spelled)) <= 12 and all(text.isdigit() for text in spelled)
    zero_led = any(text[0] == "0" and text != "0" and text.isdigit() for text in spelled)
    if not numbers and (few_codes or zero_led):
        return False
    return numbers + len(spelled) >= 9 * (len(texts) - len(spelled))


def plan_numbers(cells: list[float | None]) -> Plan:
    """Statistics of the bulk of the values: outliers are clipped before they can distort them."""
    values = sorted([v for v in cells if v is not None])
    if not values:
        return {"kind": "ignored"}
    median = values[len(values) // 2]
    gaps = sorted([abs(v - median) for v in values if v != median])
    if not gaps and len(values) == len(cells):
        return {"kind": "ignored"}
    spread = gaps[9 * (len(gaps) - 1) // 10] if gaps else 1.0
    low, high = median - 4 * spread, median + 4 * spread
    mean, deviation = mean_and_deviation([low if v < low else min(v, high) for v in values])
    return {
        "kind": "number",
        "center": median if 2 * len(gaps) < len(values) else mean,  # zeros stay zeros: cheaper
        "scale": max(deviation, spread / 3),
        "fill": median,
        "flag": len(values) < len(cells),  # an extra input says that the cell was missing
    }


def plan_texts(cells: list[Any]) -> Plan:
    """The values worth an input. In all but tiny tables, one seen only once teaches nothing."""
    counts: dict[str, int] = {}
    for text in map(category_text, cells):
        counts[text] = counts.get(text, 0) + 1
    common = [text for text, count in counts.items() if count > 1 or len(cells) < 20]
    if not common or len(counts) == 1:
        return {"kind": "ignored"}
    common.sort(key=lambda text: (-counts[text], text))
    return {"kind": "category", "values": sorted(common[:MAX_CATEGORIES])}


def input_count(plan: Plan) -> int:
    if plan["kind"] == "number":
        return 2 if plan["flag"] else 1
    return len(plan["values"]) if plan["kind"] == "category" else 0


def encode_rows(plans: list[Plan], table: Any) -> Matrix:
    """The network's inputs for each row."""
    rows = table_rows(table, "rows")
    encoded: Matrix = [[] for _ in rows]
    for plan, cells in zip(plans, cells_by_column(plans, rows)):
        if plan["kind"] == "number":
            for inputs, value in zip(encoded, numbers_in(cells, plan)):
                z = ((plan["fill"] if value is None else value) - plan["center"]) / plan["scale"]
                if not -INPUT_KNEE < z < INPUT_KNEE:
                    z = max(-INPUT_CAP, min(draw_in(z, INPUT_KNEE), INPUT_CAP))
                inputs.append(z)
                if plan["flag"]:
                    inputs.append(1.0 if value is None else 0.0)
        elif plan["kind"] == "category":
            known = list(enumerate(plan["values"]))
            places = {text: k for k, text in known}
            loosely = {loose_spelling(text): k for k, text in known}
            for inputs, text in zip(encoded, map(category_text, cells)):
                block = [0.0] * len(known)
                place = places[text] if text in places else loosely.get(loose_spelling(text))
                if place is not None:
                    block[place] = 1.0
                inputs.extend(block)
    return encoded


def draw_in(z: float, knee: float) -> float:
    """Leave z alone up to the knee; past it, grow only as a logarithm.

    >>> draw_in(2.5, 3.0), round(draw_in(1000.0, 3.0), 1)
    (2.5, 9.9)
    """
    if abs(z) <= knee:
        return z
    return (knee + log(1.0 + abs(z) - knee)) * (1.0 if z > 0 else -1.0)


def let_out(z: float, knee: float) -> float:
    """The reverse of `draw_in`."""
    if abs(z) <= knee:
        return z
    return (knee + exp(abs(z) - knee) - 1.0) * (1.0 if z > 0 else -1.0)


def cells_by_column(plans: list[Plan], rows: list[Any]) -> list[list[Any]]:
    """For each plan, its column's cells; none for an ignored one."""
    rows = [row if isinstance(row, dict) else row_cells(row, i) for i, row in enumerate(rows)]
    keys = [plan["position"] if plan["name"] is None else plan["name"] for plan in plans]
    needed = {key for key, plan in zip(keys, plans) if plan["kind"] != "ignored"}
    for i, row in enumerate(rows):
        if not isinstance(row, dict):
            if len(row) != len(plans):
                raise ValueError(f"row {i} has {len(row)} cells, but there must be {len(plans)}")
        elif plans[0]["name"] is None and needed - set(row):
            raise TypeError(f"row {i} has column names, but the training rows had none: use lists")
        elif needed - set(row):
            absent = ", ".join(sorted(map(shown, needed - set(row))))
            raise ValueError(f"row {i} has no column {absent}: add it, with None if it is unknown")
    return [
        [row[key if isinstance(row, dict) else plan["position"]] for row in rows]
        if plan["kind"] != "ignored"
        else []
        for key, plan in zip(keys, plans)
    ]


def row_cells(row: Any, i: int) -> list[Any]:
    if not is_sequence(row):
        raise TypeError(
            f"row {i} is {shown(row)}, but a row is a list or a dict: "
            "for one row use [row], and for one column [[v] for v in values]"
        )
    return as_list(row, "a row")


def numbers_in(cells: list[Any], plan: Plan) -> list[float | None]:
    """The cells as floats, with None where one is missing."""
    numbers: list[float | None] = []
    for i, cell in enumerate(cells):
        if type(cell) is float and isfinite(cell):
            numbers.append(cell)
        elif is_missing(cell):
            numbers.append(None)
        else:
            number = number_in(cell)
            if number is None:
                column = shown(plan["position"] if plan["name"] is None else plan["name"])
                raise ValueError(
                    f"row {i}, column {column}: {shown(cell)} is not a finite number. "
                    "Correct it, use None if it is missing, or train with the column as categorical"
                )
            numbers.append(number)
    return numbers


def number_in(cell: Any) -> float | None:
    try:
        number = cell.total_seconds() if hasattr(cell, "total_seconds") else float(cell)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if isfinite(number) else None


def is_number_cell(cell: Any) -> bool:
    if isinstance(cell, (str, bool, int, float)):
        return not isinstance(cell, str)
    return hasattr(cell, "__float__") or hasattr(cell, "total_seconds")


def is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in MISSING_WORDS
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)  # pandas' NA; NaN


def category_text(cell: Any) -> str:
    """One spelling for each value, so that 3, 3.0 and "3" are one category. Missing is ""."""
    if isinstance(cell, str):
        return cell.strip()
    if is_sequence(cell) or isinstance(cell, (dict, set)):
        raise TypeError(f"a cell holds {shown(cell)}: give each of its values a column")
    if is_missing(cell):
        return ""
    number = None if isinstance(cell, (bool, int)) else number_in(cell)
    return str(int(number)) if number is not None and number % 1 == 0 else str(cell)


def loose_spelling(text: str) -> Any:
    """A second chance for an unknown value: "Male" matches "male", 7 "007", and 1 "True"."""
    number = number_in({"true": 1, "false": 0}.get(text.lower(), text))
    return text.lower() if number is None or abs(number) > 1e15 else number
