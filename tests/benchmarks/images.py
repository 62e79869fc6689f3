"""Training on all of MNIST and Fashion-MNIST."""

import json
import time

from purenet import MLP, Adam, Conv2D, Dense, Flatten, LayerAdam, MaxPool2D, Sequential, fit
from purenet.files.images.idx import read_idx_split

from .engine import WORKLOADS, images, race, training_times
from .processes import measured


def commands(options, folder, *flags):
    """Whole processes, beside the time of one baseline epoch of 784-128-64-10 with Adam."""
    yield "seed", "accuracy", "seconds", "MB", "baseline epochs"
    for seed in range(3):
        args = [options.data / folder, *flags, "--seed", seed, "--json"]
        seconds, megabytes, lines = measured("-m", "purenet.train", *args)
        times = training_times(options, *WORKLOADS[0][:3], 2, 2)
        del times["purenet"]
        score, epochs = json.loads(lines[-1])["accuracy"], seconds / (60_000 * min(times.values()))
        yield seed, f"{score:.2%}", f"{seconds:.0f}", f"{megabytes:.0f}", f"{epochs:.3f}"


def optimizers(options):
    """One epoch of the first 10,000 Fashion-MNIST images, with each kind of Adam."""
    folder, nets = options.data / "fashion-mnist", {}
    x, y = (part[:10_000] for part in images(folder))

    def prepare(kind):
        net = nets[kind] = MLP([784, 128, 10])
        return lambda: fit(net, x, y, optimizer=kind(), epochs=1, batch_size=32), len(x)

    times = race({kind: lambda k=kind: prepare(k) for kind in (Adam, LayerAdam)}, options.rounds)
    test = read_idx_split(folder, "test")
    yield "optimizer", "rows a second", "test accuracy"
    for kind, net in nets.items():
        yield kind.__name__, f"{1 / times[kind]:,.0f}", f"{net.evaluate(*test)['accuracy']:.1%}"


def fashion_convolution(options):
    folder, start = options.data / "fashion-mnist", time.process_time()
    layers = [Conv2D(24, 3, "relu"), MaxPool2D(2), Flatten(), Dense(128, "relu")]
    net = Sequential([*layers, Dense(10, "softmax")], input_shape=(28, 28, 1))
    x, y = read_idx_split(folder, "train")
    fit(net, x, y, optimizer=LayerAdam(0.004, final_rate=0), epochs=3, label_smoothing=0.1)
    accuracy = net.evaluate(*read_idx_split(folder, "test"))["accuracy"]
    yield "test accuracy", "seconds"
    yield f"{accuracy:.2%}", f"{time.process_time() - start:.0f}"
