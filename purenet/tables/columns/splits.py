"""Holding rows out fairly. A test row must be news: not a copy, nor another visit of a patient."""

from __future__ import annotations

from ...rng import Rng
from ..cells.kinds import column_kind, read_numbers
from ..cells.parsing import category_text, for_each, is_missing, tally
from ..cells.text import lowered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.table import Name, Table

    Groups = list[list[int]]  # the rows that must stay together
    Split = tuple[list[int], list[int]]  # the rows to train on, and to test on


def group_columns(table: Table) -> list[Name]:
    return [role["name"] for role in table.roles if role.get("why") == "group"]


def find_groups(table: Table, owners: list[Any] | None = None) -> Groups:
    """`owners` may say whose each row is, in place of a group column."""
    keys = [for_each(owner_key, table.columns[name]) for name in group_columns(table)]
    keys = [owners] if owners else keys
    used = [table.columns[role["name"]] for role in table.roles if role["kind"] != "ignored"]
    is_prose = not keys and any(role["kind"] == "words" for role in table.roles)
    return linked_rows(len(table.lines), keys + [copy_keys(used, bool(keys), is_prose)])


def owner_key(cell: Any) -> str | None:
    return None if is_missing(cell) else lowered(category_text(cell))


def copy_keys(columns: list[list[Any]], has_owners: bool, surely: bool) -> list[Any]:
    """A key that copies of a row share, and None for other rows.

    Rows of a few categories are equal by chance, and must be seen on both sides to be learned.
    So equal rows count as copies only if their cells were unlikely to meet even once by chance.
    """
    columns = columns[:: 1 + len(columns) // 200]
    keys = list(zip(*columns))
    if len(set(keys)) == len(keys):
        return []
    copies = {key: count for key, count in tally(keys).items() if count > 1}
    chances = dict.fromkeys(copies, 0.0 if surely else float(len(keys)))  # equal rows to expect
    for j, column in enumerate([] if surely else columns):
        counts = tally(column)
        is_measured = len(counts) > 20 and any("." in str(cell)[1:-1] for cell in counts)
        for key, count in copies.items():
            chances[key] *= (counts[key[j]] - is_measured * (count - 1)) / len(keys)
    limit = 0.01 / len(keys) if has_owners else 0.5  # one coincidence would join two owners
    return [key if chances.get(key, 1.0) < limit else None for key in keys]


def linked_rows(count: int, key_lists: list[list[Any]]) -> Groups:
    """Rows that share a key in any list, directly or through other rows."""
    leaders = list(range(count))

    def leader(i: int) -> int:
        while leaders[i] != i:
            leaders[i] = leaders[leaders[i]]
            i = leaders[i]
        return i

    for keys in key_lists:
        first: dict[Any, int] = {}
        for i, key in enumerate(keys):
            if key is not None:
                leaders[leader(i)] = leader(first.setdefault(key, i))
    members: dict[int, list[int]] = {}
    for i in range(count):
        members.setdefault(leader(i), []).append(i)
    return sorted(members.values())


def shuffled_strata(groups: Groups, strata: list[Any], seed: int) -> list[Groups]:
    """The groups of each stratum (a class, say), shuffled; small strata come first."""
    members: dict[Any, Groups] = {}
    for k in Rng(seed, -3).permutation(len(groups)):
        members.setdefault(strata[groups[k][0]], []).append(groups[k])
    return sorted(members.values(), key=lambda stratum: (len(stratum), stratum[0]))


def split_groups(groups: Groups, strata: list[Any], share: float, seed: int) -> Split:
    """Shuffled rows to keep and to hold out, with the same share held from every stratum.

    A stratum always keeps at least one group, so that every class can be learned.
    """
    held: set[int] = set()
    owed = 0.0  # fractions of a row carry over to the next stratum
    for stratum in shuffled_strata(groups, strata, seed):
        owed += share * sum(map(len, stratum))
        for group in stratum[:-1]:
            if len(group) / 2 <= owed:
                held.update(group)
                owed -= len(group)
    order = Rng(seed, -3).permutation(len(strata))
    return [i for i in order if i not in held], [i for i in order if i in held]


def random_folds(groups: Groups, strata: list[Any], count: int, seed: int) -> list[Split]:
    folds: Groups = [[] for _ in range(count)]
    for stratum in shuffled_strata(groups, strata, seed):
        for group in stratum:
            min(folds, key=len).extend(group)
    return [(sorted(set(range(len(strata))) - set(fold)), fold) for fold in folds]


def row_times(table: Table, names: list[Name]) -> list[Any]:
    """A key that sorts the rows by these dates, numbers or texts. Rows with none come first."""
    roles = {role["name"]: role for role in table.roles}
    columns: list[list[Any]] = []
    for name in names:
        role = roles[name] if "day_first" in roles[name] else column_kind(table, name)
        if role["kind"] == "text":
            columns.append(for_each(category_text, table.columns[name]))
        else:
            columns.append([-1e300 if v is None else v for v in read_numbers(role, table, name)])
    return list(zip(*columns))


def splits_in_time(groups: Groups, times: list[Any], count: int, seed: int) -> list[Split]:
    """Cut the rows into `count` periods, and pair all that came before with each but the first.

    Rows of one moment stay together, unless they are so many that a period would lose its size.
    """
    order = Rng(seed, -3).permutation(len(groups))
    dated = sorted([(max([times[i] for i in g]), k, g) for k, g in zip(order, groups)])
    rows: list[int] = []
    starts: dict[Any, int] = {}  # of each moment, among the rows
    places = []  # where each group starts
    for moment, _, group in dated:
        starts.setdefault(moment, len(rows))
        places.append(len(rows))
        rows += group
    cuts = []
    for k in range(1, count if len(starts) > 1 else 0):
        wanted = k * len(rows) / count
        clean, rough = [min([(abs(p - wanted), p) for p in ps]) for ps in (starts.values(), places)]
        cuts.append(clean[1] if clean[0] < len(rows) / count / 3 else rough[1])
    return [(rows[:cut], rows[cut:end]) for cut, end in zip(cuts, cuts[1:] + [len(rows)])]
