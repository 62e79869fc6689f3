"""Finding a page that lies on a darker desk.

From afar it passes for one fat stroke of chalk, and its writing for holes. But no stroke is a
solid, four-cornered sheet with sharp marks on it.
"""

from __future__ import annotations

from math import floor

from .grids import grid_sides, middle_value, shrink_grid, spread_dark, spread_light
from .paper import sharpest_stroke
from .pieces import ink_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid
    from .paper import Cell
    from .pieces import Piece


def card_box(image: Grid) -> tuple[int, int, int, int] | None:
    """The left, top, right and bottom of such a page, with a rim of desk."""
    factor = 1 + max(len(image), len(image[0])) // 100
    grid = shrink_grid(image, factor)
    sides = grid_sides(grid, 0)
    desk, light = middle_value([t for side in sides for t in side], 0.3), max(map(max, grid))
    if desk >= 0.75 * light:
        return None
    grid = spread_light(spread_dark(grid, 5, 2), 5, 2)  # wipes out the light streaks of wood
    for share in (0.15, 0.3):  # the dimmest first, as part of the page may be in shadow
        level = desk + share * (light - desk)
        pieces = ink_pieces([[float(tone > level) for tone in row] for row in grid], 0.0)
        if pieces and is_marked_sheet(pieces[0], image, factor, light):
            break
    else:
        return None
    if sum([2 * max(side) > desk + light for side in sides]) > 1:
        return 0, 0, len(image[0]), len(image)  # the page may go on in a shadow
    card = pieces[0]
    rim = 1 + min(card.height, card.width) // 10
    left, top = max(0, card.left - rim), max(0, card.top - rim)
    return left * factor, top * factor, (card.right + rim) * factor, (card.bottom + rim) * factor


def is_marked_sheet(piece: Piece, image: Grid, factor: int, light: float) -> bool:
    """Does this light patch, in cells of `factor` pixels, fill its corners and bear marks?"""
    a, b, c, d = corners = four_corners(piece)
    left, top = max(a[1], d[1]) + 2, max(a[0], b[0]) + 2
    right, bottom = min(b[1], c[1]) - 1, min(c[0], d[0]) - 1
    if min(right - left, bottom - top) < 7 or piece.width < 0.4 * piece.height:
        return False
    filled = sum([top <= y < bottom and left <= x < right for y, x, _ in piece.cells])
    if filled < 0.85 * (right - left) * (bottom - top) or not has_straight_sides(piece, corners):
        return False
    rows = image[top * factor : bottom * factor : 1 + factor // 2]
    face = [row[left * factor : right * factor] for row in rows]
    return sharpest_stroke(face, 1 + factor) > 0.15 * light


def four_corners(piece: Piece) -> list[Cell]:
    """The cells that lie farthest along the diagonals, clockwise from the top left."""
    diagonals = ((-1, -1), (-1, 1), (1, 1), (1, -1))
    return [max([(v * y + u * x, y, x) for y, x, _ in piece.cells])[1:] for v, u in diagonals]


def has_straight_sides(piece: Piece, corners: list[Cell]) -> bool:
    """From each corner to the next, is the piece just inside the line, and not just outside?"""
    cells = {(y, x) for y, x, _ in piece.cells}
    for (y0, x0), (y1, x1) in zip(corners, corners[1:] + corners):
        down, across = y1 - y0, x1 - x0
        reach = 0.015 + 1.5 / max(abs(down), abs(across))  # as a share of the side
        for step in range(1, 8):
            y, x = y0 + 0.5 + down * step / 8, x0 + 0.5 + across * step / 8
            inner, outer = [(floor(y + r * across), floor(x - r * down)) for r in (reach, -reach)]
            if inner not in cells or outer in cells:
                return False
    return True
