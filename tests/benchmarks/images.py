"""Training on all of MNIST and Fashion-MNIST."""

import json
import time

from purenet import Conv2D, Dense, Flatten, LayerAdam, MaxPool2D, Sequential, fit
from purenet.files.images.idx import read_idx_split

from .engine import WORKLOADS, training_times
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


def fashion_convolution(options):
    folder, start = options.data / "fashion-mnist", time.process_time()
    layers = [Conv2D(24, 3, "relu"), MaxPool2D(2), Flatten(), Dense(128, "relu")]
    net = Sequential([*layers, Dense(10, "softmax")], input_shape=(28, 28, 1))
    x, y = read_idx_split(folder, "train")
    fit(net, x, y, optimizer=LayerAdam(0.004, final_rate=0), epochs=3, label_smoothing=0.1)
    accuracy = net.evaluate(*read_idx_split(folder, "test"))["accuracy"]
    yield "test accuracy", "seconds"
    yield f"{accuracy:.2%}", f"{time.process_time() - start:.0f}"
