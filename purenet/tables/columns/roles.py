"""What to do with each column. In a file sorted by class, an id or a date would fake a high score.

A name may raise a question, as `id` and `patient` do, but only the column's values answer it.
"""

from __future__ import annotations

from ..cells.dates import days_in
from ..cells.kinds import checked_numbers, column_kind, numbers_by_cell, read_numbers
from ..cells.parsing import category_texts, is_whole, tally, word_set
from ..cells.table import counted, listed
from ..cells.text import name_key, tokens
from .statistics import answers_follow, explained, is_in_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.kinds import Role
    from ..cells.table import Name, Table

ID_WORDS = word_set("# id uuid index row rownames no nr number")
PEOPLE = word_set("patient subject participant person user customer cust client")


def name_words(name: Name) -> list[str]:
    """The words of a name: "PassengerId" and "passenger_id" both end in "id"."""
    text = str(name)
    spaced = [" " + c if "A" <= c <= "Z" and b >= "a" else c for b, c in zip(" " + text, text)]
    return [word for word in tokens("".join(spaced)) if word not in "_.-"] or [""]


def named_like_id(name: Name) -> bool:
    words = name_words(name)
    return "id" in (words[0], words[-1]) or set(words) <= ID_WORDS or named_like_person(name)


def named_like_person(name: Name) -> bool:
    """Such as patient or CustomerNo; but not customers or patient_age."""
    ends = ID_WORDS | {"", "name"}
    return any(name_key(name) == person + end for person in PEOPLE for end in ends)


def decide_roles(
    table: Table, answers: list[Any], are_classes: bool, asked: dict[str, Any], split: Any = None
) -> list[Role]:
    """A role for each column. `asked` has the arguments that overrule us.

    `split` names the columns that order the rows in time, if that is not left to the dates.
    """
    forced = dict.fromkeys(table.declared, "categorical")
    for argument in ("numeric", "categorical", "ignore", "group"):
        forced.update(dict.fromkeys(table.chosen(asked.get(argument), argument), argument))
    roles = [role_of(table, name, forced.get(name, "")) for name in table.names]
    if mark_pixels(table, [role for role in roles if role["kind"] == "number"]):
        return roles
    dates = [role for role in roles if "day_first" in role]
    clock = time_column(table, dates, answers, are_classes)
    is_dated = bool(clock or split)
    for role in roles:
        if role is clock if split is None else [role["name"]] == split[:1]:
            role["orders"] = True
    used = [role for role in roles if role["kind"] != "ignored"]
    free = [role for role in used if not (role["asked"] or "orders" in role) and used[1:]]
    for role in free:
        if role["kind"] == "number" and is_id(role, table, answers, are_classes, is_dated):
            ignore_role(role, "id", "numeric")
    free.sort(key=lambda role: (not named_like_person(role["name"]), str(role["name"])))
    for role in [] if asked.get("group") else free:
        if is_group(role, roles, table, answers, is_dated):
            ignore_role(role, "group", "categorical")
            break
    return roles


def ignore_role(role: Role, why: str, remedy: str = "") -> Role:
    role.update({"kind": "ignored", "why": why, "remedy": remedy})
    return role


def role_of(table: Table, name: Name, asked: str) -> Role:
    try:
        role = column_kind(table, name)  # even of an ignored column, as dates still order the rows
    except (TypeError, ValueError):
        if asked != "ignore":
            raise
        role = {"name": name}
    role["asked"] = asked
    if asked in ("ignore", "group"):
        return ignore_role(role, "as asked" if asked == "ignore" else "group")
    if role["kind"] == "empty":
        return ignore_role(role, "empty")
    if asked:
        role["kind"] = "number" if asked == "numeric" else "category"
    if role["kind"] == "text":
        texts = category_texts(table.columns[name])
        kind = kind_of_text(texts)
        is_short = sum([text.count(" ") for text in texts]) <= 2 * len(texts)
        if kind not in ("constant", "category") and is_short and named_like_id(name):
            kind = "id" if len(set(texts)) == len(texts) else "category"  # perhaps a group
        role["kind"] = kind
        if kind not in ("category", "words"):
            ignore_role(role, kind, "" if kind in ("id", "constant") else "categorical")
    elif role["kind"] == "number":
        values = set(numbers_by_cell(role, table, name).values())
        if len(values) == 1 and None not in values:
            ignore_role(role, "constant")
        elif not asked and are_dates_in_digits([v for v in values if v is not None], name):
            role["kind"], role["day_first"] = "date", False
    return role


def id_columns(table: Table) -> list[Name]:
    return [role["name"] for role in table.roles if role.get("why") in ("id", "group")]


def check_roles(table: Table) -> None:
    """Refuse a word among the numbers of a column that is used."""
    for role in table.roles:
        if role["kind"] == "number":
            checked_numbers(role, table, bool(role["asked"]) or named_like_id(role["name"]))


def are_dates_in_digits(values: list[float], name: Name) -> bool:
    """20240131 speaks for itself. Unix time could be a revenue, unless it is called a time."""
    low, high = min(values), max(values)
    if 19000000 < low <= high < 22000000:
        return all(is_whole(v) and days_in(v, False) is not None for v in values)
    is_unix = 9e8 < low <= high < 2.2e9 or 9e11 < low <= high < 2.2e12
    return is_unix and ("time" in name_key(name) or name_words(name)[-1] in ("at", "date", "ts"))


def kind_of_text(texts: list[str]) -> str:
    """The kind "category" or "words", or else the reason to ignore the column."""
    counts = tally(texts)
    if len(counts) == 1:
        return "constant"
    sample = [
        t.replace(";", " ").replace("|", " ") for t in sorted(counts)[:: 1 + len(counts) // 200]
    ]
    # Chinese and Japanese have no spaces, so each character counts.
    length = sum([len(t.split()) + len([c for c in t if c > "\u2e80"]) / 2 for t in sample])
    filled = len(texts) - counts.get("", 0)
    regulars = sum([count for text, count in counts.items() if text and count >= 5])
    if length > 2.5 * len(sample) and len(counts) > max(7, filled / 5):
        return "words"
    if regulars > filled / 5 or len(counts) <= max(filled / 2, min(15, len(texts) - 1), 7):
        return "category"
    if length > 1.5 * len(sample):
        return "words"
    return "id" if len(counts) == len(texts) else "text that seldom repeats"


def time_column(table: Table, dates: list[Role], answers: list[Any], classes: bool) -> Role | None:
    """The date of the rows themselves: the latest that most rows have, and not a birth date."""
    found = []
    for role in dates:
        days = read_numbers(role, table, role["name"])
        known = sorted([day for day in days if day is not None])
        is_birth = "birth" in name_key(role["name"]) or name_key(role["name"]) in ("dob", "born")
        if classes and answers_follow(days, answers, True):
            if not role["asked"]:
                ignore_role(role, "sorted like the answers", "numeric")
        elif 2 * len(known) > len(days) and not is_birth:
            found.append((known[len(known) // 2], str(role["name"]), role))
    return max(found, key=lambda one: one[:2])[2] if found else None


def is_id(role: Role, table: Table, answers: list[Any], are_classes: bool, is_dated: bool) -> bool:
    """Whether numbers that hardly ever repeat count the rows, or give their order away."""
    name, rows = role["name"], len(answers)
    if len(table.distinct(name)) < max(5, 0.9 * rows):
        return False
    numbers = read_numbers(role, table, name)
    values = [v for v in numbers if v is not None]
    if role["unit"] != ":" and not all(map(is_whole, values)):
        return False
    if named_like_id(name) or (name == "column1" and "column2" not in table.columns):
        return True  # pandas and R leave their index unnamed
    step, is_first = (max(values) - min(values)) / rows, name == table.names[0]
    are_years = 1500 < min(values) <= max(values) < 2200 and not are_classes
    is_counter = step < 2 or (is_in_order(values) and (step < 20 or is_first or min(values) > 9e8))
    if rows < 50 or are_years or not (is_counter or name_words(name)[-1] in ID_WORDS):
        return False
    is_index = is_first and 0.5 < step < 2 and (are_classes or is_dated)
    return is_index or answers_follow(numbers, answers, are_classes)


def is_group(role: Role, roles: list[Role], table: Table, answers: list[Any], dated: bool) -> bool:
    """Whether the values are patients or the like, who must be new to the model in its test.

    Stores and customers with dates are not: tomorrow brings the same ones.
    """
    name, rows = role["name"], len(answers)
    cells, count = table.columns[name], len(table.distinct(name))
    if role["kind"] not in ("category", "number") or count < (5 if named_like_person(name) else 10):
        return False
    numbers = read_numbers(role, table, name) if role["kind"] == "number" else []
    if not all(is_whole(v or 0) for v in numbers):
        return False
    fixes_answer = len(set(zip(cells, answers))) < 1.1 * count
    if named_like_id(name):
        are_many = count > (12 if named_like_person(name) else max(20, rows / 15))
        return fixes_answer or (are_many and not dated)
    # Under any name: a few rows each, with measurements so alike that they tell whose they are.
    # A town may fix the answer too, but the people in it differ; and a quantity has an order.
    if not (fixes_answer and max(15, rows / 50) <= count <= rows / 2):
        return False
    others = [other for other in roles if other["kind"] == "number" and other is not role][:20]
    columns = [read_numbers(other, table, other["name"]) for other in others]
    shares = [explained(cells, [v or 0.0 for v in column]) for column in columns]
    are_alike = 2 * len([share for share in shares if share > 0.75]) > len(shares)
    # Where nothing varies, the rows are mere copies, which stay together as it is.
    return are_alike and min(shares) < 1 - 1e-9 and not answers_follow(numbers, answers, True)


def mark_pixels(table: Table, roles: list[Role]) -> bool:
    """Hundreds of columns on one scale, from 0 to at most 255, are a picture: keep them so."""
    ranges = []
    for role in roles if len(roles) >= 256 else []:
        values = numbers_by_cell(role, table, role["name"]).values()
        known = [v for v in values if v is not None]
        if len(known) < len(values) or min(known) < 0 or max(known) > 255:
            return False
        ranges.append((max(known), len(known)))
    brightest, shades = max(ranges or [(0, 0)])
    if shades < 16 or sorted(ranges)[len(ranges) // 2][0] < 0.9 * brightest:
        return False
    for role in roles:
        role["brightest"] = 255.0 if brightest > 200 else brightest
    return True


def role_notes(table: Table) -> list[str]:
    notes = []
    titles = ["Numbers", "Categories", "Words", "Dates"]
    for kind, title in zip(["number", "category", "words", "date"], titles):
        if names := [role["name"] for role in table.roles if role["kind"] == kind]:
            notes.append(f"{title}: {listed(names)}.")
    if ignored := [role for role in table.roles if role["kind"] == "ignored"]:
        reasons = [f"{listed([role['name']])} ({role['why']})" for role in ignored[:12]]
        more = f" and {counted(len(ignored) - 12, 'other')}" if ignored[12:] else ""
        remedies = " or ".join(sorted({table.option(r["remedy"]) for r in ignored if r["remedy"]}))
        remedy = f" To use one, name it in {remedies}." if remedies else ""
        notes.append(f"Ignored: {', '.join(reasons)}{more}.{remedy}")
    for role in table.roles:
        cells = table.columns[role["name"]][:50] if "day_first" in role else []
        if any(days_in(cell, True) != days_in(cell, False) for cell in cells):
            order = "day" if role["day_first"] else "month"
            notes.append(f"Dates in {listed([role['name']])} are read with the {order} first.")
    return notes
