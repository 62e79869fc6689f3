"""Trying a model on rows with known answers: its scores, and the columns that it leans on."""

from __future__ import annotations

from ...checks.arguments import pick, shown
from ...metrics import accuracy, auc, f1, r2
from ...rng import Rng
from ..cells.kinds import numbers_by_cell
from ..cells.parsing import is_whole
from ..cells.table import listed
from ..columns.encoding import encode_columns, input_count, matched_names
from ..columns.labels import answer_columns, decode_labels, encode_labels
from ..columns.plans import are_pixels
from ..columns.roles import named_like_id, named_like_measure
from ..models.estimators import Classifier, Regressor
from .scores import score_classes, score_labels, score_ranking, score_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict, Union

    from ...checks.types import Matrix, Vector
    from ..cells.table import Name, Table
    from ..columns.encoding import Encoded, Plan
    from ..models.estimators import Columns
    from .scores import Groups, Scores

    Model = Union[Classifier, Regressor]

    class Importance(TypedDict):
        column: Name
        drop: float  # how far the measure falls when the column is shuffled
        measure: str


MOST_SHUFFLED = 40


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


def score_answers(
    model: Model,
    answers: tuple[Columns, Columns, Columns],
    chances: Vector,
    names: list[Name],
    groups: Groups,
) -> Scores:
    """`answers` are the truth, the predictions, and those that the baseline learns from."""
    truth, predicted, known = answers
    if isinstance(model, Classifier) and len(truth) == 1:
        scores = score_classes(truth[0], predicted[0], known[0], groups, model.labels_)
        if len(chances) == len(truth[0]) and set(truth[0]) <= set(model.labels_):
            scores.update(score_ranking(truth[0], chances, model.labels_, model.threshold))
        return scores
    score = score_labels if isinstance(model, Classifier) else score_values
    rows = [as_rows(model, columns) for columns in answers]
    return score(rows[0], rows[1], rows[2], names, groups)


def unpredicted_notes(scores: Scores) -> list[str]:
    """A high accuracy can hide a class that is never found."""
    pairs = list(zip(scores.get("classes", []), zip(*scores.get("confusion", []))))
    never = [c["label"] for c, _ in pairs if c["count"] and not c["recall"]]
    is_called = any(any(calls) for c, calls in pairs if c["label"] in never)
    if not never:
        return []
    remedy = 'class_weight="balanced" in training would favour rare classes.'
    if "thresholds" in scores:
        best = max(scores["thresholds"], key=lambda row: row["f1"])
        remedy = (
            f"With threshold={best['threshold']}, {best['recall']:.0%} of those rows are found, "
            f"and {best['precision']:.0%} of the calls are right."
        )
    return [f"Class {listed(never)} is never predicted{' rightly' * is_called}. {remedy}"]


def measured(model: Model, columns: list[Encoded], truth: Columns) -> tuple[str, float]:
    predicted, chances = answers_of(model, columns)
    if chances and len(set(truth[0])) == 2:
        return "auc", auc(truth[0], chances)
    if isinstance(model, Regressor):
        return "r2", r2(as_rows(model, truth), as_rows(model, predicted))
    if len(truth) > 1:
        return "f1", f1(as_rows(model, truth), as_rows(model, predicted))
    return "accuracy", accuracy(truth[0], predicted[0])


def column_importance(model: Model, table: Table, truth: Columns) -> list[Importance]:
    """Shuffle each column in turn, and see how far the score falls. Largest first."""
    plans = [plan for plan in model.columns_ if plan["kind"] != "ignored"]
    if are_pixels(plans):
        return []  # no pixel matters alone
    rng, count = Rng(model.seed, -4), len(table.lines)
    rows = (rng.permutation(count) * (1 + 300 // count))[: max(300, 8000 // len(plans))][:2000]
    columns = encode_columns(model.columns_, table.part(table.names, rows))
    truth, order = [pick(column, rows) for column in truth], rng.permutation(len(rows))
    measure, whole = measured(model, columns, truth)
    names = matched_names(model.columns_, table)
    names = [name for name, plan in zip(names, model.columns_) if plan["kind"] != "ignored"]
    importances: list[Importance] = []
    for k in heaviest(model, plans, columns):
        mixed = reordered(columns[k], order)
        score = measured(model, columns[:k] + [mixed] + columns[k + 1 :], truth)[1]
        importances.append({"column": names[k], "drop": whole - score, "measure": measure})
    return sorted(importances, key=lambda importance: -importance["drop"])


def reordered(column: Encoded, order: list[int]) -> Encoded:
    z, squashed = [v and pick(v, order) for v in (column["z"], column["squashed"])]
    lit = column["lit"] and pick(column["lit"], order)
    return {"start": column["start"], "z": z, "squashed": squashed, "lit": lit}


def heaviest(model: Model, plans: list[Plan], columns: list[Encoded]) -> list[int]:
    """In a wide table, only the columns with the largest weights are worth shuffling."""
    sizes = [sum([w * w for w in row]) for row in model.net_.weights[0]]
    weights = [max(sizes[c["start"] : c["start"] + input_count(p)]) for p, c in zip(plans, columns)]
    return sorted(range(len(plans)), key=lambda k: -weights[k])[:MOST_SHUFFLED]


def suspect_notes(model: Model, table: Table, importances: list[Importance]) -> list[str]:
    """Point out a score that rests on one column which could be an id."""
    drops = [max(0.0, importance["drop"]) for importance in importances]
    if not drops or drops[0] < max(0.1, 0.7 * sum(drops)):
        return []
    name = importances[0]["column"]
    plan = model.columns_[matched_names(model.columns_, table).index(name)]
    is_odd = plan["kind"] == "category" and (len(plan["values"]) >= 20 or named_like_id(name))
    if plan["kind"] == "number" and not plan["unit"] and not named_like_measure(name):
        values = list(numbers_by_cell(plan, table, name).values())
        is_many = len(values) >= 0.9 * len(table.lines) or len(plan.get("values", [])) >= 20
        low, high = plan["range"]
        is_many = is_many and (high - low > 200 or ("values" in plan and high > 24))  # not hours
        is_odd = is_many and all(is_whole(v or 0) for v in values)
    if not is_odd:
        return []
    return [
        f"The score rests on {shown(name)}, which looks like an id. If it is one, name it in "
        "ignore=; or in group=, if rows share it."
    ]
