"""Reading a CSV file for a model that is already trained: its columns decide how cells are read."""

from __future__ import annotations

from argparse import Namespace
from typing import Any
from unicodedata import normalize

from ..files.table.reading import Table, read_table
from ..files.table.selection import find_name
from ..network import MLP
from ..support.checks import shown
from ..tables.columns import loose_spelling
from ..views.terminal import Screen, counted
from .decisions import chosen, listed


def open_table(path: str, args: Namespace, expected: list[str] | None = None) -> Table:
    header = None if args.header is None else args.header == "yes"
    return read_table(path, args.encoding, args.separator, args.decimal, header, expected)


def in_spelling_of(known: list[Any], cells: list[str | None]) -> list[Any]:
    """Each cell as the known value that it spells: "MALE" for "male", "3.0" or "3,0" for 3."""

    def loosely(value: Any) -> Any:
        return loose_spelling(normalize("NFKC", str(value)).rstrip(".").replace(",", "."))

    exact = {str(value): value for value in known}
    loose = {loosely(value): value for value in known}
    meant = {c: exact.get(c, loose.get(loosely(c), c)) for c in set(cells) if c is not None}
    return [None if cell is None else meant[cell] for cell in cells]


class NewRows:
    """A file's columns, matched to a model's: by name if both have names, or else by position."""

    def __init__(
        self, path: str, args: Namespace, model: Any, plans: list[Any], screen: Screen
    ) -> None:
        self.screen, self.about = screen, {} if isinstance(model, MLP) else model.about
        self.plans = sorted(plans, key=lambda plan: plan["position"])
        names = [
            str(p["name"]) if p["name"] is not None else f"column{p['position'] + 1}"
            for p in self.plans
        ]
        self.names, self.header = names, args.header
        self.used = [name for name, plan in zip(names, self.plans) if plan["kind"] != "ignored"]
        self.whole = self.about.get("columns") or names
        self.table = open_table(path, args, self.whole)
        for note in self.table.notes:
            screen.note(note)
        self.found = self.match(chosen(getattr(args, "target", None), self.table))

    def match(self, given_targets: list[str]) -> dict[str, str]:
        """The file's name for each of the model's columns that it has."""
        table = self.table
        places = {name: find_name(name, table.names) for name in [*self.whole, *self.used]}
        absent = [name for name in self.used if places[name] is None]
        unnamed = self.whole == [f"column{j + 1}" for j in range(len(self.whole))]
        if table.has_header and not (unnamed and absent):
            if absent:
                raise ValueError(
                    f"{table.path} has no column {listed(absent)}: the model needs it. "
                    "Add it, with empty cells if it is unknown"
                )
            return {name: table.names[j] for name, j in places.items() if j is not None}
        theirs = table.names
        if not self.about.get("columns") and len(theirs) > len(self.names):  # made in Python
            theirs = [name for name in theirs if name not in (given_targets or theirs[-1:])]
        for ours in (self.whole, self.names, self.used):
            if len(ours) == len(theirs):
                self.screen.note("The columns are matched by position.")
                return dict(zip(ours, theirs))
        raise ValueError(
            f"{table.path} has {counted(len(table.names), 'column')}, but the model needs "
            f"{len(self.names)}: {listed(self.names)}. Give just those, in that order"
        )

    def rows(self) -> list[Any]:
        """Rows as lists, in the order of the training rows."""
        columns: list[list[Any]] = []
        for name, plan in zip(self.names, self.plans):
            if plan["kind"] == "number":
                columns.append(self.numbers(name, plan))
            elif plan["kind"] == "category":
                columns.append(self.categories(self.found[name], plan["values"]))
            else:
                columns.append([None] * len(self.table.lines))
        self.check_first_row(columns)
        return list(map(list, zip(*columns)))

    def check_first_row(self, columns: list[list[Any]]) -> None:
        """A header with the wrong names must not pass for a row of unknown categories."""
        used = [(p, c[0]) for p, c in zip(self.plans, columns) if p["kind"] != "ignored"]
        strange = all(p["kind"] == "category" and cell not in p["values"] for p, cell in used)
        if strange and self.header is None and not self.table.has_header:
            raise ValueError(
                f"{self.table.path} has no column {listed(self.used)}: name the columns so, "
                "or use --header no if the first row is data"
            )

    def numbers(self, name: str, plan: dict[str, Any]) -> list[Any]:
        cells = self.table.numbers(self.found[name], name in self.about.get("lenient", []))
        if "scale" in plan:  # a bare MLP has no statistics, and fills nothing
            if missing := cells.count(None):
                self.screen.note(f"Filled {counted(missing, 'missing cell')} in {shown(name)}.")
            far = sum(abs(v - plan["center"]) > 10 * plan["scale"] for v in cells if v is not None)
            if far > len(cells) / 10:
                self.screen.note(
                    f"{shown(name)} has {counted(far, 'value')} far from those of training, "
                    "which make answers unreliable: check the unit."
                )
        return cells

    def categories(self, name: str, known: list[str]) -> list[Any]:
        cells = self.labels(name, [value for value in known if value])
        if new := sorted(set(cells) - {None, *known}):
            self.screen.note(
                f"Not learned in training, so unknown in {shown(name)}: {listed(new)}."
            )
        return cells

    def labels(self, name: str, known: list[Any]) -> list[Any]:
        return in_spelling_of(known, self.table.text(name, set(known)))

    def target_names(self, asked: list[str] | None, count: int) -> list[str]:
        """The file's columns that hold the answers."""
        names, ours = chosen(asked, self.table), self.about.get("targets", [])
        if not names and ours:
            names = [self.found[name] for name in ours if name in self.found]
        elif not names:
            names = [n for n in self.table.names if n not in self.found.values()][-count:]
            self.screen.note(f"Target: {listed(names)}; --target chooses another.")
        if len(names) != count:
            wanted = listed(ours) or counted(count, "column")
            raise ValueError(
                f"{self.table.path} needs the answers too ({wanted}): "
                "add them, or name them with --target. For rows without answers, use predict"
            )
        return names


def plans_of(model: Any) -> list[Any]:
    """A model's column plans. A bare MLP takes plain numbers, by position."""
    if isinstance(model, MLP):
        return [{"name": None, "position": j, "kind": "number"} for j in range(model.sizes[0])]
    return list(model.columns_)
