"""An activation, a loss, a layer and an optimizer of your own, checked and then trained.

Backpropagation believes whatever derivative you give it. `check_gradients` does not: it nudges the
numbers, watches the loss, and returns the worst gap between the two slopes.
"""

from math import exp, log, sin, tanh

from purenet import Activation, Dense, Layer, Optimizer, Sequential, check_gradients, fit
from purenet.activations import sigmoid


def silu(z):
    """A smooth ReLU: z·σ(z)."""
    return z * sigmoid(z)


def silu_derivative(z):
    """By the product rule, σ + z·σ′."""
    s = sigmoid(z)
    return s + z * s * (1 - s)


def log_cosh(a, y):
    """One example's loss and its da. It is like e²/2 for a small error e, and |e| for a large."""
    errors = [p - t for p, t in zip(a, y)]
    loss = sum(abs(e) + log((1 + exp(-2 * abs(e))) / 2) for e in errors)
    return loss, [tanh(e) for e in errors]


class Gain(Layer):
    """Multiplies each input by a weight of its own: out[j] = x[j]·w[j]."""

    def connect(self, shape):
        self.w = [[1.0] * shape[0]]  # weights are a matrix: here, of one row
        return shape

    def forward(self, x):
        return [[v * w for v, w in zip(row, self.w[0])] for row in x]

    def backward(self, x, output, d_output):
        return [[d * w for d, w in zip(row, self.w[0])] for row in d_output]

    def gradients(self, x, d_output):
        dw = [sum(v * d for v, d in zip(vs, ds)) for vs, ds in zip(zip(*x), zip(*d_output))]
        return [dw], []  # it has no biases


class SignMomentum(Optimizer):
    """Moves every weight by just the rate, against the sign of its recent gradients."""

    def update(self, w, g, memory, rate):
        m = memory.get("m", g)  # `memory` is this matrix's own, and lasts from step to step
        m = memory["m"] = [[0.9 * u + 0.1 * v for u, v in zip(us, vs)] for us, vs in zip(m, g)]
        return [[v - rate * ((u > 0) - (u < 0)) for v, u in zip(vs, us)] for vs, us in zip(w, m)]


def network(derivative):
    return Sequential([Dense(12, Activation(silu, derivative)), Gain(), Dense(1)], input_shape=1)


x = [[i / 10] for i in range(-30, 31)]
y = [sin(v) for (v,) in x]
for name, derivative in [("right", silu_derivative), ("half of the product rule", sigmoid)]:
    gap = check_gradients(network(derivative), x[::20], y[::20], loss=log_cosh)
    print(f"{name:24} gap {gap:.1e}: {'passes' if gap < 1e-4 else 'fails'}")

net = network(silu_derivative)
history = fit(net, x, y, loss=log_cosh, optimizer=SignMomentum(0.02, final_rate=0), epochs=150)
print(f"learning a sine: the loss fell from {history['loss'][0]:.1e} to {history['loss'][-1]:.1e}")
