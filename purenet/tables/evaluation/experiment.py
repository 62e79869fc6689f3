"""All that `purenet train` and `purenet evaluate` do with a table, each in one call."""

from __future__ import annotations

from ...checks.arguments import check_count, pick, shown
from ..cells.kinds import column_numbers, read_numbers
from ..cells.table import as_table, counted, listed
from ..columns.roles import decide_roles, named_like_birth, role_notes
from ..columns.splits import find_groups, folds_in_time, group_column, random_folds, split_groups
from ..columns.tasks import decide_task, find_target, read_target
from ..models.estimators import Classifier, Dataset, Regressor
from .importance import (
    answers_of,
    column_importance,
    score_answers,
    suspect_notes,
    unpredicted_notes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional, TypedDict

    from ...checks.types import Callback, History
    from ..cells.kinds import Numbers
    from ..cells.table import Name, Table
    from ..columns.splits import Groups
    from ..models.estimators import Columns
    from .importance import Importance, Model
    from .scores import Scores

    class ColumnUse(TypedDict):
        name: Name
        kind: str  # or "ignored"
        why: Optional[str]  # noqa: UP045

    class Results(Scores, total=False):
        """docs/tables.md explains each key."""

        target: list[Name]
        columns: list[ColumnUse]
        notes: list[str]
        importance: list[Importance]
        threshold: float
        yes: list[Any]
        split: str
        training_rows: int
        folds: list[float]
        history: History
        kept_epoch: Optional[int]  # noqa: UP045


FEWEST_TO_SPLIT = 10


def train_table(
    table: Any,
    target: Any = None,
    *,
    test: Any = None,
    callback: Callback | None = None,
    **more: Any,
) -> tuple[Model, Results]:
    """Decide the task, hold rows out, train and test. `more` is task, folds and any parameter."""
    experiment = Experiment(table, target, **more)
    experiment.split(test)
    experiment.train(callback)
    return experiment.model, experiment.test()


def evaluate_table(model: Model, table: Any, target: Any = None) -> Results:
    """Score a trained model on a table that holds the answers too."""
    model.trained_net()
    table = as_table(table)
    targets = table.chosen(model.about.get("targets") if target is None else target, "target")
    if not targets:
        raise ValueError("the model does not know its target's name: give it as target=")
    data = labelled(model, table, targets)
    return pooled_results(model, [(model, data.table, data.answers)], None, targets, data.notes)


def labelled(model: Model, table: Table, targets: list[Name]) -> Dataset:
    """New rows and their answers, in the model's own terms."""
    features = table.part([name for name in table.names if name not in targets])
    if isinstance(model, Regressor):
        if len(targets) != model.net_.sizes[-1]:
            raise ValueError(f"target= must name {counted(model.net_.sizes[-1], 'column')}")
        return Dataset(features, [column_numbers(table, name, True) for name in targets], None)
    data = Dataset(features, model.as_known([table.columns[name] for name in targets]), None)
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
        **params: Any,
    ) -> None:
        whole = as_table(table)
        if not whole.lines or not whole.names:
            raise ValueError("the table is empty: give at least two rows")
        self.folds = None if folds is None else check_count(folds, "folds", 2)
        self.targets, reason = whole.chosen(target, "target"), ""
        if not self.targets:
            name, why = find_target(whole)
            self.targets, reason = [name], f" ({why}; target= chooses another)"
        self.notes = [f"Target: {listed(self.targets)}{reason}."]
        forced = {}
        for argument in ("numeric", "categorical", "ignore"):
            names = whole.chosen(params.get(argument), argument)
            forced.update(dict.fromkeys(names if argument != "ignore" else [], argument))
            params[argument] = [name for name in names if name not in self.targets]
        answers = [read_target(whole, name, task, forced.get(name, "")) for name in self.targets]
        features = whole.part([name for name in whole.names if name not in self.targets])
        data = Dataset(features, answers, None)
        self.table, self.answers = data.table, data.answers
        self.task, reason = decide_task(self.targets, self.answers, task)
        self.model = self.new_model(params)
        keys = list(zip(*self.answers))
        self.table.roles = roles = decide_roles(self.table, keys, self.task != "regression", params)
        self.notes += data.notes + [f"Task: {self.task} ({reason})."]
        self.notes += role_notes(roles, self.table)
        ids = [role["name"] for role in roles if role.get("why", "")[:5] in ("id", "group")]
        self.model.about = {"columns": whole.names, "targets": self.targets, "ids": ids}

    def new_model(self, params: dict[str, Any]) -> Model:
        model = Regressor() if self.task == "regression" else Classifier()
        for name in params:
            if name in ("loss", "threshold", "class_weight") and name not in model.parameter_names:
                raise ValueError(f"{name}= is not for {self.task}: leave it out")
        if "threshold" in params and max([len(set(column)) for column in self.answers]) > 2:
            raise ValueError("threshold= is for a choice between two classes: leave it out")
        model.set_params(**params)
        return model

    def split(self, test: Any = None) -> None:
        """Choose `rows` to train on, and `trials`: pairs of rows to train and to test on."""
        self.rows = list(range(len(self.table.lines)))
        self.test_table = None if test is None else as_table(test)
        self.trials: list[tuple[list[int], list[int]]] = []
        self.how = "none" if test is None else "table"
        if test is not None and self.folds:
            raise ValueError("give test= or folds=, not both")
        if test is None and (self.folds or len(self.rows) >= FEWEST_TO_SPLIT):
            groups = find_groups(self.table)
            if len(groups) < len(self.rows):
                name = group_column(self.table)
                alike = "Equal rows" if name is None else f"Rows with one {shown(name)}"
                self.notes.append(f"{alike} stay on one side of each split.")
            self.trials = self.trials_in_time(groups) or self.random_trials(groups)
        if self.folds:
            self.notes.append(f"{self.folds} folds give the scores; the model trains on all rows.")
            return
        tested = len(self.test_table.lines) if self.test_table else 0
        if self.trials:
            self.rows, tested = self.trials[0][0], len(self.trials[0][1])
        self.notes.append(f"{len(self.rows):,} rows to train on, {tested:,} to test on.")

    def random_trials(self, groups: Groups) -> list[tuple[list[int], list[int]]]:
        strata = self.answers[0] if self.task == "classification" else [0] * len(self.rows)
        if not self.folds:
            kept, held = split_groups(groups, strata, 0.2, self.model.seed)
            self.how = "random" if held else "none"
            return [(kept, held)] if held else []
        if self.folds > len(groups):
            raise ValueError(f"there are only {len(groups)} groups of rows: lower folds=")
        self.how = "random"
        folds = random_folds(groups, strata, self.folds, self.model.seed)
        return [(sorted(set(self.rows) - set(fold)), fold) for fold in folds]

    def trials_in_time(self, groups: Groups) -> list[tuple[list[int], list[int]]]:
        """With dates, a model is for the future: so it is tested on rows later than it has seen."""
        dated: list[tuple[float, str, Numbers]] = []
        for role in self.table.roles:
            if role["kind"] == "date" and not named_like_birth(role["name"]):
                days = read_numbers(role, self.table, role["name"])
                known = sorted([day for day in days if day is not None])
                if 2 * len(known) > len(days):
                    dated.append((known[len(known) // 2], shown(role["name"]), days))
        if not dated:
            return []
        _, name, days = max(dated, key=lambda column: column[:2])
        folds = folds_in_time(groups, days, self.folds + 1 if self.folds else 5)
        trials = [(sum(folds[:k], []), folds[k]) for k in range(1, len(folds))]
        trials = trials if self.folds else trials[-1:]
        if not all(held and len(set(pick(self.answers[0], kept))) > 1 for kept, held in trials):
            return []
        self.how = "latest"
        self.notes.append(f"The test rows are the latest, by {name}.")
        return trials

    def part(self, rows: list[int]) -> tuple[Table, Columns]:
        return self.table.part(self.table.names, rows), [pick(c, rows) for c in self.answers]

    def fit(self, model: Model, rows: list[int], callback: Callback | None) -> Model:
        table, answers = self.part(sorted(rows))
        y = answers[0] if len(answers) == 1 else list(zip(*answers))
        return model.fit(table, y, callback=callback)

    def train(self, callback: Callback | None = None) -> None:
        self.fit(self.model, self.rows, callback)
        self.notes += [note for note in self.model.notes_ if note not in self.notes]

    def test(self, callback: Callback | None = None) -> Results:
        """The results. With folds, this is where their models are trained."""
        model, tries = self.model, []
        if self.test_table:
            data = labelled(model, self.test_table, self.test_table.chosen(self.targets, "test"))
            self.notes += data.notes
            tries.append((model, data.table, data.answers))
        for kept, held in self.trials:
            if self.folds:
                model = self.fit(type(model)(**model.get_params()), kept, callback)
            table, answers = self.part(held)
            tries.append((model, table, answers))
        if tries:
            known = [pick(column, self.rows) for column in self.answers]
            results = pooled_results(self.model, tries, known, self.targets, self.notes)
        else:
            self.notes.append("Too few rows to hold any out, so there is no test: try test=.")
            results = {"task": self.task, "rows": 0, "target": self.targets, "notes": self.notes}
        results["columns"] = column_uses(self.model, self.table)
        results["split"], results["training_rows"] = self.how, len(self.rows)
        results["history"], results["kept_epoch"] = self.model.history_, self.model.kept_epoch_
        return results


def pooled_results(
    model: Model,
    tries: list[tuple[Model, Table, Columns]],
    known: Columns | None,
    targets: list[Name],
    notes: list[str],
) -> Results:
    """Pool the answers of each try: a model, rows that it has not seen, and their truth."""
    truth: Columns = [[] for _ in targets]
    predicted: Columns = [[] for _ in targets]
    chances, groups, each = [], [], []
    leanings: dict[Name, Importance] = {}
    for tried, table, answers in tries:
        ours, theirs = answers_of(tried, tried.encode(table))
        if not table.roles:  # a table of its own, which may differ from the training rows
            notes += tried.notes_[len(tried.fit_notes_) :]
        alike = find_groups(table)
        groups += [[len(truth[0]) + i for i in group] for group in alike]
        if len(tries) > 1:
            fold = score_answers(model, (answers, ours, answers), [], targets, alike)
            each.append(fold.get("mae", fold.get("f1", fold.get("accuracy", 0.0))))
        truth, predicted = [
            [a + b for a, b in zip(*p)] for p in [(truth, answers), (predicted, ours)]
        ]
        chances += theirs
        for leaning in column_importance(tried, table, answers):
            drop = leaning["drop"] / len(tries)
            leaning["drop"] = 0.0
            leanings.setdefault(leaning["column"], leaning)["drop"] += drop
    scores = score_answers(model, (truth, predicted, known or truth), chances, targets, groups)
    importance = sorted(leanings.values(), key=lambda leaning: -leaning["drop"])
    notes += unpredicted_notes(scores) + suspect_notes(model, tries[0][1], importance)
    results: Results = {"target": targets, "importance": importance, "notes": notes}
    results.update(scores)  # type: ignore[typeddict-item]
    results["columns"] = column_uses(model, tries[0][1])
    if each:
        results["folds"] = each
    if isinstance(model, Classifier) and model.cutoff() is not None:
        results["threshold"] = model.threshold
        results["yes"] = [labels[1] for labels in model.possible_labels()]
    return results


def column_uses(model: Model, table: Table) -> list[ColumnUse]:
    reasons = {role["name"]: role.get("why") for role in table.roles}
    uses: list[ColumnUse] = []
    for plan in sorted(model.columns_, key=lambda plan: plan["position"]):
        name = plan["position"] if plan["name"] is None else plan["name"]
        name = name if table.named else table.names[plan["position"]]
        uses.append({"name": name, "kind": plan["kind"], "why": reasons.get(name)})
    return uses
