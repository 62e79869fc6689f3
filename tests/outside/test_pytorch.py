"""The engine against PyTorch in 64-bit floats."""

import itertools
import math
import random

from examples.batch_norm import BatchNorm
from purenet import (
    MLP,
    SGD,
    Activation,
    Adam,
    Conv2D,
    Dense,
    Flatten,
    MaxPool2D,
    Sequential,
    fit,
)

from ..helpers.common import Case, flat, needs, random_rows
from ..helpers.lanes import lanes_used
from ..test_network import PAIRS, Gain, log_cosh

X = random_rows(random.Random(0), 320, 60, 0.5)
Y = [max(range(4), key=row.__getitem__) for row in X]


def tensors(values):
    import torch

    return [torch.tensor(v, dtype=torch.float64, requires_grad=True) for v in values]


def bent(name, z):
    return z if name == "linear" else z.softmax(1) if name == "softmax" else getattr(z, name)()


def judged(loss, z, a, y):
    from torch.nn import functional

    if loss == "categorical_crossentropy":
        return functional.cross_entropy(z, y)
    if loss == "binary_crossentropy":
        return functional.binary_cross_entropy_with_logits(z, y)
    return getattr(functional, {"mae": "l1_loss"}.get(loss, loss + "_loss"))(a, y)


def their_steps(net, x, y, loss, make_optimizer, batch_size):
    """PyTorch's weights after one epoch from where `net` is, and its loss on each batch."""
    weights, biases, (x, y) = tensors(net.weights), tensors(net.biases), tensors([x, y])
    optimizer, losses = make_optimizer(weights + biases), []
    for a, t in zip(x.split(batch_size), y.split(batch_size)):
        for w, b, layer in zip(weights, biases, net.layers):
            z = a @ w + b
            a = bent(layer.activation, z)
        value = judged(loss, z, a, t)
        optimizer.zero_grad()
        value.backward()
        optimizer.step()
        losses.append(value.item())
    return [w.tolist() for w in weights], losses


def gap_in_ten_steps(net, x, y, loss, ours, theirs):
    """For the worst layer: how far our weights are from PyTorch's, as a share of their move."""
    start, options = list(map(flat, net.weights)), {"epochs": 1, "batch_size": len(x) // 10}
    wanted = map(flat, their_steps(net, x, y, loss, theirs, len(x) // 10)[0])
    with lanes_used() as used:
        fit(net, x, y, loss=loss, optimizer=ours, shuffle=False, **options)
    assert all(used), used
    layers = zip(map(flat, net.weights), wanted, start)
    return max(math.dist(got, goal) / math.dist(goal, first) for got, goal, first in layers)


@needs("torch")
class Training(Case):
    def optimizers(self):
        import torch

        return [
            (SGD(0.1), lambda p: torch.optim.SGD(p, 0.1)),
            (SGD(0.05, momentum=0.9), lambda p: torch.optim.SGD(p, 0.05, momentum=0.9)),
            (Adam(0.003), lambda p: torch.optim.Adam(p, 0.003)),
        ]

    def test_twenty_steps_in_lanes_track_its_losses(self):
        x, y = X[:128] * 20, [[float(k == label) for k in range(4)] for label in Y[:128]] * 20
        for ours, theirs in self.optimizers():
            net = MLP([60, 64, 32, 4])
            wanted = their_steps(net, x, y, "categorical_crossentropy", theirs, 128)[1]
            with lanes_used() as used:
                history = fit(net, X[:128], Y[:128], optimizer=ours, epochs=20, batch_size=128)
            self.assertEqual(used, [32])
            self.assert_close(history["loss"], wanted, 1e-3)

    def test_ten_steps_move_the_weights_alike_for_every_activation_and_loss(self):
        y = [[float(k == label) for k in range(4)] for label in Y]
        cases = itertools.product(["relu", "sigmoid", "tanh", "linear"], PAIRS, [1, 2])
        for hidden, (output, loss), optimizer in cases:
            with self.subTest(hidden=hidden, output=output, loss=loss, optimizer=optimizer):
                net = MLP([60, 32, 16, 4], hidden, output)
                gap = gap_in_ten_steps(net, X, y, loss, *self.optimizers()[optimizer])
                self.assertLess(gap, 0.05)

    def test_the_batch_normalization_example(self):
        import torch
        from torch import nn

        net = Sequential([Dense(16), BatchNorm(), Dense(4, "softmax")], 60)
        theirs = nn.Sequential(nn.Linear(60, 16), nn.BatchNorm1d(16), nn.Linear(16, 4)).double()
        for k in (0, 2):
            theirs[k].weight.data = tensors(net.weights)[k].detach().T.contiguous()
            theirs[k].bias.data.zero_()
        x, y = tensors([X])[0], torch.tensor(Y)
        optimizer = torch.optim.SGD(theirs.parameters(), 0.1, momentum=0.9)
        for rows, labels in zip(x.split(32), y.split(32)):
            optimizer.zero_grad()
            nn.functional.cross_entropy(theirs(rows), labels).backward()
            optimizer.step()
        fit(net, X, Y, optimizer=SGD(0.1, 0.9), epochs=1, shuffle=False)
        self.assert_close(net.layers[1].variances, theirs[1].running_var.tolist(), 1e-6)
        self.assert_close(net.predict(X), theirs.eval()(x).softmax(1).tolist(), 1e-6)


@needs("torch")
class Gradients(Case):
    def compare(self, net, x, y, loss, forward, tolerance):
        weights, biases, (inputs, answers) = (
            tensors(net.weights),
            tensors(net.biases),
            tensors([x, y]),
        )
        a, value = forward(inputs, weights, biases, answers)
        value.backward()
        self.assert_close(net.predict(x), a.tolist(), tolerance)
        wanted = [[t.grad.tolist() for t in group] for group in (weights, biases)]
        self.assert_close(net.gradients(x, y, loss), wanted, tolerance)
        self.assert_close(net.input_gradients(x, y, loss), inputs.grad.tolist(), tolerance)

    def test_mixed_and_home_made_parts(self):
        def forward(x, w, b, y):
            a = (x @ w[0] + b[0]).sin() * w[1] + b[1]
            a = (((a @ w[2] + b[2]).relu() @ w[3] + b[3]).tanh() @ w[4] + b[4]).sigmoid()
            return a, (a - y).cosh().log().sum(1).mean()

        rng = random.Random(1)
        layers = [Dense(6, Activation(math.sin, math.cos)), Gain(), Dense(5, "relu")]
        net = Sequential([*layers, Dense(4, "tanh"), Dense(2, "sigmoid")], input_shape=3)
        self.compare(net, random_rows(rng, 7, 3), random_rows(rng, 7, 2), log_cosh, forward, 1e-12)

    def test_convolution_over_strides_paddings_channels_and_odd_sizes(self):
        from torch.nn import functional

        def forward(x, w, b, y):
            a = x.reshape(-1, height, width, channels).permute(0, 3, 1, 2)
            if padding == "same":
                tall, wide = [
                    max(0, (math.ceil(n / stride) - 1) * stride + size - n) for n in (height, width)
                ]
                a = functional.pad(a, (wide // 2, wide - wide // 2, tall // 2, tall - tall // 2))
            kernel = w[0].reshape(size, size, channels, 3).permute(3, 2, 0, 1)
            a = functional.max_pool2d(functional.conv2d(a, kernel, b[0], stride).relu(), pool)
            a = a.permute(0, 2, 3, 1).flatten(1) @ w[1] + b[1]
            return a, functional.mse_loss(a, y)

        rng = random.Random(2)
        shapes = [(10, 10, 1), (11, 13, 2), (15, 10, 3)]
        cases = itertools.product(shapes, (1, 2, 3, 4), (1, 2, 3), ("valid", "same"))
        for (height, width, channels), size, stride, padding in cases:
            pool = rng.randint(1, 3)
            layers = [
                Conv2D(3, size, "relu", stride, padding),
                MaxPool2D(pool),
                Flatten(),
                Dense(2),
            ]
            net = Sequential(layers, (height, width, channels))
            net.biases[0] = [0.3, -0.1, 0.1]  # with blank pixels, a pool then meets ties
            x = random_rows(rng, 2, height * width * channels, 0.3)
            self.compare(net, x, random_rows(rng, 2, 2), "mse", forward, 1e-12)
