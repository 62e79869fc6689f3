"""A network is layers in a row. It runs through them forward to answer, and backward to learn."""

from __future__ import annotations

from math import ceil

from .activations import ACTIVATIONS, ReLU, Sigmoid, Softmax, Tanh
from .checks.arguments import as_list, check_name, no_others, no_such_method, shown
from .checks.inputs import check_inputs, check_outputs
from .checks.shapes import (
    check_connect,
    check_fit,
    check_input_shape,
    check_one_each,
    check_output,
    check_pair,
    check_parameters,
    check_result,
    check_shapes,
    check_sizes,
    float_parameters,
    size_of,
)
from .convolution import Conv2D, Flatten, MaxPool2D
from .data import Examples
from .layers import Dense, Dropout, Layer, starting_weights
from .losses import CROSSENTROPY_FOR, batch_loss, choose_loss
from .matrix import as_lists
from .measures import Measures
from .packed.predicting import fast_outputs
from .packed.steps import in_floats
from .rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .checks.inputs import Inputs
    from .checks.types import Data, Gradients, Loss, Matrix, Metric, Row, Rows, Shape, Vector

BUILT_IN = (Dense, Dropout, Conv2D, MaxPool2D, Flatten, ReLU, Sigmoid, Tanh, Softmax)


def forward_pass(steps: list[Layer], x: Rows) -> list[Rows]:
    """The *tape*: X, then each step's output in turn, kept for the way back."""
    tape = [x]
    for step in steps:
        x = check_output(step, x, step.forward(x))
        tape.append(x)
    return tape


def backward_pass(
    steps: list[Layer], tape: list[Rows], d: Rows, to_inputs: bool = False, frozen: bool = False
) -> tuple[Gradients, Rows]:
    """Backpropagation: from the last output's gradient d, the chain rule back through each step.

    Returns the dW and db of each step that learns (`frozen` ones too, if asked), and the last d.
    Training has no use for the inputs' own gradient, so it stops at the first such step.
    """
    dw: list[Rows] = []
    db: list[Vector] = []
    first = 0
    while not (to_inputs or first == len(steps) or steps[first].learns(frozen)):
        first += 1
    for i in range(len(steps) - 1, first - 1, -1):
        step, x, output = steps[i], tape[i], tape[i + 1]
        if step.learns(frozen):
            w_gradient, b_gradient = check_pair(step, step.gradients(x, d))
            dw, db = [w_gradient] + dw, [b_gradient] + db
        if i > first or to_inputs:
            # Its dX is the d_output of the step before.
            d = check_result(step, "backward", step.backward(x, output, d), x)
    return (dw, db), d


def backpropagate(
    steps: list[Layer], loss: Loss, x: Rows, y: Rows, importance: Row
) -> tuple[float, Rows, Gradients]:
    """Forward, judge, backward: the loss, the outputs and the gradients of one batch."""
    tape = forward_pass(steps, x)
    value, d = batch_loss(loss, tape[-1], y, importance)
    return value, tape[-1], backward_pass(steps, tape, d)[0]


class PerLayer(list):  # type: ignore[type-arg]
    """The list of some layers' `w`, or of their `b`. Assigning to it assigns to the layer."""

    def __init__(self, layers: list[Layer], name: str) -> None:
        self.layers, self.name = layers, name
        super().__init__([layer.w if name == "w" else layer.b for layer in layers])

    def __setitem__(self, k: Any, value: Any) -> None:
        values = list(PerLayer(self.layers, self.name))
        values[k] = value
        for layer, each in zip(self.layers, check_one_each(values, len(self.layers))):
            each = as_list(each, self.name)
            layer.w, layer.b = (each, layer.b) if self.name == "w" else (layer.w, each)
        super().__init__(values)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # a copy is a plain list


def per_layer(name: str) -> Any:
    def get(net: Sequential) -> PerLayer:
        for layer in net.learners:
            layer.w, layer.b = as_lists(layer.w), as_list(layer.b, "biases")
        return PerLayer(net.learners, name)

    def put(net: Sequential, values: Data) -> None:
        PerLayer(net.learners, name)[:] = values

    return property(get, put)


class Sequential:
    """A network of these layers, for inputs of this shape.

    Its `steps` are the layers, each followed by its activation. Those that have weights or biases
    are its `learners`. With `fast=False`, all its arithmetic is the code that you are reading.

    >>> from purenet import Dense
    >>> net = Sequential([Dense(1)], input_shape=2)
    >>> net.weights[0], net.biases[0] = [[3.0], [4.0]], [0.5]
    >>> net.predict([[1, 10]])
    [[43.5]]
    """

    weights: list[Matrix] = per_layer("w")  # net.weights[k] is net.learners[k].w
    biases: list[Vector] = per_layer("b")

    def __init__(
        self,
        layers: Sequence[Layer] = (),
        input_shape: int | Shape | None = None,
        seed: int = 0,
        init: str = "auto",
        fast: bool = True,
        **others: object,
    ) -> None:
        no_others("Sequential", others)
        check_name(init, "init", ("auto", "normal", "zeros"))
        self.layers: list[Layer] = list(as_list(layers, "layers"))
        if not self.layers:
            raise ValueError("a network needs layers, as in Sequential([Dense(2)], input_shape=4)")
        self.shapes = [check_input_shape(input_shape)]  # of the inputs, then each layer's output
        self.steps: list[Layer] = []
        self.ends: list[int] = []  # where each layer's output is, on the tape of a prediction
        rng = Rng(seed)
        for i, layer in enumerate(self.layers):
            if not isinstance(layer, Layer):
                raise TypeError(f"layer {i + 1} is {shown(layer)}: give a layer, such as Dense(8)")
            try:
                self.shapes.append(
                    add_steps(self.steps, self.layers[i:], self.shapes[i], init, rng)
                )
            except ValueError as error:
                raise ValueError(f"layer {i + 1}, {type(layer).__name__}: {error}")
            self.ends.append(len([step for step in self.steps if not step.training_only]))
        if self.steps[-1].training_only:
            raise ValueError("the last layer would change the answers at random: move it earlier")
        self.built = self.layers[:]
        self.sizes = list(map(size_of, self.shapes))
        self.learners = [step for step in self.steps if step.learns(True)]
        self.weight_shapes = list(map(weight_shape, self.learners))
        names = [name for name, kind in ACTIVATIONS.items() if kind is type(self.steps[-1])]
        self.output = names[0] if names else "linear"
        self.fast = fast
        self.epochs = 0  # how many have begun, so that each has a shuffle of its own
        self.optimizer: Any = None  # left by `fit`, for the next call to go on with
        self.set_training(False)

    def set_training(self, training: bool) -> None:
        for step in self.steps:
            step.training = training

    def ready_steps(self, training: bool = False) -> list[Layer]:
        """The steps that predict, or those that train. Anyone may have edited their weights."""
        if self.layers != self.built:
            raise ValueError("net.layers has changed: build a new Sequential from them")
        self.set_training(False)
        check_fit(zip(self.weights, self.biases), self.weight_shapes)
        return [step for step in self.steps if training or not step.training_only]

    def steps_for(self, loss: Loss, training: bool = False) -> list[Layer]:
        """The steps whose output the loss judges: a cross-entropy does the last one itself."""
        steps = self.ready_steps(training)
        return steps[:-1] if loss in CROSSENTROPY_FOR.values() else steps

    def predict(self, x: Data) -> Matrix:
        """One row of outputs for each row of x."""
        x = check_inputs(x, self.sizes[0], allow_none=True)
        outputs = outputs_of(self, self.ready_steps(), x, tolerance=1e-7)
        return [check_outputs(row, i) for i, row in enumerate(outputs)]

    def layer_outputs(self, x: Data) -> list[Matrix]:
        """A matrix for each layer: its outputs, after its activation."""
        steps, x = quickened(self, self.ready_steps()), check_inputs(x, self.sizes[0])
        tapes = [forward_pass(steps, chunk.lists()) for chunk in in_chunks(self, x)]
        return [[list(row) for tape in tapes for row in tape[end]] for end in self.ends]

    def loss(self, x: Data, y: Data, loss: str | Loss | None = None) -> float:
        """The mean loss over the rows of x."""
        loss = choose_loss(loss, self.output)
        data = Examples(self, x, y, loss)
        outputs = outputs_of(self, self.steps_for(loss), data.x, tolerance=0.0)
        return batch_loss(loss, outputs, data.y, data.importance)[0]

    def evaluate(
        self, x: Data, y: Data, loss: str | Loss | None = None, metrics: Sequence[Metric] = ()
    ) -> dict[str, float]:
        """The loss, the accuracy (or for numbers the mean absolute error), and any `metrics`."""
        loss = choose_loss(loss, self.output)
        data = Examples(self, x, y, loss)
        return self.measure(data, loss, Measures(self.output, loss, data.y, metrics, "mae"))

    def measure(self, data: Examples, loss: Loss, measures: Measures) -> dict[str, float]:
        outputs = outputs_of(self, self.steps_for(loss), data.x, tolerance=1e-5)
        measures.add(batch_loss(loss, outputs, data.y, data.importance)[0], outputs, data.y)
        return measures.figures()

    def gradients(
        self, x: Data, y: Data, loss: str | Loss | None = None
    ) -> tuple[list[Matrix], list[Vector]]:
        """The gradient of that loss: (dW for each layer that has weights, db likewise)."""
        dw, db = all_gradients(self, x, y, loss, False)[0]
        return [list(map(list, matrix)) for matrix in dw], db

    def input_gradients(self, x: Data, y: Data, loss: str | Loss | None = None) -> Matrix:
        """dX: how fast that loss grows with each input of each row."""
        return list(map(list, all_gradients(self, x, y, loss, True)[1]))

    def set_weights(self, weights: Data, biases: Data) -> None:
        """Take a copy of these, which may be arrays."""
        weights, biases = float_parameters(weights, biases)
        for each in (weights, biases):
            check_one_each(each, len(self.learners))
        check_fit(zip(weights, biases), self.weight_shapes)
        self.weights, self.biases = weights, biases
        self.set_training(False)

    def summary(self) -> str:
        """A table of the layers, the shapes of their outputs, and their parameters."""
        shapes = ["x".join(map(str, shape)) for shape in self.shapes]
        rows = [("layer", "output", "activation", "parameters"), ("input", shapes[0], "", "")]
        for layer, shape in zip(self.layers, shapes[1:]):
            bend = layer.activation or ""
            name = bend if isinstance(bend, str) else type(bend).__name__
            rows.append((type(layer).__name__, shape, name, f"{parameter_count([layer]):,}"))
        rows.append(("total", "", "", f"{parameter_count(self.learners):,}"))
        lines = [f"{a:<9} {b:>8} {c:<10} {d:>10}".rstrip() for a, b, c, d in rows]
        return Unquoted("\n".join(lines))

    def __repr__(self) -> str:
        return str(self.summary())

    def __getattr__(self, name: str) -> Any:
        raise no_such_method(name)


def outputs_of(net: Sequential, steps: list[Layer], x: Inputs, tolerance: float) -> Matrix:
    """The last step's outputs. If the network is fast, they may be off by `tolerance`."""
    chunks = in_chunks(net, x)
    if net.fast:
        return fast_outputs(forward_pass, steps, BUILT_IN, chunks, tolerance)
    return [list(row) for chunk in chunks for row in forward_pass(steps, chunk.lists())[-1]]


def in_chunks(net: Sequential, x: Inputs) -> list[Inputs]:
    """A few hundred rows at a time, so that the tape stays small."""
    count = len(x.rows)
    parts = ceil(count / max(1, min(512, 400_000 // max(net.sizes))))
    return [x.some(range(count * i // parts, count * (i + 1) // parts)) for i in range(parts)]


def quickened(net: Sequential, steps: list[Layer]) -> list[Layer]:
    """The same steps; for a fast network, with a quicker product of the same floats."""
    if net.fast:
        return in_floats(steps, BUILT_IN)
    return steps


def all_gradients(
    net: Sequential, x: Data, y: Data, loss: str | Loss | None, to_inputs: bool
) -> tuple[Gradients, Rows]:
    loss = choose_loss(loss, net.output)
    data, steps = Examples(net, x, y, loss), quickened(net, net.steps_for(loss))
    tape = forward_pass(steps, data.x.lists())
    d = batch_loss(loss, tape[-1], data.y, data.importance)[1]
    return backward_pass(steps, tape, d, to_inputs, frozen=True)


class Unquoted(str):
    """Text that a notebook or a prompt shows as it would be printed."""

    def __repr__(self) -> str:
        return str(self)


def add_steps(steps: list[Layer], layers: list[Layer], shape: Shape, init: str, rng: Rng) -> Shape:
    """Add the first of these layers, and its activation. Returns the shape that comes out."""
    layer, activation = layers[0], layers[0].activation
    if not isinstance(activation, Layer):
        kind = ACTIVATIONS[check_name(activation or "linear", "activation", ACTIVATIONS)]
        activation = kind() if kind else None
    is_new = not layer.connected  # one from another network keeps what it has learned
    for step in [layer, activation] if activation else [layer]:
        shape = connect(step, shape, step in steps)
        steps.append(step)
    check_parameters(parameter_count(steps))
    if is_new and isinstance(layer, Dense) and init != "zeros":
        after = [activation] if activation else layers[1:2]
        before_relu = ReLU in map(type, after)
        layer.w = starting_weights(len(layer.w), layer.units, before_relu, init, rng)
    return shape


def connect(step: Layer, shape: Shape, is_repeat: bool) -> Shape:
    """The shape that comes out of a step. One that depends on its place is connected only once."""
    if step.connected:
        before, after = step.connected
        if step.learns(True) or step.training_only or before != after:
            if is_repeat:
                raise ValueError("it is already in use in this network: make a new one")
            if shape != before:
                raise ValueError(
                    f"it was built for the shape {before}, not {shape}: make a new one"
                )
        if shape == before:
            return after
    step.connected = shape, check_connect(step, step.connect(shape))
    return step.connected[1]


def weight_shape(layer: Layer) -> Shape:
    """The rows and the columns of its weights, and its count of biases."""
    return len(layer.w), len(layer.w) and len(layer.w[0]), len(layer.b)


def parameter_count(layers: list[Layer]) -> int:
    return sum([k * n + biases for k, n, biases in map(weight_shape, layers)])


class MLP(Sequential):
    """The multilayer perceptron: `sizes[0]` inputs, then a Dense layer for each other size."""

    def __init__(
        self,
        sizes: Sequence[int],
        hidden: str = "relu",
        output: str = "softmax",
        seed: int = 0,
        init: str = "auto",
        fast: bool = True,
    ) -> None:
        sizes = check_sizes(sizes)
        self.hidden = check_name(hidden, "hidden activation", set(ACTIVATIONS) - {"softmax"})
        check_name(output, "output activation", ACTIVATIONS)
        layers = [Dense(units, hidden) for units in sizes[1:-1]] + [Dense(sizes[-1], output)]
        Sequential.__init__(self, layers, sizes[0], seed, init, fast)


def from_weights(weights: Data, biases: Data, hidden: str = "relu", output: str = "softmax") -> MLP:
    """An MLP with a copy of these weights: `weights[layer][i][j]` leads from input i to unit j."""
    weights, biases = float_parameters(weights, biases)
    net = MLP(check_shapes(weights, biases), hidden, output, init="zeros")
    net.set_weights(weights, biases)
    return net
