"""Training on a CSV file: the steps of the library's `Experiment`, with each decision shown."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..tables.cells.table import counted
from ..tables.evaluation.experiment import Experiment
from ..views.scores import show_results
from ..views.terminal import BOLD, Screen
from .arguments import COLUMN_OPTIONS, TABLE_OPTIONS
from .new_rows import NewRows, about_file, chosen, open_table, show_notes

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..checks.types import Callback, History
    from ..tables.cells.table import Table

TRAINING_OPTIONS = ("epochs", "batch_size", "learning_rate", "seed")


class TableJob:
    def __init__(self, args: Namespace, screen: Screen, executor: Executor | None = None) -> None:
        self.args, self.screen, self.executor = args, screen, executor
        table = open_table(args.data, args)
        size = f"{counted(len(table.lines), 'row')}, {counted(len(table.names), 'column')}"
        screen.say(f"{table.path}: {size}", BOLD)
        show_notes(screen, table.notes)
        with about_file(args.data):
            given = {name: getattr(args, name) for name in TRAINING_OPTIONS + TABLE_OPTIONS}
            given["hidden_sizes"] = args.hidden
            for name in COLUMN_OPTIONS:
                specs = getattr(args, name)
                is_random = name == "split" and specs == ["random"]
                given[name] = "random" if is_random else chosen(specs, table) or None
            self.experiment = Experiment(table, **{k: v for k, v in given.items() if v is not None})
        show_notes(screen, self.experiment.notes)
        self.model = self.experiment.model
        self.model.fast = not args.plain
        test = self.read_test() if args.test else None  # now, so that a fault shows before training
        with about_file(args.data):
            self.experiment.split(test)
        show_notes(screen, self.experiment.notes)

    def read_test(self) -> Table:
        experiment = self.experiment
        inputs = {role["name"]: role["kind"] != "ignored" for role in experiment.table.roles}
        new = NewRows(self.args.test, self.args, self.model, inputs, self.screen)
        with about_file(self.args.test):
            names = new.target_names(None, len(experiment.targets))
        return new.renamed(list(zip(experiment.targets, names)))

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        with about_file(self.args.data):
            self.experiment.train(progress, self.executor)
        show_notes(self.screen, self.experiment.notes)
        self.net = self.model.net_
        self.screen.heading("Network")
        self.screen.show(*("  " + line for line in self.net.summary().splitlines()))
        return self.model.history_

    def test(self) -> dict[str, Any]:
        with about_file(self.args.test or self.args.data):
            results = self.experiment.test(lambda done: self.screen.bar("testing", done))
        if results["rows"]:
            show_results(self.screen, results)
        self.screen.show("")
        show_notes(self.screen, results["notes"])
        return {"mae" if results["task"] == "regression" else "accuracy": None, **results}
