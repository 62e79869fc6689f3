"""Keeping the score: from a network's outputs to the mean loss, the accuracy and other metrics."""

from __future__ import annotations

from .activations import sigmoid, softmax
from .checks.arguments import as_list, check_function, check_name
from .losses import CROSSENTROPY_FOR
from .matrix import argmax
from .metrics import auc, f1, mae, mse, precision, r2, recall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .checks.types import Loss, Metric, Row, Rows

    Score = Callable[[Any, Any], float]

OF_LABELS: dict[str, Score] = {"precision": precision, "recall": recall, "f1": f1}
OF_NUMBERS: dict[str, Score] = {"mae": mae, "mse": mse, "r2": r2}


class Measures:
    """Add batches to it, then ask for the figures of them all."""

    def __init__(
        self, output: str, loss: Loss, y: Rows, metrics: Sequence[Metric], for_numbers: str = ""
    ) -> None:
        self.output, self.classifies = output, output in CROSSENTROPY_FOR
        self.gets_scores = loss in CROSSENTROPY_FOR.values()  # the outputs before the activation
        self.one_of_many = output == "softmax" or (
            self.classifies and len(y[0]) > 1 and all(sum(row) == 1 for row in y)
        )
        known = list(OF_NUMBERS) + (["accuracy"] + list(OF_LABELS)) * self.classifies
        if self.classifies and len(y[0]) <= 1 + self.one_of_many:
            known.append("auc")
        usual = ["accuracy"] if self.classifies else [for_numbers] if for_numbers else []
        self.names = ["loss"]
        self.own: dict[str, Score] = {}
        for metric in usual + as_list(
            [metrics] if isinstance(metrics, str) else metrics, "metrics"
        ):
            if not isinstance(metric, str):
                check_function(metric, "a metric")
                name = getattr(metric, "__name__", "metric")
                if name in self.names or name in self.own:
                    raise ValueError(f"two metrics are named {name}: give each a name of its own")
                self.own[name] = metric
            else:
                name = check_name(metric, "metric for this network", known)
            self.names += [name] * (name not in self.names)
        self.restart()

    def restart(self) -> None:
        self.rows, self.loss_sum, self.right = 0, 0.0, 0.0
        self.outputs: list[Row] = []
        self.answers: list[Row] = []

    def add(self, loss: float, outputs: Rows, y: Rows) -> None:
        self.rows += len(y)
        self.loss_sum += loss * len(y)
        if self.one_of_many:
            self.right += len([1 for a, t in zip(outputs, y) if t[a.index(max(a))] == max(t)])
        elif self.classifies:  # each output counts, by its side of one half
            half = 0.0 if self.gets_scores else 0.5
            sides = [(p >= half) == (t >= 0.5) for a, ts in zip(outputs, y) for p, t in zip(a, ts)]
            self.right += sum(sides) / len(y[0])
        if len(self.names) > 1 + self.classifies:
            self.outputs += outputs
            self.answers += y

    def figures(self) -> dict[str, float]:
        """Of the batches since the last call."""
        if self.gets_scores:
            bend: Any = softmax if self.output == "softmax" else lambda z: list(map(sigmoid, z))
            self.outputs = list(map(bend, self.outputs))
        figures = {name: self.figure(name) for name in self.names}
        self.restart()
        return figures

    def figure(self, name: str) -> float:
        if name in self.own:
            return float(self.own[name](self.plainly(self.answers), self.plainly(self.outputs)))
        if name in ("loss", "accuracy"):
            return (self.loss_sum if name == "loss" else self.right) / self.rows
        if name in OF_NUMBERS:
            return OF_NUMBERS[name](self.answers, self.outputs)
        truth = self.plainly(self.answers)
        if name == "auc":  # with one class only there is no pair to order: call that chance
            return auc(truth, [a[-1] for a in self.outputs]) if len(set(truth)) == 2 else 0.5
        return OF_LABELS[name](truth, self.plainly(self.outputs))

    def plainly(self, rows: list[Row]) -> list[Any]:
        """Each row as the answer that it stands for: a label, a number, or a row of those."""
        if self.one_of_many:
            return list(map(argmax, rows))
        answers = [[int(v >= 0.5) for v in row] for row in rows] if self.classifies else rows
        return [row[0] if len(row) == 1 else list(row) for row in answers]
