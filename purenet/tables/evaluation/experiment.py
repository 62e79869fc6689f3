"""All that `purenet train` and `purenet evaluate` do with a table, each in one call."""

from __future__ import annotations

from ...checks.arguments import check_count, pick, shown
from ..cells.kinds import column_numbers
from ..cells.table import as_table, counted, listed, without_missing
from ..columns.roles import check_roles, decide_roles, id_columns, role_notes
from ..columns.splits import (
    find_groups,
    group_columns,
    random_folds,
    row_times,
    split_groups,
    splits_in_time,
)
from ..columns.tasks import decide_task, find_target, read_target, target_table
from ..models.dataset import Dataset
from ..models.estimators import Classifier, Regressor
from .importance import leak_notes, sentinel_notes
from .linear import fit_best
from .results import column_uses, pooled_results, run_trial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from concurrent.futures import Executor
    from typing import Any

    from ...checks.types import Callback
    from ..cells.table import Name, Table
    from ..columns.splits import Groups, Split
    from .importance import Model
    from .results import Results, Trial

FEWEST_TO_SPLIT = 10


def train_table(
    table: Any,
    target: Any = None,
    *,
    test: Any = None,
    callback: Callback | None = None,
    executor: Executor | None = None,
    **more: Any,
) -> tuple[Model, Results]:
    """Decide the task, hold rows out, train and test. `more` is any other option."""
    experiment = Experiment(table, target, **more)
    experiment.split(test)
    experiment.train(callback, executor)
    return experiment.model, experiment.test()


def evaluate_table(model: Model, table: Any, target: Any = None) -> Results:
    """Score a trained model on a table that holds the answers too."""
    model.trained_net()
    table = as_table(table)
    targets = table.chosen(model.about.get("targets") if target is None else target, "target")
    if not targets:
        raise ValueError("the model does not know its target's name: give it as target=")
    data = labelled(model, table, targets)
    trial = run_trial((model, None, data, None))
    results = pooled_results(model, [trial], None, targets, data.table)
    results["notes"] = data.notes + results["notes"]
    return results


def labelled(model: Model, table: Table, targets: list[Name]) -> Dataset:
    """New rows and their answers, in the model's own terms."""
    inputs = table.part([name for name in table.names if name not in targets])
    inputs = without_missing(inputs, model.missing)
    tables = {name: target_table(table, name, model.missing) for name in targets}
    if isinstance(model, Regressor):
        if len(targets) != model.net_.sizes[-1]:
            raise ValueError(f"the target must be {counted(model.net_.sizes[-1], 'column')}")
        return Dataset(inputs, [column_numbers(tables[name], name, True) for name in targets])
    data = Dataset(inputs, model.as_known([tables[name].columns[name] for name in targets]))
    for name, column, labels in zip(targets, data.answers, model.possible_labels()):
        if strange := sorted(set(column) - set(labels)):
            message = f"{shown(name)} holds labels that the model never saw: {listed(strange)}"
            if len(targets) > 1:
                raise ValueError(f"{message}. Spell them as {listed(labels)}")
            data.notes.append(f"{message}. They count as mistakes.")
    return data


class Experiment:
    """The steps of `train_table`, for a caller who wants to report between them."""

    def __init__(
        self,
        table: Any,
        target: Any = None,
        task: str | None = None,
        folds: int | None = None,
        split: Any = None,
        **params: Any,
    ) -> None:
        whole, missing = as_table(table), params.get("missing")
        if not whole.lines or not whole.names:
            raise ValueError("the table is empty: give at least two rows")
        self.folds = None if folds is None else check_count(folds, "folds", 2)
        self.targets, reason = whole.chosen(target, "target"), ""
        if not self.targets:
            name, why = find_target(whole)
            self.targets, reason = [name], f" ({why}; {whole.option('target')} chooses another)"
        self.notes = [f"Target: {listed(self.targets)}{reason}."]
        forced = {}
        for argument in ("numeric", "categorical", "ignore"):
            names = whole.chosen(params.get(argument), argument)
            forced.update(dict.fromkeys(names if argument != "ignore" else [], argument))
            params[argument] = [name for name in names if name not in self.targets]
        answers = [
            read_target(target_table(whole, name, missing), name, task, forced.get(name, ""))
            for name in self.targets
        ]
        inputs = whole.part([name for name in whole.names if name not in self.targets])
        self.data = Dataset(without_missing(inputs, missing), answers)
        self.table = table = self.data.table
        self.task, reason = decide_task(table, self.targets, self.data.answers, task)
        self.model = self.new_model(params)
        order = None if split is None else table.chosen(() if split == "random" else split, "split")
        self.order, classifies = order, self.task != "regression"
        table.roles = decide_roles(table, self.data.y(), classifies, params, order)
        check_roles(table)
        self.notes += self.data.notes + [f"Task: {self.task} ({reason})."] + role_notes(table)
        self.notes += sentinel_notes(self.data, [] if classifies else self.targets)
        ids = id_columns(table)
        self.model.about = {"columns": whole.names, "targets": self.targets, "ids": ids}

    def new_model(self, params: dict[str, Any]) -> Model:
        model = Regressor() if self.task == "regression" else Classifier()
        option = self.table.option
        for name in params:
            if name in ("loss", "threshold", "class_weight") and name not in model.get_params():
                raise ValueError(f"{option(name)} is not for {self.task}: leave it out")
        if "threshold" in params and max([len(set(column)) for column in self.data.answers]) > 2:
            raise ValueError(f"{option('threshold')} is for two classes: leave it out")
        model.set_params(**params)
        return model

    def split(self, test: Any = None) -> None:
        """Choose the `splits` to score by, and the `rows` that the model itself trains on."""
        self.rows, option = list(range(len(self.table.lines))), self.table.option
        self.test_table = None if test is None else as_table(test)
        self.splits: list[Split] = []
        self.started: Iterable[Trial] | None = None
        self.how = "none" if test is None else "table"
        if test is not None and self.folds:
            raise ValueError(f"give {option('test')} or {option('folds')}, not both")
        if test is None and (self.folds or len(self.rows) >= FEWEST_TO_SPLIT):
            groups, owners = find_groups(self.table), list(map(shown, group_columns(self.table)))
            if len(groups) < len(self.rows):
                alike = f"Rows with one {listed(owners)}" if owners else "Equal rows"
                self.notes.append(f"{alike} stay on one side of each split.")
            self.splits = self.latest_splits(groups) or self.random_splits(groups)
        if self.folds:
            self.notes.append(f"{self.folds} folds give the scores; the model trains on all rows.")
            return
        held = self.test_table.lines if self.test_table else []
        kept, held = self.splits[0] if self.splits else (self.rows, held)
        self.notes.append(f"{len(kept):,} rows to train on, {len(held):,} to test on.")
        if self.how == "latest":
            self.notes.append("That gives the scores; the model itself learns from the latest too.")
        else:
            self.rows = sorted(kept)

    def random_splits(self, groups: Groups) -> list[Split]:
        strata = self.data.answers[0] if self.task == "classification" else [0] * len(self.rows)
        if self.folds and self.folds > len(groups):
            folds = self.table.option("folds")
            raise ValueError(f"there are only {len(groups)} groups of rows: lower {folds}")
        if self.folds:
            splits = random_folds(groups, strata, self.folds, self.model.seed)
        else:
            splits = [split_groups(groups, strata, 0.2, self.model.seed)]
        self.how = "random" if splits[0][1] else "none"
        return splits if splits[0][1] else []

    def latest_splits(self, groups: Groups) -> list[Split]:
        """With dates, a model is for the future: so it is tested on rows later than it has seen."""
        table, y = self.table, self.data.y()
        names = self.order or [role["name"] for role in table.roles if "orders" in role]
        if not names:
            return []
        periods = self.folds + 1 if self.folds else 5
        splits = splits_in_time(groups, row_times(table, names), periods, self.model.seed)
        splits, by = splits if self.folds else splits[-1:], listed(list(map(shown, names)))
        if splits and all(held and len(set(pick(y, kept))) > 1 for kept, held in splits):
            self.how, other = "latest", table.option("split", "random")
            self.notes.append(f"The test rows are the latest, by {by}; {other} would mix them.")
            return splits
        if self.order:
            raise ValueError(f"too few rows come before the latest {by}: split by other columns")
        return []

    def jobs(self, callback: Callback | None) -> Iterable[Any]:
        """For each split, what `run_trial` needs."""
        part = self.data.part
        if len(self.rows) < len(self.table.lines):
            return [(self.model, self.training, part(self.splits[0][1]), None)]
        new = self.template.untrained
        return ((new(), part(sorted(kept)), part(held), callback) for kept, held in self.splits)

    def train(self, callback: Callback | None = None, executor: Executor | None = None) -> None:
        """An executor starts on the folds meanwhile, since they do not need this model."""
        self.template, self.training = self.model.untrained(), self.data.part(self.rows)
        if executor and self.folds:
            self.started = executor.map(run_trial, list(self.jobs(None)))
        fit_best(self.model, self.training, callback)
        notes = self.training.notes + self.model.notes_
        self.notes += [note for note in notes if note not in self.notes]

    def test(self, show: Callable[[float], object] = lambda done: None) -> Results:
        """The results. Where the model has seen the test rows, others are trained to be scored."""
        model, data, count = self.model, self.data, len(self.splits)
        trials: list[Trial] = []
        if self.test_table:
            test = labelled(model, self.test_table, self.test_table.chosen(self.targets, "test"))
            self.notes += test.notes
            trials.append(run_trial((model, self.training, test, None)))
        jobs = self.jobs(lambda now: show((len(trials) + now["epoch"] / now["epochs"]) / count))
        for trial in self.started or map(run_trial, jobs):
            trials.append(trial)
            show(len(trials) / count)
        results: Results = {"task": self.task, "rows": 0, "target": self.targets}
        known = self.splits[0][0] if len(self.splits) == 1 else self.rows
        if trials:
            answers = [pick(column, known) for column in data.answers]
            results = pooled_results(model, trials, answers, self.targets, self.table)
        results["split"], results["training_rows"] = self.how, len(self.rows)
        results["history"], results["kept_epoch"] = model.history_, model.kept_epoch_
        hint = f"Too few rows to hold any out, so there is no test: try {data.table.option('test')}"
        self.notes += results["notes"] + leak_notes(data, results) if trials else [hint]
        results["columns"], results["notes"] = column_uses(model, self.table), self.notes
        return results
