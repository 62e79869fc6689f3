"""Fast and plain runs agree on each subgroup of the rows. A total would hide the small ones."""

import copy
import math
import random

from purenet import MLP, SGD, Adam, LayerAdam, fit

from ..helpers.common import Case, flat, random_rows
from ..helpers.lanes import in_lanes, lanes_used


def both(net, x, y, optimizer, **options):
    plain = copy.deepcopy(net)
    plain.fast = False
    with in_lanes():
        for each in (net, plain):
            fit(each, x, y, optimizer=copy.deepcopy(optimizer), **options)
    return net, plain


def one_hot_rows(count, width):
    """Rows of which every fourth has a column of its own kind."""
    return [[float(j == i % width) for j in range(width)] for i in range(count)]


def drawn_case(rng):
    """Data in two groups of rows, with some of its sizes spread over 1 to 10,000."""

    def size():
        return 10 ** rng.uniform(0, 4) if rng.random() < 0.4 else 1.0

    width, classifies = rng.choice([6, 12]), rng.random() < 0.5
    columns = [size() for _ in range(width)] if rng.random() < 0.3 else [1.0] * width
    rows, targets, weights = [[1.0, size()] for _ in range(3)]
    groups = [int(rng.random() < 0.3) for _ in range(64)]
    raw = [[rng.gauss(0, 1) * (j % 2 == g) for j in range(width)] for g in groups]
    x = [[v * c * rows[g] for v, c in zip(row, columns)] for row, g in zip(raw, groups)]
    signal = [sum(row[:4]) + g * rng.gauss(0, 1) for row, g in zip(raw, groups)]
    y = [int(s > 0) if classifies else s * targets[g] for s, g in zip(signal, groups)]
    sizes = [width, *rng.choice([[12], [8, 8]]), 1 + classifies]
    net = MLP(sizes, rng.choice(["relu", "tanh"]), "softmax" if classifies else "linear")
    scale = max(columns) * max(rows)
    net.weights[0] = [[w / scale for w in row] for row in net.weights[0]]
    gentle = 0.02 / (scale**2 * max(weights) * max(targets))
    optimizer = rng.choice([Adam(0.01 / scale), LayerAdam(0.01 / scale), SGD(gentle, 0.9)])
    return net, x, y, optimizer, groups, [weights[g] for g in groups]


def subgroup_gaps(seed):
    """For each group, how far the fast outputs end from the plain, as a share of their move."""
    net, x, y, optimizer, groups, weights = drawn_case(random.Random(seed))
    start = net.layer_outputs(x)[-1]
    nets = both(net, x, y, optimizer, epochs=4, batch_size=16, sample_weight=weights)
    outputs = [start] + [each.layer_outputs(x)[-1] for each in nets]
    for group in (0, 1):
        first, fast, plain = [flat([r for r, g in zip(a, groups) if g == group]) for a in outputs]
        yield math.dist(fast, plain) / math.dist(first, plain)


class Subgroups(Case):
    def test_any_network_optimizer_and_spread_of_sizes(self):
        with lanes_used() as used:
            for seed in range(40):
                with self.subTest(seed):
                    self.assertLess(max(subgroup_gaps(seed)), 0.03)
        self.assertEqual(set(used), {32, 64})

    def test_small_targets_are_learned_beside_large_noisy_ones(self):
        rng, x = random.Random(0), one_hot_rows(160, 20)
        y = [rng.gauss(0, 1000) if i % 4 == 0 else i % 20 % 3 - 1 for i in range(160)]
        small = [i for i in range(160) if i % 4]
        for optimizer in (Adam(0.01), LayerAdam(0.01), SGD(1e-5)):
            nets = both(MLP([20, 16, 1], "tanh", "linear"), x, y, optimizer, epochs=8)
            fast, plain = [net.predict([x[i] for i in small]) for net in nets]
            self.assert_close(fast, plain, 0.01)

    def test_light_rows_are_learned_beside_heavy_ones(self):
        rng, x = random.Random(0), one_hot_rows(160, 20)
        y = [rng.randrange(3) if i % 4 == 0 else i % 20 % 3 for i in range(160)]
        weights = [1 if i % 4 else 3000 for i in range(160)]
        nets = both(MLP([20, 16, 3]), x, y, Adam(0.02), epochs=8, sample_weight=weights)
        self.assert_close(*[net.predict(x) for net in nets], 0.01)

    def test_layer_adam_sees_a_spike_in_any_row_of_the_gradient(self):
        x, y = random_rows(random.Random(0), 200, 100), [0, 1] * 100
        for column in range(4):
            x[190][column] = 1000.0
            nets = both(
                MLP([100, 64, 2]), x, y, LayerAdam(0.01), epochs=1, batch_size=8, shuffle=False
            )
            self.assert_close(*[net.weights for net in nets], 1e-4)
            x[190][column] = 0.0

    def test_predictions_hold_beside_a_rare_huge_amount_with_small_weights(self):
        rng = random.Random(0)
        x = [[0.0] + [rng.choice([0, 0.3, 1]) for _ in range(40)] for _ in range(100)]
        x[37][0] = 50_000.0
        for output in ("softmax", "sigmoid", "linear"):
            net = MLP([41, 64, 3], output=output)
            net.weights[0][0] = [w / 50_000 for w in net.weights[0][0]]
            self.assert_close(net.predict(x), net.layer_outputs(x)[-1], 1e-7)
