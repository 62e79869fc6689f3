"""What is odd about the rows that a model is given: cells that it cannot read, or has not met."""

from __future__ import annotations

from ...checks.arguments import shown
from ..cells.dates import shows_day_first
from ..cells.kinds import numbers_by_cell, odd_rows
from ..cells.parsing import category_text, spelled_as
from ..cells.table import counted, listed
from .statistics import typical_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..cells.table import Table
    from .encoding import Encoded, Plan


def find_problems(columns: list[Encoded], table: Table) -> tuple[list[str], list[list[str]]]:
    """Notes on the table as a whole, and a list of warnings for each row."""
    notes: list[str] = []
    warnings: list[list[str]] = [[] for _ in table.lines]
    for column in columns:
        plan, name, cells = column["plan"], column["name"], column["cells"]
        if plan["kind"] == "category":
            new = set(spelled_as(plan["values"], list(set(cells)))) - set(plan["values"] + [""])
            if new:
                notes.append(f"Not learned, so unknown in {shown(name)}: {listed(sorted(new))}.")
        if "center" not in plan:
            continue
        if "day_first" in plan and shows_day_first(cells) == (not plan["day_first"]):
            order = "month" if plan["day_first"] else "day"
            notes.append(
                f"Unlike the training dates, those in {shown(name)} have the {order} first."
            )
        numbers = numbers_by_cell(plan, table, name)
        learned = plan.get("values", [])
        odd = [i for i in odd_rows(numbers, cells) if category_text(cells[i]) not in learned]
        far = {c for c, v in numbers.items() if v is not None and is_far(plan, v)}
        far_rows = [i for i, cell in enumerate(cells) if cell in far] if far else []
        for rows, what in [
            (odd, "is unreadable, and counts as missing"),
            (far_rows, "is far outside the training range"),
        ]:
            for i in rows:
                warnings[i].append(f"{name} {what}")
            if rows:
                more = f" and {len(rows) - 1:,} more" if rows[1:] else ""
                place = f"{table.place(rows[0])}{more}, column {shown(name)}"
                notes.append(f"In {place}: {shown(cells[rows[0]])} {what}.")
        if plan["typical"] and len(numbers) > 2:
            ratio = typical_size([numbers[cell] or 0 for cell in cells]) / plan["typical"]
            if ratio and not 1 / 20 < ratio < 20:
                how = f"{max(ratio, 1 / ratio):,.0f} times {'larger' if ratio > 1 else 'smaller'}"
                notes.append(f"{shown(name)} is about {how} than in training: check the unit.")
    return notes + filled_notes(columns, table), warnings


def is_far(plan: Plan, value: float) -> bool:
    low, high = plan["range"]
    margin = (high - low) * (1.0 if plan["kind"] == "date" else 0.5)
    is_tiny = bool(plan["typical"]) and 0 < 20 * value < low and low > plan["typical"] / 20
    return is_tiny or not low - margin <= value <= high + margin


def filled_notes(columns: list[Encoded], table: Table) -> list[str]:
    names, count = [], 0
    for column in columns:
        numbers = numbers_by_cell(column["plan"], table, column["name"]) if column["z"] else {}
        learned = column["plan"].get("values", [])
        if gaps := {c for c, v in numbers.items() if v is None and category_text(c) not in learned}:
            names.append(column["name"])
            count += len([cell for cell in column["cells"] if cell in gaps])
    return [f"Filled {counted(count, 'missing cell')}, in {listed(names)}."] if names else []
