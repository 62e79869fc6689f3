"""Testing a reader on labelled images: what `train` and `evaluate` share."""

from __future__ import annotations

from math import log

from ..checks.inputs import ByteRows
from ..digits.features import picture_features, picture_length
from ..digits.reader.marks import marks_text
from ..digits.reader.tasks import TaskRunner
from ..matrix import argmax
from ..network import Sequential
from ..tables.evaluation.scores import score_classes
from ..views.pictures import show_pictures
from ..views.scores import show_scores
from ..views.sheet import Gallery
from ..views.terminal import Screen, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from concurrent.futures import Executor
    from typing import Any

    from ..checks.inputs import Inputs
    from ..checks.types import Matrix, Vector
    from ..digits import DigitReader
    from ..digits.features import ImageSettings
    from ..digits.page.grids import Image
    from ..digits.reader.marks import ClassName
    from ..tables.evaluation.scores import Scores


class TestSet:
    """Framed pictures and their labels. `texts` has the answer for any that is not one digit."""

    def __init__(self, pictures: Any, labels: list[ClassName]) -> None:
        self.pictures, self.labels = pictures, labels
        self.texts: dict[int, str] = {}

    def features(self, settings: ImageSettings, numbers: Sequence[int]) -> Matrix | Inputs:
        if isinstance(self.pictures, ByteRows):
            return self.pictures.some(numbers)
        return [picture_features(settings, self.pictures[number]) for number in numbers]


def runner_with_bar(screen: Screen, executor: Executor | None) -> TaskRunner:
    return TaskRunner(executor, lambda done, total: screen.bar("preparing", done / total))


def read_test_folder(
    reader: DigitReader,
    folder: str,
    screen: Screen,
    executor: Executor | None = None,
    as_stored: bool = False,
) -> TestSet:
    """The test images of an IDX folder or of a folder of folders; failing those, all it has."""
    from ..files.images.folders import read_image_folder, split_folder

    if idx := read_idx_test(folder, screen):
        return see_test_images(reader, *idx, screen, None, as_stored)
    part = split_folder(folder, "test") or split_folder(folder, "train")
    if part:
        screen.note(f"Testing on the pictures in the subfolder {part.name}.")
    return see_test_images(reader, *read_image_folder(part or folder), screen, executor, False)


def read_idx_test(folder: str, screen: Screen) -> tuple[list[bytes], list[int]] | None:
    from ..files.images.idx import has_idx_split, read_idx_bytes

    if has_idx_split(folder, "test"):
        return read_idx_bytes(folder, "test")
    if not has_idx_split(folder, "train"):
        return None
    screen.note("There are no test files, so these are the folder's training images.")
    return read_idx_bytes(folder, "train")


def see_test_images(
    reader: DigitReader,
    images: Sequence[Image],
    labels: Sequence[ClassName],
    screen: Screen,
    executor: Executor | None,
    as_stored: bool,
) -> TestSet:
    """Rows that are taken `as_stored` must be like those that the reader trained on."""
    known = {str(name): name for name in reader.classes_}
    labels = [known.get(str(label), label) for label in labels]
    if as_stored:
        if len(images[0]) != reader.settings["size"] ** 2:
            raise ValueError("the training and test images differ in size: use a matching pair")
        return TestSet(ByteRows(list(images), len(images[0])), labels)
    test_set = TestSet([], [])
    tasks = [(reader, images[number : number + 1]) for number in range(len(labels))]
    for label, seen in zip(labels, runner_with_bar(screen, executor).run(see_one_image, tasks)):
        if isinstance(seen, Exception):
            screen.note(f"Left out: {seen}")
            continue
        if isinstance(seen, str):
            test_set.texts[len(test_set.labels)] = seen
            seen = [0.0] * picture_length(reader.settings)
        test_set.pictures.append(seen)
        test_set.labels.append(label)
    if not test_set.labels:
        raise ValueError("none of the test pictures can be read: give PNG or JPEG files")
    if test_set.texts:
        screen.note(f"{counted(len(test_set.texts), 'picture')} held several digits, or nothing.")
    return test_set


def see_one_image(reader: DigitReader, images: Sequence[Image]) -> Vector | str | Exception:
    """The picture of the one image; or its text, if it is not one digit; or why it is unread."""
    try:
        image = images[0]
    except (ValueError, OSError) as error:
        return error
    try:
        return reader.see(image)
    except ValueError:
        return marks_text(reader.marks(image)) or "blank"


def judge_images(
    screen: Screen, reader: DigitReader, test_set: TestSet, executor: Executor | None
) -> tuple[Scores, Gallery]:
    numbers = range(len(test_set.pictures))
    tasks = [
        (reader.net, test_set.features(reader.settings, numbers[n : n + 500]))
        for n in numbers[::500]
    ]
    runner = TaskRunner(executor, lambda done, total: screen.bar("testing", done / total))
    outputs = [row for rows in runner.run(Sequential.predict, tasks) for row in rows]
    return judge_outputs(screen, test_set, reader.classes_, outputs, reader.net.output == "softmax")


def judge_outputs(
    screen: Screen,
    test_set: TestSet,
    classes: Sequence[ClassName],
    outputs: Matrix,
    are_probabilities: bool,
) -> tuple[Scores, Gallery]:
    """Show and return the scores, and the most confident mistakes with their captions."""
    labels = test_set.labels
    predicted = [test_set.texts.get(i, classes[argmax(row)]) for i, row in enumerate(outputs)]
    if len(set(map(type, [*labels, *predicted, *classes]))) > 1:
        labels, predicted = list(map(str, labels)), list(map(str, predicted))
        classes = list(map(str, classes))
    scores = score_classes(labels, predicted, labels, None, classes)
    show_scores(screen, scores, "image")
    places = {name: place for place, name in enumerate(classes)}
    judged = [i for i, label in enumerate(labels) if label in places and i not in test_set.texts]
    if judged and are_probabilities:
        losses = [-log(max(1e-300, outputs[i][places[labels[i]]])) for i in judged]
        scores["loss"] = sum(losses) / len(losses)
        screen.heading(f"Test loss: {scores['loss']:.4f}")
    wrong = [
        i for i, label in enumerate(labels) if predicted[i] != label and i not in test_set.texts
    ]
    mistakes = []
    for i in sorted(wrong, key=lambda i: -max(outputs[i]))[:24]:
        caption = f"{labels[i]} read as {predicted[i]}"
        mistakes.append((test_set.pictures[i], f"{caption} {max(outputs[i]):.0%}"))
    if mistakes:
        screen.heading("The most confident mistakes")
        show_pictures(screen, mistakes)
    note = (
        f"{len(mistakes)} of the {counted(len(wrong), 'mistake')}, the most confident first. "
        "Each has the probability that the network gave to its wrong answer."
    )
    return scores, Gallery("Mistakes", note, mistakes)
