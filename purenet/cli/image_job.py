"""Training on pictures: rendered digits, or a folder of IDX files such as MNIST."""

from __future__ import annotations

from argparse import Namespace

from ..digits.features import DIRECTION_CELLS, images_to_features
from ..digits.reader import DigitReader, check_reader_settings, settings_for_images
from ..digits.recipes import HANDWRITING, QUICK, recipe_digits
from ..matrix import argmax, transpose
from ..network import MLP
from ..optimizers import Adam
from ..support.checks import check_sizes
from ..support.scores import score_classes
from ..tables.preprocessing import one_hot, train_test_split
from ..training import fit
from ..views.pictures import show_pictures
from ..views.scores import show_scores
from ..views.terminal import BOLD, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..matrix import Matrix, Vector
    from ..support.monitor import Callback, History

MAX_PER_CLASS = 20_000
TEST_PER_CLASS = 100
TEST_SEED_OFFSET = 1_000_003


class ImageJob:
    """`x` and `y` to train on; `test_x` and `test_y` to test on; `pictures` of both to show."""

    def __init__(self, args: Namespace, screen: Screen) -> None:
        self.args, self.screen = args, screen
        self.recipe = self.render() if args.data is None else self.read()
        show_pictures(screen, self.samples())
        sizes = [len(self.x[0]), *self.choice("hidden"), 1 + max(1, *self.y, *self.test_y)]
        self.net = MLP(sizes, seed=args.seed)
        self.model = DigitReader(self.net, self.recipe["settings"])
        screen.heading("Network")
        screen.show(*("  " + line for line in self.net.summary().splitlines()))

    def choice(self, name: str, option: str = "") -> Any:
        """What the command line says, or else what the recipe does."""
        given = getattr(self.args, option or name)
        return self.recipe[name] if given is None else given

    def render(self) -> dict[str, Any]:
        args, screen = self.args, self.screen
        recipe = self.recipe = HANDWRITING if args.handwriting else QUICK
        per_class = self.choice("per_class")
        if per_class > MAX_PER_CLASS:
            raise ValueError(f"--per-class is past the limit of {MAX_PER_CLASS:,}: lower it")
        check_sizes([check_reader_settings(recipe["settings"]), *self.choice("hidden"), 10])
        if args.test:
            images, self.test_y = read_images(args.test, "test")
            self.test_pictures = images
            self.test_x = images_to_features(recipe["settings"], images)
        else:
            self.test_x, self.test_y, self.test_pictures = recipe_digits(
                recipe, TEST_PER_CLASS, args.seed + TEST_SEED_OFFSET
            )
        screen.say(f"Rendering {10 * per_class:,} digits from pen strokes", BOLD)
        self.x, self.y, self.pictures = recipe_digits(
            recipe, per_class, args.seed, lambda done, total: screen.bar("rendering", done / total)
        )
        return recipe

    def read(self) -> dict[str, Any]:
        from ..files.images.idx import has_idx_split

        args = self.args
        self.screen.say(f"Reading images from {args.data}", BOLD)
        self.x, self.y = read_images(args.data, "train")
        if args.test or has_idx_split(args.data, "test"):
            self.test_x, self.test_y = read_images(args.test or args.data, "test")
        else:
            self.screen.note("There are no test files, so a fifth of the images is held out.")
            self.x, self.test_x, self.y, self.test_y = train_test_split(
                self.x, self.y, seed=args.seed, stratify=True
            )
        if len(self.test_x[0]) != len(self.x[0]):
            raise ValueError("the training and test images differ in size: use a matching pair")
        self.pictures, self.test_pictures = self.x, self.test_x
        self.screen.say(f"{len(self.x):,} to train on, {len(self.test_x):,} to test on")
        batch_size = 128 if len(self.x) >= 10_000 else 32
        return {
            "settings": settings_for_images(self.x),
            "hidden": (128, 64),
            "epochs": max(2, min(30, 300 * batch_size // len(self.x))),
            "batch_size": batch_size,
            "rate": 0.007,
            "doubt": 0.05,
        }

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        # The report's validation curve only watches test images: nothing is chosen by it.
        watched = (self.test_x[:2000], self.test_y[:2000]) if self.args.report else None
        return fit(
            self.net,
            self.x,
            softened(self.y, self.net.sizes[-1], self.recipe["doubt"]),
            optimizer=Adam(self.choice("rate", "learning_rate"), final_rate=0.0),
            epochs=self.choice("epochs"),
            batch_size=self.choice("batch_size"),
            seed=self.args.seed,
            validation_data=watched,
            callback=progress,
        )

    def test(self) -> dict[str, Any]:
        outputs: Matrix = []
        for start in range(0, len(self.test_x), 500):
            self.screen.bar("testing", start / len(self.test_x))
            outputs += self.net.predict(self.test_x[start : start + 500])
        scores, self.mistakes = judge_images(self.screen, self.test_pictures, self.test_y, outputs)
        return scores

    def samples(self) -> list[tuple[Vector, str]]:
        return [(p, f"label {label}") for p, label in zip(self.pictures[:24], self.y)]

    def figures(self) -> dict[str, Any]:
        """The report's pictures."""
        sees_pixels = self.recipe["settings"]["features"] == "pixels"
        units = transpose(self.net.weights[0])
        weights = units if sees_pixels else [directions_picture(unit) for unit in units]
        return {"samples": self.samples(), "mistakes": self.mistakes, "weights": weights}


def softened(labels: list[int], classes: int, doubt: float) -> Matrix:
    """One-hot rows with a share spread evenly over all classes (label smoothing).

    People's writing is ambiguous, and a network that need not be certain generalizes better.
    """
    rows = [[(1 - doubt) * v + doubt / classes for v in row] for row in one_hot(range(classes))]
    return [rows[label] for label in labels]


def read_images(folder: str, split: str) -> tuple[Matrix, list[int]]:
    from ..files.images.idx import read_idx_split

    return read_idx_split(folder, split)


def directions_picture(weights: Vector) -> Vector:
    """A unit's weights on the eight direction maps, laid out three by three around a blank."""
    side = DIRECTION_CELLS
    maps = [weights[at : at + side * side] for at in range(0, len(weights), side * side)]
    maps.insert(4, [0.0] * side * side)
    cells = range(3 * side)
    return [
        maps[y // side * 3 + x // side][y % side * side + x % side] for y in cells for x in cells
    ]


def judge_images(
    screen: Screen, pictures: Matrix, labels: list[int], outputs: Matrix
) -> tuple[dict[str, Any], list[tuple[Vector, str]]]:
    """Show and return the scores, and the most confident mistakes with their captions."""
    predicted = list(map(argmax, outputs))
    scores = score_classes(labels, predicted, labels)
    show_scores(screen, scores, "image")
    wrong = [i for i, label in enumerate(labels) if predicted[i] != label]
    mistakes = [
        (pictures[i], f"{labels[i]} read as {predicted[i]} {max(outputs[i]):.0%}")
        for i in sorted(wrong, key=lambda i: -max(outputs[i]))[:24]
    ]
    if mistakes:
        screen.heading("The most confident mistakes")
        show_pictures(screen, mistakes)
    return scores, mistakes
