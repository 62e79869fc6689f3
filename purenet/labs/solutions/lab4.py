"""Lab 4: softmax and cross-entropy.

One reason why lab 3 learns slowly is that a sigmoid that is sure and wrong is also flat: its slope,
and so its gradient, is nearly 0. A better ending turns the last layer's sums z, the *scores*, into
probabilities, and judges those. Chapters 3 and 4 of docs/guide.md go with this lab.

For one example, whose right class is `label`:

    softmax         a[i] = exp(z[i]) / (the sum of exp(v) for every score v)
    cross-entropy   loss = −log(a[label])
    its gradient    dz[i] = a[i] − 1 if i is the label, and a[i] otherwise
"""

from __future__ import annotations

import math

from .lab1 import Matrix, Pairs, Vector, argmax, descended, matmul, one_hot, transpose


def softmax(z: Vector) -> Vector:
    """Step 1. Return the probabilities for one example's scores: [0, 0] gives [0.5, 0.5].

    math.exp(1000) overflows. Subtracting one number from every score leaves the answer the same,
    so subtract the largest score first.
    """
    top = max(z)
    powers = [math.exp(v - top) for v in z]
    total = sum(powers)
    return [p / total for p in powers]


def cross_entropy(z: Vector, label: int) -> float:
    """Step 2. Return one example's loss, from its scores. The log is the natural one, math.log.

    A probability can round to 0, which has no log. So use this equal form, with top = max(z):

        loss = log(the sum of exp(v − top) for every score v) + top − z[label]
    """
    top = max(z)
    return math.log(sum(math.exp(v - top) for v in z)) + top - z[label]


def batch_loss(z: Matrix, labels: list[int]) -> tuple[float, Matrix]:
    """Step 3. For m rows of scores and their m labels, return (the mean loss, its gradient dZ).

    A row of dZ is that example's dz, divided by m because of the mean. Another way to write dz
    is a − y, where y is one_hot(label, len(a)).
    """
    m = len(z)
    loss = sum(cross_entropy(row, label) for row, label in zip(z, labels)) / m
    dz = [
        [(a - y) / m for a, y in zip(softmax(row), one_hot(label, len(row)))]
        for row, label in zip(z, labels)
    ]
    return loss, dz


# The rest is written for you.


def main(training: Pairs, testing: Pairs) -> None:
    """One layer, with no hidden units and no biases. Compare its first epochs with lab 3's."""
    w = [[0.0] * 10 for _ in training[0][0]]
    for epoch in range(1, 4):
        losses = []
        for start in range(0, len(training), 10):
            x, labels = map(list, zip(*training[start : start + 10]))
            loss, dz = batch_loss(matmul(x, w), labels)
            w = descended(w, matmul(transpose(x), dz), 0.2)
            losses.append(loss)
        right = sum(argmax(matmul([image], w)[0]) == label for image, label in testing)
        print(f"epoch {epoch}: loss {sum(losses) / len(losses):.3f}, {right} / {len(testing)}")
