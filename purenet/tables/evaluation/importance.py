"""What a model relies on: its columns and words, and any that make its score too good."""

from __future__ import annotations

from ...checks.arguments import pick, shown
from ...checks.inputs import SparseRows
from ...metrics import accuracy, auc, f1, r2
from ...rng import Rng
from ..cells.kinds import read_numbers
from ..cells.parsing import category_text
from ..cells.table import listed
from ..columns.encoding import input_count, plan_name
from ..columns.labels import answer_columns, decode_labels, encode_labels
from ..columns.plans import are_pixels
from ..columns.statistics import explained, is_in_order, quantile_bins
from ..models.estimators import Classifier, Regressor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Union

    from ...checks.types import Matrix, Vector
    from ..cells.table import Name
    from ..columns.encoding import Encoded
    from ..models.dataset import Columns, Dataset
    from .results import Importance, Results, Words

    Model = Union[Classifier, Regressor]

MOST_SHUFFLED, MOST_WORDS = 40, 12


def answers_of(model: Model, columns: list[Encoded]) -> tuple[Columns, Vector]:
    """A column of predictions for each target; and for two classes, the second's probabilities."""
    if isinstance(model, Regressor):
        return answer_columns(model.values_for(columns), "values")[0], []
    outputs = model.outputs(columns)
    predicted = answer_columns(decode_labels(model.labels_, outputs, model.cutoff()), "labels")[0]
    is_binary = len(predicted) == 1 and len(model.labels_) == 2
    return predicted, [row[1] for row in outputs] if is_binary else []


def as_rows(model: Model, columns: Columns) -> Matrix:
    if isinstance(model, Classifier):
        return encode_labels(model.labels_, columns)
    return list(map(list, zip(*columns)))


def measured(model: Model, columns: list[Encoded], truth: Columns) -> tuple[str, float]:
    predicted, chances = answers_of(model, columns)
    if chances and len(set(truth[0])) == 2:
        return "auc", auc(truth[0], chances)
    if isinstance(model, Regressor):
        return "r2", r2(as_rows(model, truth), as_rows(model, predicted))
    if len(truth) > 1:
        return "f1", f1(as_rows(model, truth), as_rows(model, predicted))
    return "accuracy", accuracy(truth[0], predicted[0])


def column_importance(model: Model, columns: list[Encoded], truth: Columns) -> list[Importance]:
    """Shuffle each column in turn, and see how far the score falls."""
    if are_pixels(model.columns_):
        return []  # no pixel matters alone
    rng, count = Rng(model.seed, -4), len(truth[0])
    rows = (rng.permutation(count) * (1 + 300 // count))[: max(300, 8000 // len(columns))][:2000]
    mixed = pick(rows, rng.permutation(len(rows)))

    def at(column: Any, rows: list[int]) -> Any:
        return dict(column, cells=pick(column["cells"], rows))

    truth, sample = [pick(column, rows) for column in truth], [at(c, rows) for c in columns]
    measure, whole = measured(model, sample, truth)
    # In a wide table, only the columns with the largest weights are worth shuffling.
    sizes = [sum([w * w for w in row]) for row in model.net_.weights[0]]
    weights = [max(sizes[c["start"] : c["start"] + input_count(c["plan"])]) for c in columns]
    found: list[Importance] = []
    for k in sorted(range(len(columns)), key=lambda k: -weights[k])[:MOST_SHUFFLED]:
        score = measured(model, sample[:k] + [at(columns[k], mixed)] + sample[k + 1 :], truth)[1]
        found.append({"column": columns[k]["name"], "drop": whole - score, "measure": measure})
    return found


def class_words(model: Classifier, labels: list[Any]) -> list[Words]:
    """For each text column and class, the words that raise its probability most on their own."""
    found: list[Words] = []
    start = 0
    for plan in model.columns_:
        words = plan["values"] if plan["kind"] == "words" and len(labels) <= 50 else []
        rows: list[Any] = [{}] + [{start + k: 1.0} for k in range(len(words))]
        start += input_count(plan)
        outputs = model.net_.predict(SparseRows(rows, model.net_.sizes[0])) if words else []
        for label, chances in zip(labels, zip(*outputs)):
            rises = sorted([(-p, word) for p, word in zip(chances[1:], words) if p > chances[0]])
            best = [word for _, word in rises[:MOST_WORDS]]
            found.append({"column": plan_name(plan), "label": label, "words": best})
    return found


def sentinel_notes(data: Dataset, targets: list[Name]) -> list[str]:
    """Point out a -200 or 999, which recurs further from the other values than they are wide."""
    table = data.table
    roles = [role for role in table.roles if role["kind"] == "number" and "brightest" not in role]
    columns = [(role["name"], read_numbers(role, table, role["name"])) for role in roles]
    found: dict[str, list[Name]] = {}
    for name, numbers in list(zip(targets, data.answers)) + columns:
        v = sorted({number for number in numbers if number is not None})
        for end, near, far in [(v[0], v[1], v[-1]), (v[-1], v[-2], v[0])] if v[4:] else []:
            if abs(end - near) > abs(near - far) and numbers.count(end) > 2:
                found.setdefault(category_text(end), []).append(name)
    return [
        f"{value} recurs far outside the other values of {listed(found[value])}. "
        f"If it means no value, declare it with {table.option('missing')}"
        for value in sorted(found)[:3]
    ]


def leak_notes(data: Dataset, results: Results) -> list[str]:
    """Point out a column that gives the answer away, or that the rows are sorted by."""
    table, notes = data.table, []
    roles = {role["name"]: role for role in table.roles if role["kind"] != "ignored"}
    top: list[Name] = [one["column"] for one in results["importance"][:3] if one["drop"] > 0.05]
    for name in top if len(roles) > 1 else []:
        is_number = roles[name]["kind"] in ("number", "date")
        numbers = read_numbers(roles[name], table, name) if is_number else []
        keys = quantile_bins(numbers, 50) if is_number else table.columns[name]
        # That a forecast's stores differ in size is no leak.
        is_store = results["split"] == "latest" and "mae" in results and len(set(keys)) < 50
        if not is_store and any(gives_away(keys, c, "mae" in results) for c in data.answers):
            notes.append(
                f"{shown(name)} alone gives the answer away: is it known beforehand? If not, name "
                f"it in {table.option('ignore')}; or in {table.option('group')}, if it tells "
                "whose a row is."
            )
        is_sorted = len(set(numbers)) > 4 and None not in numbers and is_in_order(numbers)
        if is_sorted and results["split"] == "random":
            notes.append(
                f"The rows are in order of {shown(name)}. If that is time, a random test flatters "
                f"a forecast: name the time's columns in {table.option('split')}"
            )
    return notes


def gives_away(keys: list[Any], answers: list[Any], are_numbers: bool) -> bool:
    if are_numbers:
        return explained(keys, [bin or 0 for bin in quantile_bins(answers, 1000)]) > 0.98
    labels = sorted(set(answers), key=str)[:20]
    return all(explained(keys, [float(a == label) for a in answers]) > 0.95 for label in labels)
