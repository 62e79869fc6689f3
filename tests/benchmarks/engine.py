"""Training and prediction against the baseline, gradient-wave and NumPy, in one process.

Contestants take turns, and each one's best processor time counts. purenet is timed through `fit`
and `predict`, checks and history included, from a new network.
"""

import contextlib
import importlib.util
import io
import random
import runpy
import time

from purenet import MLP, fit
from purenet.digits import make_digits
from purenet.files.images.idx import read_idx_split

from .baseline import Baseline

WORKLOADS = [  # data, layer sizes, batch size, steps for purenet, steps for the slower ones
    ("mnist", [784, 128, 64, 10], 128, 20, 3),
    ("fashion-mnist", [784, 256, 128, 10], 128, 12, 2),
    ("digits", [256, 64, 10], 32, 90, 25),
    ("dense", [103, 100, 10], 32, 90, 30),
    ("dense", [8, 64, 32, 10], 32, 200, 100),
    ("digits", [256, 64, 10], 1, 200, 100),
]
OTHER_SHAPES = [  # the same, then the hidden activation (the baseline's is always ReLU)
    ("dense", [16] * 9 + [10], 32, 60, 60, "relu"),
    ("dense", [64, 2000, 10], 32, 4, 3, "relu"),
    ("dense", [100, 64, 64, 10], 32, 30, 20, "sigmoid"),
    ("dense", [64, 64, 100], 32, 30, 20, "relu"),
    ("dense", [4, 8, 3], 16, 600, 600, "relu"),
    ("dense", [30, 30, 10], 4, 300, 300, "relu"),
]


def examples(name, sizes, count, options):
    if name == "digits":
        x, y = make_digits(count // 10 + 1)
    elif name == "dense":
        rng = random.Random(0)
        x = [[rng.gauss(0, 1) for _ in range(sizes[0])] for _ in range(count)]
        y = [max(range(sizes[-1]), key=lambda k: row[k % len(row)]) for row in x]
    else:
        x, y = read_idx_split(options.data / name, "test")
    return x[:count], y[:count]


def race(contestants, rounds):
    """For each contestant, the least seconds a row. Each prepares, then returns (job, rows)."""
    best = {}
    for _ in range(rounds):
        for name, prepare in contestants.items():
            job, rows = prepare()
            start = time.process_time()
            job()
            best[name] = min(best.get(name, 1e9), (time.process_time() - start) / rows)
    return best


def baselines(options):
    """Ours; and another with the same methods, if one was named. The faster one counts."""
    if not options.yardstick:
        return {"baseline": Baseline}
    return {"baseline": Baseline, "yardstick": runpy.run_path(options.yardstick)["Yardstick"]}


def gradient_wave(sizes, x, y, batch_size):
    from gradwave import NeuralNetwork

    net = NeuralNetwork(sizes[1:-1], sizes[0], sizes[-1], "relu", "softmax", 0, "cross-entropy")
    pairs = [(row, [float(k == label) for k in range(sizes[-1])]) for row, label in zip(x, y)]

    def job():
        with contextlib.redirect_stdout(io.StringIO()):
            net.train(pairs, batch_size=batch_size)

    return job, len(x)


def numpy_peer(sizes, x, y, batch_size):
    import numpy
    from sklearn.neural_network import MLPClassifier

    net = MLPClassifier(sizes[1:-1], batch_size=batch_size)
    x, y = numpy.array(x, dtype="float32"), numpy.array(y)
    return lambda: net.partial_fit(x, y, classes=range(sizes[-1])), len(x)


def training_times(options, name, sizes, batch_size, steps, few, hidden="relu", peers=False):
    x, y = examples(name, sizes, steps * batch_size, options)
    some = x[: few * batch_size], y[: few * batch_size]

    def ours():
        net = MLP(sizes, hidden)
        return lambda: fit(net, x, y, epochs=1, batch_size=batch_size), len(x)

    def plain(kind):
        net = kind(sizes)
        return lambda: net.epoch(*some, batch_size), len(some[0])

    contestants = {"purenet": ours}
    contestants.update({key: lambda k=kind: plain(k) for key, kind in baselines(options).items()})
    if peers and importlib.util.find_spec("gradwave"):
        contestants["gradient-wave"] = lambda: gradient_wave(sizes, *some, batch_size)
    if peers and importlib.util.find_spec("sklearn"):
        contestants["scikit-learn"] = lambda: numpy_peer(sizes, x, y, batch_size)
    return race(contestants, options.rounds)


def compared(options, workloads, peers):
    for i, workload in enumerate(workloads):
        times = training_times(options, *workload, peers=peers)
        ours = times.pop("purenet")
        if i == 0:
            yield "workload", "rows a second", *(f"× {name}" for name in times)
        name, sizes, batch_size, _, _, *hidden = workload
        label = ", ".join([name, "-".join(map(str, sizes)), *hidden, f"batch {batch_size}"])
        yield label, f"{1 / ours:,.0f}", *(f"{theirs / ours:.3g}" for theirs in times.values())


def training(options):
    return compared(options, WORKLOADS, peers=True)


def shapes(options):
    return compared(options, OTHER_SHAPES, peers=False)


def prediction(options):
    """A trained network, on images that it has not seen."""
    sizes = WORKLOADS[0][1]
    x, y = examples("mnist", sizes, 5300, options)
    nets = {"purenet": MLP(sizes), **{key: kind(sizes) for key, kind in baselines(options).items()}}
    fit(nets["purenet"], x[300:], y[300:], epochs=1, batch_size=128)
    yield "MNIST images a call", "images a second", *(f"× {name}" for name in list(nets)[1:])
    for count in (1, 300):
        batches = [x[at : at + count] for at in range(0, 300, count)]
        jobs = {
            key: lambda net=net, batches=batches: (lambda: list(map(net.predict, batches)), 300)
            for key, net in nets.items()
        }
        ours, *others = race(jobs, options.rounds).values()
        yield count, f"{1 / ours:,.0f}", *(f"{theirs / ours:.3g}" for theirs in others)
