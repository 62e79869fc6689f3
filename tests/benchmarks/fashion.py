"""The convolutional recipe for Fashion-MNIST. It takes about twenty minutes."""

import time

from purenet import Conv2D, Dense, Flatten, LayerAdam, MaxPool2D, Sequential, fit
from purenet.files.images.idx import read_idx_split


def rows(options):
    folder, start = options.data / "fashion-mnist", time.process_time()
    layers = [Conv2D(24, 3, "relu"), MaxPool2D(2), Flatten(), Dense(128, "relu")]
    net = Sequential([*layers, Dense(10, "softmax")], input_shape=(28, 28, 1))
    x, y = read_idx_split(folder, "train")
    fit(net, x, y, optimizer=LayerAdam(0.004, final_rate=0), epochs=3, label_smoothing=0.1)
    accuracy = net.evaluate(*read_idx_split(folder, "test"))["accuracy"]
    yield "test accuracy", "seconds"
    yield f"{accuracy:.2%}", f"{time.process_time() - start:.0f}"
