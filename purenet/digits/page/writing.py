"""Finding the writing in a picture.

Shrink the picture, take away the paper and its lines, and drop what is left of borders and
frames. If the writing covers few cells, zoom in on it and look again.
"""

from __future__ import annotations

from math import sqrt

from .desk import card_box
from .grids import blur_grid, grid_columns, grid_sides, shrink_grid, white_level
from .paper import BLANK_IMAGE, LEAST_CONTRAST, SMALL_PICTURE, remove_paper, sharpest_stroke
from .pieces import Piece, ink_pieces, join_pieces, usual_height
from .ruled_lines import pieces_without_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid
    from .paper import InkSheet

    PixelBox = tuple[int, int, int, int]  # left, top, right, bottom

MAX_CELLS = 3_000_000  # in a close look; it bounds the time that any picture takes
MAX_PIECES = 3_000


class Writing:
    """Pieces of ink, in cells of `factor` pixels that are counted from pixel (`top`, `left`)."""

    def __init__(
        self, image: Grid, is_ruled: bool, factor: int, top: int, left: int, is_card: bool
    ) -> None:
        self.factor, self.top, self.left = factor, top, left
        self.sheet = remove_paper(shrink_grid(image, factor), white_level(image), is_card)
        self.pieces = written_pieces(self.sheet, is_ruled)

    def pixel_box(self, piece: Piece, margin: int = 0) -> PixelBox:
        return (
            max(0, self.left + (piece.left - margin) * self.factor),
            max(0, self.top + (piece.top - margin) * self.factor),
            self.left + (piece.right + margin) * self.factor,
            self.top + (piece.bottom + margin) * self.factor,
        )


def find_writing(image: Grid, is_ruled: bool = True) -> Writing:
    """The ink of an image. Unless it `is_ruled`, lines and boxes count as part of the drawing."""
    height, width = len(image), len(image[0])
    card = card_box(image) if min(height, width) > SMALL_PICTURE else None
    if not card:
        return writing_on_page(image, is_ruled, False)
    left, top, right, bottom = card
    writing = writing_on_page([row[left:right] for row in image[top:bottom]], is_ruled, True)
    writing.top, writing.left = writing.top + top, writing.left + left
    return writing


def writing_on_page(image: Grid, is_ruled: bool, is_card: bool) -> Writing:
    height, width = len(image), len(image[0])
    factor = int(sqrt(height * width / (15_000 + height * width / 16)))
    factor = max(1, min(factor, min(height, width) // 48))
    writing = Writing(image, is_ruled, factor, 0, 0, is_card)
    if writing.pieces and factor > 1 and usual_height(writing.pieces) < 30:
        writing = closer_look(image, writing, is_ruled, is_card)
    if not writing.pieces or is_speck(writing, min(height, width)):
        raise ValueError(BLANK_IMAGE)
    return writing


def closer_look(image: Grid, writing: Writing, is_ruled: bool, is_card: bool) -> Writing:
    size = usual_height(writing.pieces)
    whole = join_pieces([piece for piece in writing.pieces if piece.length >= size / 3])
    left, top, right, bottom = writing.pixel_box(whole, 4 + size)
    part = [row[left:right] for row in image[top:bottom]]
    factor = max(size * writing.factor // 36, 1 + int(sqrt(len(part) * len(part[0]) / MAX_CELLS)))
    if factor >= writing.factor:
        return writing
    return Writing(part, is_ruled, factor, top, left, is_card)


def written_pieces(sheet: InkSheet, is_ruled: bool) -> list[Piece]:
    if not is_ruled or (max(sheet.height, sheet.width) <= 32 and not is_crossed(sheet)):
        pieces = ink_pieces(sheet.ink, sheet.grain)
    else:
        pieces = pieces_without_rules(sheet)
    if len(pieces) > MAX_PIECES:
        raise ValueError(f"is past the limit of {MAX_PIECES:,} separate marks: crop it")
    pieces = without_borders(sheet, [piece for piece in pieces if is_sharp(sheet, piece)])
    return [a for a in pieces if not (is_ruled and is_frame(a, pieces[:20]))]


def is_crossed(sheet: InkSheet) -> bool:
    """Does ink run all along a side, or right across within two rows? If not, nothing is ruled."""
    pairs = zip(sheet.ink, sheet.ink[1:])
    bands = [list(map(max, row, below)) for row, below in pairs if row[0] or below[0]]
    return any(map(min, grid_sides(sheet.ink, 0) + bands))


def ink_around(sheet: InkSheet, piece: Piece, margin: int) -> Grid:
    rows = sheet.ink[max(0, piece.top - margin) : piece.bottom + margin]
    return [row[max(0, piece.left - margin) : piece.right + margin] for row in rows]


def is_sharp(sheet: InkSheet, piece: Piece) -> bool:
    """Does the ink set in suddenly somewhere, as a pen's does and a shadow's does not?"""
    gap = 2 + piece.length // 20
    rows = ink_around(sheet, piece, gap)
    lines = rows + grid_columns(rows)
    return any(abs(a - b) > 0.4 * piece.peak for line in lines for a, b in zip(line, line[gap:]))


def without_borders(sheet: InkSheet, pieces: list[Piece]) -> list[Piece]:
    """Drop slivers along the edge of the page, but leave those that might be 1s to the scorer."""
    rest = [piece for piece in pieces if not is_sliver(sheet, piece)]
    height = usual_height(rest) if rest else 0
    if not rest and sheet.width < sheet.height / 2:  # a closely cropped 1
        return pieces
    return [a for a in pieces if a in rest or a.width < a.height < 1.3 * height]


def is_sliver(sheet: InkSheet, piece: Piece) -> bool:
    depth = min(0.13 * min(sheet.height, sheet.width), 2 + piece.length / 4)
    cells = piece.cells[:: 1 + len(piece.cells) // 60]
    return all(sheet.is_edge(y + 0.5, x + 0.5, depth) for y, x, _ in cells)


def is_frame(outer: Piece, pieces: list[Piece]) -> bool:
    """Is this a box or a ring, drawn around something too large to be the dot in a zero?"""
    for inner in pieces:
        is_inside = outer.left < inner.left and inner.right < outer.right
        is_inside = is_inside and outer.top < inner.top and inner.bottom < outer.bottom
        if is_inside and inner.height > 0.3 * outer.height:
            y, x = (inner.top + inner.bottom) // 2, (inner.left + inner.right) // 2
            level = [u for v, u, _ in outer.cells if v == y] + [x]
            plumb = [v for v, u, _ in outer.cells if u == x] + [y]
            walls = [min(level) < inner.left, max(level) >= inner.right]
            if all(walls + [min(plumb) < inner.top, max(plumb) >= inner.bottom]):
                return inner.height > 0.5 * outer.height or inner.mass > 0.15 * outer.mass
    return False


def is_speck(writing: Writing, side: int) -> bool:
    """Is the heaviest piece only a blot or a shadow?"""
    main, is_one = writing.pieces[0], len(writing.pieces) == 1 or side <= 32
    if is_one and not writing.sheet.grain and join_pieces(writing.pieces).length > 6:
        return False  # on spotless paper, it was drawn
    corners = [(y, x) for y in (main.top + 0.5, main.bottom) for x in (main.left + 0.5, main.right)]
    is_cut_off = any(writing.sheet.is_edge(y, x, 1) for y, x in corners)
    if main.peak < 0.14 and (main.is_blot() or is_cut_off):
        return True  # a stain or a crease
    large = [piece for piece in writing.pieces[:9] if piece.length > main.length / 8]
    if not any(piece.peak > 0.3 or is_pen_line(writing.sheet, piece) for piece in large):
        return True
    core = Piece([cell for cell in main.cells if cell[2] > main.peak / 2])  # without the blur
    is_dot = main.is_blot() or core.length < 6
    return main.length < 4 or (is_dot and main.length * writing.factor < side / 4)


def is_pen_line(sheet: InkSheet, piece: Piece) -> bool:
    """Does faint ink stand clear of the noise, and both rise and fall steeply? A fold does not."""
    gap = 2 + piece.length // 20
    rows = blur_grid(ink_around(sheet, piece, gap))
    lines = [line for line in rows + grid_columns(rows) if len(line) > gap]
    return bool(lines) and sharpest_stroke(lines, gap) > max(0.4 * piece.peak, LEAST_CONTRAST)
