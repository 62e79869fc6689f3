"""Reading an image: every mark on it, what the network makes of each, and their text.

These are plain functions of the settings, the classes and a network's `predict`, so that an
exported model reads exactly as a DigitReader does.
"""

from __future__ import annotations

from ..colour import grey_grid
from ..features import picture_features
from ..page.paper import BLANK_IMAGE
from ..page.pieces import even_pen
from ..page.writing import find_writing
from ..seeing import WRITING_FRAMES, frame_ink, is_framed, see_grid
from .characters import page_characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypedDict, Union

    from ..features import ImageSettings
    from ..page.grids import Grid, Image
    from ..page.pieces import Piece
    from ..page.writing import PixelBox, Writing

    ClassName = Union[int, str]
    Outputs = Callable[[Grid], Grid]  # a network's `predict`

    class Mark(TypedDict):
        label: ClassName  # the likeliest class
        probabilities: list[float]
        unsure: bool
        picture: list[float]
        box: PixelBox
        before: str  # any space or new line in front of it, then any minus, point or comma


UNSURE_BELOW = 0.33  # the reader spreads its answer evenly over the classes for a non-digit
TINY_IMAGE = 32  # pixels a side; MNIST's broken digits must not pass for several


class Reading:
    """What one network makes of images."""

    def __init__(self, settings: ImageSettings, classes: list[ClassName], outputs: Outputs) -> None:
        self.settings, self.classes, self.outputs = settings, classes, outputs

    def marks(self, image: Image, name: str) -> list[Mark]:
        """Each mark, in reading order. A blank image has none."""
        grid = grey_grid(image, name)
        try:
            if not self.is_page(grid):
                box = (0, 0, len(grid[0]), len(grid))
                return [self.mark(see_grid(self.settings, grid, image), box, "", False)]
            return self.marks_among(find_writing(grid))
        except ValueError as error:
            if str(error) == BLANK_IMAGE:
                return []
            raise ValueError(f"{name} {error}")

    def is_page(self, grid: Grid) -> bool:
        return self.settings["frame"] in WRITING_FRAMES and not is_framed(self.settings, grid)

    def marks_among(self, writing: Writing) -> list[Mark]:
        return [
            self.mark(self.picture(ink), writing.pixel_box(ink), before, is_unsure)
            for ink, before, is_unsure in page_characters(writing, self.classify)
        ]

    def classify(self, piece: Piece) -> list[float]:
        return self.judge(self.picture(piece))

    def picture(self, piece: Piece) -> list[float]:
        return frame_ink(self.settings, even_pen(piece))

    def judge(self, picture: list[float]) -> list[float]:
        return self.outputs([picture_features(self.settings, picture)])[0]

    def mark(self, picture: list[float], box: PixelBox, before: str, is_unsure: bool) -> Mark:
        probabilities = self.judge(picture)
        best = max(probabilities)
        return {
            "label": self.classes[probabilities.index(best)],
            "probabilities": probabilities,
            "unsure": is_unsure or best < UNSURE_BELOW,
            "picture": picture,
            "box": box,
            "before": before,
        }

    def only_picture(self, image: Image, name: str) -> list[float]:
        """The picture of an image's one digit. An image that plainly holds several is refused."""
        grid = grey_grid(image, name)
        try:
            if not self.is_page(grid) or max(len(grid), len(grid[0])) <= TINY_IMAGE:
                return see_grid(self.settings, grid, image)
            marks = self.marks_among(find_writing(grid))
            if not marks:
                raise ValueError(BLANK_IMAGE)
        except ValueError as error:
            raise ValueError(f"{name} {error}")
        if are_several(marks):
            raise ValueError(f"{name} holds {len(marks)} digits, not one: use read(image)")
        return max(marks, key=mark_prominence)["picture"]

    def probabilities(self, images: Iterable[Image]) -> Grid:
        """For each image of one digit, the probability of each class."""
        answers, batch = [], []
        for number, image in enumerate(images):
            picture = self.only_picture(image, f"image {number}")
            batch.append(picture_features(self.settings, picture))
            if len(batch) == 200:  # a batch at a time, so that memory stays flat
                answers += self.outputs(batch)
                batch = []
        return answers + self.outputs(batch) if batch else answers


def mark_prominence(mark: Mark) -> float:
    return (mark["box"][3] - mark["box"][1]) * (1 + max(mark["probabilities"]))


def are_several(marks: list[Mark]) -> bool:
    """Do marks of about the full height spread wider than one digit, or do two read as digits?"""
    heights = [mark["box"][3] - mark["box"][1] for mark in marks]
    full = [mark for mark, height in zip(marks, heights) if height > 0.55 * max(heights)]
    lefts, tops, rights, bottoms = zip(*[mark["box"] for mark in full])
    is_spread = max(max(rights) - min(lefts), max(bottoms) - min(tops)) > 1.5 * max(heights)
    return (is_spread and len(full) > 1) or sum([not mark["unsure"] for mark in full]) > 1


def marks_text(marks: list[Mark]) -> str:
    """A line of text for each line of marks, with `?` for an unsure one."""
    return "".join([m["before"] + ("?" if m["unsure"] else str(m["label"])) for m in marks])
