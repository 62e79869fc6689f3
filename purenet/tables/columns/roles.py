"""What to do with each column. In a file sorted by class, an id or a date would fake a high score.

The values decide where they can. But 1, 2, 3 may be rows or years of age, and a value that
repeats may be a town, to be learned, or a patient, to be held out: there the name has a say.
"""

from __future__ import annotations

from ..cells.dates import days_in
from ..cells.kinds import checked_numbers, column_kind, numbers_by_cell, read_numbers
from ..cells.parsing import (
    category_text,
    for_each,
    is_whole,
    name_key,
    one_spelling,
    pieces_of,
    tally,
    word_set,
)
from ..cells.table import counted, listed
from .statistics import group_means, standardized

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.kinds import Numbers, Role
    from ..cells.parsing import Cell
    from ..cells.table import Name, Table

ID_WORDS = word_set(
    "# id uuid guid index idx key serial row rows rownames rowid no nr num number nummer obs "
    "record case sample unnamed seq sno ref"
)
PERSONS = word_set(
    "patient customer client subject participant user person member student employee respondent "
    "visitor email account household speaker cust kunde kunden patienten proband paciente cliente "
    "pat mrn patiënt patientin paziente pacjent klant kund klient"
)
MEASURES = word_set(
    "x t year month week day hour minute second time age dose step size length width height "
    "weight mass distance speed area volume temp temperature income salary price cost amount "
    "score count"
)


def name_words(name: Name) -> list[str]:
    """The words of a name: "PassengerId" and "passenger_id" both end in "id"."""
    text = str(name)
    spaced = [" " + c if c.isupper() and b.islower() else c for b, c in zip(" " + text, text)]
    return [p for p in pieces_of("".join(spaced).lower()) if p[0].isalpha() or p == "#"] or [""]


def named_like_id(name: Name) -> bool:
    words = name_words(name)
    return "id" in (words[0], words[-1]) or set(words) <= ID_WORDS or named_like_person(name)


def named_like_measure(name: Name) -> bool:
    return bool({word.rstrip("s") for word in name_words(name)} & MEASURES)


def named_like_person(name: Name) -> bool:
    """Such as patient, custid, id_client or Kundennummer; but not customers or patient_age."""
    key = name_key(name)
    stems = [key[:k] for k in range(len(key)) if key[k:] in ID_WORDS or key[k:] in ("name", "code")]
    return bool(set(stems + [key, key[2:] if key[:2] == "id" else key]) & PERSONS)


def decide_roles(
    table: Table, answers: list[Any], are_classes: bool, asked: dict[str, Any]
) -> list[Role]:
    """A role for each column. `asked` has the arguments that overrule us."""
    forced = dict.fromkeys(table.declared, "categorical")
    for argument in ("numeric", "categorical", "ignore", "group"):
        forced.update(dict.fromkeys(table.chosen(asked.get(argument), argument), argument))
    roles = [role_of(table, name, forced.get(name, ""), answers) for name in table.names]
    used = [role for role in roles if role["kind"] != "ignored"]
    numeric = [role for role in used if role["kind"] == "number"]
    if mark_pixels(table, numeric):
        return roles
    for role in used:
        if role["name"] in forced or (len(used) == 1 and role["kind"] != "date"):
            continue
        if why := giveaway_in(role, table, answers, are_classes):
            role["kind"], role["why"], role["remedy"] = "ignored", why, "numeric="
        elif not asked.get("group") and is_owner(role, numeric, table, answers):
            role["kind"], role["why"], role["remedy"] = "ignored", "group", "categorical="
    return roles


def giveaway_in(role: Role, table: Table, answers: list[Any], are_classes: bool) -> str:
    """Why a counter or a timestamp must be ignored; or "" if the column may be learned from."""
    if role["kind"] not in ("number", "date"):
        return ""
    name = role["name"]
    numbers = read_numbers(role, table, name)
    if role["kind"] == "date" or (role["unit"] == ":" and is_in_order([v or 0 for v in numbers])):
        is_sorted = are_classes and answers_follow(numbers, answers, True)
        return "sorted like the answers" if is_sorted else ""
    if not is_counter(numbers, name, table):
        return ""
    # pandas and R leave their index unnamed; and a class seldom depends on a first counter.
    is_index = name == "column1" and "column2" not in table.columns
    is_index = is_index or (are_classes and name == table.names[0] and len(numbers) >= 50)
    return "id" if is_index or answers_follow(numbers, answers, are_classes) else ""


def is_owner(role: Role, numeric: list[Role], table: Table, answers: list[Any]) -> bool:
    """Whether the values are patients or the like, whatever the column's name.

    Each has a few rows, with one answer, and with measurements so alike that they give it away.
    A town may fix the answer too, but the people in it differ.
    """
    name, rows = role["name"], len(answers)
    cells, count = table.columns[name], len(table.distinct(name))
    if role["kind"] not in ("category", "number") or not max(15, rows / 50) <= count <= rows / 2:
        return False
    if len(set(zip(cells, answers))) >= 1.1 * count or named_like_measure(name):
        return False
    if role["kind"] == "number":
        numbers = read_numbers(role, table, name)
        if not all(is_whole(v or 0) for v in numbers) or answers_follow(numbers, answers, True):
            return False  # a quantity, along which the answers change in order
    alike = []
    for other in [other for other in numeric if other is not role][:20]:
        values = standardized([v or 0.0 for v in read_numbers(other, table, other["name"])])
        means = group_means(cells, values)
        within = sum([(v - means[cell]) ** 2 for cell, v in zip(cells, values)]) / (rows - count)
        alike.append(within)
    # Where nothing varies, the rows are mere copies, which stay together as it is.
    return bool(alike) and max(alike) > 1e-9 and 2 * sum([w < 0.25 for w in alike]) > len(alike)


def role_of(table: Table, name: Name, forced: str, answers: list[Any]) -> Role:
    def ignored(why: str, remedy: str = "") -> Role:
        return {"name": name, "kind": "ignored", "why": why, "remedy": remedy}

    if forced in ("ignore", "group"):
        return ignored("as asked" if forced == "ignore" else "group, as asked")
    role, cells = column_kind(table, name), table.columns[name]
    if role["kind"] == "empty":
        return ignored("empty")
    if forced == "categorical":
        return {"name": name, "kind": "category"}
    if forced == "numeric":
        role["kind"] = "number"
    words, is_text = name_words(name), role["kind"] == "text"
    is_code = words[-1][-4:] in ("zip", "code") or named_like_id(name)
    if role["kind"] == "number":
        values = set(checked_numbers(role, table, bool(forced) or is_code).values())
        known = [v for v in values if v is not None]
        if len(values) == 1:
            return ignored("constant")
        if is_code and not forced and all(map(is_whole, known)):
            is_text = True
        elif not forced and are_dates_in_digits(known, name):
            role["kind"], role["day_first"] = "date", False
    if is_text and named_like_id(name) and (why := identity_in(name, cells, answers)):
        as_number = "numeric=" if role["kind"] == "number" else ""
        return ignored(why, "categorical=" if why == "group" else as_number)
    if not is_text:
        return role
    kind = kind_of_text(one_spelling(for_each(category_text, cells)))
    if kind in ("category", "words"):
        return {"name": name, "kind": kind}
    return ignored(kind, "" if kind in ("id", "constant") else "categorical=")


def are_dates_in_digits(values: list[float], name: Name) -> bool:
    """20240131 speaks for itself, and so does Unix time; 45306 needs a telling name."""
    if not values or None in [days_in(min(values), False), days_in(max(values), False)]:
        return False
    if 19000000 < min(values) < 22000000:
        return all(is_whole(v) and days_in(v, False) is not None for v in values[:200])
    stems = {word[:3] if word[:4] in ("date", "datu") else word for word in name_words(name)}
    low, high = min(values), max(values)  # amounts in the billions differ more than moments do
    is_unix = high < 1.4 * low and (9e8 < low < 2.2e9 or 9e11 < low < 2.2e12)
    return is_unix or bool(stems & word_set("dat timestamp created updated dob fecha"))


def named_like_birth(name: Name) -> bool:
    """Such a date gives an age, and not the moment of the row."""
    words = word_set("born dob geb gebdat gebdatum geboren naissance nacimiento nascimento nascita")
    stems = ("birth", "geburt", "geboorte")
    return any(word in words or word.startswith(stems) for word in name_words(name))


def identity_in(name: Name, cells: list[Cell], answers: list[Any]) -> str:
    """For a column named like an id: "id", "group", or "" if it is a category, as store_id is."""
    count = len(set(cells))
    if count < 5 or sum([str(cell).count(" ") for cell in cells]) > 2 * len(cells):
        return ""
    if count == len(cells):
        return "id"
    fixes_answer = count >= 10 and len(set(zip(cells, answers))) < 1.1 * count
    is_group = named_like_person(name) or fixes_answer or count > max(20, len(cells) / 15)
    return "group" if is_group else ""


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


def is_words(cells: list[Cell]) -> bool:
    return kind_of_text(for_each(category_text, cells)) == "words"


def is_counter(numbers: Numbers, name: Name, table: Table) -> bool:
    """Whole numbers that do not repeat, and are close together or in order."""
    values = [v for v in numbers if v is not None]
    if len(set(values)) < max(10, 0.9 * len(numbers)) or not all(map(is_whole, values)):
        return False
    if named_like_measure(name):
        return False
    gap = (max(values) - min(values)) / len(values)
    if gap < 2 or name_words(name)[-1] in ID_WORDS:
        return True
    return is_in_order(values) and (gap < 20 or name == table.names[0])


def is_in_order(values: list[Any]) -> bool:
    return sorted(values) in (values, values[::-1])


def answers_follow(numbers: Numbers, answers: list[Any], are_classes: bool) -> bool:
    """Whether the rows were numbered or stamped after being sorted by their answers."""
    pairs = sorted([(v, i) for i, v in enumerate(numbers) if v is not None])
    ordered = [answers[i] for _, i in pairs]
    if not are_classes:
        return is_in_order(ordered)
    places: dict[Any, list[int]] = {}
    for k, answer in enumerate(ordered):
        places.setdefault(answer, []).append(k)
    # Sorted, the middle four fifths of a class's rows lie side by side.
    middles = [p[len(p) // 10 : len(p) - len(p) // 10] for p in places.values()]
    shares = [len(p) / (p[-1] - p[0] + 1) for p in middles if len(p) > 2]
    return bool(shares) and sum(shares) > 0.9 * len(shares)


def mark_pixels(table: Table, roles: list[Role]) -> bool:
    """Hundreds of columns on one scale, from 0 to at most 255, are a picture: keep them so."""
    if len(roles) < 256:
        return False
    ranges = []
    for role in roles:
        values = numbers_by_cell(role, table, role["name"]).values()
        known = [v for v in values if v is not None]
        if len(known) < len(values) or min(known) < 0 or max(known) > 255:
            return False
        ranges.append((max(known), len(known)))
    brightest, shades = max(ranges)
    if shades < 16 or sorted(ranges)[len(ranges) // 2][0] < 0.9 * brightest:
        return False
    for role in roles:
        role["brightest"] = brightest
    return True


def role_notes(roles: list[Role], table: Table) -> list[str]:
    notes = []
    titles = ["Numbers", "Categories", "Words", "Dates"]
    for kind, title in zip(["number", "category", "words", "date"], titles):
        if names := [role["name"] for role in roles if role["kind"] == kind]:
            notes.append(f"{title}: {listed(names)}.")
    ignored = [role for role in roles if role["kind"] == "ignored"]
    if ignored:
        reasons = [f"{listed([role['name']])} ({role['why']})" for role in ignored[:12]]
        more = f" and {counted(len(ignored) - 12, 'other')}" if ignored[12:] else ""
        remedies = " or ".join(sorted({role["remedy"] for role in ignored} - {""}))
        remedy = f" To use one, name it in {remedies}." if remedies else ""
        notes.append(f"Ignored: {', '.join(reasons)}{more}.{remedy}")
    for role in roles:
        cells = table.columns[role["name"]][:50] if role["kind"] == "date" else []
        if any(days_in(cell, True) != days_in(cell, False) for cell in cells):
            order = "day" if role["day_first"] else "month"
            notes.append(f"Dates in {listed([role['name']])} are read with the {order} first.")
    return notes
