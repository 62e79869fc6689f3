"""Many small pictures with their captions: as a drawing, and as text."""

from __future__ import annotations

from collections.abc import Sequence

from .pictures import picture_lines, show_pictures
from .svg import Drawing, arranged, image, ink_png, paragraph
from .terminal import WIDTH, Screen, label_text

Picture = tuple[Sequence[float], str]  # flat, square pixels in which ink is 1, and a caption

TILE, GAP, TO_A_ROW = 64, 6, 10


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
    pictures = [(pixels, label_text(caption)) for pixels, caption in pictures]
    widest = max(max(len(picture_lines(p, False)[0]), len(caption)) for p, caption in pictures)
    count = max(1, (WIDTH + 1) // (widest + 3))
    for at in range(0, len(pictures), count):
        show_pictures(screen, pictures[at : at + count])
