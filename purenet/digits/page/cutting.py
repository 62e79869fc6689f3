"""Cutting a line into fragments, so small that each digit or sign is a run of them.

This is *over-segmentation*: most cuts are wrong, and the search puts the fragments together again.
"""

from __future__ import annotations

from .paper import flood
from .pieces import Piece, join_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid
    from .text_lines import Line

LONGEST_RUN = 10  # fragments


class Fragment:
    """Some or all of the `ink` of a `piece`. `cuts` is the ink that was cut through on each side.

    It lies from `start` to `end` along the line, with the slant taken away.
    """

    def __init__(self, line: Line, piece: Piece, ink: Piece, cuts: list[float]) -> None:
        self.piece, self.ink, self.cuts = piece, ink, cuts
        middle = sum(line.top_and_bottom(piece)) / 2
        places = [x - line.slant * (y - middle) for y, x, _ in ink.cells]
        self.start, self.end = min(places), max(places) + 1
        # The cap of a 5 may reach over the next digit, so a flat stroke counts where it starts.
        self.place = self.start + min(self.end - self.start, 2 * ink.height) / 2


def cut_line(line: Line, uncut: list[Piece]) -> list[Fragment]:
    """The fragments from left to right."""
    fragments = []
    for piece in line.pieces:
        is_whole = piece in uncut or piece.height < 0.25 * line.height
        fragments += [Fragment(line, piece, piece, [0, 0])] if is_whole else cut_piece(line, piece)
    return sorted(fragments, key=lambda a: (a.place, a.ink.top, a.ink.left))


def cut_piece(line: Line, piece: Piece) -> list[Fragment]:
    """Cut along seams: ways from top to bottom, at the line's slant, that cross little ink."""
    upright = Piece([(y, x - round(line.slant * y), tone) for y, x, tone in piece.cells])
    ink, step = upright.grid(), max(2, round((line.height + piece.height) / 12))
    least = 0.15 * line.height * line.pen  # cells in a fragment
    costs, rest, fragments, before = with_loops_filled(ink), piece.cells, [], 0.0
    for start in range(step, upright.width - step // 2, step):
        seam = cheapest_seam(costs, start, step)
        crossed = sum([row[x] for row, x in zip(ink, seam)])
        seam = [upright.left + x + round(line.slant * (piece.top + y)) for y, x in enumerate(seam)]
        left = [cell for cell in rest if cell[1] < seam[cell[0] - piece.top]]
        if least < len(left) < len(rest) - least:
            rest = [cell for cell in rest if cell[1] >= seam[cell[0] - piece.top]]
            fragments.append(Fragment(line, piece, Piece(left), [before, crossed]))
            before = crossed
    return fragments + [Fragment(line, piece, Piece(rest), [before, 0])]


def run_pieces(run: list[Fragment]) -> list[Piece]:
    return [a.piece for i, a in enumerate(run) if a.piece not in [b.piece for b in run[:i]]]


def run_ink(run: list[Fragment]) -> Piece:
    return join_pieces([fragment.ink for fragment in run])


def with_shared_walls(line: Line, run: list[Fragment]) -> Piece:
    """The run, and all that was cut from it between its ends: touching zeros share a wall."""
    places = [x - line.slant * y for y, x, _ in run_ink(run).cells]
    first, last = min(places) - 1, max(places) + 1
    cells = [cell for piece in run_pieces(run) for cell in piece.cells]
    return Piece([cell for cell in cells if first <= cell[1] - line.slant * cell[0] <= last])


def with_loops_filled(ink: Grid) -> Grid:
    """A cut between two touching zeros crosses more ink than one through a zero, but no loop."""
    peak, rows, columns = max(map(max, ink)), range(len(ink)), range(len(ink[0]))
    rim = [(y, x) for y in rows for x in (-1, len(columns))]
    rim += [(y, x) for y in (-1, len(rows)) for x in columns]
    outside = flood(ink, rim, lambda _, cell: ink[cell[0]][cell[1]] < peak / 2)
    return [
        [a if a >= peak / 2 or (y, x) in outside else peak for x, a in enumerate(ink[y])]
        for y in rows
    ]


def cheapest_seam(ink: Grid, x: int, reach: int) -> list[int]:
    """The column in each row of the path down that crosses least ink, and stays near column `x`."""
    first, last = max(0, x - reach), min(len(ink[0]), x + reach + 1)
    pull = 0.25 * max(map(max, ink)) / len(ink)
    detours = [pull * abs(u - x) for u in range(first, last)]
    totals = [[0.0] * (last - first)]
    for row in ink:
        above = totals[-1]
        ways = zip(above[:1] + above, above, above[1:] + above[-1:], row[first:last], detours)
        totals.append([min(a, b, c) + tone + detour for a, b, c, tone, detour in ways])
    at, seam = totals[-1].index(min(totals[-1])), []
    for costs in totals[1:][::-1]:
        at = min([(costs[u], u) for u in range(max(0, at - 1), min(len(costs), at + 2))])[1]
        seam.append(first + at)
    return seam[::-1]


def candidate_runs(line: Line, fragments: list[Fragment]) -> list[tuple[int, int]]:
    """The start and end of each run of fragments that is compact enough to be one character."""
    runs = []
    for start, first in enumerate(fragments):
        runs.append((start, start + 1))
        reached = first.end
        for end in range(start + 1, min(len(fragments), start + LONGEST_RUN)):
            last = fragments[end]
            gap, span = last.start - reached, last.place - first.place
            if gap > line.height / 2 or span > 1.6 * line.height:
                break
            runs.append((start, end + 1))
            reached = max(reached, last.end)
    return runs
