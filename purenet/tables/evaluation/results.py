"""Trying models on rows with known answers, and pooling what they did into one set of results."""

from __future__ import annotations

from ..cells.dates import date_text
from ..cells.kinds import read_numbers
from ..cells.parsing import category_text
from ..cells.table import listed
from ..columns.encoding import encode_columns, plan_name
from ..columns.roles import id_columns
from ..columns.splits import find_groups
from ..models.estimators import Classifier
from .importance import answers_of, as_rows, class_words, column_importance
from .linear import fit_best, linear_peer
from .scores import score_classes, score_labels, score_ranking, score_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Optional, TypedDict

    from ...checks.types import Callback, History, Vector
    from ..cells.table import Name, Table
    from ..columns.encoding import Encoded
    from ..models.dataset import Columns, Dataset
    from .importance import Model
    from .scores import Groups, Scores

    class ColumnUse(TypedDict):
        name: Name
        kind: str  # or "ignored"
        why: Optional[str]  # noqa: UP045

    class Importance(TypedDict):
        column: Name
        drop: float  # how far the measure falls when the column is shuffled
        measure: str

    class TestedRow(TypedDict, total=False):
        row: int  # a file's line from 1, or else a position from 0: see `row_word`
        truth: list[Any]  # one for each target
        predicted: list[Any]
        id: str  # its cell in the first id or group column, if there is one
        date: str  # if it has one: 2024-01-31, or 2024-01-31 09:30
        text: str  # its free text, only in the first 20 misclassified rows

    class Words(TypedDict):
        column: Name
        label: Any  # the class; for multi-label, the target
        words: list[str]  # those that push towards it, strongest first

    class Results(Scores, total=False):
        """docs/tables.md explains each key."""

        target: list[Name]
        columns: list[ColumnUse]
        notes: list[str]
        importance: list[Importance]
        tested: list[TestedRow]
        row_word: str  # "line" or "row"
        period: list[str]  # the first and last tested date, if the rows have dates
        words: list[Words]  # if a classifier reads free text
        threshold: float
        yes: list[Any]
        split: str
        training_rows: int
        folds: list[float]
        history: History
        kept_epoch: Optional[int]  # noqa: UP045

    class Trial(TypedDict):
        tested: list[TestedRow]
        chances: Vector
        linear: list[Any]  # a linear model's predictions for each row, if one was trained
        groups: list[list[int]]
        importance: list[Importance]
        notes: list[str]


def run_trial(job: tuple[Model, Dataset | None, Dataset, Callback | None]) -> Trial:
    """Train the model unless it is trained, and a linear one beside it; then test both."""
    model, training, test, callback = job
    linear: Columns = []
    if training:
        if not model.steps_:
            fit_best(model, training, callback)
        peer = linear_peer(model, training).fit(training.table, training.y())
        linear = answers_of(peer, encode_columns(peer.columns_, test.table))[0]
    columns = model.read(test.table)[0]
    predicted, chances = answers_of(model, columns)
    return {
        "tested": tested_rows(model, test, columns, predicted),
        "chances": chances,
        "linear": list(zip(*linear)),
        "groups": find_groups(test.table),
        "importance": column_importance(model, columns, test.answers),
        # Only a table of its own may differ from the training rows.
        "notes": [] if test.table.roles else model.notes_[len(model.fit_notes_) :],
    }


def tested_rows(
    model: Model, test: Dataset, columns: list[Encoded], predicted: Columns
) -> list[TestedRow]:
    table = test.table
    rows: list[TestedRow] = [
        {"row": line, "truth": list(truth), "predicted": list(ours)}
        for line, truth, ours in zip(table.lines, zip(*test.answers), zip(*predicted))
    ]
    ids = table.find(id_columns(table) or model.about.get("ids", []))
    for name in [name for name in ids if name is not None][:1]:
        for row, cell in zip(rows, table.columns[name]):
            row["id"] = category_text(cell)
    clocks: list[Any] = [(role, role["name"]) for role in table.roles if "orders" in role]
    clocks += [(column["plan"], column["name"]) for column in columns if "trend" in column["plan"]]
    for reading, name in [clock for clock in clocks if "day_first" in clock[0]][:1]:
        for row, days in zip(rows, read_numbers(reading, table, name)):
            if days is not None:
                row["date"] = date_text(days)
    texts = [column["cells"] for column in columns if column["plan"]["kind"] == "words"]
    wrong = [i for i, row in enumerate(rows) if row["truth"] != row["predicted"]]
    for i in wrong[:20] if texts and isinstance(model, Classifier) else []:
        rows[i]["text"] = " | ".join([category_text(cells[i]) for cells in texts])
    return rows


def score_trial(model: Model, trial: Trial, known: Columns | None, names: list[Name]) -> Any:
    """The baseline learns from the `known` answers, or else from the truth."""
    truth = list(map(list, zip(*[row["truth"] for row in trial["tested"]])))

    def score(rows: list[Any], groups: Groups) -> Any:
        answers = [truth, list(map(list, zip(*rows))), known or truth]
        if isinstance(model, Classifier) and len(truth) == 1:
            return score_classes(truth[0], answers[1][0], answers[2][0], groups, model.labels_)
        tables = [as_rows(model, columns) for columns in answers]
        scorer = score_labels if isinstance(model, Classifier) else score_values
        return scorer(tables[0], tables[1], tables[2], names, groups)

    scores = score([row["predicted"] for row in trial["tested"]], trial["groups"])
    if trial["linear"]:
        linear = score(trial["linear"], None)
        for ours, theirs in zip(*[[s] + s.get("targets", []) for s in (scores, linear)]):
            ours.update({"linear_" + k: theirs[k] for k in ("accuracy", "f1", "mae") if k in ours})
    chances = trial["chances"]
    is_binary = len(chances) == len(truth[0])
    if isinstance(model, Classifier) and is_binary and set(truth[0]) <= set(model.labels_):
        scores.update(score_ranking(truth[0], chances, model.labels_, model.threshold))
    return scores


def pooled_results(
    model: Model, trials: list[Trial], known: Columns | None, targets: list[Name], table: Table
) -> Results:
    whole: Any = {key: [] for key in trials[0]}
    drops: dict[Name, Any] = {}
    for trial in trials:
        groups = [[len(whole["tested"]) + i for i in group] for group in trial["groups"]]
        for key, values in dict(trial, groups=groups).items():
            whole[key].extend(values)
    for one in whole["importance"]:
        drops.setdefault(one["column"], dict(one, drop=0.0))["drop"] += one["drop"] / len(trials)
    results: Results = score_trial(model, whole, known, targets)
    results.update({"target": targets, "tested": whole["tested"], "row_word": table.row_word})
    results["importance"] = sorted(drops.values(), key=lambda one: -one["drop"])
    results["columns"] = column_uses(model, table)
    results["notes"] = whole["notes"] + unpredicted_notes(results, table)
    if dates := [row["date"] for row in whole["tested"] if "date" in row]:
        results["period"] = [min(dates), max(dates)]
    if len(trials) > 1:
        each = [score_trial(model, trial, None, targets) for trial in trials]
        results["folds"] = [s.get("mae", s.get("f1", s.get("accuracy"))) for s in each]
    if isinstance(model, Classifier):
        if words := class_words(model, targets if len(targets) > 1 else model.labels_):
            results["words"] = words
        if model.cutoff() is not None:
            results["threshold"] = model.threshold
            results["yes"] = [labels[1] for labels in model.possible_labels()]
    return results


def unpredicted_notes(scores: Scores, table: Table) -> list[str]:
    """A high accuracy can hide a class that is never found."""
    never = [c["label"] for c in scores.get("classes", []) if c["count"] and not c["recall"]]
    remedy = f"{table.option('class_weight', 'balanced')} in training would favour rare classes."
    if "f1" in scores:
        remedy = f"A lower {table.option('threshold')} would call it more often."
    if "thresholds" in scores:
        best = max(scores["thresholds"], key=lambda row: row["f1"])
        remedy = (
            f"With {table.option('threshold', best['threshold'])}, {best['recall']:.0%} of those "
            f"rows are found, and {best['precision']:.0%} of the calls are right."
        )
    return [f"Class {listed(never)} is never predicted rightly. {remedy}"] if never else []


def column_uses(model: Model, table: Table) -> list[ColumnUse]:
    reasons = {role["name"]: role.get("why") for role in table.roles}
    uses: list[ColumnUse] = []
    for plan in sorted(model.columns_, key=lambda plan: plan["position"]):
        name = plan_name(plan) if table.named else table.names[plan["position"]]
        uses.append({"name": name, "kind": plan["kind"], "why": reasons.get(name)})
    return uses
