"""Reading an image: every mark on it, what the network makes of each, and their text.

These are plain functions of the settings, the classes and a network's `predict`, so that an
exported model reads exactly as a DigitReader does.
"""

from __future__ import annotations

from ..colour import grey_grid
from ..features import picture_features
from ..page.cutting import WIDEST_DIGIT, settle_line
from ..page.grouping import arrange_lines, gather_strokes, main_character, starts_a_number
from ..page.paper import BLANK_IMAGE
from ..page.pieces import even_pen, join_pieces
from ..page.signs import sign_before
from ..page.writing import find_writing, is_cut_off
from ..seeing import WRITING_FRAMES, frame_ink, is_framed, see_grid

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


UNSURE_BELOW = 0.38  # on MNIST's training split, this doubts under 1% of real digits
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
                return [self.mark(see_grid(self.settings, grid, image), box, "")]
            writing = find_writing(grid)
            characters = gather_strokes(writing.pieces)
            return self.marks_among(writing, characters)
        except ValueError as error:
            if str(error) == BLANK_IMAGE:
                return []
            raise ValueError(f"{name} {error}")

    def is_page(self, grid: Grid) -> bool:
        return self.settings["frame"] in WRITING_FRAMES and not is_framed(self.settings, grid)

    def marks_among(self, writing: Writing, characters: list[Piece]) -> list[Mark]:
        digits = []
        for line in arrange_lines(characters):
            digits += settle_line(line, self.sureness)
        marks: list[Mark] = []
        for line in arrange_lines(self.without_neighbours(writing, digits)):
            gaps = [" " if starts else "" for starts in starts_a_number(line)]
            gaps[0] = "\n" if marks else ""
            for digit, gap in zip(line, gaps):
                before = gap + sign_before(digit, writing.signs)
                marks.append(self.mark(self.picture(digit), writing.pixel_box(digit), before))
        return marks

    def without_neighbours(self, writing: Writing, digits: list[Piece]) -> list[Piece]:
        """Beside writing that has room, what runs off the page counts only as a clear digit."""
        inner = [digit for digit in digits if not is_cut_off(writing.sheet, digit)]
        if not inner or join_pieces(inner).height > 0.7 * writing.sheet.height:
            return digits
        outer = [a for a in digits if a not in inner and a.width > 0.25 * a.height]
        return inner + [digit for digit in outer if self.sureness(digit) >= UNSURE_BELOW]

    def sureness(self, piece: Piece) -> float:
        return max(self.judge(self.picture(piece)))

    def picture(self, piece: Piece) -> list[float]:
        return frame_ink(self.settings, even_pen(piece))

    def judge(self, picture: list[float]) -> list[float]:
        return self.outputs([picture_features(self.settings, picture)])[0]

    def mark(self, picture: list[float], box: PixelBox, before: str) -> Mark:
        probabilities = self.judge(picture)
        best = max(probabilities)
        return {
            "label": self.classes[probabilities.index(best)],
            "probabilities": probabilities,
            "unsure": best < UNSURE_BELOW,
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
            writing = find_writing(grid)
        except ValueError as error:
            raise ValueError(f"{name} {error}")
        characters = gather_strokes(writing.pieces)
        main = main_character(characters)
        if len(characters) > 1 or main.width > 0.8 * WIDEST_DIGIT * main.height:
            marks = self.marks_among(writing, characters)
            if are_several(marks):
                raise ValueError(f"{name} holds {len(marks)} digits, not one: use read(image)")
            if len(characters) > 1:
                return max(marks, key=mark_prominence)["picture"]
        return self.picture(main)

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
