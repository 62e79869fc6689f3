"""Training on a CSV file."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..metrics import distinct_labels
from ..tables.estimators import Classifier, Regressor
from ..tables.preprocessing import train_test_split
from ..views.terminal import BOLD, Screen, counted
from .decisions import chosen, decide_task, listed, one_spelling, read_target
from .evaluate import judge_rows, labelled_rows, with_answers
from .new_rows import NewRows, open_table
from .roles import decide_roles

if TYPE_CHECKING:
    from ..support.monitor import Callback, History

FEWEST_TO_SPLIT = 10


class TableJob:
    """Rows `x` and their answers `y` (a list for each row) to train on; `test_x` and `test_y`."""

    def __init__(self, args: Namespace, screen: Screen) -> None:
        self.args, self.screen = args, screen
        self.table = table = open_table(args.data, args)
        size = f"{counted(len(table.lines), 'row')}, {counted(len(table.names), 'column')}"
        screen.say(f"{args.data}: {size}", BOLD)
        for note in table.notes:
            screen.note(note)
        self.targets = chosen(args.target, table) or table.names[-1:]
        default = "" if args.target else " (the last column; --target chooses another)"
        screen.note(f"Target: {listed(self.targets)}{default}.")
        answers = [read_target(table, name, args) for name in self.targets]
        kept, self.y = with_answers(list(range(len(table.lines))), answers, screen)
        self.task, reason = decide_task(self.targets, list(map(list, zip(*self.y))), args.task)
        screen.note(f"Task: {self.task} ({reason}).")
        roles = decide_roles(
            table, [n for n in table.names if n not in self.targets], args, self.y, self.task
        )
        self.model = self.make_model(roles)
        if self.task == "multilabel" or args.threshold:
            self.say_what_means_yes()
        self.x = self.read_features(roles, kept)
        self.split(roles)

    def make_model(self, roles: dict[str, str]) -> Classifier | Regressor:
        args, regresses = self.args, self.task == "regression"
        if args.threshold if regresses else args.loss:
            raise ValueError(f"--{'threshold' if regresses else 'loss'} is not for {self.task}")
        options = ("epochs", "batch_size", "learning_rate", "seed", "loss", "threshold")
        given = {"hidden_sizes": args.hidden, **{name: getattr(args, name) for name in options}}
        model = (Regressor if regresses else Classifier)(
            categorical=[name for name, role in roles.items() if role == "category"],
            ignore=[name for name, role in roles.items() if role not in ("number", "category")],
            **{name: value for name, value in given.items() if value is not None},
        )
        model.about = {
            "columns": self.table.names,
            "targets": self.targets,
            "ids": [name for name, role in roles.items() if role == "id"],
            "lenient": chosen(args.numeric, self.table),
        }
        return model

    def say_what_means_yes(self) -> None:
        labels = [distinct_labels(list(column)) for column in zip(*self.y)]
        if max(map(len, labels)) > 2:
            raise ValueError("--threshold is for a choice between two classes: leave it out")
        if yeses := [f"{n} = {v[-1]}" for n, v in zip(self.targets, labels) if v[-1] not in (0, 1)]:
            threshold = self.args.threshold or 0.5
            self.screen.note(f"Predicted from probability {threshold} up: {listed(yeses)}.")

    def read_features(self, roles: dict[str, str], kept: list[int]) -> list[dict[str, Any]]:
        table, note = self.table, self.screen.note
        numbers = [name for name, role in roles.items() if role == "number"]
        columns: dict[str, list[Any]] = {
            name: table.numbers(name, lenient=name in self.model.about["lenient"])
            for name in numbers
        }
        if unread := [name for name in numbers if set(columns[name]) == {None}]:
            raise ValueError(f"no cell of {listed(unread)} is a number: remove units and the like")
        columns.update({name: one_spelling(table.text(name)) for name in self.model.categorical})
        for title, names in [("Numbers", numbers), ("Categories", list(self.model.categorical))]:
            if names:
                note(f"{title}: {listed(names)}.")
        if ignored := [f"{listed([name])} ({roles[name]})" for name in self.model.ignore]:
            note(f"Ignored: {', '.join(ignored)}. --numeric or --categorical would use them.")
        if not columns:
            raise ValueError(
                f"{table.path} has no column to learn from, besides the target: "
                "check --separator, or name one in --numeric or --categorical"
            )
        if filled := sum(column[i] is None for column in columns.values() for i in kept):
            note(f"Filled {counted(filled, 'missing cell')}.")
        return [{n: columns[n][i] if n in columns else None for n in roles} for i in kept]

    def split(self, roles: dict[str, str]) -> None:
        args = self.args
        self.test_x: list[Any] = []
        self.test_y: list[Any] = []
        if args.test:  # read now, so that a fault in it shows before the training
            plans = [self.draft_plan(j, name, role) for j, (name, role) in enumerate(roles.items())]
            new = NewRows(args.test, args, self.model, plans, self.screen)
            known = None if self.task == "regression" else [list(set(c)) for c in zip(*self.y)]
            names = new.target_names(None, len(self.targets))
            self.test_x, self.test_y = labelled_rows(new, names, known, self.screen)
        elif len(self.x) >= FEWEST_TO_SPLIT:
            self.x, self.test_x, self.y, self.test_y = train_test_split(
                self.x, self.y, seed=args.seed, stratify=self.task == "classification"
            )
        self.screen.note(f"{len(self.x):,} rows to train on, {len(self.test_x):,} to test on.")

    def draft_plan(self, position: int, name: str, role: str) -> dict[str, Any]:
        """Enough of a column's plan to read the test file by."""
        kind = role if role in ("number", "category") else "ignored"
        values = {row[name] for row in self.x} - {None} if kind == "category" else ()
        return {"name": name, "position": position, "kind": kind, "values": sorted(values)}

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        y = self.y if len(self.targets) > 1 else [row[0] for row in self.y]
        self.net = self.model.fit(self.x, y, callback=progress).net_
        idle = [p["name"] for p in self.model.columns_ if p["kind"] == "ignored"]
        if idle := [name for name in idle if name not in self.model.ignore]:
            self.screen.note(f"Also ignored, being constant or never repeating: {listed(idle)}.")
        self.screen.heading("Network")
        self.screen.show(*("  " + line for line in self.net.summary().splitlines()))
        return self.model.history_

    def test(self) -> dict[str, Any]:
        if not self.test_x:
            self.screen.note("Too few rows to hold any out, so there is no test: try --test FILE.")
            return {
                "task": self.task,
                "rows": 0,
                "mae" if self.task == "regression" else "accuracy": None,
            }
        scores, self.predicted = judge_rows(
            self.screen, self.model, self.test_x, self.test_y, self.y, self.targets
        )
        return scores

    def figures(self) -> dict[str, Any]:
        """The report's pictures."""
        if self.task != "regression" or not self.test_x:
            return {}
        return {"scatter": list(zip(self.targets, zip(*self.test_y), zip(*self.predicted)))}
