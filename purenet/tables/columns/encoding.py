"""From a table's cells to a network's inputs, by following each column's plan.

    number, date   centred and scaled; a missing cell gets the median
    category       one input for each known value (one-hot); an unknown value lights none
    words          one input for each known word
    ignored        no input, and the column need not be there

A number may light inputs too: for its value, its place between quantiles, or its calendar words.
Training rows and tomorrow's rows are treated alike.
"""

from __future__ import annotations

from math import log, sqrt

from ...checks.arguments import shown
from ..cells.dates import calendar_words
from ..cells.kinds import numbers_by_cell
from ..cells.parsing import category_text, for_each, spelled_as, words_in
from ..cells.table import as_table, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional, TypedDict

    from ...checks.types import Vector
    from ..cells.kinds import Reading
    from ..cells.table import Name, Table

    class Plan(Reading, total=False):
        """What was learned about a column; docs/tables.md explains each key."""

        name: Optional[Name]  # noqa: UP045
        position: int
        kind: str
        center: float
        scale: float
        fill: float
        flag: bool
        squash: bool
        range: Vector
        typical: float
        knots: Vector
        values: list[str]

    Lit = list[tuple[int, float]]  # the inputs that are not zero, with their positions

    class Encoded(TypedDict):
        """One column, with an entry for each row; or none, where it has no such inputs."""

        start: int
        z: Vector
        squashed: Vector
        lit: list[Lit]


MOST_DENSE_INPUTS = 100


def input_count(plan: Plan) -> int:
    own = ("center" in plan) + plan.get("flag", False)
    return own + len(plan.get("values", [])) + len(plan.get("knots", []))


def matched_names(plans: list[Plan], table: Table) -> list[Name]:
    """The table's name for each plan's column: by name if it has names, or else by position."""
    keys = [plan["position"] if plan["name"] is None else plan["name"] for plan in plans]
    if not table.named:
        if len(table.names) != len(plans):
            raise ValueError(f"row 0 has {len(table.names)} cells, but there must be {len(plans)}")
        return [table.names[plan["position"]] for plan in plans]
    found = table.find(keys)
    absent = [k for k, f, p in zip(keys, found, plans) if f is None and p["kind"] != "ignored"]
    if absent and plans[0]["name"] is None:
        raise TypeError("the rows have column names, but the training rows had none: use lists")
    if absent:
        names = listed([shown(key) for key in absent])
        raise ValueError(f"the rows have no column {names}: add it, with None if it is unknown")
    return [key if name is None else name for key, name in zip(keys, found)]


def encode_columns(plans: list[Plan], table: Any) -> list[Encoded]:
    """Each column that is used, in the order of the inputs."""
    table, start = as_table(table), 0
    columns = []
    for plan, name in zip(plans, matched_names(plans, table) if table.lines else []):
        if plan["kind"] != "ignored":
            columns.append(encode_column(plan, table, name, start))
            start += input_count(plan)
    return columns


def encode_column(plan: Plan, table: Table, name: Name, start: int) -> Encoded:
    cells, distinct = table.columns[name], table.distinct(name)
    first = start + ("center" in plan) + plan.get("flag", False)
    places = {text: first + k for k, text in enumerate(plan.get("values", []))}
    column: Encoded = {"start": start, "z": [], "squashed": [], "lit": []}

    def light(words: list[str]) -> Lit:
        return [(places[word], 1.0) for word in words if word in places]

    def light_words(cell: Any) -> Lit:
        lit = light(words_in(cell))
        return [(place, 2 / sqrt(len(lit) + 3)) for place, _ in lit]  # long texts must not shout

    def light_number(value: float | None) -> Lit:
        if value is None:
            return [(start + 1, 1.0)] if plan["flag"] else []
        words = calendar_words(value) if plan["kind"] == "date" else [category_text(value)]
        return light(words) + between(plan.get("knots", []), value, first + len(places))

    if plan["kind"] == "category":
        column["lit"] = for_each(lambda text: light([text]), spelled_as(plan["values"], cells))
    elif plan["kind"] == "words":
        column["lit"] = for_each(light_words, cells)
    else:
        numbers = numbers_by_cell(plan, table, name)
        z = {cell: z_score(plan, numbers[cell]) for cell in distinct}
        column["z"] = column["squashed"] = [z[cell] for cell in cells]
        if plan["squash"]:
            column["squashed"] = [max(-6.0, min(draw_in(v, 3.0), 6.0)) for v in column["z"]]
        if input_count(plan) > 1:
            column["lit"] = for_each(lambda cell: light_number(numbers[cell]), cells)
    return column


def z_score(plan: Plan, value: float | None) -> float:
    z = ((plan["fill"] if value is None else value) - plan["center"]) / plan["scale"]
    return z if -1e12 < z < 1e12 else 1e12 if z > 0 else -1e12


def between(knots: Vector, value: float, first: int) -> Lit:
    """The two knots around a value share one unit of light, by how near each is.

    >>> between([0.0, 4.0, 5.0], 1.0, 10)
    [(10, 0.75), (11, 0.25)]
    """
    if not knots:
        return []
    k = len([knot for knot in knots[1:-1] if knot <= value])
    share = max(0.0, min((value - knots[k]) / (knots[k + 1] - knots[k]), 1.0))
    return [(first + k, 1.0 - share), (first + k + 1, share)]


def draw_in(z: float, knee: float) -> float:
    """Leave z alone up to the knee; past it, grow only as a logarithm.

    >>> draw_in(2.5, 3.0), round(draw_in(1000.0, 3.0), 1)
    (2.5, 9.9)
    """
    if abs(z) <= knee:
        return z
    return (knee + log(1.0 + abs(z) - knee)) * (1.0 if z > 0 else -1.0)


def input_rows(columns: list[Encoded], width: int) -> list[Any]:
    """The network's inputs: lists; or, where most would be zero, dicts by position."""
    numeric = [column for column in columns if column["z"]]
    lits = [column["lit"] for column in columns if column["lit"]]
    rows: list[Any] = list(map(list, zip(*[column["squashed"] for column in numeric])))
    if not lits:
        return rows
    starts = [column["start"] for column in numeric]
    rows = [dict(zip(starts, row)) for row in rows] or [{} for _ in lits[0]]
    for lit in lits:
        for row, pairs in zip(rows, lit):
            for place, value in pairs:
                row[place] = value
    return rows if width > MOST_DENSE_INPUTS else [dense_row(row, width) for row in rows]


def dense_row(row: Any, width: int) -> Vector:
    if isinstance(row, list):
        return row
    inputs = [0.0] * width
    for place, value in row.items():
        inputs[place] = value
    return inputs
