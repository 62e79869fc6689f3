"""What a table's columns are for: which task its target sets, and which columns to learn from.

Every decision is reported, and each has an option that overrides it.
"""

from __future__ import annotations

import re
from argparse import Namespace
from collections import Counter
from typing import Any

from ..checks import shown
from ..files.table import Table, select_columns
from ..views.terminal import label_text

MOST_NUMBERED_CLASSES = 20
ID_WORDS = {"id", "uuid", "guid", "index", "idx", "key", "serial"}
COUNTER_WORDS = {"row", "rows", "rownames", "rowid", "no", "nr", "num", "number", "obs", "record"}
COUNTER_WORDS |= {"case", "sample", "unnamed", "line", "entry", "seq", "sno", "subject", "patient"}
DATE_WORDS = {"date", "timestamp", "datetime", "dob"}
DATES = [(20_000, 60_000), (19000100, 21001232)]  # as spreadsheets count days, and as YYYYMMDD


def chosen(specs: list[str] | None, table: Table) -> list[str]:
    """The columns that an option names; it may be given several times."""
    return list(dict.fromkeys(n for spec in specs or [] for n in select_columns(spec, table.names)))


def listed(names: list[Any], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(label_text(name, 40) for name in names[:most]) + more


def words_of(name: str) -> list[str]:
    """The words of a name: "PassengerId" and "passenger_id" both end in "id"."""
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def named_like_id(name: str) -> bool:
    words = words_of(name)
    return name == "#" or "id" in (words[0], words[-1]) or set(words) <= ID_WORDS | COUNTER_WORDS


def one_spelling(cells: list[Any]) -> list[Any]:
    """Give "Yes", "yes" and "YES" their commonest spelling. Short codes (Aa, AA) stay apart."""
    spellings: dict[str, str] = {}
    for text, _ in Counter(cell for cell in cells if isinstance(cell, str)).most_common():
        if len(text) > 2 or text.lower() == "no":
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


def decide_columns(
    table: Table, features: list[str], args: Namespace, answers: list[Any], task: str
) -> dict[str, str]:
    """For each feature: "number", "category", or the reason to ignore it."""
    forced = dict.fromkeys(chosen(args.numeric, table), "number")
    forced.update(dict.fromkeys(chosen(args.categorical, table), "category"))
    forced.update(dict.fromkeys(chosen(args.ignore, table), "as asked"))
    roles = {name: forced.get(name) or role_of(table, name) for name in features}
    # A counter with an ordinary name may be the x of y = 2x. It is an id when there is something
    # else to learn from and it could give the answers away, as in a file sorted by its target.
    has_others = any(role in ("number", "category") for role in roles.values())
    could_cheat = task != "regression" or is_sorted(answers)
    counter = "id" if has_others and could_cheat else "number"
    return {name: counter if role == "counter" else role for name, role in roles.items()}


def role_of(table: Table, name: str) -> str:
    kind = table.kind(name)
    if kind in ("empty", "date"):
        return kind
    cells = [cell for cell in table.values(name) if cell is not None]
    distinct = len(set(cells))
    if kind == "text":
        is_prose = sum(cell.count(" ") for cell in cells) > 3 * len(cells)
        unique = distinct == len(cells) and (distinct >= 8 or named_like_id(name))
        if unique or distinct > max(15, len(cells) * (0.2 if is_prose else 0.5)):
            return "free text" if is_prose else "id"
        return "category"
    if DATE_WORDS & set(words_of(name)) and any(a < min(cells) <= max(cells) < b for a, b in DATES):
        return "date"
    if any(cell % 1 for cell in cells):
        return "number"
    if named_like_id(name) and distinct > max(2, len(cells) / 2):
        return "id"
    if words_of(name)[-1] == "id":  # repeated ids, such as store_id, name groups
        return "category" if distinct <= MOST_NUMBERED_CLASSES * 10 else "id"
    is_dense = max(cells) - min(cells) < 1.25 * distinct
    if distinct >= max(10, 0.95 * len(cells)) and (is_dense or is_sorted(cells)):
        return "id" if name == "column1" and table.has_header else "counter"
    return "number"


def is_sorted(values: list[Any]) -> bool:
    return sorted(values) in (values, values[::-1])
