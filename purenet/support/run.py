"""One call of `fit`: its batches, its history, its best weights, and noticing when it blows up."""

from __future__ import annotations

from math import inf, isfinite

from ..checks.arguments import check_function, check_name, check_number, pick, says_stop
from ..layers import Dense, Dropout
from ..optimizers import SGD, Adam, LayerAdam, Optimizer
from ..packed.lanes import CAN_PACK
from ..packed.matrices import Packed
from ..rng import Rng
from .costs import training_pays
from .examples import dense_rows, some_rows
from .in_lanes import InLanes
from .measures import Measures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..checks.types import Callback, History, Loss, Matrix, Metric, Rows, Vector
    from ..layers import Layer
    from ..network import Sequential
    from .examples import Examples


def choose_optimizer(choice: Optimizer | str | None, last: Optimizer | None) -> Optimizer:
    """What `choice` stands for. None, or the name that made the `last` one, goes on with that."""
    if isinstance(choice, Optimizer):
        return choice
    if choice is None:
        return last or Adam()
    new = Adam() if check_name(choice, "optimizer", ("adam", "sgd")) == "adam" else SGD()
    settings = ("rate", "final_rate", "weight_decay", "momentum")
    same = all(getattr(new, name, None) == getattr(last, name, None) for name in settings)
    return last if last and same and type(last) is type(new) else new


class Run:
    def __init__(
        self,
        net: Sequential,
        data: tuple[Examples, Examples | None],
        loss: Loss,
        optimizer: Optimizer,
        metrics: Sequence[Metric],
        callback: Callback | None,
    ) -> None:
        self.net, self.loss, self.optimizer = net, loss, optimizer
        self.data, self.validation = data
        self.callback = callback
        if callback is not None:
            check_function(callback, "callback")
        self.steps = net.steps_for(loss, training=True)
        self.measures = Measures(net.output, loss, self.data.y, metrics)
        prefixes = ["", "val_"] if self.validation else [""]
        self.history: History = {p + name: [] for p in prefixes for name in self.measures.names}
        self.ceiling, self.has_best = inf, False

    def vary(
        self,
        shuffle: bool,
        seed: int,
        dropout: float,
        label_smoothing: float,
        class_weight: dict[int, float] | None,
    ) -> None:
        self.shuffle, self.seed = shuffle, seed
        if check_number(dropout, "dropout", 0, 1):
            self.steps = with_dropout(self.steps, dropout)
        for data in filter(None, (self.data, self.validation)):
            if class_weight is not None:
                data.weigh_classes(class_weight)
            if check_number(label_smoothing, "label_smoothing", 0, 1):
                data.smooth(label_smoothing)

    def carry_out(self, loop: Callable[[], None], epochs: int, batch_size: int) -> None:
        """Run the loop. However it ends, the network is left with sound, plain weights."""
        net, self.epochs = self.net, epochs
        if self.optimizer.owner is not net:
            self.optimizer.start_afresh(net)
        net.optimizer = self.optimizer
        # Steps change rows in place, so each must be its own: those of [[0] * n] * k are not.
        self.weights: list[Any] = net.weights
        self.weights[:], net.biases[:] = list(map(copied, self.weights)), copied(net.biases)
        self.keep_weights()
        self.lanes = None
        if CAN_PACK:
            rows = min(batch_size, len(self.data.y))
            stays_packed = isinstance(self.optimizer, (SGD, LayerAdam))
            if training_pays(
                net, self.data.x, rows, epochs * len(self.data.y) // rows, stays_packed
            ):
                self.lanes = InLanes(net, self.data, self.loss)
        try:
            loop()
        except OverflowError:
            self.has_best = True
            self.optimizer.start_afresh(None)
            raise ValueError(
                f"training diverged in epoch {self.epoch}: the loss blew up. "
                "Try a lower learning rate, and scale the inputs and targets to about 1"
            )
        finally:
            if self.has_best:
                self.weights[:], net.biases[:] = self.kept
                net.weights = self.weights
            if CAN_PACK and self.lanes:
                net.packed_weights.unpacked()
            net.hand_over(net.weights)

    def start_epoch(self, epoch: int) -> list[int]:
        """The order of the rows. It follows from the network's own count of epochs, so that two
        calls of `fit` equal one long call, and no later call repeats it."""
        self.epoch, self.seen = epoch, 0
        self.net.epochs += 1
        rng = Rng(self.seed, self.net.epochs)
        for step in self.steps:
            if isinstance(step, Dropout):
                step.rng = rng
        count = len(self.data.y)
        return rng.permutation(count) if self.shuffle else list(range(count))

    def batch(self, positions: list[int]) -> tuple[Rows, Matrix, Vector]:
        """The inputs, answers and importance of these rows. The layers get the latest weights."""
        y, importance = pick(self.data.y, positions), pick(self.data.importance, positions)
        if CAN_PACK and self.lanes:
            if self.callback and "weights" in self.net.__dict__:
                self.take_up_edits()
            return self.lanes.batch(positions, self.weights), y, importance
        if self.callback:
            self.take_up_edits()
        self.net.hand_over(self.weights)
        return dense_rows(some_rows(self.data.x, positions)), y, importance

    def take_up_edits(self) -> None:
        """A callback may have given the network a whole new list of weights."""
        self.weights[:] = self.net.weights
        self.net.weights = self.weights

    def tally(self, loss: float, outputs: Rows, y: Rows) -> None:
        if not loss < self.ceiling:  # also true of NaN
            raise OverflowError
        self.ceiling = min(self.ceiling, 1e30 * (1.0 + abs(loss)))  # no sound run climbs so far
        self.measures.add(loss, outputs, y)
        self.seen, self.batch_loss = self.measures.rows, loss
        self.mean_loss = self.measures.loss_sum / self.seen

    def record_training(self) -> float:
        """Add the epoch's figures to the history, and return its loss."""
        if not all(map(all_finite, self.weights + [self.net.biases])):
            raise OverflowError
        return self.record("", self.measures.figures())

    def record_validation(self, validation: Examples) -> float:
        return self.record("val_", self.net.measure(validation, self.loss, self.measures))

    def record(self, prefix: str, figures: dict[str, float]) -> float:
        if not isfinite(figures["loss"]):
            raise OverflowError
        for name, value in figures.items():
            self.history[prefix + name].append(value)
        return figures["loss"]

    def callback_says_stop(self) -> bool:
        if not self.callback:
            return False
        answer = self.callback(
            {
                "epoch": self.epoch,
                "epochs": self.epochs,
                "seen": self.seen,
                "rows": len(self.data.y),
                "loss": self.mean_loss,
                "batch_loss": self.batch_loss,
                "history": self.history,
            }
        )
        return says_stop(answer)

    def keep_weights(self) -> None:
        self.kept = list(map(copied, self.weights)), copied(self.net.biases)

    def keep_as_best(self) -> None:
        self.keep_weights()
        self.has_best = True


def copied(a: Any) -> Any:
    if isinstance(a, Packed):
        return a.copied()
    return [list(row) for row in a]


def all_finite(a: Any) -> bool:
    if isinstance(a, Packed):
        a = a.rows or []  # lanes always are
    return isfinite(sum(map(sum, a)))


def with_dropout(steps: list[Layer], share: float) -> list[Layer]:
    """The steps, with a Dropout before each plain Dense layer but the first that learns."""
    result: list[Layer] = []
    for step in steps:
        if type(step) is Dense and any(len(earlier.w) for earlier in result):
            result.append(Dropout(share))
            result[-1].connect((len(step.w),))
        result.append(step)
    return result
