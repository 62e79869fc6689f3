"""Finding the ink: from any picture of one digit to ink 1 on paper 0, cropped.

Shrink the picture to a few dozen cells a side. Decide whether the ink is the darker or the
lighter tone, and take away the paper with its shading. Of the marks that remain, keep the
heaviest and those that belong with it. If they cover few cells, zoom in and look again.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Grid = list[list[float]]
    Cell = tuple[int, int]  # row, column
    Box = tuple[int, int, int, int]  # top, bottom, left, right, as for slices

FAINTEST_INK = 0.1  # as a share of the strongest; anything fainter is paper
BLANK_IMAGE = "is blank: nothing on it stands out from the paper as a stroke does"


def find_ink(image: Grid, white: float) -> Grid:
    """The strokes in `image`, whose greys run from 0 to `white`."""
    small = max(len(image), len(image[0])) / 4
    while True:
        side = max(len(image), len(image[0]))
        factor = max(1, min(side // (40 + side // 32), len(image) // 12, len(image[0]) // 12))
        ink = remove_paper(shrink_grid(image, factor))
        marks = ink_marks(ink, 0.04 * white / factor)
        cells = digit_cells(marks)
        top, bottom, left, right = box_around(cells)
        length = max(bottom - top, right - left)
        margin = 2 + length // 6
        if factor == 1 or length + 2 * margin >= 0.7 * side / factor:
            break
        top, left = max(0, top - margin) * factor, max(0, left - margin) * factor
        bottom, right = (bottom + margin) * factor, (right + margin) * factor
        image = [row[left:right] for row in image[top:bottom]]
    is_blob = length < 7 or len(cells) > 0.6 * length * length
    is_speck = length < 4 or (is_blob and length * factor < small)
    if is_speck or 4 * len(cells) < sum(map(len, marks)):
        raise ValueError(BLANK_IMAGE)
    strokes = [[0.0] * len(row) for row in ink]
    for y, x in cells:
        strokes[y][x] = ink[y][x]
    return thicken_strokes(trim_grid(strokes), length)


def find_object(image: Grid, white: float) -> Grid:
    """A filled shape, such as a shirt, on an even background. It keeps its greys."""
    ink = remove_even_paper(shrink_grid(image, max(1, max(len(image), len(image[0])) // 200)))
    peak = max(map(max, ink))
    if peak < 0.04 * white:
        raise ValueError(BLANK_IMAGE)
    paper, grain = paper_and_grain(ink)
    least = min(max(0.02 * peak, paper + 4 * grain), peak / 4)
    return trim_grid([[tone if tone > least else 0.0 for tone in row] for row in ink])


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


def trim_grid(ink: Grid) -> Grid:
    """The ink without its empty margins.

    >>> trim_grid([[0, 0, 0], [0, 1, 2]])
    [[1, 2]]
    """
    rows, columns = list(map(any, ink)), list(map(any, zip(*ink)))
    left, right = columns.index(True), len(columns) - columns[::-1].index(True)
    return [row[left:right] for row in ink[rows.index(True) : len(rows) - rows[::-1].index(True)]]


def grid_columns(grid: Grid) -> Grid:
    return list(map(list, zip(*grid)))


def grid_sides(grid: Grid, depth: int) -> Grid:
    ends = (depth, -1 - depth)
    return [grid[i] for i in ends] + [[row[i] for row in grid] for i in ends]


def remove_paper(grid: Grid) -> Grid:
    """How far each cell departs from the paper around it, towards the ink."""
    if paper_is_even(grid):
        return remove_even_paper(grid)
    side = max(len(grid), len(grid[0]))
    if line_vote(grid, 2) + line_vote(grid, side // 8) < 0:
        grid = negative_grid(grid)
    # The ink is now the lighter tone. Spreading the dark over it, then the light back, leaves bare
    # paper, unless the window was narrower than the pen: then a sharp edge is left behind.
    sharpness, bends = grid_sharpness(grid), sorted(map(abs, grid_bends(grid, 1)))
    noise = bends[len(bends) // 4] / 0.78  # its deviation, were the noise a bell curve
    for window in (side // 10 + 2, side // 4 + 2, side // 2 + 2):
        darkest = negative_grid(spread_light(negative_grid(grid), window, window - 1))
        paper = spread_light(darkest, window, 0)
        if grid_sharpness(paper) < 0.2 * sharpness + noise:
            break
    ink = [[max(0.0, a - b - 3 * noise) for a, b in zip(r, s)] for r, s in zip(grid, paper)]
    if sharpness < 11 * noise or not 3.5 * noise < max(map(max, ink)) < 2.5 * sharpness:
        raise ValueError(BLANK_IMAGE)  # only grain, or only soft shadows
    return ink


def paper_is_even(grid: Grid) -> bool:
    """Is the border of one tone, or the crop so tight that no shading could be told from ink?"""
    if min(len(grid), len(grid[0])) < 12:
        return True
    low, high = min(map(min, grid)), max(map(max, grid))
    sides = grid_sides(grid, 0)
    probes = [tone for s in sides for tone in (s[0], s[-1], sorted(s)[len(s) // 2])]
    if min(max(probes) - low, high - min(probes)) <= 0.02 * (high - low):
        return True
    rims = [outer + inner for outer, inner in zip(sides, grid_sides(grid, 1))]
    touched = sum([max(rim) - min(rim) > 0.7 * (high - low) for rim in rims])
    return touched > 2 and grid_sharpness(grid) > 0.3 * (high - low)


def remove_even_paper(grid: Grid) -> Grid:
    """The same for paper of one tone: that which holds most of the corners, border and area."""
    low, high = min(map(min, grid)), max(map(max, grid))
    corners = [[row[0], row[-1]] for row in (grid[0], grid[-1])]
    tones = [sum(map(sum, g)) / sum(map(len, g)) for g in (corners, grid_sides(grid, 0), grid)]
    if sum(tones) / 3 > (low + high) / 2:
        return [[high - tone for tone in row] for row in grid]
    return [[tone - low for tone in row] for row in grid] if low else grid


def negative_grid(grid: Grid) -> Grid:
    return [[-tone for tone in row] for row in grid]


def grid_bends(grid: Grid, gap: int) -> list[float]:
    """Second differences along the rows and the columns: zero on any even slope."""
    lines = grid[::2] + grid_columns(grid)[::2]
    return [b + b - a - c for s in lines for a, b, c in zip(s, s[gap:], s[2 * gap :])]


def line_vote(grid: Grid, gap: int) -> float:
    """Positive for light lines, negative for dark: a line bends twice as hard as its flanks."""
    bends = grid_bends(grid, gap)
    usual = sum(bends) / len(bends)
    return sum([(bend - usual) ** 3 for bend in bends])


def grid_sharpness(grid: Grid) -> float:
    return max(map(abs, grid_bends(grid, 1 + min(len(grid), len(grid[0])) // 20)))


def spread_light(grid: Grid, side: int, overhang: int) -> Grid:
    """The largest value in each square window. Two windows make one of twice the length.

    >>> spread_light([[1, 0, 0]], 2, 1)
    [[1, 1, 0, 0], [1, 1, 0, 0]]
    """
    for _ in ("down", "across"):
        grid = grid[:1] * overhang + grid + grid[-1:] * overhang
        span = 1
        while span < side:
            step = min(span, side - span)
            grid = [[a if a > b else b for a, b in zip(r, s)] for r, s in zip(grid, grid[step:])]
            span += step
        grid = grid_columns(grid)
    return grid


def paper_and_grain(ink: Grid) -> tuple[float, float]:
    """The usual value of the cells without ink, and how far noise moves them."""
    tones = sorted([tone for row in ink[:: 1 + len(ink) // 12] for tone in row])
    bare = [tone for tone in tones if tone <= (tones[0] + tones[-1]) / 2]
    third = bare[len(bare) // 3]  # the upper ones may be the soft rims of strokes
    grain = 1.5 * (third - bare[len(bare) // 10])
    return third + grain / 3, grain


def ink_marks(ink: Grid, least: float) -> list[list[Cell]]:
    """The groups of touching cells that stand `least` above the paper, the heaviest first."""
    paper, grain = paper_and_grain(ink)
    contrast = max(map(max, ink)) - paper
    if contrast <= max(least, 4 * grain):
        raise ValueError(BLANK_IMAGE)
    floor = paper + max(FAINTEST_INK * contrast, min(3 * grain, contrast / 2))
    cells = [(y, x) for y, row in enumerate(ink) for x, tone in enumerate(row) if tone > floor]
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
    return spread_light(ink, extra + 1, extra) if extra > 0 else ink
