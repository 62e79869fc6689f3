"""Teaching a trained reader new pictures, without its forgetting the old.

Trained on a few pictures alone, a network soon gives their answer to everything. So they are mixed
with a rehearsal: rendered marks, and pictures taught earlier. A random rehearsal is not enough
where classes are close: a flagged 1 would drag the 7s along. So the digits of other classes that
are nearest to a lesson are rehearsed most.
"""

from __future__ import annotations

from ...checks.arguments import pick
from ...matrix import argmax
from ...optimizers import LayerAdam
from ...rng import Rng
from ...training import fit
from ..features import picture_features
from ..page.grids import middle_value
from ..recipes import HANDWRITING
from .examples import recipe_digits, recipe_non_digits, varied_features

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...network import Sequential
    from ..features import ImageSettings
    from ..page.grids import Grid
    from ..render.writer import Variations

    Lesson = tuple[list[float], int]  # a picture, and the number of its class

NEAT_HAND: Variations = {"size": 20, "thickness": (1.3, 2.0), "warp": 0.5}
REHEARSED_PER_CLASS = 60  # in a rough hand, and as many in a neat one
NEIGHBOURS, NEIGHBOUR_REPEATS = 30, 4
REMEMBERED = 300  # pictures of earlier lessons
DIRECTION_RATE, PIXEL_RATE = 0.0015, 0.005  # pixels carry over less from one drawing to the next
MOST_ROUNDS = 6  # a picture that contradicts all else is not forced in
WELL_READ = 0.8


class Rehearsal:
    """Rendered marks `x`, and the answers `y` that a network is to go on giving to them.

    These are its own answers, which hold it in place, doubts and all. But if it reads digits, it
    is held to their true classes, so that the harm of a wrong lesson is not held in place too.
    """

    def __init__(self, net: Sequential, settings: ImageSettings, names: list[str]) -> None:
        rough, neat = HANDWRITING.copy(), HANDWRITING.copy()
        rough["settings"], neat["settings"], neat["variations"] = settings, settings, NEAT_HAND
        x, digits, _ = recipe_digits(rough, REHEARSED_PER_CLASS, 7)
        neat_x, neat_digits, _ = recipe_digits(neat, REHEARSED_PER_CLASS, 8)
        self.x = x + neat_x + recipe_non_digits(rough, 4 * REHEARSED_PER_CLASS, 7)
        self.y = net.predict(self.x)
        written = list(map(str, digits + neat_digits))
        known = [(k, names.index(digit)) for k, digit in enumerate(written) if digit in names]
        reads_digits = sum([argmax(self.y[k]) == a for k, a in known]) > 0.7 * len(known)
        self.digits = known if reads_digits else []  # the row and the class of each
        for k, answer in self.digits:
            self.y[k] = lesson_target(self.y[k], answer)

    def neighbours(self, x: Grid, labels: list[int]) -> list[int]:
        """For each class among the examples, the rows of the nearest digits of other classes."""
        found = []
        for label in sorted(set(labels)):
            alike = [row for row, other in zip(x, labels) if other == label]
            centre = [sum(column) / len(alike) for column in zip(*alike)]
            others = [(squared_gap(self.x[k], centre), k) for k, a in self.digits if a != label]
            found += [k for _, k in sorted(others)[:NEIGHBOURS]]
        return found


class Lessons:
    """What a reader was `taught`, and a `rehearsal` made at the first lesson. Neither is saved."""

    def __init__(self) -> None:
        self.taught: list[Lesson] = []
        self.rehearsal: Rehearsal | None = None
        self.rng = Rng(0, 112)

    def teach(
        self, net: Sequential, settings: ImageSettings, names: list[str], new: list[Lesson]
    ) -> None:
        rehearsal = self.rehearsal = self.rehearsal or Rehearsal(net, settings, names)
        count = max(len(new), min(600, 16 + 8 * len(new)))
        x, labels = self.examples(settings, new, count)
        earlier = self.uncorrected(settings, x, labels, len(new))
        neighbours = NEIGHBOUR_REPEATS * rehearsal.neighbours(x, labels)
        self.taught = (earlier + new)[-REMEMBERED:]
        earlier_x, earlier_labels = self.examples(settings, earlier, 2 * len(earlier))
        x, labels = x + earlier_x, labels + earlier_labels
        y = list(map(lesson_target, net.predict(x), labels))
        rate = DIRECTION_RATE if settings["features"] == "directions" else PIXEL_RATE
        for _ in range(MOST_ROUNDS):
            order = self.rng.permutation(len(rehearsal.x)) * (1 + count // len(rehearsal.x))
            order = order[: 400 + 2 * len(x)] + neighbours
            optimizer = LayerAdam(rate, final_rate=0.0)
            mixed = x + pick(rehearsal.x, order), y + pick(rehearsal.y, order)
            fit(net, mixed[0], mixed[1], optimizer=optimizer, epochs=1, batch_size=40)
            sureness = [row[label] for row, label in zip(net.predict(x[:600]), labels)]
            if middle_value(sureness[:count], 0.2) > 0.6 and middle_value(sureness, 0.1) > 0.5:
                break

    def examples(
        self, settings: ImageSettings, lessons: list[Lesson], count: int
    ) -> tuple[Grid, list[int]]:
        """The features and classes of the lessons, and then of varied copies of them."""
        x = varied_features(settings, [picture for picture, _ in lessons], count, self.rng)
        return x, [lessons[k % len(lessons)][1] for k in range(count)]

    def uncorrected(
        self, settings: ImageSettings, x: Grid, labels: list[int], originals: int
    ) -> list[Lesson]:
        """A new lesson replaces any of another class that is as like it as its own copies are."""
        reach = middle_value([squared_gap(row, x[k % originals]) for k, row in enumerate(x)])
        new, kept = list(zip(x, labels))[: min(originals, REMEMBERED)], []
        for picture, answer in self.taught:
            old = picture_features(settings, picture)
            if all(squared_gap(old, row) > reach for row, label in new if label != answer):
                kept.append((picture, answer))
        return kept


def lesson_target(output: list[float], answer: int) -> list[float]:
    """What is read well is left as it is: to push it further would only take room from others."""
    return (
        output if output[answer] > WELL_READ else [float(k == answer) for k in range(len(output))]
    )


def squared_gap(a: list[float], b: list[float]) -> float:
    return sum([(u - v) * (u - v) for u, v in zip(a, b)])
