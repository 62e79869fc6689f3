"""Ask which pixels a network's answer rests on, and then fool it with them. DATA is MNIST's folder.

Backpropagation gives the gradient of the inputs too. A small step along it, in every pixel at once,
does far more harm than noise of the same size.
"""

import random

from examples.data import batch_size_for, data_path, guesses, images
from purenet import MLP, LayerAdam, fit
from purenet.views import plot_digits


def nudged(x, directions):
    """Each pixel moved by 0.1, up or down as its direction is, and kept between 0 and 1."""
    return [
        [min(1, max(0, v + 0.1 * ((d > 0) - (d < 0)))) for v, d in zip(vs, ds)]
        for vs, ds in zip(x, directions)
    ]


def trained(x, y):
    net, adam = MLP([len(x[0]), 32, 10]), LayerAdam(0.01, final_rate=0)
    fit(net, x, y, optimizer=adam, epochs=4, batch_size=batch_size_for(x))
    return net


def fooled(net, x, y, count):
    """A sheet of the first digits that a nudge spoils: each one, its dX, and the nudged digit."""
    pictures, captions = [], []
    for row, label in zip(x, y):
        dx = net.input_gradients([row], [label])
        before, after = guesses(net, [row, *nudged([row], dx)])
        if before == label != after:
            pictures += [row, *dx, *nudged([row], dx)]
            captions += [f"says {before}", "dX", f"says {after}"]
        if len(pictures) == 3 * count:
            break
    return plot_digits(pictures, captions)


if __name__ == "__main__":
    x, y, x_test, y_test = images(data_path(__doc__))
    net, rng = trained(x, y), random.Random(0)
    for name, rows in [
        ("as they are", x_test),
        ("nudged at random", nudged(x_test, [[rng.random() - 0.5 for _ in r] for r in x_test])),
        ("nudged along dX", nudged(x_test, net.input_gradients(x_test, y_test))),
    ]:
        print(f"test digits {name}: {net.evaluate(rows, y_test)['accuracy']:.1%}")
    print(fooled(net, x_test, y_test, 1))
