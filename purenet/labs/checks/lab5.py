"""The trials of lab 5."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp

from ... import network
from ...activations import Activation, ReLU
from ...layers import Dense, Layer
from ...matrix import matmul, scaled
from ..solutions.lab1 import Matrix
from ..trials import NO_RETURN, Step, Trial
from .inputs import numbers
from .lab1 import UNCHANGED

SHAPES = [(1, 1, 1), (1, 2, 2), (2, 3, 2), (4, 5, 6)]  # examples, inputs, units


def dense_twins(k: int, n: int, name: str = "layer") -> tuple[str, Dense]:
    """The lines that make the student's layer, and the engine's with the same weights."""
    layer = Dense(n)
    layer.w, layer.b = numbers(k, n), numbers(1, n, 10)[0]
    return f"{name} = Dense({k}, {n})\n{name}.w, {name}.b = {layer.w}, {layer.b}\n", layer


def dense_forward() -> Iterator[Trial]:
    for m, k, n in SHAPES:
        (code, layer), x = dense_twins(k, n), numbers(m, k, 20)
        hint, no_biases = "Use matmul, then add_row.", [(matmul(x, layer.w), "Add the biases.")]
        yield Trial(code + f"layer.forward({x})", layer.forward(x), hint, no_biases)


def dense_backward() -> Iterator[Trial]:
    for m, k, n in SHAPES:
        (code, layer), x, dz = dense_twins(k, n), numbers(m, k, 20), numbers(m, n, 30)
        code += f"x, dz = {x}, {dz}\nlayer.backward(x, layer.forward(x), dz)"
        hint = "Multiply dz by the transpose of self.w, in that order. dX has the shape of x."
        yield Trial(code, layer.backward(x, layer.forward(x), dz), hint)


def dense_gradients() -> Iterator[Trial]:
    for m, k, n in SHAPES:
        (code, layer), x, dz = dense_twins(k, n), numbers(m, k, 20), numbers(m, n, 30)
        code += f"dw, db = layer.gradients({x}, {dz})\n"
        dw, db = layer.gradients(x, dz)
        mean = [(scaled(dw, 1 / m), "Do not divide by m here: the loss has done that already.")]
        yield Trial(code + "dw", dw, "Return (dW, db). dW is the transpose of x, times dz.", mean)
        yield Trial(code + "db", db, "db is column_sums(dz).")


def relu_forward() -> Iterator[Trial]:
    for z in ([[2.0, -3.0]], [[1e-5, -1e-5]], numbers(5, 4)):
        yield Trial(f"ReLU().forward({z})", ReLU().forward(z), "Each entry is max(0, entry).")
    yield Trial("z = [[-3]]\nReLU().forward(z)\nz", [[-3]], UNCHANGED)


def relu_backward() -> Iterator[Trial]:
    for z, da in [
        ([[2.0, -3.0]], [[-5.0, 7.0]]),
        ([[0.0], [1e-5]], [[5.0], [7.0]]),
        (numbers(5, 4), numbers(5, 4, 1)),
    ]:
        a = ReLU().forward(z)
        mistakes = [
            (ReLU().forward(da), "Look at the sign of z, not of da."),
            ([[float(v > 0) for v in row] for row in z], "Those are slopes. Multiply them by da."),
        ]
        hint = "Pass da's entry on where z's is above 0. Elsewhere, and at 0 itself, give 0."
        yield Trial(f"ReLU().backward({z}, {a}, {da})", ReLU().backward(z, a, da), hint, mistakes)
    yield Trial("da = [[5]]\nReLU().backward([[-3]], [[0]], da)\nda", [[5]], UNCHANGED)


def stacks() -> Iterator[tuple[str, list[Layer], Matrix]]:
    """The lines that make the student's `layers`; the engine's layers; and an x."""
    (first_code, first), (last_code, last) = dense_twins(1, 3, "first"), dense_twins(3, 1, "last")
    code = first_code + last_code
    yield first_code + "layers = [first]\n", [first], [[2.0]]
    yield code + "layers = [first, last]\n", [first, last], [[2.0]]
    yield code + "layers = [first, ReLU(), last]\n", [first, ReLU(), last], [[2.0]]
    # On the way back, this layer needs both its input and its output: f = z·exp(z).
    own = Activation(lambda z: z * exp(z), lambda z: exp(z) + z * exp(z))
    code += (
        "own, each = Layer(), lambda f, *ms: [list(map(f, *rows)) for rows in zip(*ms)]\n"
        "own.forward = lambda z: each(lambda z: z * exp(z), z)\n"
        "own.backward = lambda z, a, da: each(lambda z, a, da: (exp(z) + a) * da, z, a, da)\n"
        "layers = [first, own, last, first, own, ReLU(), last]\n"
    )
    layers = [first, own, last, first, own, ReLU(), last]
    yield "from math import exp\n" + code, layers, numbers(5, 1)


def forward_pass() -> Iterator[Trial]:
    for code, layers, x in stacks():
        tape = network.forward_pass(layers, x)
        hint = "Give each layer the last entry of the tape, and append its output."
        no_x = [(tape[1:], "The tape must begin with x itself.")]
        yield Trial(code + f"forward_pass(layers, {x})", tape, hint, no_x)


def backward_pass() -> Iterator[Trial]:
    for code, layers, x in stacks():
        tape = network.forward_pass(layers, x)
        d = numbers(len(x), len(tape[-1][0]), 30)
        ds = [network.backward_pass(layers[i:], tape[i:], d, True)[1] for i in range(len(tape))]
        mistakes = [
            (ds, "Leave out the gradient of x: one entry for each layer's output."),
            (ds[:0:-1], "Yours runs from the last layer to the first: reverse it."),
        ]
        hint = "Entry i - 1 is layers[i].backward(tape[i], tape[i + 1], entry i)."
        code += f"backward_pass(layers, forward_pass(layers, {x}), {d})"
        yield Trial(code, ds[1:], hint, mistakes)


F = "f = lambda v: MyLayer().forward([[v]])[0][0]\n"


def own_forward() -> Iterator[Trial]:
    for z in ([[0.5, -1.5], [2.0, 0.1]], numbers(5, 4)):
        yield Trial(
            F + f"MyLayer().forward({z})",
            lambda names, z=z: [list(map(names["f"], row)) for row in z],
            "Return a matrix of the same shape, with the same f applied to each entry.",
            errors=[("NoneType", NO_RETURN)],
        )
    hint = "Your f is a straight line, so two layers with it between would equal one. Bend it."
    yield Trial(F + "abs(f(-1.3) + f(2.1) - 2 * f(0.4)) > 1e-6", True, hint)


def own_backward() -> Iterator[Trial]:
    for z, da, hint in [
        ([[0.7]], [[1.0]], "With da = 1, the result is the slope. Differentiate your f again."),
        ([[-0.7]], [[1.0]], "Your slope is right for a positive z. Look at a negative one."),
        ([[0.7]], [[3.0]], "The chain rule: multiply the slope by da's entry."),
        (numbers(5, 4), numbers(5, 4, 1), "Pair each entry of z with the same entry of da."),
    ]:
        yield Trial(
            F + "slope = lambda v: (f(v + 1e-6) - f(v - 1e-6)) / 2e-6\n"
            f"z, da = {z}, {da}\nMyLayer().backward(z, MyLayer().forward(z), da)",
            lambda names: [
                [d * names["slope"](v) for v, d in zip(vs, ds)]
                for vs, ds in zip(names["z"], names["da"])
            ],
            hint,
        )


STEPS: list[Step] = [
    ("Dense.forward", dense_forward),
    ("Dense.backward", dense_backward),
    ("Dense.gradients", dense_gradients),
    ("ReLU.forward", relu_forward),
    ("ReLU.backward", relu_backward),
    ("forward_pass", forward_pass),
    ("backward_pass", backward_pass),
    ("MyLayer.forward", own_forward),
    ("MyLayer.backward", own_backward),
]
