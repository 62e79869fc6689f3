"""You never have to trust a derivation: nudge each number, and watch the loss."""

from __future__ import annotations

from .checks.arguments import check_rows
from .data import Examples
from .layers import Checkpoint
from .losses import batch_loss, choose_loss
from .network import backward_pass, forward_pass, quickened
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .checks.types import Data, Loss, Matrix, Rows
    from .network import Sequential

NUDGE = 1e-6
MOST_NUDGED = 40  # entries of one matrix


def check_gradients(net: Sequential, x: Data, y: Data, loss: str | Loss | None = None) -> float:
    """The worst gap between backpropagation's slopes and nudged ones, as a share of their size.

    It tries up to 40 entries of each matrix of weights, each row of biases, and the inputs. Right
    derivatives give less than 1e-4, and wrong ones usually more than 0.01. Give it a few rows.
    The layers run as in training, and are left as they were.

    >>> from math import cos, sin
    >>> from purenet import Activation, Dense, Sequential
    >>> for derivative in (cos, sin):
    ...     net = Sequential([Dense(3, Activation(sin, derivative)), Dense(1)], input_shape=2)
    ...     print(check_gradients(net, [[0.5, -1.0]], [2.0]) < 1e-4)
    True
    False
    """
    x, function = [list(row) for row in check_rows(x, "x")], choose_loss(loss, net.output)
    net.set_weights(net.weights, net.biases)  # so that no two rows are one list
    data, steps = Examples(net, x, y, function), quickened(net, net.steps_for(function, True))
    restore = restorer(net)

    def run() -> tuple[list[Rows], float, Matrix]:
        restore()
        tape = forward_pass(steps, x)
        value, d = batch_loss(function, tape[-1], data.y, data.importance)
        return tape, value, d

    net.set_training(True)
    try:
        tape, value, d = run()
        (dw, db), dx = backward_pass(steps, tape, d, to_inputs=True, frozen=True)
        if abs(run()[1] - value) > 0:
            raise ValueError(
                "a layer gives other outputs each time, so nudging shows nothing: "
                "draw its random numbers from self.rng, a purenet.rng.Rng"
            )
        values = list(net.weights) + [[b] for b in net.biases] + [x]
        pairs = zip(values, dw + [[row] for row in db] + [dx])
        least = 1e-5 * max(1.0, abs(value))  # below it, rounding rules
        return max([worst_gap(m, g, lambda: run()[1], least) for m, g in pairs if m and m[0]])
    finally:
        restore()
        net.set_training(False)


def restorer(net: Sequential) -> Callable[[], None]:
    """A function that puts the layers back as they are now, to draw the same random numbers."""
    checkpoint = Checkpoint(net.steps)
    held = [value for step in net.steps for value in getattr(step, "__dict__", {}).values()]
    held += [getattr(step, "rng", None) for step in net.steps]
    ours = [(rng, rng.state) for rng in held if isinstance(rng, Rng)]
    pythons = [(rng, rng.getstate()) for rng in held if hasattr(rng, "getstate")]

    def restore() -> None:
        checkpoint.restore()
        for rng, state in ours:
            rng.state = state
        for generator, its_state in pythons:
            generator.setstate(its_state)

    return restore


def worst_gap(matrix: Matrix, gradient: Rows, loss_now: Callable[[], float], least: float) -> float:
    width, size, slopes = len(matrix[0]), len(matrix) * len(matrix[0]), []
    if [len(row) for row in gradient] != [width] * len(matrix):
        raise ValueError(f"a gradient must have its matrix's shape, {len(matrix)}x{width}")
    for at in Rng(size).permutation(size)[:MOST_NUDGED]:
        i, j = divmod(at, width)
        value, losses = matrix[i][j], []
        try:
            for nudge in (NUDGE, -NUDGE):
                matrix[i][j] = value + nudge
                losses.append(loss_now())
        finally:
            matrix[i][j] = value
        slopes.append((gradient[i][j], (losses[0] - losses[1]) / (2 * NUDGE)))
    gaps = [abs(u - v) / max([least] + [abs(s) for _, s in slopes]) for u, v in slopes]
    return max([gap if gap >= 0 else float("inf") for gap in gaps])  # NaN is worst
