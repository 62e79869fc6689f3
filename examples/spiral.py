"""Two spirals, and what hidden units do to the boundary between them.

With none, the boundary is one straight line. Each hidden ReLU unit can fold it along a line of its
own, and a second layer folds the folds.
"""

from math import cos, pi, sin

from purenet import MLP, Adam, fit
from purenet.views import plot_boundary

HIDDEN = [[], [8], [16, 16]]


def spirals(count=50):
    """`count` points on each of two arms, and the arm that each is on."""
    x, y = [], []
    for arm in (0, 1):
        for i in range(count):
            radius, angle = 0.15 + 0.85 * i / count, pi * (arm + 2.5 * i / count)
            x.append([radius * cos(angle), radius * sin(angle)])
            y.append(arm)
    return x, y


def trained(hidden, x, y):
    net = MLP([2, *hidden, 1], output="sigmoid")
    fit(net, x, y, optimizer=Adam(0.03, final_rate=0), epochs=100, batch_size=20)
    return net


if __name__ == "__main__":
    x, y = spirals()
    for hidden in HIDDEN:
        net = trained(hidden, x, y)
        print(f"hidden layers {hidden}: {net.evaluate(x, y)['accuracy']:.0%} of the points right")
        print(plot_boundary(net, x, y), end="\n\n")  # or keep it, with .save("spiral.svg")
