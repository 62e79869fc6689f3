"""Where one digit ends and the next begins, when only reading them can tell.

Two upright strokes may be 11 or the halves of a 4, and one wide piece may be two digits that
touch. Try both ways, and keep the one that the network is surer of.
"""

from __future__ import annotations

from .pieces import Piece, gap_across, ink_distance, join_pieces, usual_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Sureness = Callable[[Piece], float]  # the probability of the likeliest class

WIDEST_DIGIT = 1.35  # in heights
CUT_ODDS = 0.75  # what a cut leaves of a reading's score
STROKE_ODDS = 0.55  # likewise for a part that is a mere stroke: an M would be cut into 1s


def settle_line(line: list[Piece], sureness: Sureness) -> list[Piece]:
    """The digits of a line of characters."""
    height, joined = usual_height(line), line[:1]
    for piece in line[1:]:
        if are_one_digit(joined[-1], piece, height, sureness):
            joined[-1] = join_pieces([joined[-1], piece])
        else:
            joined.append(piece)
    return [digit for piece in joined for digit in cut_apart(piece, sureness, len(joined) == 1)]


def are_one_digit(a: Piece, b: Piece, height: int, sureness: Sureness) -> bool:
    height = max(height, a.height, b.height)
    if gap_across(a, b) > 0.25 * height or b.right - a.left > WIDEST_DIGIT * height:
        return False
    distance = ink_distance(a, b) / height
    odds = 1.25 - 2.5 * distance + max(0.0, 0.75 - min(a.height, b.height) / height)
    whole = sureness(join_pieces([a, b]))
    return whole > 0.4 and odds * whole > sureness(a) * sureness(b)


def cut_apart(piece: Piece, sureness: Sureness, is_alone: bool) -> list[Piece]:
    """The piece itself, or the row of digits that it is likelier to be."""
    shape = piece.width / piece.height
    if not 0.65 < shape < 10 or piece.height < 10:
        return [piece]
    if piece.height < 3 * piece.pen():  # a dash or a blot
        return [piece]
    whole = sureness(piece) * min(1.0, WIDEST_DIGIT / shape) ** 3
    if whole > CUT_ODDS:
        return [piece]
    seams = find_seams(piece)
    # For each seam, the best reading of all that lies left of it: its score and its digits.
    best: list[tuple[float, list[Piece]]] = [(1.0, [])]
    for _, right, odds in seams[1:]:
        best.append((0.0, []))
        for (score, digits), (_, left, _) in zip(best[:-1], seams):
            part = between_seams(piece, left, right) if score else None
            if part and len(part.cells) < len(piece.cells):
                sure = sureness(part)
                worth = score * odds * sure * (STROKE_ODDS if is_one_stroke(part) else 1.0)
                if sure > 0.6 and worth > best[-1][0]:
                    best[-1] = (worth, digits + [part])
    score, digits = best[-1]
    needed = 0.55 if is_alone and shape < 1.6 else 0.28
    return digits if digits and score ** (1 / (len(digits) - 1)) > max(whole, needed) else [piece]


def is_one_stroke(piece: Piece) -> bool:
    return piece.mass < 1.55 * piece.height * piece.peak * piece.pen()


def between_seams(piece: Piece, left: list[int], right: list[int]) -> Piece | None:
    """The ink between two seams, if it has the size of a digit."""
    middle = piece.height // 2
    if not 0 < right[middle] - left[middle] < WIDEST_DIGIT * piece.height:
        return None
    top, start = piece.top, piece.left
    cells = [c for c in piece.cells if left[c[0] - top] <= c[1] - start < right[c[0] - top]]
    part = Piece(cells) if cells else None
    return part if part and part.height > 0.55 * piece.height else None


def find_seams(piece: Piece) -> list[tuple[int, list[int], float]]:
    """Ways through from top to bottom, and both sides: cells to the left, columns, and odds."""
    ink, height = piece.grid(), piece.height
    seams = {0: ([0] * height, 1.0), len(piece.cells): ([piece.width] * height, 1.0)}
    for x in range(height // 8, piece.width - height // 10, max(1, height // 8)):
        cost, seam = cheapest_seam(ink, x, 1 + height // 5, piece.peak)
        count = sum([u - piece.left < seam[v - piece.top] for v, u, _ in piece.cells])
        odds = CUT_ODDS * min(1.0, 1.1 - cost / height)
        if odds > 0.3 and all(abs(count - other) > height / 8 for other in seams):
            seams[count] = (seam, odds)
    return [(count, seams[count][0], seams[count][1]) for count in sorted(seams)]


def cheapest_seam(
    ink: list[list[float]], x: int, reach: int, peak: float
) -> tuple[float, list[int]]:
    """The ink crossed by the best path down that stays near column `x`, and its column by row."""
    first, last = max(0, x - reach), min(len(ink[0]), x + reach + 1)
    strays = [0.25 * abs(u - x) / len(ink) for u in range(first, last)]
    totals = [[0.0] * (last - first)]
    for row in ink:
        above = totals[-1]
        ways = zip(above[:1] + above, above, above[1:] + above[-1:], row[first:last], strays)
        totals.append([min(a, b, c) + tone / peak + stray for a, b, c, tone, stray in ways])
    at, seam = totals[-1].index(min(totals[-1])), []
    for costs in totals[1:][::-1]:
        at = min([(costs[u], u) for u in range(max(0, at - 1), min(len(costs), at + 2))])[1]
        seam.append(first + at)
    seam.reverse()
    return sum([row[u] for row, u in zip(ink, seam)]) / peak, seam
