"""Holding rows out fairly. A test row must be news: not a copy, nor another visit of a patient."""

from __future__ import annotations

from ...rng import Rng
from ..cells.parsing import category_text, for_each, is_missing, tally
from .roles import named_like_person

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..cells.table import Name, Table

    Groups = list[list[int]]  # the rows that must stay together


def group_column(table: Table) -> Name | None:
    """The column whose rows stay together: the one asked for, or else preferably a person's."""
    found = [role for role in table.roles if role.get("why") in ("group", "group, as asked")]
    found.sort(
        key=lambda r: (r["why"] == "group", not named_like_person(r["name"]), str(r["name"]))
    )
    return found[0]["name"] if found else None


def find_groups(table: Table) -> Groups:
    used = [role["name"] for role in table.roles if role["kind"] != "ignored"]
    name = group_column(table)
    is_prose = name is None and any(role["kind"] == "words" for role in table.roles)
    keys = [copy_keys([table.columns[name] for name in used], name is not None, is_prose)]
    if name is not None:
        keys.append(for_each(owner_key, table.columns[name]))
    return linked_rows(len(table.lines), keys)


def owner_key(cell: Any) -> str | None:
    return None if is_missing(cell) else category_text(cell).lower()


def copy_keys(columns: list[list[Any]], has_owners: bool, surely: bool = False) -> list[Any]:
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


def split_groups(
    groups: Groups, strata: list[Any], share: float, seed: int
) -> tuple[list[int], list[int]]:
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


def random_folds(groups: Groups, strata: list[Any], count: int, seed: int) -> Groups:
    folds: Groups = [[] for _ in range(count)]
    for stratum in shuffled_strata(groups, strata, seed):
        for group in stratum:
            min(folds, key=len).extend(group)
    return folds


def folds_in_time(groups: Groups, days: list[Any], count: int) -> Groups:
    """From earliest to latest. Rows of one moment stay together; those with none come first."""
    moments: dict[float, list[int]] = {}
    for group in groups:
        moment = max([-1e9 if days[i] is None else days[i] for i in group])
        moments.setdefault(moment, []).extend(group)
    folds: Groups = [[] for _ in range(count)]
    done = 0
    for moment in sorted(moments):
        rows = moments[moment]
        folds[(2 * done + len(rows)) * count // (2 * len(days))] += rows
        done += len(rows)
    return folds
