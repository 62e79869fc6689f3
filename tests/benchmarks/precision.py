"""Awkward data, trained in lanes and again in floats."""

import random
from statistics import mean

from purenet import MLP, Adam, LayerAdam, fit

from ..helpers.lanes import in_floats, in_lanes, lanes_used


def flags(rng):
    rows = [[float(rng.random() < 0.06) for _ in range(12)] for _ in range(256)]
    return [[rng.gauss(30_000, 1), *row] for row in rows], [int(any(row)) for row in rows]


def plain(rng, scales=(1,) * 20):
    rows = [[rng.gauss(0, 1) for _ in scales] for _ in range(256)]
    labels = [int(row[0] + row[1] * row[2] > 0) for row in rows]
    return [[v * scale for v, scale in zip(row, scales)] for row in rows], labels


def unscaled(rng):
    return plain(rng, [1, 10, 0.1] + [10 ** (j % 4) for j in range(17)])


def outliers(rng):
    x, y = plain(rng)
    x[7][3], x[100][4] = 1e6, -1e4
    return x, y


CASES = [  # name, data, sizes, hidden, optimizer, epochs
    ("rare flags beside 30,000", flags, [13, 32, 2], "relu", lambda: Adam(0.02, 0), 120),
    ("columns from 0.1 to 1,000", unscaled, [20, 32, 2], "relu", lambda: Adam(0.01, 0), 40),
    ("outliers of a million", outliers, [20, 32, 2], "relu", lambda: Adam(0.01, 0), 30),
    ("very confident", plain, [20, 32, 2], "relu", lambda: LayerAdam(0.1), 40),
    ("five sigmoid layers", plain, [20, *[16] * 5, 2], "sigmoid", lambda: Adam(0.01), 30),
]


def rows(options):
    """Accuracy on the training rows, by `evaluate`, for five seeds."""
    yield "data", "bits chosen", "in lanes", "in floats"
    for name, data, sizes, hidden, optimizer, epochs in CASES:
        shown = []
        with lanes_used() as used:
            for arithmetic in (in_lanes(), in_floats()):
                scores = []
                for seed in range(5):
                    x, y = data(random.Random(seed))
                    net = MLP(sizes, hidden, seed=seed)
                    with arithmetic:
                        fit(net, x, y, optimizer=optimizer(), epochs=epochs, seed=seed)
                    scores.append(net.evaluate(x, y)["accuracy"])
                shown.append(f"{mean(scores):.1%} ({min(scores):.0%} to {max(scores):.0%})")
        yield name, ", ".join(str(bits or "floats") for bits in sorted(set(used))), *shown
