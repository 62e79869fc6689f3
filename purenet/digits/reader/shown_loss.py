"""The loss that a reader's training shows: −log of the probability given to the right class.

What a recipe minimizes has two more parts, which keep a reader from being too sure: smoothed
labels, and marks that are no digit, whose target is an even spread. Neither can fall to 0, and a
test has neither. So they are left out here, and training and test have one measure.
"""

from __future__ import annotations

from math import exp, log

from ...matrix import argmax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...checks.types import Callback, Progress, Row


def surprise(scores: Row, label: int) -> float:
    """−log(softmax(scores)[label]).

    >>> round(surprise([5.0, 5.0], 0), 3)
    0.693
    """
    top = max(scores)
    return top - scores[label] + log(sum([exp(score - top) for score in scores]))


class ShownLoss:
    """Stands between `fit` and a callback, and puts that measure into the figures and history."""

    def __init__(self, callback: Callback) -> None:
        self.callback, self.batch_loss = callback, 0.0
        self.total, self.right, self.count = 0.0, 0, 0  # in this epoch

    def after_batch(self, now: Progress) -> object:
        losses = []
        for scores, target in zip(now["batch_outputs"], now["batch_targets"]):
            if min(target) < max(target):
                label = argmax(target)
                losses.append(surprise(scores, label))
                self.right += argmax(scores) == label
        if losses:
            self.batch_loss = sum(losses) / len(losses)
        self.total, self.count = self.total + sum(losses), self.count + len(losses)
        now["batch_loss"], now["loss"] = self.batch_loss, self.total / max(1, self.count)
        if now["seen"] == now["rows"]:
            now["history"]["loss"][-1] = now["loss"]
            now["history"]["accuracy"][-1] = self.right / self.count
            self.total, self.right, self.count = 0.0, 0, 0
        return self.callback(now)
