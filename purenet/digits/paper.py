"""Finding the ink: from any picture of one digit to ink 1 on paper 0, cropped.

Shrink the picture to a few dozen cells a side. Decide whether the ink is the darker or the
lighter tone, and take away the paper with its shading. Of the marks that remain, keep the
heaviest and those that belong with it. If they cover few cells, zoom in and look again.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

    Grid = list[list[float]]
    Cell = tuple[int, int]  # row, column
    Box = tuple[int, int, int, int]  # top, bottom, left, right, as for slices

FAINTEST_INK = 0.1  # as a share of the strongest; anything fainter is paper
BLANK_IMAGE = "is blank: nothing on it stands out from the paper as a stroke does"


def find_ink(image: Grid, white: float) -> Grid:
    """The strokes in `image`, whose greys run from 0 to `white`."""
    roomy = max(len(image), len(image[0])) > 32
    while True:
        side = max(len(image), len(image[0]))
        factor = max(1, side // (40 + side // 32))
        ink = remove_paper(shrink_grid(image, factor))
        marks = ink_marks(ink, 0.04 * white / factor)
        cells = digit_cells(marks)
        top, bottom, left, right = box = box_around(cells)
        length = max(bottom - top, right - left)
        margin = 2 + length // 6
        if factor == 1 or length + 2 * margin >= 0.8 * side / factor:
            break
        around = (top - margin, bottom + margin, left - margin, right + margin)
        image = crop_grid(image, around, factor)
    is_speck = length < 5 or (roomy and len(cells) > 0.72 * length * length)
    if is_speck or 4 * len(cells) < sum(map(len, marks)):
        raise ValueError(BLANK_IMAGE)
    strokes = [[0.0] * len(row) for row in ink]
    for y, x in cells:
        strokes[y][x] = ink[y][x]
    return thicken_strokes(crop_grid(strokes, box, 1), length)


def find_object(image: Grid, white: float) -> Grid:
    """A filled shape, such as a shirt, on an even background. It keeps its greys."""
    ink = remove_even_paper(shrink_grid(image, max(1, max(len(image), len(image[0])) // 200)))
    peak = max(map(max, ink))
    if peak < 0.04 * white:
        raise ValueError(BLANK_IMAGE)
    least = max(0.02 * peak, 3 * paper_and_grain(ink)[1])
    return crop_grid(ink, box_around(cells_above(ink, min(least, peak / 4))), 1)


def shrink_grid(grid: Grid, factor: int) -> Grid:
    """The mean of each block of factor x factor cells. A thin line fades, but noise fades more.

    >>> shrink_grid([[0, 1, 1], [0, 0, 1]], 2)
    [[0.25, 1.0]]
    """
    if factor == 1:
        return grid
    shrunk = []
    for y in range(0, len(grid), factor):
        band = grid[y : y + factor]
        sums = list(map(sum, zip(*band)))
        blocks = [sums[x : x + factor] for x in range(0, len(sums), factor)]
        shrunk.append([sum(block) / (len(block) * len(band)) for block in blocks])
    return shrunk


def crop_grid(grid: Grid, box: Box, factor: int) -> Grid:
    top, bottom, left, right = [max(0, edge * factor) for edge in box]
    return [row[left:right] for row in grid[top:bottom]]


def grid_columns(grid: Grid) -> Grid:
    return list(map(list, zip(*grid)))


def grid_sides(grid: Grid) -> Grid:
    return [grid[0], grid[-1], [row[0] for row in grid], [row[-1] for row in grid]]


def remove_paper(grid: Grid) -> Grid:
    """How far each cell departs from the paper around it, towards the ink."""
    low, high = min(map(min, grid)), max(map(max, grid))
    sides = grid_sides(grid)
    probes = [tone for side in sides for tone in (side[0], sorted(side)[len(side) // 2])]
    probes.append(grid[-1][-1])
    probes.append(grid[0][-1])
    is_even = min(max(probes) - low, high - min(probes)) <= 0.02 * (high - low)
    is_cropped = sum([max(side) - min(side) > 0.6 * (high - low) for side in sides]) > 2
    if is_even or is_cropped or min(len(grid), len(grid[0])) < 12:
        return remove_even_paper(grid)
    if ridge_vote(grid) + ridge_vote(grid_columns(grid)) < 0:
        grid = [[-tone for tone in row] for row in grid]
    # Wiping out all that is narrower than a window, then growing back the rest, leaves the paper.
    window = max(len(grid), len(grid[0])) // 2
    paper = slide_window(slide_window(grid, min, window, window - 1), max, window, 0)
    return [[a - b for a, b in zip(row, under)] for row, under in zip(grid, paper)]


def remove_even_paper(grid: Grid) -> Grid:
    """The same for paper of one tone: that which holds most of the corners, border and area."""
    low, high = min(map(min, grid)), max(map(max, grid))
    corners = [[row[0], row[-1]] for row in (grid[0], grid[-1])]
    tones = [sum(map(sum, g)) / sum(map(len, g)) for g in (corners, grid_sides(grid), grid)]
    if sum(tones) / 3 > (low + high) / 2:
        return [[high - tone for tone in row] for row in grid]
    return [[tone - low for tone in row] for row in grid] if low else grid


def ridge_vote(grid: Grid) -> float:
    """Positive if the rows cross light lines, negative if dark ones. Slopes and steps cancel."""
    vote = 0.0
    for gap in (2, len(grid[0]) // 8, len(grid[0]) // 4):
        for row in grid:
            vote += sum([(2 * b - a - c) ** 3 for a, b, c in zip(row, row[gap:], row[2 * gap :])])
    return vote


def slide_window(grid: Grid, pick: Callable[[list[float]], float], side: int, over: int) -> Grid:
    """The `pick` (min or max) of every square window that overhangs by at most `over` cells."""
    for _ in range(2):
        starts = range(-over, len(grid[0]) + over - side + 1)
        grid = grid_columns([[pick(row[max(0, x) : x + side]) for x in starts] for row in grid])
    return grid


def paper_and_grain(ink: Grid) -> tuple[float, float]:
    """The usual value of the cells without ink, and how far noise moves them."""
    tones = sorted([tone for row in ink[:: 1 + len(ink) // 12] for tone in row])
    bare = [tone for tone in tones if tone <= (tones[0] + tones[-1]) / 2]
    paper = bare[len(bare) // 2]
    return paper, paper - bare[len(bare) // 10]


def cells_above(ink: Grid, least: float) -> list[Cell]:
    return [(y, x) for y, row in enumerate(ink) for x, tone in enumerate(row) if tone > least]


def ink_marks(ink: Grid, least: float) -> list[list[Cell]]:
    """The groups of touching cells that stand `least` above the paper, the heaviest first."""
    paper, grain = paper_and_grain(ink)
    contrast = max(map(max, ink)) - paper
    if contrast <= max(least, 4 * grain):
        raise ValueError(BLANK_IMAGE)
    cells = cells_above(ink, paper + max(FAINTEST_INK * contrast, min(3 * grain, contrast / 2)))
    unseen = set(cells)
    marks = []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            mark = [start]
            for y, x in mark:  # the list grows as we walk it
                for row in (y - 1, y, y + 1):
                    for cell in ((row, x - 1), (row, x), (row, x + 1)):
                        if cell in unseen:
                            unseen.remove(cell)
                            mark.append(cell)
            marks.append(mark)
    return sorted(marks, key=lambda mark: (-sum([ink[y][x] - paper for y, x in mark]), mark[0]))


def box_around(cells: list[Cell]) -> Box:
    rows, columns = zip(*cells)
    return min(rows), max(rows) + 1, min(columns), max(columns) + 1


def digit_cells(marks: list[list[Cell]]) -> list[Cell]:
    """The first mark, and each other that is near for its size: a loose stroke, not a speck."""
    cells = marks[0]
    for mark in marks[1:12]:
        top, bottom, left, right = box_around(cells)
        up, down, start, end = box_around(mark)
        gap = max(up - bottom, top - down, start - right, left - end)
        length, extent = max(bottom - top, right - left), max(down - up, end - start)
        if gap <= 0.6 * extent and extent > 0.12 * length and extent > 1:
            cells = cells + mark
    return cells


def stroke_width(ink: Grid) -> float:
    """The pen's width in cells: a stroke's area is its width times half its outline."""
    lines = ink + grid_columns(ink)
    outline = sum([abs(a - b) for line in lines for a, b in zip([0.0] + line, line + [0.0])])
    return 2.5 * sum(map(sum, ink)) / outline  # 2.5, not 2: the outline went by stairs


def thicken_strokes(ink: Grid, length: int) -> Grid:
    """Widen a fine pen to a tenth of the digit's length, so that it survives shrinking."""
    extra = int(0.1 * length - stroke_width(ink)) if length > 22 else 0
    return slide_window(ink, max, extra + 1, extra) if extra > 0 else ink
