"""Training: show the network a few examples, step downhill on their loss, and repeat.

A *batch* is those few examples. Its gradient is a rough but cheap guess at the gradient over all
the data. An *epoch* is one pass through all the data, in a fresh random order.

A network that trains too long learns its examples by heart (*overfitting*): its loss on them
keeps falling while its loss on held-out *validation* examples rises. *Early stopping* ends the
run there, and goes back to the weights that did best.
"""

from __future__ import annotations

from math import inf, isfinite

from .checks.arguments import check_count, check_function, check_number, no_others, pick, says_stop
from .checks.shapes import check_fit
from .data import training_and_validation
from .layers import Checkpoint, Dense, Dropout
from .losses import LOSSES, choose_loss
from .matrix import copied, is_finite
from .measures import Measures
from .network import BUILT_IN, Sequential, backpropagate
from .optimizers import SGD, Adam, LayerAdam, choose_optimizer
from .packed.engine import FastEngine
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .checks.types import Callback, Data, Gradients, History, Loss, Matrix, Metric, Rows, Vector
    from .data import Examples
    from .layers import Layer
    from .optimizers import Optimizer

    Backpropagate = Callable[..., tuple[float, Rows, Gradients]]


def training_loop(
    net: Sequential,
    engine: Engine | FastEngine,
    loss_function: Loss,
    log: Log,
    batch_size: int,
    shuffle: bool,
    seed: int,
    patience: float,
    backprop: Backpropagate,  # `backpropagate`, unless several processes share the batch
) -> None:
    count, best_loss, best_epoch = log.rows, inf, 0
    for epoch in range(1, log.epochs + 1):
        # The network counts its epochs, so that no later call of `fit` repeats an order.
        net.epochs, log.epoch = net.epochs + 1, epoch
        rng = Rng(seed, net.epochs)
        order = rng.permutation(count) if shuffle else list(range(count))
        for layer in engine.layers:
            if isinstance(getattr(layer, "rng", None), Rng):  # as a Dropout has
                setattr(layer, "rng", rng)  # noqa: B010

        for start in range(0, count, batch_size):
            net.set_training(True)
            x, y, importance = engine.batch(order[start : start + batch_size])
            loss, outputs, gradients = backprop(engine.steps, loss_function, x, y, importance)
            learners = [layer for layer in net.learners if layer.trainable]
            net.optimizer.step(learners, gradients, (epoch - 1 + start / count) / log.epochs)
            engine.end_batch()
            net.set_training(False)
            log.add_batch(loss, outputs, y)
            if start + batch_size < count and log.callback_says_stop():
                return

        watched, stop = log.end_epoch(loss_function)
        if patience < inf and watched < best_loss:
            best_loss, best_epoch, log.best = watched, epoch, Checkpoint(net.steps)
        if stop or epoch - best_epoch >= patience:
            return


class Engine:
    """Hands out each batch as plain lists, and the steps to take them through.

    A fast network has a `FastEngine` in its place, which hands out matrices of its own.
    """

    def __init__(self, layers: list[Layer], data: Examples) -> None:
        self.layers, self.steps, self.data = layers, layers, data

    def batch(self, positions: list[int]) -> tuple[Rows, Matrix, Vector]:
        """The inputs, answers and importance of these rows."""
        x, y, importance = self.data.x, self.data.y, self.data.importance
        return [x[i] for i in positions], pick(y, positions), pick(importance, positions)

    def end_batch(self) -> None:
        pass

    def close(self) -> None:
        pass


def engine_for(
    net: Sequential, layers: list[Layer], data: Examples, loss: Loss, batch_size: int, epochs: int
) -> Engine | FastEngine:
    if net.fast:  # it is told which parts are ours, since it can only guess at what yours do
        rules = {SGD.update: "SGD", Adam.update: "Adam", LayerAdam.update: "LayerAdam"}
        losses = {function: name for name, function in LOSSES.items()}
        names = losses.get(loss, ""), rules.get(type(net.optimizer).update, "")
        return FastEngine(layers, BUILT_IN, data, net.optimizer, names, batch_size, epochs)
    return Engine(layers, data)


class Log:
    """The record of one `fit`: its history, its best weights, and what the callback is told.

    A figure that is no longer finite raises OverflowError, as an overflow in a layer does.
    """

    def __init__(
        self,
        net: Sequential,
        measures: Measures,
        validation: Examples | None,
        callback: Callback | None,
        rows: int,
        epochs: int,
    ) -> None:
        self.net, self.measures, self.validation = net, measures, validation
        self.callback, self.in_callback = callback, False
        self.rows, self.epochs, self.epoch, self.ceiling = rows, epochs, 0, inf
        prefixes = ["", "val_"] if validation else [""]
        self.history: History = {p + name: [] for p in prefixes for name in measures.names}
        self.best: Checkpoint | None = None

    def add_batch(self, loss: float, outputs: Rows, y: Rows) -> None:
        if not loss < self.ceiling:  # also true of NaN
            raise OverflowError
        self.ceiling = min(self.ceiling, 1e30 * (1.0 + abs(loss)))  # no sound run climbs so far
        self.measures.add(loss, outputs, y)
        self.seen, self.batch_loss = self.measures.rows, loss
        self.mean_loss = self.measures.loss_sum / self.seen
        self.outputs, self.targets = outputs, y

    def end_epoch(self, loss: Loss) -> tuple[float, bool]:
        """The loss that early stopping watches, and whether the callback says stop."""
        net = self.net
        if not all(is_finite(layer.w) and is_finite([layer.b]) for layer in net.learners):
            raise OverflowError
        watched = self.record("", self.measures.figures())
        if not self.validation:
            return watched, self.callback_says_stop()
        watched = self.record("val_", net.measure(self.validation, loss, self.measures))
        measured = list(map(copied, net.weights)), copied(net.biases)
        stop = self.callback_says_stop()
        if measured != (net.weights, net.biases):  # the callback has edited them
            watched = self.record("val_", net.measure(self.validation, loss, self.measures))
        return watched, stop

    def record(self, prefix: str, figures: dict[str, float]) -> float:
        """Make these the figures of this epoch, and return the loss."""
        if not isfinite(figures["loss"]):
            raise OverflowError
        for name, value in figures.items():
            self.history[prefix + name][self.epoch - 1 :] = [value]
        return figures["loss"]

    def callback_says_stop(self) -> bool:
        if not self.callback:
            return False
        self.in_callback = True
        answer = self.callback(
            {
                "epoch": self.epoch,
                "epochs": self.epochs,
                "seen": self.seen,
                "rows": self.rows,
                "loss": self.mean_loss,
                "batch_loss": self.batch_loss,
                "batch_outputs": self.outputs,
                "batch_targets": self.targets,
                "history": self.history,
            }
        )
        self.in_callback = False
        self.net.set_training(False)
        check_fit([(s.w, s.b) for s in self.net.learners], self.net.weight_shapes)
        return says_stop(answer)


def with_dropout(steps: list[Layer], share: float) -> list[Layer]:
    """The steps, with a Dropout before each plain Dense layer but the first that has weights."""
    result: list[Layer] = []
    for step in steps:
        if share and type(step) is Dense and any(earlier.w for earlier in result):
            result.append(Dropout(share))
            result[-1].connect((len(step.w),))
        result.append(step)
    return result


def fit(
    net: Sequential,
    x: Data,
    y: Data,
    *,
    loss: str | Loss | None = None,
    optimizer: Optimizer | str | None = None,
    epochs: int = 10,
    batch_size: int = 32,
    shuffle: bool = True,
    seed: int = 0,
    dropout: float = 0.0,
    label_smoothing: float = 0.0,
    class_weight: dict[int, float] | None = None,
    sample_weight: Data = None,
    metrics: Sequence[Metric] = (),
    validation_data: tuple[Data, Data] | None = None,
    validation_split: float = 0.0,
    patience: int | None = None,
    callback: Callback | None = None,
    backprop: Backpropagate = backpropagate,  # purenet.parallel has one that shares the work
    **others: object,
) -> History:
    """Check the options (see docs/library.md), train `net` in place, and return its history.

    >>> from purenet import MLP, SGD
    >>> net = MLP([1, 1], output="linear")
    >>> history = fit(net, [[0], [1], [2]], [1, 3, 5], optimizer=SGD(0.2), epochs=200)
    >>> round(net.weights[0][0][0], 3), round(net.biases[0][0], 3)    # y = 2x + 1
    (2.0, 1.0)
    """
    if not isinstance(net, Sequential):
        raise TypeError("fit takes a network, then x and y; for an estimator, call model.fit(x, y)")
    if hasattr(net, "trainable"):
        raise TypeError("set trainable on layers, not on the network")
    no_others("fit", others)
    loss = choose_loss(loss, net.output)
    epochs, batch_size = check_count(epochs, "epochs", 0), check_count(batch_size, "batch_size")
    wait = inf if patience is None else check_count(patience, "patience")
    if callback is not None:
        check_function(callback, "callback")
    data, validation = training_and_validation(
        net, x, y, loss, sample_weight, validation_data, validation_split, seed
    )
    log = Log(
        net, Measures(net.output, loss, data.y, metrics), validation, callback, len(data.y), epochs
    )
    for examples in filter(None, (data, validation)):
        if class_weight is not None:
            examples.weigh_classes(class_weight)
        if check_number(label_smoothing, "label_smoothing", 0, 1):
            examples.smooth(label_smoothing)
    layers = with_dropout(net.steps_for(loss, True), check_number(dropout, "dropout", 0, 1))
    net.optimizer = choose_optimizer(optimizer, net.optimizer)
    if net.optimizer.owner is not net:
        net.optimizer.start_afresh(net)

    beginning = Checkpoint(net.steps)
    engine = engine_for(net, layers, data, loss, batch_size, epochs)
    try:
        training_loop(net, engine, loss, log, batch_size, shuffle, seed, wait, backprop)
    except OverflowError:
        if log.in_callback:
            raise
        log.best = log.best or beginning
        net.optimizer.start_afresh(None)
        raise ValueError(
            f"training diverged in epoch {log.epoch}: the loss blew up. "
            "Try a lower learning rate, and scale the inputs and targets to about 1"
        )
    finally:  # however the run ends, the network is left with sound weights
        if log.best:
            log.best.restore()
        engine.close()
        net.set_training(False)
    return log.history
