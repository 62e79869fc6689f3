"""Arranging pieces of ink in lines, and measuring a line's size, slant and pen."""

from __future__ import annotations

from .grids import middle_value
from .pieces import gap_across, gap_down, usual_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pieces import Piece

SLANTS = (0.0, -0.15, 0.15, -0.3, 0.3, -0.45, -0.6, -0.8)  # columns moved for each row down


class Line:
    """The pieces of one line of writing, on a page of `size` (height, width) cells."""

    def __init__(self, pieces: list[Piece], size: tuple[int, int]) -> None:
        self.pieces, self.size, self.height = pieces, size, usual_height(pieces)
        self.tall = [piece for piece in pieces if 2 * piece.height > self.height]
        sample = sorted(self.tall, key=lambda piece: (-piece.mass, piece.left))[:5]
        self.pen = middle_value([piece.pen() for piece in sample])
        self.peak = middle_value([piece.peak for piece in sample])
        self.slant = max(SLANTS, key=lambda slant: sum([uprightness(a, slant) for a in sample]))

    def top_and_bottom(self, ink: Piece) -> tuple[float, float]:
        """Where the writing near this ink begins and ends: a line may climb or sink."""
        weights = [a.mass / (self.height + max(0, gap_across(a, ink))) ** 4 for a in self.tall]
        top = sum([weight * a.top for weight, a in zip(weights, self.tall)])
        bottom = sum([weight * a.bottom for weight, a in zip(weights, self.tall)])
        return top / sum(weights), bottom / sum(weights)


def uprightness(piece: Piece, slant: float) -> float:
    """How much the ink piles up in a few columns, once this slant is taken away."""
    columns: dict[int, float] = {}
    for y, x, tone in piece.cells:
        column = round(x - slant * y)
        columns[column] = columns.get(column, 0.0) + tone
    return sum([ink * ink for ink in columns.values()])


def arrange_lines(pieces: list[Piece]) -> list[list[Piece]]:
    """Lines from the top down. Tall pieces make them; others join the nearest, or are dropped."""
    height = usual_height(pieces)
    lines: list[list[Piece]] = []
    for least in (0.6 * height, 0.38 * height):  # then again, for smaller writing
        found = chain_pieces([piece for piece in pieces if piece.height >= least])
        members = [(piece, line) for line in found for piece in line]
        small, pieces = [piece for piece in pieces if piece.height < least], []
        for piece in small:
            y = (piece.top + piece.bottom) / 2
            near = [m for m in members if -0.3 < (y - m[0].top) / m[0].height < 1.35]
            if near:
                distances = [gap_across(a, piece) + 4 * max(0, gap_down(a, piece)) for a, _ in near]
                near[distances.index(min(distances))][1].append(piece)
            else:
                pieces.append(piece)
        lines += found
    return sorted(lines, key=lambda line: (line[0].top + line[0].bottom, line[0].left))


def chain_pieces(pieces: list[Piece]) -> list[list[Piece]]:
    """From left to right, each piece goes on the line whose end shares most of its rows."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: (piece.left + piece.right, piece.top)):
        shares = [
            max([-gap_down(a, piece) / min(a.height, piece.height) for a in line[-2:]])
            for line in lines
        ]
        if lines and max(shares) > 0.3:
            lines[shares.index(max(shares))].append(piece)
        else:
            lines.append([piece])
    return lines


def starts_a_number(digits: list[Piece]) -> list[bool]:
    """For each digit of a line, whether the space before it is wide, for their size and pace."""
    height = usual_height(digits)
    paces = [(b.left + b.right - a.left - a.right) / 2 for a, b in zip(digits, digits[1:])]
    usual = middle_value(paces, 0.4) if paces else 0.0
    gaps = [gap_across(a, b) / height for a, b in zip(digits, digits[1:])]
    return [False] + [
        gap > 2.5 or (gap > 0.9 and pace > 1.8 * usual) for gap, pace in zip(gaps, paces)
    ]
