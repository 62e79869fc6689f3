"""What is odd about the rows that a model is given: cells that it cannot read, or has not met."""

from __future__ import annotations

from ...checks.arguments import shown
from ..cells.kinds import numbers_by_cell, odd_rows
from ..cells.parsing import spelled_as
from ..cells.table import counted, listed
from .encoding import matched_names
from .statistics import typical_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..cells.table import Name, Table
    from .encoding import Plan


def find_problems(plans: list[Plan], table: Table) -> tuple[list[str], list[list[str]]]:
    """Notes on the table as a whole, and a list of warnings for each row."""
    notes: list[str] = []
    warnings: list[list[str]] = [[] for _ in table.lines]
    for plan, name in zip(plans, matched_names(plans, table) if table.lines else []):
        cells = table.columns.get(name, [])
        if plan["kind"] == "category":
            new = set(spelled_as(plan["values"], list(set(cells)))) - set(plan["values"] + [""])
            if new:
                notes.append(f"Not learned, so unknown in {shown(name)}: {listed(sorted(new))}.")
        elif "center" in plan:
            numbers = numbers_by_cell(plan, table, name)
            known = [v for v in numbers.values() if v is not None]
            far = {c for c, v in numbers.items() if v is not None and is_far(plan, v)}
            far_rows = [i for i, cell in enumerate(cells) if cell in far] if far else []
            for rows, what in [
                (odd_rows(numbers, cells), "is unreadable, and counts as missing"),
                (far_rows, "is far outside the training range"),
            ]:
                for i in rows:
                    warnings[i].append(f"{name} {what}")
                if rows:
                    more = f" and {len(rows) - 1:,} more" if rows[1:] else ""
                    place = f"{table.place(rows[0])}{more}, column {shown(name)}"
                    notes.append(f"In {place}: {shown(cells[rows[0]])} {what}.")
            if plan["typical"] and len(known) > 2:
                notes += scale_notes(plan, name, typical_size([numbers[c] or 0 for c in cells]))
    return notes + filled_notes(plans, table), warnings


def is_far(plan: Plan, value: float) -> bool:
    low, high = plan["range"]
    margin = (high - low) * (1.0 if plan["kind"] == "date" else 0.5)
    is_tiny = bool(plan["typical"]) and 0 < 20 * value < low and low > plan["typical"] / 20
    return is_tiny or not low - margin <= value <= high + margin


def scale_notes(plan: Plan, name: Name, size: float) -> list[str]:
    ratio = size / plan["typical"]
    if not size or 1 / 20 < ratio < 20:
        return []
    change = f"{max(ratio, 1 / ratio):,.0f} times {'larger' if ratio > 1 else 'smaller'}"
    return [f"The scale of {shown(name)} is about {change} than in training: check the unit."]


def filled_notes(plans: list[Plan], table: Table) -> list[str]:
    names, count = [], 0
    for plan, name in zip(plans, matched_names(plans, table) if table.lines else []):
        numbers = numbers_by_cell(plan, table, name) if "center" in plan else {}
        if None in numbers.values():
            names.append(name)
            count += [numbers[cell] for cell in table.columns[name]].count(None)
    return [f"Filled {counted(count, 'missing cell')}, in {listed(names)}."] if names else []
