"""Training on pictures: rendered digits, a folder of IDX files, or a folder of folders."""

from __future__ import annotations

from argparse import Namespace

from ..checks.arguments import pick
from ..digits.reader.examples import recipe_digits
from ..digits.reader.training import training_on_digits, training_on_pictures, training_on_rows
from ..digits.recipes import recipe_for_digits
from ..rng import Rng
from ..views.network_pictures import network_galleries, show_filters
from ..views.pictures import show_pictures
from ..views.sheet import Gallery
from ..views.terminal import BOLD, Screen
from .image_scores import TestSet, judge_images, read_test_folder, runner_with_bar, see_test_images

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..checks.types import Callback, History, Vector
    from ..digits.features import ImageSettings
    from ..digits.reader.marks import ClassName
    from ..digits.reader.training import ReaderTraining
    from ..digits.recipes import Choices
    from ..files.images.folders import ImageFiles
    from ..parallel.workers import Workers

TEST_PER_CLASS = 100
TEST_SEED_OFFSET = 1_000_003
WATCHED = 2_000  # test images that the report's validation curve follows


class ImageJob:
    """A reader's `training`, and a `test_set`. An `executor` shares the work on them."""

    def __init__(self, args: Namespace, screen: Screen, executor: Workers) -> None:
        self.args, self.screen, self.executor = args, screen, executor
        self.runner = runner_with_bar(screen, executor)
        self.training, self.test_set = self.render() if args.data is None else self.read()
        self.model, self.net = self.training.reader, self.training.reader.net
        show_pictures(screen, self.samples())
        screen.heading("Network")
        screen.show(*("  " + line for line in self.net.summary().splitlines()))

    def choices(self) -> Choices:
        """What the command line changes in the recipe."""
        given = dict(vars(self.args), rate=self.args.learning_rate)
        choices: Choices = {"fast": not self.args.plain}
        for name in ("conv", "per_class", "hidden", "epochs", "batch_size", "rate"):
            if given[name] is not None:
                choices[name] = given[name]
        return choices

    def render(self) -> tuple[ReaderTraining, TestSet]:
        args = self.args
        recipe = recipe_for_digits(args.handwriting, self.choices())
        self.training_images = 10 * recipe["per_class"]
        self.screen.say(f"Rendering {self.training_images:,} digits from pen strokes", BOLD)
        training = training_on_digits(recipe, args.seed, self.runner)
        if args.test:
            return training, read_test_folder(
                training.reader, args.test, self.screen, self.executor
            )
        _, labels, pictures = recipe_digits(
            recipe, TEST_PER_CLASS, args.seed + TEST_SEED_OFFSET, self.runner
        )
        return training, TestSet(pictures, list(labels))

    def read(self) -> tuple[ReaderTraining, TestSet]:
        from ..files.images.folders import read_image_folder, split_folder
        from ..files.images.idx import has_idx_split, read_idx_bytes

        args, screen = self.args, self.screen
        screen.say(f"Reading images from {args.data}", BOLD)
        labels: list[ClassName]
        if is_idx := has_idx_split(args.data, "train") or has_idx_split(args.data, "test"):
            if args.frame:
                raise ValueError("--frame is for photos and scans: IDX images are already framed")
            rows, numbers = read_idx_bytes(args.data, "train")
            labels, has_test = list(numbers), has_idx_split(args.data, "test")
        else:
            files, labels = read_image_folder(split_folder(args.data, "train") or args.data)
            has_test = all(split_folder(args.data, split) for split in ("train", "test"))
        kept = list(range(len(labels)))
        held: list[int] = []
        if not args.test and not has_test:
            screen.note("There are no test files, so a fifth of the images is held out.")
            kept, held = hold_a_fifth_out(labels, args.seed)
        if is_idx:
            training = training_on_rows(
                pick(rows, kept), pick(labels, kept), self.choices(), args.seed
            )
        else:
            training = self.learn_files(files.picked(kept), pick(labels, kept))
        if held:
            images = pick(rows, held) if is_idx else files.picked(held)
            test_set = see_test_images(
                training.reader, images, pick(labels, held), screen, self.executor, is_idx
            )
        else:
            test_set = read_test_folder(
                training.reader, args.test or args.data, screen, self.executor, is_idx
            )
        self.training_images = len(kept)
        screen.say(f"{len(kept):,} to train on, {len(test_set.labels):,} to test on")
        return training, test_set

    def learn_files(self, files: ImageFiles, labels: list[ClassName]) -> ReaderTraining:
        def skipped(reason: str) -> None:
            self.screen.note(f"Left out: {reason}")

        seed, frame = self.args.seed, self.args.frame
        training = training_on_pictures(
            files, labels, self.choices(), seed, frame, self.runner, skipped
        )
        if training.recipe["per_class"]:
            self.screen.note("These are digits, so rendered ones are learned beside them.")
        self.screen.note(frame_note(training))
        return training

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        self.screen.note(loss_note(self.training, self.training_images))
        if not self.args.report:
            return self.training.train(progress, None, self.executor.fit)
        # The report's validation curve only watches test images: nothing is chosen by it.
        test_set, classes = self.test_set, self.model.classes_
        order = Rng(self.args.seed).permutation(len(test_set.labels))
        usable = [i for i in order if test_set.labels[i] in classes and i not in test_set.texts]
        chosen = usable[:WATCHED]
        x = test_set.features(self.model.settings, chosen)
        y = [classes.index(test_set.labels[i]) for i in chosen]
        return self.training.train(progress, (x, y) if chosen else None, self.executor.fit)

    def test(self) -> dict[str, Any]:
        show_filters(self.screen, self.net)
        scores, self.mistakes = judge_images(self.screen, self.model, self.test_set, self.executor)
        return {**scores, "training_rows": self.training_images}

    def samples(self) -> list[tuple[Vector, str]]:
        return [(p, f"label {label}") for p, label in self.training.pictures[:24]]

    def galleries(self) -> list[Gallery]:
        """The report's pictures."""
        samples = self.samples()
        note = f"{len(samples)} of the training images, framed as the network gets them."
        inside = network_galleries(self.model, *samples[0])
        return [Gallery("Samples", note, samples), self.mistakes, *inside]


def loss_note(training: ReaderTraining, images: int) -> str:
    recipe, extra = training.recipe, len(training.y) - training.non_digits - images
    note = "The loss is the mean of -log(the probability of the right class), so 0 is perfect."
    if smoothing := recipe["label_smoothing"]:
        note += f" Labels are smoothed by {smoothing}, which keeps it from going much below that."
    if recipe["harder"]:
        note += " The training digits are bent a little more than the test's."
    if extra > 0:
        kind = "repeated or rendered digits" if recipe["per_class"] else "copies of the pictures"
        note += f" Training also counts {extra:,} {kind}."
    if training.non_digits:
        note += f" {training.non_digits:,} scribbles teach doubt, and are not counted."
    return note


def frame_note(training: ReaderTraining) -> str:
    def name(settings: ImageSettings) -> str:
        return settings["frame"] + " in colour" * (settings["features"] == "colours")

    note = f"The frame is {name(training.reader.settings)}; --frame chooses another."
    if len(training.frame_scores) < 2:
        return note
    scores = ", ".join(f"{name(settings)} {score:.0%}" for settings, score in training.frame_scores)
    return f"{note} Held-out training pictures whose nearest neighbour had their class: {scores}."


def hold_a_fifth_out(labels: Sequence[ClassName], seed: int) -> tuple[list[int], list[int]]:
    """The positions to train on, and those to test on: of each class, the 2nd, 7th, 12th..."""
    seen: dict[ClassName, int] = {}
    kept: list[int] = []
    held: list[int] = []
    for number in Rng(seed).permutation(len(labels)):
        seen[labels[number]] = seen.get(labels[number], 0) + 1
        (held if seen[labels[number]] % 5 == 2 else kept).append(number)
    if not held:
        raise ValueError("each class has one image, so none is left to test on: add more")
    return kept, held
