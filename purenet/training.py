"""Training: show the network a few examples, step downhill on their loss, and repeat.

A *batch* is those few examples. Its gradient is a rough but cheap guess at the gradient over all
the data. An *epoch* is one pass through all the data, in a fresh random order.
"""

from __future__ import annotations

from .losses import choose_loss
from .matrix import product_for_training
from .network import MLP
from .optimizers import choose_optimizer
from .support.batches import Batches, dropout_masks, hold_out, importance_of
from .support.checks import as_list, check_count
from .support.monitor import Monitor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .optimizers import Optimizer
    from .support.monitor import Callback, History, Validate


def training_loop(
    net: MLP, batches: Batches, loss: str, optimizer: Optimizer, epochs: int, monitor: Monitor
) -> None:
    """For each batch of each epoch: find the gradients, and step against them."""
    product = product_for_training(batches.x)
    for epoch in range(epochs):
        for start in batches.deal(optimizer.steps):
            x, y, importance, masks = batches.take(start)
            value, a, gradients = net.backpropagate(x, y, loss, product, importance, masks)
            optimizer.step(net, gradients, progress=(epoch + start / len(batches.x)) / epochs)
            if monitor.after_batch(value, a, y):  # it keeps the history, and says when to stop
                return


def fit(
    net: MLP,
    x: Any,
    y: Any,
    *,
    loss: str | None = None,
    optimizer: Optimizer | str | None = None,
    epochs: int = 10,
    batch_size: int = 32,
    shuffle: bool = True,
    seed: int = 0,
    dropout: float = 0.0,
    class_weight: dict[int, float] | None = None,
    validation_data: tuple[Any, Any] | None = None,
    validation_split: float = 0.0,
    patience: int | None = None,
    callback: Callback | None = None,
) -> History:
    """Check the options (see docs/library.md), train `net` in place, and return its history.

    >>> from purenet import MLP, SGD
    >>> net = MLP([1, 1], output="linear")
    >>> history = fit(net, [[0], [1], [2]], [1, 3, 5], optimizer=SGD(0.2), epochs=200)
    >>> round(net.weights[0][0][0], 3), round(net.biases[0][0], 3)    # y = 2x + 1
    (2.0, 1.0)
    """
    if not isinstance(net, MLP):
        raise TypeError("fit takes an MLP, then x and y; for an estimator, call model.fit(x, y)")
    loss = choose_loss(loss, net.output)
    x, y = net.check_examples(x, y, loss)
    epochs = check_count(epochs, "epochs", 0)
    patience = None if patience is None else check_count(patience, "patience")
    if validation_split:
        x, y, validation_data = hold_out(x, y, validation_split, validation_data, seed)
    importance = importance_of(y, class_weight, net)
    draw_masks = dropout_masks(net.sizes[1:-1], dropout, seed)
    batches = Batches(x, y, importance, draw_masks, batch_size, shuffle, seed)
    validate = validator(net, validation_data, loss, class_weight)
    optimizer = choose_optimizer(optimizer, net.optimizer)
    optimizer.attach(net)
    monitor = Monitor(net, y, epochs, validate, patience, callback)
    try:
        training_loop(net, batches, loss, optimizer, epochs, monitor)
    finally:
        monitor.finish()
    return monitor.history


def validator(
    net: MLP, data: Any, loss: str, class_weight: dict[int, float] | None
) -> Validate | None:
    """A function that measures the network, as it then is, on the validation examples."""
    if data is None:
        return None
    pair = as_list(data, "validation_data")
    if len(pair) != 2:
        raise ValueError("validation_data must be a pair: (x, y)")
    x, y = net.check_examples(pair[0], pair[1], loss, "validation ")
    importance, product = importance_of(y, class_weight, net), product_for_training(x)
    return lambda: net.measure(x, y, loss, product, importance) + (y,)
