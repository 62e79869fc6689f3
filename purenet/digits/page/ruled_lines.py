"""Telling the lines of the paper (rules, grids, boxes, borders) from the strokes of digits.

Both can be straight. But a printed line does not just stop: it runs off the page or into another
line, unless it is there to be written on, and then it is much longer than the writing is high.
So rub out every suspect, measure the writing that is left, and put back those that belong to it.
"""

from __future__ import annotations

from .grids import grid_columns, middle_value
from .pieces import ink_pieces, join_pieces, usual_height
from .tracing import rub_out, trace_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid
    from .paper import InkSheet
    from .pieces import Piece
    from .tracing import Rule


def pieces_without_rules(sheet: InkSheet) -> list[Piece]:
    """The pieces of ink that are left once the paper's own lines are gone."""
    floor = max(0.025, 2.5 * sheet.grain, 0.06 * max(map(max, sheet.ink)))
    shortest = max(16, min(sheet.height, sheet.width) // 6)
    lines = trace_rules(grid_columns(sheet.ink), floor, shortest, False)
    lines += trace_rules(sheet.ink, floor, shortest, True)
    return without_printed(sheet, lines)


def without_printed(sheet: InkSheet, lines: list[Rule]) -> list[Piece]:
    held = held_lines(sheet, lines)
    suspects = [a for a in lines if a in held or (is_slender(a) and not a.is_upright)]
    pieces = ink_pieces(ink_without(sheet, suspects), sheet.grain)
    strokes = cropped_strokes(sheet, held, pieces[0]) if pieces else []
    if strokes:
        return without_printed(sheet, [line for line in lines if line not in strokes])
    if not lines:
        return pieces
    if pieces and usual_height(pieces) > max(4, 0.12 * min([line.length for line in lines])):
        rules = printed_lines(sheet, lines, held, pieces)
    else:
        rules = lines_of_a_bare_page(sheet, suspects)
    if rules != suspects:
        pieces = ink_pieces(ink_without(sheet, rules), sheet.grain)
    return pieces


def cropped_strokes(sheet: InkSheet, held: list[Rule], main: Piece) -> list[Rule]:
    """The lines that reach the edges only because one digit was cropped closely."""
    uprights = [line for line in held if line.is_upright and line.ink > main.peak / 2]
    return uprights if all(is_stem(sheet, a, main) for a in uprights) else []


def is_inside(sheet: InkSheet, upright: Rule) -> bool:
    return 0.1 < upright.path[upright.length // 2] / sheet.width < 0.9


def is_stem(sheet: InkSheet, line: Rule, main: Piece) -> bool:
    """Is it the stem of a closely cropped 1, 4, 7 or 9? A border would leave a whole digit."""
    if sheet.width > 1.2 * sheet.height or line.length > 30 * line.thickness:
        return False
    reach = 2 + 2 * line.thickness
    is_joined = main.left - reach < max(line.path) and min(line.path) < main.right + reach
    is_same_pen = line.ink > 0.75 * main.peak and line.thickness > 0.6 * main.pen()
    is_stout = is_inside(sheet, line) and not is_slender(line)
    return (
        is_joined
        and is_same_pen
        and (is_stout or main.height < 0.7 * sheet.height)
        and 2 * main.width > sheet.width - reach
    )


def ink_without(sheet: InkSheet, rules: list[Rule]) -> Grid:
    ink = sheet.ink
    for is_upright in (False, True) if rules else ():
        ink = grid_columns(ink)
        for rule in rules:
            if rule.is_upright == is_upright:
                rub_out(ink, rule)
    return ink


def held_lines(sheet: InkSheet, lines: list[Rule]) -> list[Rule]:
    """The lines that end, at both ends, on the edge of the page or on another such line."""
    levels = [line for line in lines if is_slender(line) and not line.is_upright]
    while True:
        held = [
            a for a in lines if all(end_is_held(sheet, a, end, lines + levels) for end in a.ends())
        ]
        if len(held) == len(lines):
            return held
        lines = held


def end_is_held(sheet: InkSheet, line: Rule, end: tuple[float, float], lines: list[Rule]) -> bool:
    along, across = end
    reach = 2 + line.thickness + line.length / 25
    y, x = (along, across) if line.is_upright else (across, along)
    return sheet.is_edge(y, x, reach) or any(
        other.is_upright != line.is_upright
        and other.passes(across, along, reach)
        and can_hold(other, line, min(across - other.start, other.end - across) < reach)
        for other in lines
    )


def can_hold(other: Rule, line: Rule, is_corner: bool) -> bool:
    """A short, heavy line that stops midway along a finer one is a stroke that reaches a rule."""
    is_printed = is_corner or line.length > 20 * line.thickness
    return line.weight < (4 if is_printed else 1.5) * other.weight


def is_slender(line: Rule) -> bool:
    return line.length > 14 * line.thickness


def has_two_corners(line: Rule, held: list[Rule]) -> bool:
    """Is it the side of a box?"""
    ends = [end for other in held if other.is_upright != line.is_upright for end in other.ends()]
    reach = 4 + 2 * line.thickness
    return all(any(abs(a - v) + abs(b - u) < reach for u, v in ends) for a, b in line.ends())


def printed_lines(
    sheet: InkSheet, lines: list[Rule], held: list[Rule], writing: list[Piece]
) -> list[Rule]:
    """Those of the lines that are not strokes of this writing."""
    height = usual_height(writing)
    main = [piece for piece in writing if piece.height >= height][0]
    tones = [tone for _, _, tone in main.cells]
    pen = 0.8 * main.pen() * middle_value(tones, 0.8)  # as a line's weight
    is_cropped = main.top < 2 or main.bottom > sheet.height - 2

    def is_printed(line: Rule) -> bool:
        if line not in held:
            return not line.is_upright and is_writing_line(line, writing, height)
        finest_stroke = (0.55 if is_cropped or line.is_upright else 0.9) * pen
        longest = 1.6 if line.is_upright and not is_inside(sheet, line) else 2.2
        is_boxed = has_two_corners(line, held) and is_slender(line)
        return is_boxed or line.length > longest * height or line.weight < finest_stroke

    return [line for line in lines if is_printed(line)]


def is_writing_line(line: Rule, writing: list[Piece], height: int) -> bool:
    """Is a level line with a loose end there to be written on, and not a 7's bar or a row of 0s?"""
    y, reach = line.path[line.length // 2], 3 + line.thickness + abs(line.slope) * line.length / 2
    met = [a for a in writing if a.top - reach < y < a.bottom + reach and 4 * a.height > height]
    met = [a for a in met if line.start - reach < a.right and a.left < line.end + reach]
    span = join_pieces(met or writing[:1])
    is_under = (
        y > span.bottom - 0.2 * span.height and line.start < span.left < span.right < line.end
    )
    is_long = line.length > 1.25 * max(height, span.height)
    return is_slender(line) and is_long and (is_under or not met)


def lines_of_a_bare_page(sheet: InkSheet, suspects: list[Rule]) -> list[Rule]:
    """With no other writing, tall or stout lines are a square digit, and a lone upright is a 1."""
    uprights, levels = [[a for a in suspects if a.is_upright == way] for way in (True, False)]
    high, wide = [max([0] + [a.length for a in lines]) for lines in (uprights, levels)]
    if wide and 1.6 * wide < high < 0.95 * sheet.height:
        return []
    if len(uprights) == 1 and 0.15 < uprights[0].path[0] / sheet.width < 0.85:
        suspects = levels if all(a.weight < 0.7 * uprights[0].weight for a in levels) else suspects
    return [line for line in suspects if max(high, wide) > 16 * line.thickness]
