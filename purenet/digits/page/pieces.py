"""Pieces of ink: cells that touch each other. A digit is one piece, or several, or part of one."""

from __future__ import annotations

from .grids import shrink_grid, spread_light, stroke_width
from .paper import FAINTEST_INK, LEAST_CONTRAST, SMALL_PICTURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid

    InkCell = tuple[int, int, float]  # row, column, ink

FIRM_INK = 0.27  # as a share of the strongest: what joins cells into a piece
OWN_INK = 0.42  # a piece that is nowhere this strong is a crease, or shows through from the back


class Piece:
    """Some cells, and the box around them, which ends before `bottom` and `right`."""

    def __init__(self, cells: list[InkCell]) -> None:
        rows, columns, tones = zip(*cells)
        self.cells, self.mass, self.peak = cells, float(sum(tones)), float(max(tones))
        self.top, self.bottom = int(min(rows)), int(max(rows)) + 1
        self.left, self.right = int(min(columns)), int(max(columns)) + 1
        self.height, self.width = self.bottom - self.top, self.right - self.left
        self.length = max(self.height, self.width)

    def grid(self) -> Grid:
        ink = [[0.0] * self.width for _ in range(self.height)]
        for y, x, tone in self.cells:
            ink[y - self.top][x - self.left] = tone
        return ink

    def pen(self) -> float:
        return stroke_width(self.grid())

    def is_blot(self) -> bool:
        return self.length < 7 or self.pen() > 0.37 * self.length


def join_pieces(pieces: list[Piece]) -> Piece:
    return pieces[0] if len(pieces) == 1 else Piece([c for piece in pieces for c in piece.cells])


def gap_across(a: Piece, b: Piece) -> int:
    """The columns between two boxes: negative if they share some."""
    return max(a.left, b.left) - min(a.right, b.right)


def gap_down(a: Piece, b: Piece) -> int:
    return max(a.top, b.top) - min(a.bottom, b.bottom)


def ink_distance(a: Piece, b: Piece) -> float:
    """About how near two pieces come, judged from a sample of their cells."""
    ours, theirs = [piece.cells[:: 1 + len(piece.cells) // 80] for piece in (a, b)]
    nearest = min([(y - v) * (y - v) + (x - u) * (x - u) for y, x, _ in ours for v, u, _ in theirs])
    return float(nearest**0.5)


def usual_height(pieces: list[Piece]) -> int:
    """The height of the writing: a third of the ink lies in pieces at least this high."""
    rest = sum([piece.mass for piece in pieces]) / 3
    for piece in sorted(pieces, key=lambda piece: -piece.height):
        rest -= piece.mass
        if rest <= 0:
            break
    return piece.height


def main_character(pieces: list[Piece]) -> Piece:
    """For a picture of one digit: the heaviest piece, with any stroke that is close to it."""
    main = pieces[0]
    for other in pieces[1:12]:
        gap = max(gap_across(main, other), gap_down(main, other))
        if other.length > max(1, 0.12 * main.length) and gap <= 0.5 * other.length:
            main = join_pieces([main, other])
    return main


def ink_pieces(ink: Grid, grain: float) -> list[Piece]:
    """The pieces that stand out from paper with this grain, the heaviest first."""
    side = max(len(ink), len(ink[0]))
    peak = max(map(max, ink))
    if peak <= max(LEAST_CONTRAST, 6.5 * grain):
        return []
    rim = max(FAINTEST_INK * peak, min(2 * grain, peak / 3))
    is_clean = side <= SMALL_PICTURE and not grain
    firm = rim if is_clean else max(FIRM_INK * peak, min(3 * grain, peak / 2))
    blank = [[0.0] * (len(ink[0]) + 2)]
    unseen = blank + [[0.0] + row + [0.0] for row in ink] + blank
    starts = [(y, x) for y, row in enumerate(ink) for x, tone in enumerate(row) if tone > firm]
    pieces = [take_piece(unseen, y, x, firm, rim) for y, x in starts if unseen[y + 1][x + 1]]
    pieces.sort(key=lambda piece: (-piece.mass, piece.top, piece.left))
    return [piece for piece in pieces if piece.peak > OWN_INK * peak]


def take_piece(unseen: Grid, y: int, x: int, firm: float, rim: float) -> Piece:
    """Lift the firm cells that join (y, x), and their soft rim, from a grid with a margin of 1."""
    cells = [(y, x, unseen[y + 1][x + 1])]
    unseen[y + 1][x + 1] = 0.0
    for y, x, tone in cells:  # the list grows as we walk it
        if tone > firm:
            for v in (y, y + 1, y + 2):
                row = unseen[v]
                for u in (x, x + 1, x + 2):
                    if row[u] > rim:
                        cells.append((v - 1, u - 1, row[u]))
                        row[u] = 0.0
    return Piece(cells)


def even_pen(piece: Piece) -> Grid:
    """The piece as a grid. A fine pen is widened to a tenth of its length, to survive shrinking."""
    ink = shrink_grid(piece.grid(), 1 + piece.length // 72)
    if piece.peak < 0.8 and piece.pen() < 0.2 * piece.length:  # a pale, fine line is uneven
        ink = [[min(tone, 0.65 * piece.peak) for tone in row] for row in ink]
    length, pen = max(len(ink), len(ink[0])), stroke_width(ink)
    extra = int(0.1 * length - pen) if length > 22 else 0
    return spread_light(ink, extra + 1, extra) if extra > 0 else ink
