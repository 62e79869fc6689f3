"""Training on a CSV file: the steps of the library's `Study`, with each decision shown."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..tables.cells.sheet import counted
from ..tables.evaluation.experiment import Study
from ..views.scores import show_results
from ..views.terminal import BOLD, Screen
from .arguments import COLUMN_OPTIONS, TABLE_OPTIONS
from .new_rows import NewRows, about_file, chosen, open_table, show_notes

if TYPE_CHECKING:
    from ..checks.types import Callback, History
    from ..tables.cells.sheet import Sheet

TRAINING_OPTIONS = ("epochs", "batch_size", "learning_rate", "seed")


class TableJob:
    def __init__(self, args: Namespace, screen: Screen) -> None:
        self.args, self.screen = args, screen
        with about_file(args.data):
            table = open_table(args.data, args)
            size = f"{counted(len(table.lines), 'row')}, {counted(len(table.names), 'column')}"
            screen.say(f"{table.path}: {size}", BOLD)
            show_notes(screen, table.notes)
            given = {name: getattr(args, name) for name in TRAINING_OPTIONS + TABLE_OPTIONS}
            given["hidden_sizes"] = args.hidden
            for name in COLUMN_OPTIONS:
                given[name] = chosen(getattr(args, name), table) or None
            self.study = Study(table, **{k: v for k, v in given.items() if v is not None})
        show_notes(screen, self.study.notes)
        self.model = self.study.model
        test = self.read_test() if args.test else None  # now, so that a fault shows before training
        with about_file(args.data):
            self.study.split(test)
        show_notes(screen, self.study.notes)

    def read_test(self) -> Sheet:
        study = self.study
        inputs = {role["name"]: role["kind"] != "ignored" for role in study.sheet.roles}
        with about_file(self.args.test):
            new = NewRows(self.args.test, self.args, self.model, inputs, self.screen)
            return new.sheet(list(zip(study.targets, new.target_names(None, len(study.targets)))))

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        with about_file(self.args.data):
            self.study.train(progress)
        show_notes(self.screen, self.study.notes)
        self.net = self.model.net_
        self.screen.heading("Network")
        self.screen.show(*("  " + line for line in self.net.summary().splitlines()))
        return self.model.history_

    def test(self) -> dict[str, Any]:
        with about_file(self.args.test or self.args.data):
            results = self.study.test(
                lambda now: self.screen.bar("folds", now["epoch"] / now["epochs"])
            )
        if results["rows"]:
            show_results(self.screen, results)
        self.screen.show("")
        show_notes(self.screen, results["notes"])
        return {"mae" if results["task"] == "regression" else "accuracy": None, **results}
