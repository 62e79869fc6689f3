"""Many small pictures with their captions: as a drawing, and as text."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from ..digits.page.grids import white_level
from .pictures import INK, show_pictures
from .svg import WIDTH, Drawing, arranged, byte, image, ink_png, paragraph, png, signed_png
from .terminal import Screen

Grid = list[list[float]]
Picture = tuple[Sequence[float], str]  # flat, square pixels in which ink is 1, and a caption

TILE, GAP, TO_A_ROW = 64, 6, 10


class Gallery(NamedTuple):
    """Pictures for the report."""

    heading: str
    note: str
    pictures: Sequence[Picture]
    is_signed: bool = False  # they hold any numbers, in place of ink
    filters: Sequence[Sequence[float]] = ()  # drawn over the last pictures, which are their maps


class Tile(NamedTuple):
    """A user's image, as a PNG's address and as ink for the terminal. Ink below 0 shows as such."""

    source: str
    ink: Sequence[float]
    caption: str
    reach: str  # how far its values go either side of zero, if any are below it
    has_key: bool = False


def image_tile(planes: list[Grid], caption: str) -> Tile:
    """From one plane of greys, or from red, green, blue and perhaps opacity."""
    channels = [squared(plane) for plane in planes[:3]]
    values = [value for channel in channels for value in channel]
    peak, white = max(map(abs, values)), white_level([values])
    is_signed = min(values) < 0
    # Images keep their own tones. What is faint, or has no usual range, is stretched to be seen.
    full = white if not peak or (white / 2 <= peak <= white and not is_signed) else peak
    reach = f"{peak:.2g}" if is_signed else ""
    if len(channels) == 1:
        ink = [value / full for value in values]
        if is_signed:
            return Tile(signed_png(ink), doubled(ink), caption, reach, has_key=True)
        return Tile(ink_png(ink), ink, caption, reach)
    lights = [[0.5 + v / full / 2 if is_signed else v / full for v in row] for row in channels]
    alpha = planes[3] if planes[3:] else [[1.0] * len(row) for row in planes[0]]
    opaque = white_level(alpha)
    pixels = list(zip(*lights, [value / opaque for value in squared(alpha)]))
    ink = [opacity * (1 - (red + green + blue) / 3) for red, green, blue, opacity in pixels]
    return Tile(png([bytes(map(byte, pixel)) for pixel in pixels]), ink, caption, reach)


def squared(grid: Grid) -> list[float]:
    """As one flat row, with zeros added if the image is oblong."""
    side = max(len(grid), len(grid[0]))
    rows = grid + [[]] * (side - len(grid))
    return [value for row in rows for value in row + [0.0] * (side - len(row))]


def doubled(pixels: Sequence[float]) -> list[float]:
    """Twice as large each way, so that even in plain characters no two pixels share one."""
    side = isqrt(len(pixels))
    return [pixels[y // 2 * side + x // 2] for y in range(2 * side) for x in range(2 * side)]


def sheet_drawing(tiles: Sequence[Tile]) -> Drawing:
    drawn = []
    for tile in tiles:
        parts = [Drawing(TILE, TILE + 2, image(tile.source, 0, 0, TILE, TILE))]
        for line in filter(None, [tile.caption, tile.reach and f"±{tile.reach}"]):
            words = paragraph(line, TILE)
            parts.append(Drawing(TILE, words.height, words.at((TILE - words.width) / 2, 0)))
        drawn.append(arranged(parts))
    sheet = arranged(drawn, TO_A_ROW * (TILE + GAP), GAP)
    if any(tile.has_key for tile in tiles):
        return arranged([sheet, paragraph("blue is above zero, orange below", WIDTH)])
    return sheet


def show_tiles(screen: Screen, tiles: Sequence[Tile]) -> None:
    captions = [f"{t.caption} +/-{t.reach}".lstrip() if t.reach else t.caption for t in tiles]
    show_sheet(screen, [(tile.ink, caption) for tile, caption in zip(tiles, captions)])
    if any(tile.has_key for tile in tiles):
        screen.show(f"  {INK[1:]} are above zero, -= below")


def show_sheet(screen: Screen, pictures: Sequence[Picture]) -> None:
    while pictures:
        pictures = pictures[show_pictures(screen, pictures) :]
