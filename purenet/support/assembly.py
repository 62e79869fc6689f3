"""Putting a network together: its layers connected and checked, and its weights in two lists."""

from __future__ import annotations

from ..activations import ACTIVATIONS, ReLU
from ..checks.arguments import (
    as_list,
    check_count,
    check_name,
    check_numbers,
    check_parameters,
    check_rows,
    check_sizes,
    is_sequence,
    no_others,
    shown,
)
from ..layers import Dense, Layer, size_of, starting_weights
from ..rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..checks.types import Data, Matrix, Shape, Vector

KERAS_METHODS = {
    "fit": "call fit(net, x, y), after `from purenet import fit`",
    "compile": "give loss=, optimizer= and metrics= to fit(net, x, y)",
    "add": "give all the layers at once, as in Sequential([Dense(8), Dense(2)], input_shape=4)",
    "save": "call save_model(net, path), from purenet.files",
    "get_weights": "read net.weights and net.biases",
}


class Assembly:
    """The parts of a `Sequential`.

    `steps` are the layers, each followed by its activation. `weights` and `biases` belong to the
    network, where anyone may edit or replace them; the layers are handed them before each use.
    """

    def __init__(
        self,
        layers: Sequence[Layer] = (),
        input_shape: int | Shape | None = None,
        seed: int = 0,
        init: str = "auto",
        **others: object,
    ) -> None:
        no_others("Sequential", others)
        self.layers: list[Layer] = list(as_list(layers, "layers"))
        if not self.layers:
            raise ValueError(f"a network needs layers: {KERAS_METHODS['add']}")
        self.shapes = [check_input_shape(input_shape)]  # of the inputs, then each layer's output
        self.steps: list[Layer] = []
        self.ends: list[int] = []  # where each layer's output is, on the tape of a prediction
        for i, layer in enumerate(self.layers):
            if not isinstance(layer, Layer):
                raise TypeError(f"layer {i + 1} is {shown(layer)}: give a layer, such as Dense(8)")
            try:
                self.append(layer)
            except ValueError as error:
                raise ValueError(f"layer {i + 1}, {type(layer).__name__}: {error}")
        self.sizes = [size_of(shape) for shape in self.shapes]
        if self.steps[-1].training_only:
            raise ValueError("the last layer would change the answers at random: move it earlier")
        self.output = activation_name(self.steps[-1])
        self.learners = [step for step in self.steps if len(step.w)]
        self.weight_shapes = [(len(s.w), len(s.w[0]), len(s.b)) for s in self.learners]
        self.start_weights(check_name(init, "init", ("auto", "normal", "zeros")), Rng(seed))
        self.epochs = 0  # how many have begun, so that each has a shuffle of its own
        self.packed_weights: Any = None
        self.optimizer: Any = None  # left by `fit`, for the next call to go on with

    def append(self, layer: Layer) -> None:
        shape, activation = self.shapes[-1], layer.activation
        if not isinstance(activation, Layer):
            kind = ACTIVATIONS[check_name(activation or "linear", "activation", ACTIVATIONS)]
            activation = kind() if kind else None
        for step in [layer, activation] if activation else [layer]:
            inputs = shape
            if getattr(step, "connected_to", None):
                raise ValueError("it is already in use, here or in another network: make a new one")
            shape = tuple(step.connect(inputs))
            if len(step.w) or shape != inputs or step.training_only:  # it may depend on its place
                setattr(step, "connected_to", inputs)  # noqa: B010
            if not isinstance(step, Dense) and not step.training_only:
                try_out(step, size_of(inputs), size_of(shape))
            self.steps.append(step)
        check_parameters(sum(map(parameter_count, self.steps)))
        self.shapes.append(shape)
        self.ends.append(len([step for step in self.steps if not step.training_only]))

    def start_weights(self, init: str, rng: Rng) -> None:
        self.weights: list[Matrix] = []
        for step, after in zip(self.steps, self.steps[1:] + self.steps[:1]):
            if isinstance(step, Dense) and init != "zeros":
                step.w = starting_weights(len(step.w), step.units, type(after) is ReLU, init, rng)
            if len(step.w):
                self.weights.append([list(row) for row in step.w])
        self.biases: list[Vector] = [list(step.b) for step in self.learners]
        self.hand_over(self.weights)

    def hand_over(self, weights: list[Any]) -> None:
        for step, w, b in zip(self.learners, weights, self.biases):
            step.w, step.b = w, b

    def ready_steps(self, training: bool = False) -> list[Layer]:
        self.check_weights(self.weights, self.biases)
        self.hand_over(self.weights)
        return [step for step in self.steps if training or not step.training_only]

    def check_weights(self, weights: list[Matrix], biases: list[Vector]) -> None:
        count = len(self.learners)
        if len(weights) != count or len(biases) != count:
            raise ValueError(
                f"got {len(weights)} weight matrices and {len(biases)} bias vectors: "
                f"give {count} of each, one for every layer that has weights"
            )
        for i, (k, n, units) in enumerate(self.weight_shapes):
            if len(weights[i]) != k or set(map(len, weights[i])) != {n}:
                raise ValueError(f"weights[{i}] must have {k} rows of {n} numbers")
            if len(biases[i]) != units:
                raise ValueError(f"biases[{i}] must have {units} numbers")

    def checked_copy(self, weights: Data, biases: Data) -> tuple[list[Matrix], list[Vector]]:
        w = [check_rows(m, f"weights[{i}]") for i, m in enumerate(as_list(weights, "weights"))]
        b = [check_numbers(v, f"biases[{i}]") for i, v in enumerate(as_list(biases, "biases"))]
        self.check_weights(w, b)
        return [as_floats(matrix) for matrix in w], as_floats(b)

    def set_weights(self, weights: Data, biases: Data) -> None:
        """Take a copy of these, which may be arrays."""
        self.weights[:], self.biases[:] = self.checked_copy(weights, biases)
        self.hand_over(self.weights)

    def summary(self) -> str:
        """A table of the layers, the shapes of their outputs, and their parameters."""
        rows = [("layer", "output", "activation", "parameters")]
        rows.append(("input", shape_text(self.shapes[0]), "", ""))
        for layer, shape in zip(self.layers, self.shapes[1:]):
            bend = layer.activation or ""
            name = bend if isinstance(bend, str) else type(bend).__name__
            count = f"{parameter_count(layer):,}"
            rows.append((type(layer).__name__, shape_text(shape), name, count))
        rows.append(("total", "", "", f"{sum(map(parameter_count, self.learners)):,}"))
        return "\n".join([f"{a:<9} {b:>8} {c:<10} {d:>10}".rstrip() for a, b, c, d in rows])

    def __getattr__(self, name: str) -> list[Matrix]:
        """Asked only for what is missing. While the weights are packed, `weights` is."""
        if name == "weights":
            weights: list[Matrix] = self.packed_weights.unpacked()
            self.weights = weights
            return weights
        hint = f": {KERAS_METHODS[name]}" if name in KERAS_METHODS else ""
        raise AttributeError(f"a network has no {name}{hint}")


def as_floats(rows: Matrix) -> Matrix:
    return [list(map(float, row)) for row in rows]


def check_input_shape(shape: Any) -> Shape:
    if shape is None:
        raise TypeError(
            "Sequential needs input_shape: the length of a row, or (height, width, channels)"
        )
    sizes = as_list(shape, "input_shape") if is_sequence(shape) else [shape]
    if not 1 <= len(sizes) <= 3:
        raise ValueError(f"input_shape must be a number or (height, width, channels), not {shape}")
    return tuple([check_count(n, "input_shape") for n in sizes] + [1] * (len(sizes) == 2))


def try_out(step: Layer, inputs: int, outputs: int) -> None:
    """Rows of another length than `connect` promised would be cut short in silence."""
    lengths = [len(row) for row in step.forward([[0.5] * inputs])]
    if lengths != [outputs]:
        raise ValueError(
            f"forward must give a row of {outputs} for each row; "
            "for another length, return its shape from connect"
        )


def activation_name(step: Layer) -> str:
    names = [name for name, kind in ACTIVATIONS.items() if kind is type(step)]
    return names[0] if names else "linear"


def parameter_count(layer: Layer) -> int:
    return len(layer.w) and len(layer.w) * len(layer.w[0]) + len(layer.b)


def shape_text(shape: Shape) -> str:
    return "x".join(map(str, shape))


def dense_layers(sizes: Data, hidden: str, output: str) -> tuple[list[Layer], int]:
    """An MLP's layers, and its number of inputs."""
    sizes = check_sizes(sizes)
    check_name(hidden, "hidden activation", set(ACTIVATIONS) - {"softmax"})
    check_name(output, "output activation", ACTIVATIONS)
    layers: list[Layer] = [Dense(units, hidden) for units in sizes[1:-1]]
    return layers + [Dense(sizes[-1], output)], sizes[0]
