"""The trials of lab 4."""

from __future__ import annotations

from collections.abc import Iterator
from math import log

from ... import activations, losses
from ...matrix import scaled
from ..solutions.lab1 import one_hot
from ..trials import Step, Trial
from .inputs import numbers


def softmax() -> Iterator[Trial]:
    for z in ([0, 0], [1, 3], [2, -1, 0]):
        hint = "Take exp of each score, and divide each by the sum of those exps."
        yield Trial(f"softmax({z})", activations.softmax(z), hint)
    for z in ([1000, 0], [-1000, -1000]):
        yield Trial(f"softmax({z})", activations.softmax(z), "Subtract max(z) from each score.")
    yield Trial("z = [1, 3]\nsoftmax(z)\nz", [1, 3], "Leave z as it is, and build a new list.")


def cross_entropy() -> Iterator[Trial]:
    for z, label in [([0, 0], 0), ([1, 3], 0), ([2, -1, 0], 2), ([1000, 0], 1)]:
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
        hint = "Use the form in this step's text, which never takes the log of a probability."
        yield Trial(f"cross_entropy({z}, {label})", loss, hint, mistakes)


def batch_loss() -> Iterator[Trial]:
    for z, labels in [([[0.0, 0.0]], [0]), (numbers(2, 3), [2, 0])]:
        m, y = len(z), [one_hot(label, len(z[0])) for label in labels]
        loss, dz = losses.batch_loss(losses.categorical_crossentropy, z, y, [1.0] * m)
        code = f"loss, dz = batch_loss({z}, {labels})\n"
        summed = [(loss * m, "That is the sum. Return the mean.")]
        yield Trial(code + "loss", loss, "Return two things: the mean loss, then dZ.", summed)
        mistakes = [
            (scaled(dz, -1), "The sign is wrong: it is a - y."),
            (scaled(dz, m), "Divide every entry by m, the number of rows."),
        ]
        hint = "Each row is (softmax(scores) - one_hot(label, len(scores))) / m, entry by entry."
        yield Trial(code + "dz", dz, hint, mistakes)


STEPS: list[Step] = [(trials.__name__, trials) for trials in (softmax, cross_entropy, batch_loss)]
