"""A CSV file for the command line: opening it, and matching its columns to a model's."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..files.table.reading import CsvTable, read_table, select_columns
from ..tables.cells.parsing import spelled_as
from ..tables.cells.table import Table, counted, listed
from ..tables.columns.encoding import plan_name
from ..tables.models.estimators import Classifier
from ..views.terminal import Screen

if TYPE_CHECKING:
    from ..tables.cells.table import Name
    from ..tables.evaluation.importance import Model


@contextmanager
def about_file(path: str) -> Iterator[None]:
    """Errors in here name the file."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{'<stdin>' if path == '-' else path}: {error}") from None


def show_notes(screen: Screen, notes: list[str]) -> None:
    for note in notes:
        if note not in screen.notes:
            screen.note(note)


def open_table(path: str, args: Namespace, expected: list[str] | None = None) -> CsvTable:
    header = None if args.header is None else args.header == "yes"
    source = getattr(sys.stdin, "buffer", sys.stdin) if path == "-" else path
    return read_table(source, args.encoding, args.separator, args.decimal, header, expected, True)


def chosen(specs: list[str] | None, table: CsvTable) -> list[str]:
    """The columns that an option names; it may be given several times."""
    return list(dict.fromkeys(n for spec in specs or [] for n in select_columns(spec, table.names)))


class NewRows:
    """A file's columns, matched to a model's: by name if both have names, or else by position."""

    def __init__(
        self, path: str, args: Namespace, model: Model, inputs: dict[Name, bool], screen: Screen
    ) -> None:
        """`inputs` has the model's columns in order, and whether it uses each."""
        self.screen, self.model, self.inputs = screen, model, inputs
        self.names = [f"column{k + 1}" if isinstance(k, int) else k for k in inputs]
        self.used = [name for name, is_used in zip(self.names, inputs.values()) if is_used]
        self.whole = list(map(str, model.about.get("columns") or self.names))
        self.table = open_table(path, args, self.whole)
        show_notes(screen, self.table.notes)
        with about_file(path):
            self.found = self.match(chosen(getattr(args, "target", None), self.table))
            if args.header is None and not self.table.has_header:
                self.check_first_row()

    def match(self, given_targets: list[str]) -> dict[str, str]:
        """The file's name for each of the model's columns that it has."""
        table, wanted = self.table, [*self.whole, *self.used]
        found = {ours: str(theirs) for ours, theirs in zip(wanted, table.find([*wanted])) if theirs}
        absent = [name for name in self.used if name not in found]
        unnamed = self.whole == [f"column{j + 1}" for j in range(len(self.whole))]
        if table.has_header and not (unnamed and absent):
            if absent:
                raise ValueError(
                    f"there is no column {listed(absent)}, which the model needs. "
                    "Add it, with empty cells if it is unknown"
                )
            return found
        theirs = table.names
        if "columns" not in self.model.about and len(theirs) > len(self.names):  # made in Python
            theirs = [name for name in theirs if name not in (given_targets or theirs[-1:])]
        for ours in (self.whole, self.names, self.used):
            if len(ours) == len(theirs):
                self.screen.note("The columns are matched by position.")
                return dict(zip(ours, theirs))
        raise ValueError(
            f"the file has {counted(len(table.names), 'column')}, but the model needs "
            f"{len(self.names)}: {listed(self.names)}. Give just those, in that order"
        )

    def check_first_row(self) -> None:
        """A header with the wrong names must not pass for a row of unknown categories."""
        plans = [p for p in getattr(self.model, "columns_", []) if p["kind"] != "ignored"]
        for plan in plans:
            cell = self.table.columns[self.found[self.names[plan["position"]]]][0]
            if (
                plan["kind"] != "category"
                or spelled_as(plan["values"], [cell])[0] in plan["values"]
            ):
                return
        if plans:
            raise ValueError(
                f"there is no column {listed(self.used)}: name the columns so, "
                "or use --header no if the first row is data"
            )

    def renamed(self, targets: Sequence[tuple[Name, str]] = ()) -> Table:
        """The file's columns under the model's names for them; `targets` has more such pairs."""
        pairs = [(k, self.found[n]) for k, n in zip(self.inputs, self.names) if n in self.found]
        table, theirs = self.table, dict([*pairs, *targets])
        rows = Table(list(theirs), [table.columns[name] for name in theirs.values()], table.lines)
        rows.row_word, rows.decimal, rows.flags = table.row_word, table.decimal, True
        rows.doubts = {k: table.doubts[name] for k, name in theirs.items() if name in table.doubts}
        return rows

    def target_names(self, asked: list[str] | None, count: int) -> list[str]:
        """The file's columns that hold the answers."""
        names, ours = chosen(asked, self.table), self.model.about.get("targets", [])
        if not names and ours:
            names = [self.found[name] for name in map(str, ours) if name in self.found]
        elif not names:
            taken = set(self.found.values())
            names = [name for name in self.table.names if name not in taken][-count:]
            self.screen.note(f"Target: {listed(names)}; --target chooses another.")
        if len(names) != count:
            wanted = listed(ours) or counted(count, "column")
            raise ValueError(
                f"the file needs the answers too ({wanted}): "
                "add them, or name them with --target. For rows without answers, use predict"
            )
        return names


def inputs_of(model: Model) -> dict[Name, bool]:
    plans = sorted(model.columns_, key=lambda plan: plan["position"])
    return {plan_name(plan): plan["kind"] != "ignored" for plan in plans}


def set_threshold(model: object, threshold: float | None) -> None:
    if threshold is not None:
        if not isinstance(model, Classifier) or model.cutoff() is None:
            raise ValueError("--threshold is for a choice between two classes: leave it out")
        model.threshold = threshold
