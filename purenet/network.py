"""A network is layers in a row. It runs through them forward to answer, and backward to learn."""

from __future__ import annotations

from .checks.arguments import as_list, check_numbers, check_rows, check_shapes
from .layers import Layer
from .losses import CROSSENTROPY_FOR, batch_loss, choose_loss
from .matrix import alike
from .support.assembly import Assembly, dense_layers
from .support.examples import Examples, check_inputs, dense_rows
from .support.measures import Measures
from .support.outputs import check_outputs, in_chunks, outputs_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .checks.types import Data, Gradients, Loss, Matrix, Metric, Row, Rows, Vector


def forward_pass(steps: list[Layer], x: Rows) -> list[Rows]:
    """The *tape*: X, then each step's output in turn, kept for the way back.

    Read `alike(x, a)` as just `a`: it only keeps a fast run fast.
    """
    tape = [x]
    for step in steps:
        tape.append(alike(x, step.forward(tape[-1])))
    return tape


def backward_pass(
    steps: list[Layer], tape: list[Rows], d: Rows, to_inputs: bool = False
) -> tuple[Gradients, Rows]:
    """Backpropagation: from the last output's gradient d, the chain rule back through each step.

    Returns every dW and db, and the last d. The inputs' own gradient is of no use in training.
    """
    dw: list[Rows] = []
    db: list[Vector] = []
    for i in range(len(steps) - 1, -1, -1):
        step, x, output = steps[i], tape[i], tape[i + 1]
        d = alike(x, d)
        if len(step.w):  # it has weights
            w_gradient, b_gradient = step.gradients(x, d)
            dw, db = [w_gradient] + dw, [b_gradient] + db
        if i > 0 or to_inputs:
            d = step.backward(x, output, d)  # its dX is the d_output of the step before
    return (dw, db), d


def backpropagate(
    steps: list[Layer], loss: Loss, x: Rows, y: Rows, importance: Row
) -> tuple[float, Rows, Gradients]:
    """Forward, judge, backward: the loss, the outputs and the gradients of one batch."""
    tape = forward_pass(steps, x)
    value, d = batch_loss(loss, tape[-1], y, importance)
    return value, tape[-1], backward_pass(steps, tape, d)[0]


class Sequential(Assembly):
    """A network of these layers, for inputs of this shape. `Assembly` connects and checks them.

    >>> from purenet import Dense
    >>> net = Sequential([Dense(1)], input_shape=2)
    >>> net.weights[0], net.biases[0] = [[3.0], [4.0]], [0.5]
    >>> net.predict([[1, 10]])
    [[43.5]]
    """

    def predict(self, x: Data) -> Matrix:
        """One row of outputs for each row of x."""
        x = check_inputs(x, self.sizes[0], allow_none=True)
        outputs = outputs_of(forward_pass, self.ready_steps(), x, self, tolerance=1e-7)
        return [check_outputs(row, i) for i, row in enumerate(outputs)]

    def layer_outputs(self, x: Data) -> list[Matrix]:
        """A matrix for each layer: its outputs, after its activation."""
        steps, x = self.ready_steps(), check_inputs(x, self.sizes[0])
        tapes = [forward_pass(steps, dense_rows(rows)) for rows in in_chunks(x, self)]
        return [[list(row) for tape in tapes for row in tape[end]] for end in self.ends]

    def steps_for(self, loss: Loss, training: bool = False) -> list[Layer]:
        """The steps whose output the loss judges: a cross-entropy does the last one itself."""
        steps = self.ready_steps(training)
        return steps[:-1] if loss in CROSSENTROPY_FOR.values() else steps

    def loss(self, x: Data, y: Data, loss: str | Loss | None = None) -> float:
        """The mean loss over the rows of x."""
        loss = choose_loss(loss, self.output)
        data = Examples(self, x, y, loss)
        outputs = outputs_of(forward_pass, self.steps_for(loss), data.x, self, tolerance=0.0)
        return batch_loss(loss, outputs, data.y, data.importance)[0]

    def evaluate(
        self, x: Data, y: Data, loss: str | Loss | None = None, metrics: Sequence[Metric] = ()
    ) -> dict[str, float]:
        """The loss, the accuracy (or for numbers the mean absolute error), and any `metrics`."""
        loss = choose_loss(loss, self.output)
        data = Examples(self, x, y, loss)
        return self.measure(data, loss, Measures(self.output, loss, data.y, metrics, "mae"))

    def measure(self, data: Examples, loss: Loss, measures: Measures) -> dict[str, float]:
        outputs = outputs_of(forward_pass, self.steps_for(loss), data.x, self, tolerance=1e-5)
        measures.add(batch_loss(loss, outputs, data.y, data.importance)[0], outputs, data.y)
        return measures.figures()

    def gradients(
        self, x: Data, y: Data, loss: str | Loss | None = None
    ) -> tuple[list[Matrix], list[Vector]]:
        """The gradient of that loss: (dW for each layer with weights, db likewise)."""
        dw, db = self.all_gradients(x, y, loss, False)[0]
        return [list(map(list, matrix)) for matrix in dw], db

    def input_gradients(self, x: Data, y: Data, loss: str | Loss | None = None) -> Matrix:
        """dX: how fast that loss grows with each input of each row."""
        return list(map(list, self.all_gradients(x, y, loss, True)[1]))

    def all_gradients(
        self, x: Data, y: Data, loss: str | Loss | None, to_inputs: bool
    ) -> tuple[Gradients, Rows]:
        loss = choose_loss(loss, self.output)
        data, steps = Examples(self, x, y, loss), self.steps_for(loss)
        tape = forward_pass(steps, dense_rows(data.x))
        d = batch_loss(loss, tape[-1], data.y, data.importance)[1]
        return backward_pass(steps, tape, d, to_inputs)


class MLP(Sequential):
    """The multilayer perceptron: `sizes[0]` inputs, then a Dense layer for each other size."""

    def __init__(
        self,
        sizes: Sequence[int],
        hidden: str = "relu",
        output: str = "softmax",
        seed: int = 0,
        init: str = "auto",
    ) -> None:
        layers, inputs = dense_layers(sizes, hidden, output)
        Sequential.__init__(self, layers, inputs, seed, init)
        self.hidden = hidden


def from_weights(weights: Data, biases: Data, hidden: str = "relu", output: str = "softmax") -> MLP:
    """An MLP with a copy of these weights: `weights[layer][i][j]` leads from input i to unit j."""
    w = [check_rows(m, f"weights[{i}]") for i, m in enumerate(as_list(weights, "weights"))]
    b = [check_numbers(v, f"biases[{i}]") for i, v in enumerate(as_list(biases, "biases"))]
    net = MLP(check_shapes(w, b), hidden, output, init="zeros")
    net.set_weights(w, b)
    return net
