"""Which column is the target, and which task it sets. Each decision has an argument against it."""

from __future__ import annotations

from ...checks.arguments import check_name, shown
from ..cells.kinds import column_kind, column_numbers
from ..cells.parsing import category_text, is_whole, name_key, tally
from ..cells.table import listed
from .labels import read_labels
from .roles import is_words, named_like_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.table import Name, Table

MOST_NUMBERED_CLASSES = 20


def find_target(table: Table) -> tuple[Name, str]:
    """The likely target, and the reason."""
    first, last = table.names[0], table.names[-1]
    for name in [last] + table.names:
        key = name_key(name)
        if key in ("label", "target") or (key == "class" and name in (first, last)):
            return name, "by its name"
    if 1 < len(table.distinct(first)) <= 100:
        if len(table.names) > 256 and ends_in_pixels(table):
            return first, "the first column, before the pixels"
        if column_kind(table, last)["kind"] == "text" and is_words(table.columns[last]):
            return first, "the first column, as the last is free text"
    count = len(table.distinct(last))
    if len(table.names) > 2 and count == len(table.lines) >= 10 and named_like_id(last):
        return table.names[-2], "the last column but an id"
    return last, "the last column"


def ends_in_pixels(table: Table) -> bool:
    """Unlike a label, a picture's corner is nearly always blank, or has many shades up to 255."""
    first, last = [tally(list(map(category_text, table.columns[table.names[j]]))) for j in (0, -1)]
    is_blank = max(last.values()) > 0.8 * len(table.lines) > max(first.values())
    has_shades = len(last) > max(20, 2 * len(first)) and set(last) <= set(map(str, range(256)))
    return is_blank or has_shades


def read_target(table: Table, name: Name, task: str | None, forced: str) -> list[Any]:
    """A target's cells: numbers where they are numbers, and None where there is none."""
    kind = column_kind(table, name)["kind"]
    if kind == "empty" or (kind == "date" and not forced):
        held = "is empty" if kind == "empty" else "holds dates"
        raise ValueError(f"the target {shown(name)} {held}: choose another with target=")
    is_text = forced == "categorical" or (kind == "text" and not forced)
    if is_text and task != "regression":
        return read_labels(list(map(category_text, table.columns[name])))
    numbers = column_numbers(table, name, forced == "numeric")
    if not all(is_whole(v or 0) for v in numbers):
        return numbers
    are_bools = all(isinstance(cell, bool) for cell in table.distinct(name))
    return table.columns[name] if are_bools else [v if v is None else int(v) for v in numbers]


def decide_task(names: list[Name], columns: list[list[Any]], asked: str | None) -> tuple[str, str]:
    """The task that these target columns set, and the reason."""
    counts = [len(set(column)) for column in columns]
    numeric = not any(isinstance(column[0], str) for column in columns)
    if (
        asked
        and check_name(asked, "task", ("classification", "regression", "multilabel"))[0] == "r"
    ):
        return asked, "as asked"
    for name, column, count in zip(names, columns, counts):
        if count == 1 and (len(columns) == 1 or column[0] != 0):
            raise ValueError(
                f"the target {shown(name)} is always {shown(column[0])}, so there is nothing to "
                'learn: if an empty cell means "no", write that in; or choose another with target='
            )
    if len(columns) > 1:
        if max(counts) <= 2:
            return "multilabel", "each target has two values"
        if numeric and not asked:
            return "regression", "the targets are numbers"
        raise ValueError(
            f"the targets {listed(names)} must be all numbers, or all yes-or-no columns: "
            "train one model for each"
        )
    if asked or not numeric:
        if counts[0] > max(MOST_NUMBERED_CLASSES, 0.9 * len(columns[0])):
            other = ', or use task="regression"' if numeric else ""
            raise ValueError(
                f"nearly every value of the target {shown(names[0])} is different, so there are "
                f"no classes to learn: choose another with target={other}"
            )
        return "classification", f"{counts[0]:,} classes"
    few = counts[0] <= min(MOST_NUMBERED_CLASSES, max(2, len(columns[0]) // 2))
    if few and isinstance(columns[0][0], int):
        reason = f"only {counts[0]} whole numbers occur, so each is a class"
        return "classification", reason + '; task="regression" would predict a number'
    return "regression", 'the target is a number; task="classification" would treat it as classes'
