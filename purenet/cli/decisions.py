"""Reading a table's target, and deciding which task it sets.

Every decision is reported, and each has an option that overrides it.
"""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from typing import Any

from ..files.table.reading import Table, select_columns
from ..support.checks import shown
from ..views.terminal import label_text

MOST_NUMBERED_CLASSES = 20


def chosen(specs: list[str] | None, table: Table) -> list[str]:
    """The columns that an option names; it may be given several times."""
    return list(dict.fromkeys(n for spec in specs or [] for n in select_columns(spec, table.names)))


def listed(names: list[Any], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(label_text(name, 40) for name in names[:most]) + more


def one_spelling(cells: list[Any]) -> list[Any]:
    """Give "Yes", "yes" and "YES" their commonest spelling. Short codes (Aa, AA) stay apart."""
    spellings: dict[str, str] = {}
    counts = Counter(cell for cell in cells if isinstance(cell, str))
    initials = {text.lower() for text in counts} in ({"y", "n"}, {"t", "f"}, {"m", "f"})
    for text, _ in counts.most_common():
        if len(text) > 2 or text.lower() == "no" or initials:
            spellings.setdefault(text.lower(), text)
    return [spellings.get(c.lower(), c) if isinstance(c, str) else c for c in cells]


def read_target(table: Table, name: str, args: Namespace) -> list[Any]:
    """A target column's cells: numbers where they are numbers, and None where there is none."""
    if args.task == "regression" or name in chosen(args.numeric, table):
        return table.numbers(name, lenient=name in chosen(args.numeric, table))
    if name in chosen(args.categorical, table) or table.kind(name) == "text":
        return one_spelling(table.text(name))
    if table.kind(name) != "number":
        held = "is empty" if table.kind(name) == "empty" else "holds dates"
        raise ValueError(f"the target {shown(name)} {held}: choose another with --target")
    cells = table.numbers(name)
    is_whole = all(v is None or v % 1 == 0 for v in cells)
    return [v if v is None else int(v) for v in cells] if is_whole else cells


def decide_task(names: list[str], columns: list[list[Any]], asked: str | None) -> tuple[str, str]:
    """The task that these target columns set, and the reason."""
    counts = [len(set(column)) for column in columns]
    numeric = not any(isinstance(column[0], str) for column in columns)
    if asked == "regression":
        return asked, "as asked"
    for name, column, count in zip(names, columns, counts):
        if count == 1 and (len(columns) == 1 or column[0] != 0):
            raise ValueError(
                f"the target {shown(name)} is always {shown(column[0])}, so there is nothing to "
                'learn: if an empty cell means "no", write that in; or choose another with --target'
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
            raise ValueError(
                f"nearly every value of the target {shown(names[0])} is different, so there are "
                "no classes to learn: choose another with --target, or use --task regression"
            )
        return "classification", f"{counts[0]:,} classes"
    few = counts[0] <= min(MOST_NUMBERED_CLASSES, max(2, len(columns[0]) // 2))
    if few and isinstance(columns[0][0], int):
        reason = f"only {counts[0]} whole numbers occur, so each is a class"
        return "classification", reason + "; --task regression would predict a number"
    return "regression", "the target is a number; --task classification would treat it as classes"
