"""The benchmarks' baselines must do the work that purenet does, or a race would mean nothing."""

import random

from purenet import MLP, SGD, Adam, Conv2D, Dense, Flatten, MaxPool2D, Sequential, fit

from .benchmarks.baseline import Baseline, ConvBaseline
from .helpers.common import Case, random_rows
from .helpers.lanes import in_floats


def parameters(baseline):
    layers = [list(zip(*units)) for units in baseline.w]
    return [layer[:-1] for layer in layers], [layer[-1] for layer in layers]


class SameSteps(Case):
    def test_dense_and_convolutional(self):
        x, y = random_rows(random.Random(0), 8, 100), [0, 1, 2, 1] * 2
        layers = [Conv2D(3, 3, "relu"), MaxPool2D(2), Conv2D(4, 2, "relu", stride=2), Flatten()]
        cnn = Sequential([*layers, Dense(5, "relu"), Dense(3, "softmax")], (10, 10, 1))
        for net, baseline, optimizer in [
            (MLP([100, 5, 3]), Baseline([100, 5, 3]), Adam()),
            (cnn, ConvBaseline(10, [(3, 3, 1, 2), (4, 2, 2, 1)], [5, 3]), SGD(0.001, 0.9)),
        ]:
            net.set_weights(*parameters(baseline))
            baseline.epoch(x, y, 4)
            with in_floats():
                fit(net, x, y, optimizer=optimizer, epochs=1, batch_size=4, shuffle=False)
            self.assert_close([net.weights, net.biases], parameters(baseline), 2e-5)
