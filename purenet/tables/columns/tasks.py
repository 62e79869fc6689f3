"""Which column is the target, and which task it sets. Each decision has an argument against it."""

from __future__ import annotations

from ...checks.arguments import check_name, shown
from ..cells.kinds import column_kind, column_numbers
from ..cells.parsing import category_text, category_texts, is_whole, missing_texts, tally
from ..cells.table import listed, without_missing
from ..cells.text import name_key
from .labels import read_labels
from .roles import kind_of_text, named_like_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.table import Name, Table

TASKS = ("classification", "regression", "multilabel")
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
        is_text = column_kind(table, last)["kind"] == "text"
        if is_text and kind_of_text(category_texts(table.columns[last])) == "words":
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


def target_table(table: Table, name: Name, missing: Any) -> Table:
    """One target's column. A 0 that is declared to be missing may still be one of two classes."""
    blanked = without_missing(table.part([name]), missing)
    return blanked if len(blanked.distinct(name) - {None}) > 1 else table


def read_target(table: Table, name: Name, task: str | None, forced: str) -> list[Any]:
    """A target's cells: numbers where they are numbers, and None where there is none."""
    kind = column_kind(table, name)["kind"]
    if kind == "empty" or (kind == "date" and not forced):
        held = "is empty" if kind == "empty" else "holds dates"
        raise ValueError(
            f"the target {shown(name)} {held}: choose another with {table.option('target')}"
        )
    if (forced == "categorical" or (kind == "text" and not forced)) and task != "regression":
        is_own = table.row_word == "row"  # a program's labels stay as they are, unlike a file's
        texts = [
            c if is_own and isinstance(c, str) else category_text(c) for c in table.columns[name]
        ]
        return read_labels(texts, missing_texts(set(texts)))
    numbers = column_numbers(table, name, forced == "numeric")
    if not all(is_whole(v or 0) for v in numbers):
        return numbers
    are_bools = all(isinstance(cell, bool) for cell in table.distinct(name))
    return table.columns[name] if are_bools else [v if v is None else int(v) for v in numbers]


def decide_task(
    table: Table, names: list[Name], columns: list[list[Any]], asked: str | None
) -> tuple[str, str]:
    """The task that these target columns set, and the reason."""
    another = f"choose another with {table.option('target')}"
    regress, classify = [table.option("task", task) for task in ("regression", "classification")]
    counts = [len(set(column)) for column in columns]
    numeric = not any(isinstance(column[0], str) for column in columns)
    if asked and check_name(asked, "task", TASKS) == "regression":
        return asked, "as asked"
    for name, column, count in zip(names, columns, counts):
        if count == 1 and (len(columns) == 1 or column[0] != 0):
            raise ValueError(
                f"the target {shown(name)} is always {shown(column[0])}, so there is nothing to "
                f'learn: if an empty cell means "no", write that in; or {another}'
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
            other = f", or use {regress}" if numeric else ""
            raise ValueError(
                f"nearly every value of the target {shown(names[0])} is different, so there are "
                f"no classes to learn: {another}{other}"
            )
        return "classification", f"{counts[0]:,} classes"
    few = counts[0] <= min(MOST_NUMBERED_CLASSES, max(2, len(columns[0]) // 2))
    if few and isinstance(columns[0][0], int):
        reason = f"only {counts[0]} whole numbers occur, so each is a class"
        return "classification", f"{reason}; {regress} would predict a number"
    return "regression", f"the target is a number; {classify} would treat it as classes"
