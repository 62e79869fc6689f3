"""The trials of lab 4."""

from __future__ import annotations

from collections.abc import Iterator
from math import log

from ... import activations, losses
from ...matrix import scaled
from ..solutions.lab1 import Vector, one_hot
from ..trials import Step, Trial
from .inputs import numbers

# Scores at which exp overflows, or gives only zeros, unless the largest is subtracted first.
EXTREME: list[Vector] = [[1000, 0], [0, 1000], [-1000, -1000], [1000, 1000], [0, 0, 0, 1000, 0]]


def softmax() -> Iterator[Trial]:
    for z in ([0, 0], [1, 3], [2, -1, 0], numbers(1, 5)[0]):
        hint = "Take exp of each score, and divide each by the sum of those exps."
        yield Trial(f"softmax({z})", activations.softmax(z), hint)
    for z in EXTREME:
        yield Trial(f"softmax({z})", activations.softmax(z), "Subtract max(z) from each score.")
    yield Trial("z = [1, 3]\nsoftmax(z)\nz", [1, 3], "Leave z as it is, and build a new list.")


def cross_entropy() -> Iterator[Trial]:
    usual: list[Vector] = [[0, 0], [1, 3], [2, -1, 0], [-2.5, -1.5], numbers(1, 5)[0]]
    for z, label in [(row, i) for row in usual + EXTREME for i in range(len(row))]:
        loss = losses.categorical_crossentropy(z, one_hot(label, len(z)))[0]
        mistakes = [
            (-loss, "The sign is wrong: a loss is never below 0."),
            (loss / log(2), "Use the natural log, math.log."),
            (loss / log(10), "Use the natural log, math.log."),
            (
                loss - max(z),
                "You subtracted the top score inside exp: add it back outside the log.",
            ),
        ]
        hint = "Use the form in this step's text: top is max(z), and no probability is needed."
        yield Trial(f"cross_entropy({z}, {label})", loss, hint, mistakes)


def batch_loss() -> Iterator[Trial]:
    for z, labels in [
        ([[0.0, 0.0]], [0]),
        (numbers(2, 3), [2, 0]),
        (numbers(4, 5), [3, 0, 4, 1]),
        (EXTREME[:2], [1, 1]),
    ]:
        m, y = len(z), [one_hot(label, len(z[0])) for label in labels]
        loss, dz = losses.batch_loss(losses.categorical_crossentropy, z, y, [1.0] * m)
        code = f"loss, dz = batch_loss({z}, {labels})\n"
        summed = [(loss * m, "That is the sum. Return the mean.")]
        hint = "Return two things: the mean of the rows' cross_entropy, and then dZ."
        yield Trial(code + "loss", loss, hint, summed)
        mistakes = [
            (scaled(dz, -1), "The sign is wrong: it is a - y."),
            (scaled(dz, m), "Divide every entry by m, the number of rows."),
        ]
        hint = "Each row is (softmax(scores) - one_hot(label, len(scores))) / m, entry by entry."
        yield Trial(code + "dz", dz, hint, mistakes)


STEPS: list[Step] = [(trials.__name__, trials) for trials in (softmax, cross_entropy, batch_loss)]
