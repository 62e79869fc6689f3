"""The door of the metrics: right and predicted answers as plain lists of one shape."""

from __future__ import annotations

from .arguments import as_list, check_same_length, is_sequence, plain, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def paired_rows(truth: Any, predicted: Any) -> tuple[list[Any], list[Any]]:
    """Both lists with each answer as a row, checked to be of one shape."""
    truth, predicted = as_list(truth, "truth"), as_list(predicted, "predicted")
    check_same_length(truth, predicted, "truth", "predicted")
    if not truth:
        raise ValueError("truth is empty: give at least one answer")
    truth, predicted = [
        [list(map(plain, a)) if is_sequence(a) else [plain(a)] for a in answers]
        for answers in (truth, predicted)
    ]
    if len(set(map(len, truth + predicted))) > 1:
        raise ValueError(
            "the answers in truth and predicted differ in length: "
            "turn rows of probabilities into labels first, with purenet.matrix.argmax"
        )
    return truth, predicted


def paired_values(truth: Any, predicted: Any) -> tuple[list[Any], list[Any]]:
    truth, predicted = paired_rows(truth, predicted)
    return [t for row in truth for t in row], [p for row in predicted for p in row]


def paired_labels(truth: Any, predicted: Any) -> tuple[list[Any], list[Any]]:
    """As `paired_values`, refusing the slips that would score 0 without a word."""
    truth, predicted = paired_values(truth, predicted)
    ours, theirs = set(truth), set(predicted)
    texts = [{isinstance(label, str) for label in labels} for labels in (ours, theirs)]
    if not texts[0] & texts[1]:
        raise TypeError(f"{shown(truth[0])} cannot equal {shown(predicted[0])}: use one type")
    if ours <= {0, 1} and any(isinstance(p, float) and 0 < p < 1 for p in theirs):
        raise ValueError("predicted holds probabilities: turn them into labels, as in p >= 0.5")
    return truth, predicted
