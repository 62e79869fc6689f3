"""Testing a reader on labelled images: what `train` and `evaluate` share."""

from __future__ import annotations

from ..digits.features import picture_features
from ..digits.reader.marks import marks_text
from ..matrix import argmax
from ..tables.evaluation.scores import score_classes
from ..views.pictures import show_pictures
from ..views.scores import show_scores
from ..views.sheet import Gallery
from ..views.terminal import Screen, counted, label_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..checks.types import Matrix
    from ..digits import DigitReader
    from ..digits.page.grids import Image
    from ..digits.reader.marks import ClassName
    from ..tables.evaluation.scores import Scores


class Exam:
    """Framed pictures and their labels. `texts` has the answer for any that is not one digit."""

    def __init__(self, pictures: Matrix, labels: list[ClassName]) -> None:
        self.pictures, self.labels = pictures, labels
        self.texts: dict[int, str] = {}


def exam_from_folder(
    reader: DigitReader, folder: str, screen: Screen, as_stored: bool = False
) -> Exam:
    """The test images of an IDX folder or of a folder of folders; failing those, all it has."""
    from ..files.images.folders import read_image_folder, split_folder

    if idx := read_idx_test(folder, screen):
        return exam_from_images(reader, *idx, screen, as_stored)
    part = split_folder(folder, "test") or split_folder(folder, "train")
    if part:
        screen.note(f"Testing on the pictures in {part}.")
    return exam_from_images(reader, *read_image_folder(part or folder), screen, False)


def read_idx_test(folder: str, screen: Screen) -> tuple[Matrix, list[int]] | None:
    from ..files.images.idx import has_idx_split, read_idx_split

    if has_idx_split(folder, "test"):
        return read_idx_split(folder, "test")
    if not has_idx_split(folder, "train"):
        return None
    screen.note("There are no test files, so these are the folder's training images.")
    return read_idx_split(folder, "train")


def exam_from_images(
    reader: DigitReader,
    images: Sequence[Image],
    labels: Sequence[ClassName],
    screen: Screen,
    as_stored: bool,
) -> Exam:
    """Rows that are taken `as_stored` must be like those that the reader trained on."""
    known = {str(name): name for name in reader.classes_}
    labels = [known.get(str(label), label) for label in labels]
    if as_stored:
        if len(images[0]) != reader.settings["size"] ** 2:
            raise ValueError("the training and test images differ in size: use a matching pair")
        return Exam(list(images), labels)
    exam = Exam([], [])
    for number, label in enumerate(labels):
        screen.bar("reading", number / len(labels))
        try:
            image = images[number]
        except (ValueError, OSError) as error:
            screen.note(f"Left out: {error}")
            continue
        try:
            exam.pictures.append(reader.see(image))
        except ValueError:
            exam.texts[len(exam.labels)] = marks_text(reader.marks(image)) or "blank"
            exam.pictures.append([0.0] * reader.settings["size"] ** 2)
        exam.labels.append(label)
    if not exam.labels:
        raise ValueError("none of the test pictures can be read: give PNG or JPEG files")
    if exam.texts:
        screen.note(f"{counted(len(exam.texts), 'picture')} held several digits, or nothing.")
    return exam


def judge_images(screen: Screen, reader: DigitReader, exam: Exam) -> tuple[Scores, Gallery]:
    outputs: Matrix = []
    for start in range(0, len(exam.pictures), 500):
        screen.bar("testing", start / len(exam.pictures))
        batch = exam.pictures[start : start + 500]
        outputs += reader.net.predict([picture_features(reader.settings, p) for p in batch])
    return judge_outputs(screen, exam, reader.classes_, outputs)


def judge_outputs(
    screen: Screen, exam: Exam, classes: Sequence[ClassName], outputs: Matrix
) -> tuple[Scores, Gallery]:
    """Show and return the scores, and the most confident mistakes with their captions."""
    labels = exam.labels
    predicted = [exam.texts.get(i, classes[argmax(row)]) for i, row in enumerate(outputs)]
    if len(set(map(type, [*labels, *predicted, *classes]))) > 1:
        labels, predicted = list(map(str, labels)), list(map(str, predicted))
        classes = list(map(str, classes))
    scores = score_classes(labels, predicted, labels, None, classes)
    show_scores(screen, scores, "image")
    wrong = [i for i, label in enumerate(labels) if predicted[i] != label and i not in exam.texts]
    mistakes = []
    for i in sorted(wrong, key=lambda i: -max(outputs[i]))[:24]:
        caption = f"{label_text(labels[i])} read as {label_text(predicted[i])}"
        mistakes.append((exam.pictures[i], f"{caption} {max(outputs[i]):.0%}"))
    if mistakes:
        screen.heading("The most confident mistakes")
        show_pictures(screen, mistakes)
    note = (
        f"{len(mistakes)} of the {counted(len(wrong), 'mistake')}, the most confident first. "
        "Each has the probability that the network gave to its wrong answer."
    )
    return scores, Gallery("Mistakes", note, mistakes)
