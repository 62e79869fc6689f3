"""Watching a run: keep its history, notice when it blows up, and know when to stop.

A network that trains too long learns its examples by heart (*overfitting*): its loss on them
keeps falling while its loss on held-out *validation* examples rises. Early stopping ends the
run there, and goes back to the weights that did best.
"""

from __future__ import annotations

from math import inf, isfinite

from ..matrix import argmax
from ..optimizers import rows_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..matrix import Matrix, Vector
    from ..network import MLP

    History = dict[str, Vector]
    Callback = Callable[[dict[str, Any]], Any]
    Validate = Callable[[], tuple[float, Matrix, Matrix]]  # gives the loss, outputs and answers


def count_right(outputs: Matrix, y: Matrix, one_of_many: bool) -> float:
    """How many rows are right: by the top output, or by each output's side of one half."""
    if one_of_many:
        return sum([1 for a, t in zip(outputs, y) if t[argmax(a)] == max(t)])
    pairs = [pair for a, t in zip(outputs, y) for pair in zip(a, t)]
    return sum([1 for a, t in pairs if (a >= 0.5) == (t >= 0.5)]) / len(y[0])


class Monitor:
    """Hears of every batch and every epoch, and answers whether to stop."""

    def __init__(
        self,
        net: MLP,
        y: Matrix,
        epochs: int,
        validate: Validate | None,
        patience: int | None,
        callback: Callback | None,
    ) -> None:
        self.net, self.rows, self.epochs = net, len(y), epochs
        self.validate, self.patience, self.callback = validate, patience, callback
        self.classifies = net.output in ("softmax", "sigmoid")
        self.one_of_many = net.output == "softmax" or (
            self.classifies and len(y[0]) > 1 and all(sum(row) == 1 for row in y)
        )
        keys = ["loss", "accuracy"] if self.classifies else ["loss"]
        self.history: History = {key: [] for key in keys + ["val_" + k for k in keys if validate]}
        self.epoch, self.seen, self.loss_sum, self.right = 1, 0, 0.0, 0.0
        self.best_loss, self.best_epoch, self.ceiling = inf, 0, inf
        self.stopped = False
        self.keep_weights()

    def after_batch(self, loss: float, outputs: Matrix, y: Matrix) -> bool:
        """Add a batch to the epoch's tally. True means stop."""
        if not loss < self.ceiling:  # also true of NaN
            self.give_up()
        self.ceiling = min(self.ceiling, 1e30 * (1.0 + loss))  # no sound run climbs back so far
        self.seen += len(y)
        self.loss_sum += loss * len(y)
        if self.classifies:
            self.right += count_right(outputs, y, self.one_of_many)
        if self.seen == self.rows:
            self.end_epoch()
        if self.callback and self.callback(self.progress(loss)) is True:
            self.stopped = True
        if self.seen == self.rows:
            self.epoch, self.seen, self.loss_sum, self.right = self.epoch + 1, 0, 0.0, 0.0
        return self.stopped

    def end_epoch(self) -> None:
        if not isfinite(sum(map(sum, rows_of(self.net.weights, self.net.biases)))):
            self.give_up()
        figures = {"loss": self.loss_sum / self.seen, "accuracy": self.right / self.seen}
        if self.validate:
            figures["val_loss"], outputs, y = self.validate()
            if not isfinite(figures["val_loss"]):
                self.give_up()
            if self.classifies:
                figures["val_accuracy"] = count_right(outputs, y, self.one_of_many) / len(y)
        for key, values in self.history.items():
            values.append(figures[key])
        if self.patience is not None:
            watched = figures.get("val_loss", figures["loss"])
            if watched < self.best_loss:
                self.best_loss, self.best_epoch = watched, self.epoch
                self.keep_weights()
            self.stopped = self.epoch - self.best_epoch >= self.patience

    def progress(self, batch_loss: float) -> dict[str, Any]:
        return {
            "epoch": self.epoch,
            "epochs": self.epochs,
            "seen": self.seen,
            "rows": self.rows,
            "loss": self.loss_sum / self.seen,
            "batch_loss": batch_loss,
            "history": self.history,
        }

    def give_up(self) -> None:
        self.restore_weights()
        if self.net.optimizer:
            self.net.optimizer.net = None  # its memory is spoiled too
        raise ValueError(
            f"training diverged in epoch {self.epoch}: the loss blew up. "
            "Try a lower learning rate, and scale the inputs and targets to about 1"
        )

    def keep_weights(self) -> None:
        self.kept = [list(row) for row in rows_of(self.net.weights, self.net.biases)]

    def restore_weights(self) -> None:
        for row, kept in zip(rows_of(self.net.weights, self.net.biases), self.kept):
            row[:] = kept

    def finish(self) -> None:
        """However the run ended, early stopping hands back the best weights that it saw."""
        if self.best_epoch:
            self.restore_weights()
