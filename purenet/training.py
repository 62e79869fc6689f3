"""Training: show the network a few examples, step downhill on their loss, and repeat.

A *batch* is those few examples. Its gradient is a rough but cheap guess at the gradient over all
the data. An *epoch* is one pass through all the data, in a fresh random order.

A network that trains too long learns its examples by heart (*overfitting*): its loss on them
keeps falling while its loss on held-out *validation* examples rises. *Early stopping* ends the
run there, and goes back to the weights that did best.
"""

from __future__ import annotations

from math import inf

from .checks.arguments import check_count, no_others
from .losses import choose_loss
from .network import Sequential, backpropagate
from .support.examples import training_and_validation
from .support.run import Run, choose_optimizer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .checks.types import Callback, Data, History, Loss, Metric
    from .optimizers import Optimizer


def training_loop(run: Run, epochs: int, batch_size: int, patience: float) -> None:
    """`run` deals the batches out, and keeps the score."""
    best_loss, best_epoch = inf, 0
    for epoch in range(1, epochs + 1):
        order = run.start_epoch(epoch)
        for start in range(0, len(order), batch_size):
            x, y, importance = run.batch(order[start : start + batch_size])
            loss, outputs, gradients = backpropagate(run.steps, run.loss, x, y, importance)
            progress = (epoch - 1 + start / len(order)) / epochs
            run.optimizer.step(run.weights, run.net.biases, gradients, progress)
            run.tally(loss, outputs, y)
            if start + batch_size < len(order) and run.callback_says_stop():
                return

        watched = run.record_training()  # the loss that early stopping watches
        if run.validation:
            watched = run.record_validation(run.validation)
        if patience < inf and watched < best_loss:
            best_loss, best_epoch = watched, epoch
            run.keep_as_best()
        if run.callback_says_stop() or epoch - best_epoch >= patience:
            return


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
    no_others("fit", others)
    loss = choose_loss(loss, net.output)
    epochs, batch_size = check_count(epochs, "epochs", 0), check_count(batch_size, "batch_size")
    wait = inf if patience is None else check_count(patience, "patience")
    data = training_and_validation(
        net, x, y, loss, sample_weight, validation_data, validation_split, seed
    )
    run = Run(net, data, loss, choose_optimizer(optimizer, net.optimizer), metrics, callback)
    run.vary(shuffle, seed, dropout, label_smoothing, class_weight)
    run.carry_out(lambda: training_loop(run, epochs, batch_size, wait), epochs, batch_size)
    return run.history
