"""Many small pictures with their captions: as a drawing, and as text."""

from __future__ import annotations

from collections.abc import Sequence

from .pictures import show_pictures
from .svg import Drawing, arranged, image, ink_png, paragraph
from .terminal import Screen

Picture = tuple[Sequence[float], str]  # flat, square pixels in which ink is 1, and a caption

TILE, GAP, TO_A_ROW = 64, 6, 10


class Gallery:
    """Pictures for the report. Those that are signed hold any numbers, in place of ink."""

    def __init__(
        self, heading: str, note: str, pictures: Sequence[Picture], is_signed: bool = False
    ) -> None:
        self.heading, self.note, self.pictures, self.is_signed = heading, note, pictures, is_signed


def sheet_drawing(pictures: Sequence[Picture]) -> Drawing:
    tiles = []
    for pixels, caption in pictures:
        parts = [Drawing(TILE, TILE + 2, image(ink_png(pixels), 0, 0, TILE, TILE))]
        if caption:
            words = paragraph(caption, TILE)
            parts.append(Drawing(TILE, words.height, words.at((TILE - words.width) / 2, 0)))
        tiles.append(arranged(parts))
    return arranged(tiles, TO_A_ROW * (TILE + GAP), GAP)


def show_sheet(screen: Screen, pictures: Sequence[Picture]) -> None:
    while pictures:
        pictures = pictures[show_pictures(screen, pictures) :]
