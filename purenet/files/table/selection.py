"""Picking columns the way people type them: by name, position, range or pattern.

A name may itself hold commas, dashes, colons or digits, so the names are always tried first.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from ...tables.cells.text import name_key
from .cells import composed, shown


class Names:
    """A table's column names, ready to be looked up."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.exact = names, {name: i for i, name in enumerate(names)}
        self.loose: dict[str, list[int]] = {}
        for i, name in enumerate(names):
            self.loose.setdefault(name_key(name), []).append(i)

    def find(self, wanted: str) -> int | None:
        """The index of a name: as written if possible, or else regardless of case and spacing."""
        if wanted.strip() in self.exact:
            return self.exact[wanted.strip()]
        found = self.loose.get(name_key(composed(wanted)), [])
        if len(found) > 1:
            choices = " or ".join(shown(self.names[i]) for i in found[:5])
            raise ValueError(f"column {shown(wanted)} could be {choices}; write it exactly")
        return found[0] if found else None

    def find_column(self, wanted: str) -> int | None:
        """The index of a column given by name, or else by its position counted from 1."""
        index = self.find(wanted)
        if index is None and re.fullmatch(r"\d{1,9}", wanted.strip()):
            return int(wanted) - 1 if 1 <= int(wanted) <= len(self.names) else None
        return index

    def absent(self, wanted: str) -> ValueError:
        """The error for an unknown column, with the closest names."""
        names, keys = self.names, get_close_matches(name_key(wanted), self.loose)
        if keys:
            hint = f"did you mean {' or '.join(shown(names[self.loose[key][0]]) for key in keys)}?"
        else:
            listed = ", ".join(map(shown, names[:12])) + (", ..." if len(names) > 12 else "")
            hint = f"columns 1 to {len(names)} are {listed}"
        return ValueError(f"there is no column {shown(wanted)}; {hint}")


def select_part(part: str, known: Names) -> Sequence[str]:
    """The columns that one name, position, range or pattern stands for."""
    names, index = known.names, known.find_column(part)
    if index is not None:
        return [names[index]]
    for joint in re.finditer("[:-]", part):
        first = known.find_column(part[: joint.start()])
        last = known.find_column(part[joint.end() :])
        if first is not None and last is not None:
            if first > last:
                raise ValueError(f"the range {shown(part)} runs backwards; swap its ends")
            return names[first : last + 1]
    pattern = name_key(part).replace("[", "[[]")  # brackets are common in names: mass [kg]
    matches = [name for name in names if fnmatchcase(name_key(name), pattern)]
    if not matches:
        raise known.absent(part)
    return matches


def select_columns(spec: str, names: Sequence[str]) -> list[str]:
    """The names that a comma-separated `spec` picks, in its order, each once.

    >>> select_columns("ID,3-4,y*", ["id", "a", "b", "c", "y1", "y2"])
    ['id', 'b', 'c', 'y1', 'y2']
    """
    pieces, known = spec.split(","), Names(names)
    most = 1 + max((name.count(",") for name in names), default=0)
    chosen: list[str] = []
    while pieces:
        joins = range(min(most, len(pieces)), 1, -1)  # the longest name with commas wins
        count = next((n for n in joins if known.find(",".join(pieces[:n])) is not None), 1)
        part, pieces = ",".join(pieces[:count]).strip(), pieces[count:]
        if part:
            chosen += select_part(part, known)
    if not chosen:
        raise known.absent(spec)
    return list(dict.fromkeys(chosen))
