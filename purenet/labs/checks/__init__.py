"""For each lab, the trials of each step. The right answers are the engine's."""

from __future__ import annotations

from typing import NamedTuple

from ..trials import Step
from . import lab1, lab2, lab3, lab4, lab5, lab6


class Lab(NamedTuple):
    title: str
    builds_on: list[int]
    steps: list[Step]


LABS = {
    1: Lab("the matrix product", [], lab1.STEPS),
    2: Lab("a network that answers", [1], lab2.STEPS),
    3: Lab("backpropagation and stochastic gradient descent", [1, 2], lab3.STEPS),
    4: Lab("softmax and cross-entropy", [1], lab4.STEPS),
    5: Lab("layers, and one of your own", [1, 4], lab5.STEPS),
    6: Lab("a convolution, and your own code reading digits", [1, 4, 5], lab6.STEPS),
}
