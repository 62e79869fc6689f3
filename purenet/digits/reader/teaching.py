"""Teaching a trained reader new pictures, without its forgetting the old.

Trained on a few pictures alone, a network soon gives their answer to everything. So they are mixed
with a rehearsal: rendered marks, and pictures taught earlier. For the rendered ones the target is
whatever the network answered before its first lesson, which holds it in place, doubts and all.
"""

from __future__ import annotations

from ...checks.arguments import pick
from ...optimizers import LayerAdam
from ...rng import Rng
from ...training import fit
from ..page.grids import middle_value
from ..recipes import HANDWRITING
from .examples import recipe_digits, recipe_non_digits, varied_features

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...network import Sequential
    from ..features import ImageSettings
    from ..page.grids import Grid

REHEARSED_PER_CLASS = 100
REMEMBERED = 300  # pictures of earlier lessons
LESSON_RATE = 0.003
MOST_ROUNDS = 6  # a picture that contradicts all else is not forced in


class Lessons:
    """What a reader rehearses. It is made at the first lesson, and is not saved."""

    def __init__(self) -> None:
        self.x: Grid = []
        self.y: Grid = []
        self.taught: list[tuple[list[float], int]] = []
        self.rng = Rng(0, 112)

    def teach(
        self, net: Sequential, settings: ImageSettings, pictures: Grid, answers: list[int]
    ) -> None:
        if not self.x:
            self.x = rehearsal_features(settings)
            self.y = net.predict(self.x)
        earlier = [lesson for lesson in self.taught if lesson[0] not in pictures]  # or corrected
        self.taught = (earlier + list(zip(pictures, answers)))[-REMEMBERED:]
        count = max(len(pictures), min(600, 16 + 8 * len(pictures)))
        x = varied_features(settings, pictures, count, self.rng)
        labels = [answers[number % len(answers)] for number in range(count)]
        if earlier:
            x += varied_features(settings, [p for p, _ in earlier], 2 * len(earlier), self.rng)
            labels += 2 * [answer for _, answer in earlier]
        y = [[float(k == label) for k in range(net.sizes[-1])] for label in labels]
        for _ in range(MOST_ROUNDS):
            order = self.rng.permutation(len(self.x)) * (1 + count // len(self.x))
            order = order[: 400 + 2 * len(x)]
            optimizer = LayerAdam(LESSON_RATE, final_rate=0.0)
            mixed = x + pick(self.x, order), y + pick(self.y, order)
            fit(net, mixed[0], mixed[1], optimizer=optimizer, epochs=1, batch_size=40)
            sureness = [row[label] for row, label in zip(net.predict(x[:600]), labels)]
            if middle_value(sureness[:count], 0.2) > 0.7 and middle_value(sureness, 0.1) > 0.5:
                break


def rehearsal_features(settings: ImageSettings) -> Grid:
    recipe = HANDWRITING.copy()
    recipe["settings"] = settings
    digits = recipe_digits(recipe, REHEARSED_PER_CLASS, 7)[0]
    return digits + recipe_non_digits(recipe, len(digits) // 4, 7)
