"""A network together with the way its pictures are prepared, so that it can read any image."""

from __future__ import annotations

from ...checks.arguments import as_list, check_rows, check_same_length, shown
from ...matrix import argmax
from ...metrics import accuracy
from ...network import Sequential
from ..features import picture_length
from ..settings import check_reader_settings
from .marks import Reading, marks_text
from .teaching import Lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from ..features import ImageSettings
    from ..page.grids import Grid, Image
    from .marks import ClassName, Mark


class DigitReader:
    """Reads images: rows of greys of any size, or flat square rows.

    seeing.py explains the `settings`. `classes` names the network's outputs: 0, 1, 2... by default.
    """

    def __init__(
        self, net: Sequential, settings: ImageSettings, classes: Sequence[ClassName] | None = None
    ) -> None:
        if not isinstance(net, Sequential):
            raise TypeError("net must be an MLP or a Sequential")
        width = check_reader_settings(settings)
        if net.sizes[0] != width:
            raise ValueError(
                f"these settings give {width} features, but the network takes {net.sizes[0]}"
            )
        self.net = net
        self.settings = settings.copy()
        self.about: dict[str, Any] = {}  # saved with the model; the command line keeps notes here
        self.classes_ = check_class_names(range(net.sizes[-1]) if classes is None else classes)
        if not len(set(self.classes_)) == len(self.classes_) == net.sizes[-1]:
            raise ValueError(f"classes must give {net.sizes[-1]} different names, one an output")
        self.lessons = Lessons()

    def reading(self) -> Reading:
        return Reading(self.settings, self.classes_, self.net.predict)

    def read(self, image: Image) -> str:
        """The digits in reading order: a line of text for each line, and `?` for what is unsure."""
        return marks_text(self.marks(image))

    def marks(self, image: Image) -> list[Mark]:
        """What lies behind `read`: each mark's label, probabilities, picture and place."""
        return self.reading().marks(image, "the image")

    def see(self, image: Image) -> list[float]:
        """The flat size x size picture that the network is shown for an image of one digit."""
        return self.reading().only_picture(image, "the image")

    def judge(self, picture: list[float]) -> list[float]:
        """The probability of each class, for a picture that `see` gave."""
        return self.reading().judge(picture)

    def predict_proba(self, images: Iterable[Image]) -> Grid:
        """For each image of one digit, the probability of each class."""
        return self.reading().probabilities(images)

    def predict(self, images: Iterable[Image]) -> list[ClassName]:
        """For each image of one digit, the likeliest class."""
        return [self.classes_[argmax(row)] for row in self.predict_proba(images)]

    def score(self, images: Iterable[Image], labels: Sequence[ClassName]) -> float:
        """The share of the images that are read as their labels."""
        return accuracy(labels, self.predict(images))

    def fit(self, images: Iterable[Image], labels: Sequence[ClassName]) -> DigitReader:
        """Learn a person's own handwriting, from as little as one image, and keep the rest."""
        reading = self.reading()
        pictures = [reading.only_picture(image, f"image {i}") for i, image in enumerate(images)]
        return self.teach(pictures, labels)

    def teach(self, pictures: Grid, labels: Sequence[ClassName]) -> DigitReader:
        """As `fit`, for pictures that `see` or `marks` gave."""
        names = [str(name) for name in self.classes_]
        given = [str(label) for label in check_class_names(labels)]
        for number, label in enumerate(given):
            if label not in names:
                known = shown(self.classes_)
                raise ValueError(f"labels[{number}] is {shown(label)}, but the classes are {known}")
        check_same_length(pictures, given, "images", "labels")
        if given:
            pictures = check_rows(pictures, "pictures", picture_length(self.settings))
            lessons = [(picture, names.index(label)) for picture, label in zip(pictures, given)]
            self.lessons.teach(self.net, self.settings, names, lessons)
            self.about.pop("test_accuracy", None)  # it was measured on other weights
        return self


def check_class_names(labels: Iterable[ClassName]) -> list[ClassName]:
    names = [a.tolist() if hasattr(a, "tolist") else a for a in as_list(labels, "labels")]
    for name in names:
        if not isinstance(name, (int, str)) or isinstance(name, bool):
            raise TypeError(f"a class must be a whole number or text, not {shown(name)}")
    return names
