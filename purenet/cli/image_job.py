"""Training on pictures: rendered digits, a folder of IDX files, or a folder of folders."""

from __future__ import annotations

from argparse import Namespace

from ..checks.arguments import pick
from ..digits.features import picture_features
from ..digits.reader.examples import recipe_digits
from ..digits.reader.training import digit_course, picture_course, row_course
from ..digits.recipes import recipe_for_digits
from ..rng import Rng
from ..views.insides import inside_galleries, show_filters
from ..views.pictures import show_pictures
from ..views.sheet import Gallery
from ..views.terminal import BOLD, Screen, label_text
from .image_scores import Exam, exam_from_folder, exam_from_images, judge_images

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..checks.types import Callback, History, Vector
    from ..digits.reader.marks import ClassName
    from ..digits.reader.training import Course
    from ..digits.recipes import Choices
    from ..files.images.folders import ImageFiles

TEST_PER_CLASS = 100
TEST_SEED_OFFSET = 1_000_003
WATCHED = 2_000  # test images that the report's validation curve follows


class ImageJob:
    """A `course` to train on, and an `exam` to test on."""

    def __init__(self, args: Namespace, screen: Screen) -> None:
        self.args, self.screen = args, screen
        self.course, self.exam = self.render() if args.data is None else self.read()
        self.model, self.net = self.course.reader, self.course.reader.net
        show_pictures(screen, self.samples())
        screen.heading("Network")
        screen.show(*("  " + line for line in self.net.summary().splitlines()))

    def choices(self) -> Choices:
        """What the command line changes in the recipe."""
        given = dict(vars(self.args), rate=self.args.learning_rate)
        choices: Choices = {}
        for name in ("conv", "per_class", "hidden", "epochs", "batch_size", "rate"):
            if given[name] is not None:
                choices[name] = given[name]
        return choices

    def count(self, done: int, total: int) -> None:
        self.screen.bar("preparing", done / total)

    def render(self) -> tuple[Course, Exam]:
        args = self.args
        recipe = recipe_for_digits(args.handwriting, self.choices())
        self.training_images = 10 * recipe["per_class"]
        self.screen.say(f"Rendering {self.training_images:,} digits from pen strokes", BOLD)
        course = digit_course(recipe, args.seed, self.count)
        if args.test:
            return course, exam_from_folder(course.reader, args.test, self.screen)
        _, labels, pictures = recipe_digits(recipe, TEST_PER_CLASS, args.seed + TEST_SEED_OFFSET)
        return course, Exam(pictures, list(labels))

    def read(self) -> tuple[Course, Exam]:
        from ..files.images.folders import ImageFiles, read_image_folder, split_folder
        from ..files.images.idx import has_idx_split, read_idx_split

        args, screen = self.args, self.screen
        screen.say(f"Reading images from {args.data}", BOLD)
        labels: list[ClassName]
        if is_idx := has_idx_split(args.data, "train") or has_idx_split(args.data, "test"):
            rows, numbers = read_idx_split(args.data, "train")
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
            course = row_course(pick(rows, kept), pick(labels, kept), self.choices(), args.seed)
        else:
            course = self.learn_files(ImageFiles(pick(files.paths, kept)), pick(labels, kept))
        if held:
            images = pick(rows, held) if is_idx else ImageFiles(pick(files.paths, held))
            exam = exam_from_images(course.reader, images, pick(labels, held), screen, is_idx)
        else:
            exam = exam_from_folder(course.reader, args.test or args.data, screen, is_idx)
        self.training_images = len(kept)
        screen.say(f"{len(kept):,} to train on, {len(exam.labels):,} to test on")
        return course, exam

    def learn_files(self, files: ImageFiles, labels: list[ClassName]) -> Course:
        def skipped(number: int, error: Exception) -> None:
            self.screen.note(
                f"Left out: {str(error).replace(f'image {number}', str(files.paths[number]))}"
            )

        course = picture_course(files, labels, self.choices(), self.args.seed, skipped, self.count)
        if course.recipe["per_class"]:
            self.screen.note("These are digits, so rendered ones are learned beside them.")
        return course

    def train(self, progress: Callback) -> History:
        self.screen.heading("Training")
        if not self.args.report:
            return self.course.train(progress)
        # The report's validation curve only watches test images: nothing is chosen by it.
        exam, classes = self.exam, self.model.classes_
        order = Rng(self.args.seed).permutation(len(exam.labels))
        chosen = [i for i in order if exam.labels[i] in classes and i not in exam.texts][:WATCHED]
        x = [picture_features(self.model.settings, exam.pictures[i]) for i in chosen]
        y = [classes.index(exam.labels[i]) for i in chosen]
        return self.course.train(progress, (x, y) if chosen else None)

    def test(self) -> dict[str, Any]:
        show_filters(self.screen, self.net)
        scores, self.mistakes = judge_images(self.screen, self.model, self.exam)
        return {**scores, "training_rows": self.training_images}

    def samples(self) -> list[tuple[Vector, str]]:
        return [(p, f"label {label_text(label)}") for p, label in self.course.pictures[:24]]

    def galleries(self) -> list[Gallery]:
        """The report's pictures."""
        samples = self.samples()
        note = f"{len(samples)} of the training images, framed as the network gets them."
        inside = inside_galleries(self.model, *samples[0])
        return [Gallery("Samples", note, samples), self.mistakes, *inside]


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
