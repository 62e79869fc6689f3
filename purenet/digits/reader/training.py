"""Training a new reader: on rendered digits, on rows such as MNIST's, or on a user's pictures."""

from __future__ import annotations

from ...checks.arguments import check_count, check_same_length, pick
from ...checks.inputs import ByteRows
from ...matrix import argmax
from ...rng import Rng
from ...training import fit
from ..page.grids import image_grid, white_level
from ..recipes import (
    recipe_for_digits,
    recipe_for_examples,
    recipe_network,
    recipe_optimizer,
)
from ..settings import candidate_settings, settings_for_rows
from .digit_reader import DigitReader, check_class_names
from .examples import recipe_digits, recipe_non_digits, varied_features
from .framing import choose_frame, frame_images, trial_sample
from .shown_loss import ShownLoss
from .tasks import IN_TURN, TaskRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from concurrent.futures import Executor
    from typing import Any

    from typing_extensions import Unpack

    from ...checks.types import Callback, History, Vector
    from ..page.grids import Grid, Image
    from ..recipes import Choices, Recipe
    from .framing import FrameScores
    from .marks import ClassName

    OnSkipped = Callable[[str], object]  # is told which image cannot be used, and why

MAX_PER_CLASS = 20_000
ENOUGH_EXAMPLES = 3_000  # fewer of a user's pictures are made up to this with varied copies


class ReaderTraining:
    """A new `reader`, and the rows `x` and `y` that it is to learn. `pictures` show the first."""

    def __init__(self, recipe: Recipe, classes: list[ClassName], seed: int) -> None:
        if len(classes) < 2:
            raise ValueError("there is only one class: give images of at least two")
        self.recipe, self.seed, self.count = recipe, seed, len(classes)
        net = recipe_network(recipe, len(classes), seed)
        self.reader = DigitReader(net, recipe["settings"], classes)
        self.x: Any = []  # a list of rows, or ByteRows
        self.y: Grid = []
        self.pictures: list[tuple[list[float], ClassName]] = []
        self.non_digits = 0  # how many of the rows are of no class
        self.frame_scores: FrameScores = []  # of those that were tried

    def add(
        self, x: Any, labels: Sequence[ClassName], pictures: Sequence[Vector] | ByteRows
    ) -> None:
        """The targets are smoothed here, since `fit` would smooth those of the watched rows too."""
        classes, share = self.reader.classes_, self.recipe["label_smoothing"]
        rows = {a: [(1 - share) * (a == b) + share / self.count for b in classes] for a in classes}
        self.x = self.x + x if self.y else x
        self.y += [rows[label] for label in labels]
        self.pictures += [
            (pictures[i], label) for i, label in enumerate(labels[: min(100, len(pictures))])
        ]

    def add_rendered(self, runner: TaskRunner) -> None:
        """The recipe's digits, and its other marks, whose target is an even spread."""
        recipe = self.recipe.copy()
        recipe["variations"] = recipe["variations"].copy()
        recipe["variations"].update(recipe["harder"])
        if check_count(recipe["per_class"], "per_class") > MAX_PER_CLASS:
            raise ValueError(f"the digits per class are past the limit of {MAX_PER_CLASS:,}")
        x, labels, pictures = recipe_digits(recipe, recipe["per_class"], self.seed, runner)
        wanted = [i for i, label in enumerate(labels) if label in self.reader.classes_]
        wanted += [i for i in wanted if labels[i] in recipe["repeated"]]
        self.add(pick(x, wanted), pick(labels, wanted), pick(pictures, wanted))
        others = recipe_non_digits(recipe, int(len(x) * recipe["non_digits"]), self.seed, runner)
        self.x, self.non_digits = self.x + others, len(others)
        self.y += [[1 / self.count] * self.count] * len(others)
        if recipe["settings"]["features"] == "pixels":  # as bytes, they train faster in less memory
            rows = [bytes([int(255 * v + 0.5) if v else 0 for v in row]) for row in self.x]
            self.x = ByteRows(rows, len(rows[0]))

    def train(
        self,
        callback: Callback | None = None,
        watched: tuple[Any, list[int]] | None = None,
        trainer: Callable[..., History] = fit,
    ) -> History:
        return trainer(
            self.reader.net,
            self.x,
            self.y,
            optimizer=recipe_optimizer(self.recipe, self.x),
            epochs=self.recipe["epochs"],
            batch_size=self.recipe["batch_size"],
            seed=self.seed,
            validation_data=watched,
            callback=callback and ShownLoss(callback).after_batch,
        )


def train_reader(
    images: Sequence[Image] | None = None,
    labels: Sequence[ClassName] = (),
    *,
    handwriting: bool = False,
    framed: bool = False,
    frame: str | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    trainer: Callable[..., History] = fit,  # purenet.parallel has one that shares the work
    **choices: Unpack[Choices],
) -> DigitReader:
    """A reader trained as `python -m purenet.train` would: see docs/digits.md.

    >>> from purenet.digits import render_digit
    >>> train_reader(per_class=50).read(render_digit(7))
    '7'
    """
    for name in choices:
        if name not in ("conv", "per_class", "hidden", "epochs", "batch_size", "rate", "fast"):
            raise TypeError(
                f"{name} is not conv, per_class, hidden, epochs, batch_size, rate or fast"
            )
    if frame is not None and (images is None or framed):
        raise ValueError("frame is for photos and scans: leave it out, or give those unframed")
    runner = TaskRunner(executor)
    if images is None:
        training = training_on_digits(recipe_for_digits(handwriting, choices), seed, runner)
    elif framed:
        training = training_on_rows(images, labels, choices, seed)
    else:
        training = training_on_pictures(images, labels, choices, seed, frame, runner)
    training.train(trainer=trainer)
    return training.reader


def training_on_digits(recipe: Recipe, seed: int, runner: TaskRunner = IN_TURN) -> ReaderTraining:
    training = ReaderTraining(recipe, list(range(10)), seed)
    training.add_rendered(runner)
    return training


def training_on_rows(
    rows: Sequence[Image], labels: Sequence[ClassName], choices: Choices, seed: int
) -> ReaderTraining:
    """For square images that are all framed alike, and are learned just as they are."""
    labels = check_class_names(labels)
    check_same_length(rows, labels, "images", "labels")
    x: Any = rows
    if all(isinstance(row, bytes) for row in rows):
        x = ByteRows(list(rows), len(rows[0]) if rows else 1)
    elif not all(is_plain_row(rows[i]) for i in range(0, len(rows), 1 + len(rows) // 200)):
        x = [plain_row(row, number) for number, row in enumerate(rows)]
    recipe = recipe_for_examples(settings_for_rows(x), len(x), choices)
    training = ReaderTraining(recipe, sorted_classes(labels), seed)
    training.add(x, labels, x)
    return training


def is_plain_row(image: Image) -> bool:
    return isinstance(image, list) and isinstance(image[0], float) and max(image) <= 2


def plain_row(image: Image, number: int) -> list[float]:
    """An image as one row of floats from 0 to 1."""
    grid = image_grid(image, f"image {number}")
    white = white_level(grid)
    return [tone / white for row in grid for tone in row]


def training_on_pictures(
    images: Sequence[Image],
    labels: Sequence[ClassName],
    choices: Choices,
    seed: int,
    frame: str | None = None,
    runner: TaskRunner = IN_TURN,
    skipped: OnSkipped | None = None,
) -> ReaderTraining:
    """For photos and scans. If they are digits, rendered ones are learned beside them."""
    labels = check_class_names(labels)
    check_same_length(images, labels, "images", "labels")
    order = Rng(seed, 113).permutation(len(labels))
    is_numbered = set(labels) <= set(range(10))
    if frame is None and is_numbered:
        quick = train_reader(fast=choices.get("fast", True))
        frame = "upright" if reads_most(quick, images, labels, order[:15], runner) else None
    candidates = candidate_settings(frame)
    sample = trial_sample(order, labels) if len(candidates) > 1 else []
    tried = frame_images(candidates, images, sample, runner)
    best, scores = choose_frame(candidates, tried, pick(labels, sample))
    settings, framed = candidates[best], {n: results[best] for n, results in zip(sample, tried)}
    rest = [number for number in order if number not in framed]
    for number, results in zip(rest, frame_images([settings], images, rest, runner)):
        framed[number] = results[0]
    pictures, kept = [], []
    for number in order:
        result = framed[number]
        if isinstance(result, list):
            pictures.append(result)
            kept.append(labels[number])
        elif skipped:
            skipped(str(result))
        else:
            raise result
    count = max(len(kept), min(ENOUGH_EXAMPLES, 100 * len(kept)))
    recipe = recipe_for_examples(settings, max(1, count), choices)
    are_digits = is_numbered and frame == "upright"
    if are_digits:
        recipe = recipe_for_digits(True, choices)
        recipe["per_class"] = choices.get("per_class", 1200)
    training = ReaderTraining(recipe, sorted_classes(kept), seed)
    x = varied_features(recipe["settings"], pictures, count, Rng(seed, 114))
    training.add(x, (kept * 100)[:count], pictures)
    training.frame_scores = scores
    if are_digits:
        training.add_rendered(runner)
    return training


def reads_most(
    quick: DigitReader,
    images: Sequence[Image],
    labels: list[ClassName],
    numbers: list[int],
    runner: TaskRunner,
) -> bool:
    """Classes that are named as digits may only be numbered, so a quick reader has a look."""
    framed = frame_images([quick.settings], images, numbers, runner)
    hits = [
        argmax(quick.judge(results[0])) == labels[number]
        for number, results in zip(numbers, framed)
        if isinstance(results[0], list)
    ]
    return 2 * sum(hits) > len(hits)


def sorted_classes(labels: list[ClassName]) -> list[ClassName]:
    return sorted(set(labels), key=lambda name: (isinstance(name, str), name))
