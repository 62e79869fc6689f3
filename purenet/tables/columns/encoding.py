"""From a table's cells to a network's inputs, by following each column's plan.

    number, date   centred and scaled; a missing cell gets the median
    category       one input for each known value (one-hot); an unknown value sets none
    words          one input for each known word
    ignored        no input, and the column need not be there

A number may have more inputs: for its value, its place between quantiles, or its calendar.
Training rows and tomorrow's rows are treated alike.
"""

from __future__ import annotations

from math import cos, log, pi, sin, sqrt

from ...checks.arguments import shown
from ..cells.dates import calendar_words
from ..cells.kinds import numbers_by_cell
from ..cells.parsing import category_text, spelled_as
from ..cells.table import as_table, listed
from ..cells.text import words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional, TypedDict

    from ...checks.types import Vector
    from ..cells.kinds import Reading
    from ..cells.parsing import Cell
    from ..cells.table import Name, Table

    class Plan(Reading, total=False):
        """What was learned about a column; docs/model-format.md explains each key."""

        name: Optional[Name]  # noqa: UP045
        position: int
        kind: str
        center: float
        scale: float
        fill: float
        flag: bool
        squash: bool
        limits: Vector
        trend: str
        range: Vector
        typical: float
        knots: Vector
        values: list[str]
        season: bool

    Sparse = list[tuple[int, float]]  # the inputs that are not zero, with their positions

    class Encoded(TypedDict):
        """One column's cells, and the inputs for each distinct cell, where it has such inputs."""

        name: Name
        plan: Plan
        start: int
        cells: Any  # as the table holds them
        z: dict[Cell, float]
        sparse: dict[Cell, Sparse]


MOST_DENSE_INPUTS = 100


def input_count(plan: Plan) -> int:
    own = ("center" in plan) + plan.get("flag", False) + 2 * plan.get("season", False)
    return own + len(plan.get("values", [])) + len(plan.get("knots", []))


def plan_name(plan: Plan) -> Name:
    return plan["position"] if plan["name"] is None else plan["name"]


def matched_names(plans: list[Plan], table: Table) -> list[Name]:
    """The table's name for each plan's column: by name if it has names, or else by position."""
    if not table.named:
        if len(table.names) != len(plans):
            raise ValueError(f"row 0 has {len(table.names)} cells, but there must be {len(plans)}")
        return [table.names[plan["position"]] for plan in plans]
    keys = list(map(plan_name, plans))
    found = table.find(keys)
    absent = [k for k, f, p in zip(keys, found, plans) if f is None and p["kind"] != "ignored"]
    if absent and plans[0]["name"] is None:
        raise TypeError("the rows have column names, but the training rows had none: use lists")
    if absent:
        names = listed([shown(key) for key in absent])
        raise ValueError(f"the rows have no column {names}: add it, with None if it is unknown")
    return [key if name is None else name for key, name in zip(keys, found)]


def encode_columns(plans: list[Plan], rows: Any) -> list[Encoded]:
    """Each column that is used, in the order of the inputs."""
    table, start = as_table(rows), 0
    columns = []
    for plan, name in zip(plans, matched_names(plans, table) if table.lines else []):
        if plan["kind"] != "ignored":
            columns.append(encode_column(plan, table, name, start))
            start += input_count(plan)
    return columns


def encode_column(plan: Plan, table: Table, name: Name, start: int) -> Encoded:
    cells, z = list(table.distinct(name)), {}
    first = start + ("center" in plan) + plan.get("flag", False)
    places = {text: first + k for k, text in enumerate(plan.get("values", []))}

    def one_hots(words: list[str]) -> Sparse:
        return [(places[word], 1.0) for word in words if word in places]

    def for_text(cell: Cell) -> Sparse:
        found = one_hots(words_in(category_text(cell)))
        return [(place, 2 / sqrt(len(found) + 3)) for place, _ in found]  # long texts weigh no more

    def for_number(cell: Cell, value: float | None) -> Sparse:
        if value is None:  # missing; or a word among dates, such as Ready
            return [(start + 1, 1.0)] * plan["flag"] + one_hots([category_text(cell)])
        words = calendar_words(value) if plan["kind"] == "date" else [category_text(value)]
        after, angle = first + len(places), 2 * pi * value / 365.2425
        season = [(after, sin(angle)), (after + 1, cos(angle))] if plan.get("season") else []
        return one_hots(words) + season + between(plan.get("knots", []), value, after)

    if plan["kind"] == "category":
        inputs = [one_hots([text]) for text in spelled_as(plan["values"], cells)]
    elif plan["kind"] == "words":
        inputs = list(map(for_text, cells))
    else:
        numbers = numbers_by_cell(plan, table, name)
        z = {cell: z_score(plan, numbers[cell]) for cell in cells}
        inputs = [for_number(c, numbers[c]) for c in cells] if input_count(plan) > 1 else []
    sparse, cells = dict(zip(cells, inputs)), table.columns[name]
    return {"name": name, "plan": plan, "start": start, "cells": cells, "z": z, "sparse": sparse}


def z_score(plan: Plan, value: float | None) -> float:
    z = ((plan["fill"] if value is None else value) - plan["center"]) / plan["scale"]
    return z if -1e12 < z < 1e12 else 1e12 if z > 0 else -1e12


def between(knots: Vector, value: float, first: int) -> Sparse:
    """The two knots around a value share an input of 1, by how near each is.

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


def bounded(column: Encoded) -> dict[Cell, float]:
    """A number column as the network gets it: within its limits, and with outliers drawn in."""
    plan, z = column["plan"], column["z"]
    if "limits" in plan:
        z = {cell: max(plan["limits"][0], min(v, plan["limits"][1])) for cell, v in z.items()}
    return {c: max(-6.0, min(draw_in(v, 3.0), 6.0)) for c, v in z.items()} if plan["squash"] else z


def input_rows(columns: list[Encoded], width: int) -> list[Any]:
    """The network's inputs: rows of numbers; or, where most would be zero, dicts by position."""
    numeric = [column for column in columns if column["z"]]
    values = zip(map(bounded, numeric), numeric)  # Monty cannot pass a dict's method to `map`
    numbers = zip(*[[known[cell] for cell in column["cells"]] for known, column in values])
    if len(numeric) == width or not columns:
        return list(map(list, numbers))
    starts = [column["start"] for column in numeric]
    rows = [dict(zip(starts, row)) for row in numbers] or [{} for _ in columns[0]["cells"]]
    for column in columns:
        for row, cell in zip(rows, column["cells"] if column["sparse"] else []):
            row.update(column["sparse"][cell])
    return rows if width > MOST_DENSE_INPUTS else [dense_row(row, width) for row in rows]


def dense_row(row: Any, width: int) -> Vector:
    return row if isinstance(row, list) else [row.get(place, 0.0) for place in range(width)]
