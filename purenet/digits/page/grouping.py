"""From pieces of ink to characters in lines, as far as their shapes and places can tell."""

from __future__ import annotations

from .grids import middle_value
from .pieces import gap_across, gap_down, heaviest_first, ink_distance, join_pieces, usual_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pieces import Piece


def gather_strokes(pieces: list[Piece]) -> list[Piece]:
    """Join each loose stroke to its character, and drop specks and dashes. Heaviest first."""
    while len(pieces) > 1:
        height = usual_height(pieces)
        is_crowded = sum([0.7 * height < piece.height for piece in pieces]) > 2
        bodies: list[Piece] = []
        for piece in sorted(pieces, key=lambda piece: (-piece.height, piece.left, piece.top)):
            ties = [
                (tie_length(body, piece, height, is_crowded), i) for i, body in enumerate(bodies)
            ]
            length, nearest = min(ties + [(1.0, -1)])
            if length < 1.0:
                bodies[nearest] = join_pieces([bodies[nearest], piece])
            elif piece.length > max(1, 0.12 * height):
                bodies.append(piece)
        is_settled, pieces = len(bodies) == len(pieces), bodies or pieces[:1]
        if is_settled:
            break
    pieces = [piece for piece in pieces if len(pieces) > 1 and not is_streak(piece)] or pieces
    height = usual_height(pieces)
    return heaviest_first([piece for piece in pieces if piece.height > 0.38 * height])


def is_streak(piece: Piece) -> bool:
    """Is it flat and solid, as a dash is, or the grain of a desk?"""
    return piece.width > 1.6 * piece.height and piece.height < 3 * piece.pen()


def tie_length(body: Piece, piece: Piece, height: int, is_crowded: bool) -> float:
    """How loosely `piece` hangs on `body`, which is higher. From 1 up, it is no part of it."""
    height = max(height, body.height)
    across, down = gap_across(body, piece), gap_down(body, piece)
    joint = body.height + piece.height + down
    reach = min(0.6 * piece.length, 0.4 * height)
    if max(across, down) > reach or piece.length <= max(1, 0.12 * height):
        return 1.0
    if is_crowded and joint > 1.45 * height:
        return 1.0  # it is on another line
    if piece.width > max(1.5 * body.width, 0.9 * height) and piece.top >= body.bottom:
        return 1.0  # an underline
    shared = -across / min(body.width, piece.width)
    is_stacked = shared > 0 and -down < 0.5 * piece.height
    if piece.height < 0.42 * height or (shared > 0.6 and piece.height < 0.6 * height):
        is_cap_of_another = (
            piece.width > 1.5 * piece.height and piece.left < body.left - 0.2 * height
        )
        return (max(0, across, down) + ink_distance(body, piece)) / (
            2.5 * reach
        ) + 0.3 * is_cap_of_another
    return ink_distance(body, piece) / (0.16 * joint) if is_stacked else 1.0


def main_character(characters: list[Piece]) -> Piece:
    """For a picture of one digit: the heaviest character, with any other that is close to it."""
    main = characters[0]
    for other in characters[1:12]:
        if max(gap_across(main, other), gap_down(main, other)) <= 0.3 * other.length:
            main = join_pieces([main, other])
    return main


def arrange_lines(characters: list[Piece]) -> list[list[Piece]]:
    """Lines from the top down, each from left to right. A line may climb or sink as it goes."""
    lines: list[list[Piece]] = []
    for piece in sorted(characters, key=lambda piece: (piece.left + piece.right, piece.top)):
        shares = [
            (max([-gap_down(a, piece) / min(a.height, piece.height) for a in line[-2:]]), i)
            for i, line in enumerate(lines)
        ]
        share, best = max(shares + [(0.0, -1)])
        if share > 0.3:
            lines[best].append(piece)
        else:
            lines.append([piece])
    return sorted(lines, key=lambda line: (line[0].top + line[0].bottom, line[0].left))


def starts_a_number(line: list[Piece]) -> list[bool]:
    """For each character, whether the space before it is wide, for the line's size and pace."""
    height = usual_height(line)
    paces = [(b.left + b.right - a.left - a.right) / 2 for a, b in zip(line, line[1:])]
    usual = middle_value(paces, 0.4) if paces else 0.0
    gaps = [gap_across(a, b) / height for a, b in zip(line, line[1:])]
    return [False] + [
        gap > 2.5 or (gap > 0.9 and pace > 1.8 * usual) for gap, pace in zip(gaps, paces)
    ]
