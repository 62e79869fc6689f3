"""Training: show the network a few examples, step downhill on their loss, and repeat.

A *batch* is those few examples. Its gradient is a rough but cheap guess at the gradient over all
the data. An *epoch* is one pass through all the data, in a fresh random order.
"""

from __future__ import annotations

from .checks import as_list, check_count, check_number, shown
from .losses import choose_loss
from .matrix import argmax, product_for_training
from .monitor import Monitor
from .optimizers import choose_optimizer
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .matrix import Matrix, Vector
    from .mlp import MLP
    from .monitor import Callback, History, Validate
    from .optimizers import Optimizer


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
    """Train `net` in place, and return its history. docs/library.md explains each argument.

    >>> from purenet import MLP, SGD
    >>> net = MLP([1, 1], output="linear")
    >>> history = fit(net, [[0], [1], [2]], [1, 3, 5], optimizer=SGD(0.2), epochs=200)
    >>> round(net.weights[0][0][0], 3), round(net.biases[0][0], 3)    # y = 2x + 1
    (2.0, 1.0)
    """
    loss = choose_loss(loss, net.output)
    x, y = net.check_examples(x, y, loss)
    epochs, batch_size = check_count(epochs, "epochs", 0), check_count(batch_size, "batch_size")
    patience = None if patience is None else check_count(patience, "patience")
    if validation_split:
        x, y, validation_data = hold_out(x, y, validation_split, validation_data, seed)
    importance = importance_of(y, class_weight, net)
    draw_masks = dropout_masks(net.sizes[1:-1], dropout, seed)
    validate = validator(net, validation_data, loss, class_weight) if validation_data else None
    product = product_for_training(x)
    optimizer = choose_optimizer(optimizer, net.optimizer)
    optimizer.attach(net)
    monitor = Monitor(net, y, epochs, validate, patience, callback)

    try:
        for epoch in range(epochs):
            rng = Rng(seed, 1 + optimizer.steps)  # so a second call goes on as one long call would
            order = rng.permutation(len(x)) if shuffle else list(range(len(x)))
            for start in range(0, len(x), batch_size):
                batch = order[start : start + batch_size]
                xs, ys = pick(x, batch), pick(y, batch)
                masks = draw_masks(len(batch), rng)
                value, outputs, gradients = net.backpropagate(
                    xs, ys, loss, product, importance and pick(importance, batch), masks
                )
                optimizer.step(net, gradients, progress=(epoch + start / len(x)) / epochs)
                if monitor.after_batch(value, outputs, ys):
                    return monitor.history
        return monitor.history
    finally:
        monitor.finish()


def pick(values: list[Any], positions: list[int]) -> list[Any]:
    return [values[i] for i in positions]


def dropout_masks(widths: list[int], share: float, seed: int) -> Callable[[int, Rng], list[Matrix]]:
    """Dropout silences a random `share` of the hidden units, so that none can lean on another.

    A mask holds 0 for a silenced unit and 1 / (1 − share) for the rest, which keeps the sums the
    same on average. Drawing numbers is slow, so each row is a random stretch of one long pattern.
    """
    if not check_number(share, "dropout", 0, 1) or not widths:
        return lambda rows, rng: []
    length = 4096 + max(widths)
    order = Rng(seed, -1).permutation(length)
    pattern = [0.0 if i < share * length else 1.0 / (1.0 - share) for i in order]

    def stretch(width: int, rng: Rng) -> Vector:
        start = rng.below(length - width)
        return pattern[start : start + width]

    return lambda rows, rng: [[stretch(width, rng) for _ in range(rows)] for width in widths]


def importance_of(y: Matrix, class_weight: dict[int, float] | None, net: MLP) -> Vector | None:
    """How much each example counts in the loss: its class's weight, or 1 if it has none."""
    if class_weight is None:
        return None
    if not isinstance(class_weight, dict):
        raise TypeError("class_weight must be a dict from label to weight, such as {1: 10.0}")
    binary = len(y[0]) == 1
    if net.output not in ("softmax", "sigmoid") or any(not binary and sum(t) > 1.001 for t in y):
        raise ValueError("class_weight needs one class for each row: leave it out")
    weights = [1.0] * max(2, len(y[0]))
    for label, weight in class_weight.items():
        if label not in range(len(weights)):
            raise ValueError(f"class_weight has {shown(label)}: use labels 0 to {len(weights) - 1}")
        weights[int(label)] = check_number(weight, f"class_weight[{label}]", 0)
    return [weights[round(t[0]) if binary else argmax(t)] for t in y]


def hold_out(
    x: Matrix, y: Matrix, share: float, validation_data: Any, seed: int
) -> tuple[Matrix, Matrix, tuple[Matrix, Matrix]]:
    """Set a random share of the examples aside, for validation."""
    if validation_data is not None:
        raise ValueError("give validation_data or validation_split, not both")
    count = max(1, round(len(x) * check_number(share, "validation_split", 0, 1)))
    if count >= len(x):
        raise ValueError("validation_split leaves no rows to train on: lower it, or add rows")
    order = Rng(seed, -2).permutation(len(x))
    held, kept = order[:count], sorted(order[count:])
    return pick(x, kept), pick(y, kept), (pick(x, held), pick(y, held))


def validator(net: MLP, data: Any, loss: str, class_weight: dict[int, float] | None) -> Validate:
    """A function that measures the network, as it then is, on the validation examples."""
    pair = as_list(data, "validation_data")
    if len(pair) != 2:
        raise ValueError("validation_data must be a pair: (x, y)")
    x, y = net.check_examples(pair[0], pair[1], loss, "validation ")
    importance, product = importance_of(y, class_weight, net), product_for_training(x)
    return lambda: net.measure(x, y, loss, product, importance) + (y,)
