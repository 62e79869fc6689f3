"""The trials of lab 3."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...activations import Sigmoid, sigmoid
from ...losses import batch_loss
from ...matrix import add_scaled, scaled
from ...network import MLP
from ...network import forward_pass as engine_forward_pass
from ..solutions.lab1 import Matrix
from ..trials import Step, Trial
from .inputs import numbers, one_hots
from .lab2 import DEEP, twins


def quadratic_cost(a: Sequence[float], y: Sequence[float]) -> tuple[float, list[float]]:
    errors = [v - t for v, t in zip(a, y)]
    return sum(e * e for e in errors) / 2, errors


def forward_pass() -> Iterator[Trial]:
    for m, sizes in [(1, (1, 1)), (2, (2, 3, 1)), (7, DEEP)]:
        (code, net), x = twins(*sizes), numbers(m, sizes[0], 20)
        tape = engine_forward_pass(net.ready_steps(), x)
        code += f"zs, activations = net.forward_pass({x})\n"
        hint = "Return (zs, activations). Each Z is X.W + b, before the sigmoid."
        yield Trial(code + "zs", tape[1::2], hint)
        no_x = [(tape[2::2], "The list must begin with x itself.")]
        yield Trial(code + "activations", tape[::2], "It is x, then the sigmoid of each Z.", no_x)


def cost_gradient() -> Iterator[Trial]:
    for m, n in [(1, 1), (2, 1), (2, 3), (5, 4)]:
        a, y = numbers(m, n), one_hots(m, n) if m < 5 else numbers(m, n, 1)
        da = batch_loss(quadratic_cost, a, y, [1.0] * m)[1]
        mistakes = [
            (scaled(da, -1), "The sign is wrong: it is a - y."),
            (scaled(da, m), "Divide by m, the number of rows."),
        ]
        code = f"NeuralNetwork([1, {n}]).cost_gradient({a}, {y})"
        yield Trial(code, da, "Each entry is (a[i][j] - y[i][j]) / len(a).", mistakes)


def through_activation() -> Iterator[Trial]:
    for m, n in [(1, 1), (2, 3), (5, 4)]:
        z, da, layer = numbers(m, n), numbers(m, n, 1), Sigmoid()
        a = layer.forward(z)
        yield Trial(
            f"NeuralNetwork([1, {n}]).through_activation({z}, {da})",
            layer.backward(z, a, da),
            "Multiply matching entries of da and self.activation_function_derivative(z).",
            [(layer.backward(z, a, [[1.0] * n] * m), "Those are the slopes. Multiply them by da.")],
        )


def one_unit(code: str, net: MLP, x: Matrix, y: Sequence[Sequence[float]]) -> Iterator[Trial]:
    """With one example and one unit, db is dZ. So a wrong dZ can be told from a wrong dW."""
    (dws, dbs), ((a,),) = net.gradients(x, y, quadratic_cost), net.predict(x)
    dz, s = dbs[0][0], sigmoid(a)
    from_a = [
        ([[(a - y[0][0]) * s * (1 - s)]], "Give through_activation the layer's Z and not its A.")
    ]
    hint = "db is column_sums(dZ), and dZ is through_activation(zs[i], dA)."
    yield Trial(code + "dbs", dbs, hint, from_a)
    hint = "Your dZ is right. dW is matmul(transpose(activations[i]), dZ)."
    from_output = [([[[a * dz]]], "dW uses the layer's input, activations[i], not its output.")]
    yield Trial(code + "dws", dws, hint, from_output)


def backpropagate() -> Iterator[Trial]:
    cases = [
        (1, (1, 1), "dZ is through_activation(zs[i], dA); dW is matmul(transpose(X), dZ)."),
        (2, (2, 1), "dW is matmul(transpose(X), dZ). cost_gradient has divided by m already."),
        (1, (1, 1, 1), "Layer i's X is activations[i]. The dA before it uses layer i's own W."),
        (2, (2, 3, 2), "The dA of the layer before is matmul(dZ, transpose(W))."),
        (1, (1, 2, 2, 1), "Loop over all the layers, however many there are."),
        (7, DEEP, "Keep every row of x and y, in its order, and every unit of every layer."),
    ]
    for m, sizes, hint in cases:
        (code, net), x, y = twins(*sizes), numbers(m, sizes[0], 20), one_hots(m, sizes[-1])
        code += f"dws, dbs = net.backpropagate({x}, {y})\n"
        if sizes == (1, 1):
            yield from one_unit(code, net, x, y)
        dws, dbs = net.gradients(x, y, quadratic_cost)
        backwards = "Yours runs from the last layer to the first: reverse it."
        yield Trial(code + "dws", dws, hint, [(dws[::-1], backwards)])
        hint = "Your dW is right. db is column_sums(dZ), which adds up all the rows of dZ."
        yield Trial(code + "dbs", dbs, hint, [(dbs[::-1], backwards)])
        yield Trial(code + "net.weights", net.weights, "Leave the weights alone until step 5.")


def learn_batch() -> Iterator[Trial]:
    for m, sizes, rate in [(1, (1, 1), 3.0), (1, (1, 1), 0.5), (2, (2, 2, 1), 2.0), (7, DEEP, 9.5)]:
        (code, net), x, y = twins(*sizes), numbers(m, sizes[0], 20), one_hots(m, sizes[-1])
        dws, dbs = net.gradients(x, y, quadratic_cost)
        code += f"net.learn_batch({x}, {y}, {rate})\n"
        steps = (-rate, rate, 0)
        weights = [[add_scaled(w, r, dw) for w, dw in zip(net.weights, dws)] for r in steps]
        biases = [add_scaled(net.biases, r, dbs) for r in steps]
        moved: dict[str, Sequence[object]] = {"weights": weights, "biases": biases}
        for name, (down, up, still) in moved.items():
            mistakes = [
                (up, "That is a step uphill. Subtract rate times the gradient."),
                (still, f"Nothing moved. Store the new values, as self.{name}[i] = ..."),
            ]
            hint = "Backpropagate once, then subtract rate times the gradient in every layer."
            errors = [("not iterable", "descended takes matrices. For b, subtract entry by entry.")]
            yield Trial(code + f"net.{name}", down, hint, mistakes, errors)


def learn_epoch() -> Iterator[Trial]:
    def watching(count: int, size: int, rate: float = 3.0, seed: int = 0) -> str:
        return (
            f"net, seen = NeuralNetwork([1, {count}], seed={seed}), []\n"
            "net.learn_batch = lambda x, y, rate: seen.append((x, y, rate))  # only to watch\n"
            f"pairs = [([i], i) for i in range({count})]\n"
            f"net.learn_epoch(pairs, {size}, {rate})\n"
        )

    hint = "For each batch: x, y = self.as_matrices(batch), then self.learn_batch(x, y, rate)."
    errors = [("NoneType", "shuffle changes its list and returns None. Copy first, then shuffle.")]
    yield Trial(watching(1, 1) + "seen", [([[0]], [[1]], 3.0)], hint, errors=errors)
    hint = "Batches start at 0, batch_size, 2 * batch_size and so on. Keep a short last one."
    for size, lengths in [(2, [2, 2, 1]), (4, [4, 4]), (5, [5, 5, 5, 5, 3]), (9, [8])]:
        sizes = "[len(x) for x, y, rate in seen]"
        yield Trial(watching(sum(lengths), size) + sizes, lengths, hint)
    hint = "Hand `rate` on as it is: cost_gradient has divided by the batch's size already."
    yield Trial(watching(5, 2, 0.7) + "[rate for x, y, rate in seen]", [0.7] * 3, hint)
    order = "[row[0] for x, y, rate in seen for row in x]"
    hint = "Each pair must come exactly once: shuffle once, before the first batch."
    yield Trial(watching(9, 2) + f"sorted({order})", list(range(9)), hint)
    hint = "Each image must keep its label: shuffle the pairs, and leave x and y as they come."
    labels = "[row.index(1) for x, y, rate in seen for row in y]"
    yield Trial(watching(9, 5) + f"{labels} == {order}", True, hint)
    hint = "The pairs came in their old order. Shuffle with self.rng.shuffle."
    yield Trial(watching(20, 2) + f"{order} != list(range(20))", True, hint)
    hint = "Every epoch needs a new order of all the pairs. Use self.rng, and never seed it again."
    again = "for epoch in range(500): net.learn_epoch(pairs, 4, 3.0)\n"
    yield Trial(watching(4, 4) + again + "len({str(x) for x, y, rate in seen})  # orders", 24, hint)
    hint = "Shuffle with self.rng, not with `random`, so that one seed gives one order."
    first = watching(20, 2) + f"first = {order}\n"
    for seed in (0, 1):
        yield Trial(first + watching(20, 2, seed=seed) + f"{order} == first", seed == 0, hint)
    hint = "The caller's list was shuffled. Shuffle a copy: list(training)."
    yield Trial(watching(9, 2) + "[image[0] for image, label in pairs]", list(range(9)), hint)


STEPS: list[Step] = [
    (trials.__name__, trials)
    for trials in (
        forward_pass,
        cost_gradient,
        through_activation,
        backpropagate,
        learn_batch,
        learn_epoch,
    )
]
