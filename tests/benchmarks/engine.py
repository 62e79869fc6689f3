"""Training and prediction against the baseline, gradient-wave and NumPy, in one process.

Contestants take turns, and each one's best processor time counts. purenet is timed through `fit`
and `predict`, checks and history included, from a new network.
"""

import contextlib
import functools
import importlib.util
import io
import random
import runpy
import time

from purenet import MLP, SGD, Adam, Conv2D, Dense, Flatten, LayerAdam, MaxPool2D, Sequential, fit
from purenet.digits import make_digits
from purenet.files.images.idx import read_idx_split
from purenet.views import ProgressBar
from purenet.views.terminal import Screen

from .baseline import Baseline, ConvBaseline

WORKLOADS = [  # data, layer sizes, batch size, steps for purenet, steps for the slower ones
    ("mnist", [784, 128, 64, 10], 128, 30, 2),
    ("fashion-mnist", [784, 256, 128, 10], 128, 16, 1),
    ("digits", [256, 64, 10], 32, 90, 12),
    ("dense", [103, 100, 10], 32, 90, 20),
    ("dense", [8, 64, 32, 10], 32, 200, 60),
    ("digits", [256, 64, 10], 1, 400, 60),
]
OTHER_SHAPES = [  # the same, then the hidden activation (the baseline's is always ReLU)
    ("centred mnist", [784, 128, 64, 10], 128, 16, 1, "relu"),
    ("dense", [16] * 9 + [10], 32, 60, 40, "relu"),
    ("dense", [64, 2000, 10], 32, 6, 2, "relu"),
    ("dense", [100, 64, 64, 10], 32, 30, 10, "sigmoid"),
    ("dense", [64, 64, 100], 32, 30, 10, "relu"),
    ("dense", [5, 12, 12, 12, 10], 16, 200, 200, "relu"),
    ("dense", [30, 30, 10], 4, 300, 300, "relu"),
    ("dense", [4, 8, 3], 16, 600, 600, "relu"),
    ("dense", [4, 8, 3], 1, 2000, 2000, "relu"),
]
OPTIMIZERS = {"momentum": lambda: SGD(0.01, momentum=0.9), "adam": Adam}


@functools.cache
def images(folder):
    return read_idx_split(folder, "train")


def examples(name, sizes, count, options):
    rng = random.Random(options.slice)
    if name == "digits":
        x, y = make_digits(count // 10 + 1, options.slice)
        return x[:count], y[:count]
    if name == "dense":
        x = [[rng.gauss(0, 1) for _ in range(sizes[0])] for _ in range(count)]
        return x, [max(range(sizes[-1]), key=lambda k: row[k % len(row)]) for row in x]
    x, y = images(options.data / name.split()[-1])
    chosen = rng.sample(range(len(x)), min(count, len(x)))
    if name.startswith("centred"):
        return [[(v - 0.1307) / 0.3081 for v in x[i]] for i in chosen], [y[i] for i in chosen]
    return [x[i] for i in chosen], [y[i] for i in chosen]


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


def training_times(
    options, name, sizes, batch_size, steps, few, hidden="relu", optimizer="adam", peers=False
):
    x, y = examples(name, sizes, steps * batch_size, options)
    some = x[: few * batch_size], y[: few * batch_size]

    def ours():
        net, rule = MLP(sizes, hidden), OPTIMIZERS[optimizer]()
        return lambda: fit(net, x, y, optimizer=rule, epochs=1, batch_size=batch_size), len(x)

    def plain(kind):
        net = kind(sizes, optimizer=optimizer)
        return lambda: net.epoch(*some, batch_size), len(some[0])

    contestants = {"purenet": ours}
    contestants.update({key: lambda k=kind: plain(k) for key, kind in baselines(options).items()})
    if peers and importlib.util.find_spec("gradwave"):
        contestants["gradient-wave"] = lambda: gradient_wave(sizes, *some, batch_size)
    if peers and importlib.util.find_spec("sklearn"):
        contestants["scikit-learn"] = lambda: numpy_peer(sizes, x, y, batch_size)
    return race(contestants, options.rounds)


def compared(options, workloads, peers=False):
    runs = [(workload, optimizer) for workload in workloads for optimizer in OPTIMIZERS]
    for i, (workload, optimizer) in enumerate(runs):
        times = training_times(options, *workload, optimizer=optimizer, peers=peers)
        ours = times.pop("purenet")
        if i == 0:
            yield "workload", "optimizer", "rows a second", *(f"× {name}" for name in times)
        name, sizes, batch_size, _, _, *hidden = workload
        label = ", ".join([name, "-".join(map(str, sizes)), *hidden, f"batch {batch_size}"])
        yield label, optimizer, f"{1 / ours:,.0f}", *(f"{t / ours:.3g}" for t in times.values())


def training(options):
    return compared(options, WORKLOADS)


def libraries(options):
    return compared(options, WORKLOADS, peers=True)


def shapes(options):
    return compared(options, OTHER_SHAPES)


def whole(options):
    """One epoch of all 60,000 images, so that no slice can be a lucky one."""
    return compared(options, [(*w[:3], 469, *w[4:]) for w in WORKLOADS[:2]])


def extras(options):
    """What each option of `fit` costs, on rendered digits with momentum."""
    _, sizes, batch_size, steps, _ = WORKLOADS[2]
    x, y = examples("digits", sizes, steps * batch_size, options)
    choices = {
        "none": dict,
        "dropout": lambda: {"dropout": 0.2},
        "weight decay": lambda: {"optimizer": SGD(0.01, 0.9, weight_decay=0.05)},
        "class weights": lambda: {"class_weight": {0: 3.0}},
        "label smoothing": lambda: {"label_smoothing": 0.1},
        "validation on a tenth": lambda: {"validation_data": (x[::10], y[::10]), "patience": 3},
        "ProgressBar": lambda: {"callback": ProgressBar(Screen(io.StringIO()))},
        "LayerAdam": lambda: {"optimizer": LayerAdam()},
    }

    def prepare(choice):
        net, given = MLP(sizes), {"optimizer": OPTIMIZERS["momentum"](), **choice()}
        return lambda: fit(net, x, y, epochs=2, **given), len(x)

    times = race({k: functools.partial(prepare, c) for k, c in choices.items()}, options.rounds)
    yield "option", "times as long"
    yield from ((name, f"{seconds / times['none']:.2f}") for name, seconds in times.items())


def prediction(options):
    """A trained network, on images that it has not seen."""
    sizes = WORKLOADS[0][1]
    x, y = examples("mnist", sizes, 10_500, options)
    nets = {"purenet": MLP(sizes), **{key: kind(sizes) for key, kind in baselines(options).items()}}
    fit(nets["purenet"], x[500:], y[500:], optimizer=LayerAdam(0.005), epochs=1, batch_size=128)
    yield "MNIST images a call", "images a second", *(f"× {name}" for name in list(nets)[1:])
    for count in (1, 50, 500):
        batches = [x[at : at + count] for at in range(0, max(count, 100), count)]
        rows = sum(map(len, batches))
        jobs = {
            key: lambda net=net, b=batches, rows=rows: (lambda: list(map(net.predict, b)), rows)
            for key, net in nets.items()
        }
        ours, *others = race(jobs, options.rounds).values()
        yield count, f"{1 / ours:,.0f}", *(f"{theirs / ours:.3g}" for theirs in others)


def convolution(options):
    """The network of `--conv`, beside the same one in careful plain Python."""
    x, y = examples("mnist", [784], 1280, options)

    def ours():
        layers = [Conv2D(24, 6, "relu", stride=2), MaxPool2D(2), Conv2D(96, 4, "relu", stride=2)]
        net = Sequential([*layers, Flatten(), Dense(64, "relu"), Dense(10, "softmax")], (28, 28, 1))
        return lambda: fit(net, x, y, optimizer=OPTIMIZERS["momentum"](), epochs=1), len(x)

    def plain():
        net = ConvBaseline(28, [(24, 6, 2, 2), (96, 4, 2, 1)], [64, 10])
        return lambda: net.epoch(x[:64], y[:64], 32), 64

    ours, theirs = race({"purenet": ours, "baseline": plain}, options.rounds).values()
    yield "images a second", "× baseline"
    yield f"{1 / ours:,.0f}", f"{theirs / ours:.3g}"
