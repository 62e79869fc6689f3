"""Which columns to learn from. In a file sorted by class, an id or a date would fake a high score.

The values alone cannot always tell an id from a measurement (1, 2, 3 may be rows or years of
age), so a column's name has a say.
"""

from __future__ import annotations

import re
from argparse import Namespace
from collections import Counter
from typing import Any

from ..files.table.reading import Table
from ..tables.columns import MAX_CATEGORIES
from .decisions import chosen


def one_of(words: str) -> re.Pattern[str]:
    return re.compile(words.replace(" ", "|"))


ID_WORD = one_of(
    "id uuid guid index idx key serial row rows rownames rowid no nr num number obs record case "
    "sample unnamed line entry seq sno subject patient participant"
)
MAYBE_ID_WORD = one_of(  # these count only as the last word, on a column that is nearly unique
    "key no nr num number code ref account phone sku invoice ticket order customer "
    "(?!.*(aid|acid|bid|solid|quid|fluid|lipid)$).*id"
)
GROUP_WORD = one_of("id zip zipcode postcode code")
DATE_WORD = one_of("date datetime timestamp dob created updated")
MEASURE_WORD = one_of(
    r"x t years? months? weeks? days? hours? minutes? seconds? time age dose step size length "
    "width height weight mass distance speed area volume temp.* income salary price cost amount "
    "score count"
)
DATE_RANGES = [(2e4, 6e4), (19000100, 21001232), (3e8, 5e9), (3e11, 5e12)]  # Excel, YYYYMMDD, Unix


def words_of(name: str) -> list[str]:
    """The words of a name: "PassengerId" and "passenger_id" both end in "id"."""
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def named_like_id(name: str) -> bool:
    words = words_of(name)
    return name == "#" or "id" in (words[0], words[-1]) or all(map(ID_WORD.fullmatch, words))


def decide_roles(
    table: Table, features: list[str], args: Namespace, answers: list[Any], task: str
) -> dict[str, str]:
    """For each feature: "number", "category", or the reason to ignore it."""
    forced = dict.fromkeys(chosen(args.numeric, table), "number")
    forced.update(dict.fromkeys(chosen(args.categorical, table), "category"))
    forced.update(dict.fromkeys(chosen(args.ignore, table), "as asked"))
    roles = {name: forced.get(name) or role_of(table, name) for name in features}
    # A counter with an unknown name is an id when there is something else to learn from, and
    # when it could give the answers away.
    has_others = any(role in ("number", "category") for role in roles.values())
    could_cheat = task != "regression" or is_sorted(answers)
    counter = "id" if has_others and could_cheat else "number"
    return {name: counter if role == "counter" else role for name, role in roles.items()}


def role_of(table: Table, name: str) -> str:
    kind = table.kind(name)
    if kind in ("empty", "date"):
        return kind
    cells = [cell for cell in table.values(name) if cell is not None]
    words, distinct = words_of(name), len(set(cells))
    if kind == "number":
        low, high = min(cells), max(cells)
        if any(map(DATE_WORD.fullmatch, words)) and any(
            a < low <= high < b for a, b in DATE_RANGES
        ):
            return "date"
        if any(cell % 1 for cell in cells):
            return "number"
    # An id may repeat a few times, as a patient's does; one that repeats a lot names a group.
    if named_like_id(name) and distinct > max(2, min(len(cells) / 2, max(20, len(cells) / 15))):
        return "id"
    if kind == "text":
        return role_of_text(cells)
    nearly_unique = distinct >= max(10, 0.9 * len(cells))
    if nearly_unique and MAYBE_ID_WORD.fullmatch(words[-1]):
        return "id"
    if GROUP_WORD.fullmatch(words[-1]) and distinct <= MAX_CATEGORIES:
        return "category"
    if not nearly_unique or any(map(MEASURE_WORD.fullmatch, words)):
        return "number"
    if name == "column1" and table.has_header:  # the index that pandas and R leave unnamed
        return "id"
    gap = (high - low) / distinct
    return (
        "counter"
        if gap < 1.25 or (is_sorted(cells) and (gap < 20 or name == table.names[0]))
        else "number"
    )


def role_of_text(cells: list[str]) -> str:
    counts = Counter(cells).values()
    is_prose = sum(cell.count(" ") for cell in cells) > 3 * len(cells)
    if len(counts) == len(cells) >= 8:
        return "free text" if is_prose else "id"
    has_regulars = sum(count for count in counts if count >= 5) > len(cells) / 5
    if has_regulars or len(counts) <= max(15, len(cells) * (0.2 if is_prose else 0.5)):
        return "category"
    return "free text" if is_prose else "text that seldom repeats"


def is_sorted(values: list[Any]) -> bool:
    return sorted(values) in (values, values[::-1])
