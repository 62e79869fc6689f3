"""Picking columns the way people type them: by name, position, range or pattern.

A name may itself hold commas, dashes, colons or digits, so the names are always tried first.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from .cells import shown


def name_key(name: str) -> str:
    """The form under which names match, whatever their case and spacing.

    >>> name_key(" Sepal_Length ") == name_key("sepal  length") == name_key("SepalLength")
    True
    """
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)  # x_1_12 and x_11_2 must stay apart


def find_name(wanted: str, names: Sequence[str]) -> int | None:
    """The index of a name: as written if possible, or else regardless of case and spacing."""
    if wanted.strip() in names:
        return names.index(wanted.strip())
    key = name_key(wanted)
    found = [i for i, name in enumerate(names) if name_key(name) == key]
    if len(found) > 1:
        choices = " or ".join(shown(names[i]) for i in found[:5])
        raise ValueError(f"column {shown(wanted)} could be {choices}; write it exactly")
    return found[0] if found else None


def find_column(wanted: str, names: Sequence[str]) -> int | None:
    """The index of a column given by name, or else by its position counted from 1."""
    index = find_name(wanted, names)
    if index is None and re.fullmatch(r"\d{1,9}", wanted.strip()):
        return int(wanted) - 1 if 1 <= int(wanted) <= len(names) else None
    return index


def no_such_column(wanted: str, names: Sequence[str]) -> ValueError:
    """The error for an unknown column, with the closest names."""
    by_key = {name_key(name): name for name in names}
    close = [by_key[key] for key in get_close_matches(name_key(wanted), by_key)]
    if close:
        hint = f"did you mean {' or '.join(map(shown, close))}?"
    else:
        listed = ", ".join(map(shown, names[:12])) + (", ..." if len(names) > 12 else "")
        hint = f"columns 1 to {len(names)} are {listed}"
    return ValueError(f"there is no column {shown(wanted)}; {hint}")


def select_part(part: str, names: Sequence[str]) -> Sequence[str]:
    """The columns that one name, position, range or pattern stands for."""
    index = find_column(part, names)
    if index is not None:
        return [names[index]]
    for joint in re.finditer("[:-]", part):
        first = find_column(part[: joint.start()], names)
        last = find_column(part[joint.end() :], names)
        if first is not None and last is not None:
            if first > last:
                raise ValueError(f"the range {shown(part)} runs backwards; swap its ends")
            return names[first : last + 1]
    pattern = name_key(part).replace("[", "[[]")  # brackets are common in names: mass [kg]
    matches = [name for name in names if fnmatchcase(name_key(name), pattern)]
    if not matches:
        raise no_such_column(part, names)
    return matches


def select_columns(spec: str, names: Sequence[str]) -> list[str]:
    """The names that a comma-separated `spec` picks, in its order, each once.

    >>> select_columns("ID,3-4,y*", ["id", "a", "b", "c", "y1", "y2"])
    ['id', 'b', 'c', 'y1', 'y2']
    """
    pieces = spec.split(",")
    most = 1 + max((name.count(",") for name in names), default=0)
    chosen: list[str] = []
    while pieces:
        joins = range(min(most, len(pieces)), 1, -1)  # the longest name with commas wins
        count = next((n for n in joins if find_name(",".join(pieces[:n]), names) is not None), 1)
        part, pieces = ",".join(pieces[:count]).strip(), pieces[count:]
        if part:
            chosen += select_part(part, names)
    if not chosen:
        raise no_such_column(spec, names)
    return list(dict.fromkeys(chosen))
