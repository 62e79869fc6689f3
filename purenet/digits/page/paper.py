"""Taking the paper away: from greys to ink above 0 on paper at 0.

Decide whether the ink is the darker or the lighter tone. Work out what the bare paper would look
like, shadows and all, and measure each cell against that. Where the paper ends in a sharp step
down to something much darker, that is the desk.
"""

from __future__ import annotations

from .grids import (
    blur_grid,
    grid_columns,
    grid_sides,
    middle_value,
    shrink_grid,
    spread_dark,
    spread_light,
    trim_grid,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .grids import Grid

    Cell = tuple[int, int]  # row, column

FAINTEST_INK = 0.1  # as a share of the strongest; anything fainter is paper
LEAST_CONTRAST = 0.04  # as a share of white
SMALL_PICTURE = 64  # cells a side
BLANK_IMAGE = "is blank: nothing on it stands out from the paper as a stroke does"


class InkSheet:
    """`ink` runs from 0 to 1, and noise moves it by about `grain`. `page` is 0 on the desk."""

    def __init__(self, ink: Grid, grain: float, page: Grid) -> None:
        self.ink, self.grain, self.page = ink, grain, page
        self.height, self.width = len(ink), len(ink[0])

    def is_edge(self, y: float, x: float, reach: float) -> bool:
        """Does the page end within `reach` of this place?"""
        if not (reach <= y < self.height - reach and reach <= x < self.width - reach):
            return True
        steps = (-reach, 0, reach)
        return not all(self.page[int(y + v)][int(x + u)] for v in steps for u in steps)


def remove_paper(grid: Grid, white: float, is_card: bool = False) -> InkSheet:
    """How far each cell departs from the paper around it, towards the ink: dark, on a card."""
    sides = (len(grid), len(grid[0]))
    is_small = max(sides) <= SMALL_PICTURE and not is_card
    bare = spotless_tone(grid) if is_small else None
    if bare is not None:
        ink = [[abs(tone - bare) / white for tone in row] for row in grid]
        return InkSheet(ink, 0.0, [[1.0] * sides[1]] * sides[0])
    if min(sides) < 12:
        ink = [[tone / white for tone in row] for row in remove_even_paper(grid)]
        page = [[1.0] * sides[1]] * sides[0]
    else:
        ink, page = remove_shaded_paper(grid, white, not is_card and ink_is_light(grid))
    level, grain = paper_and_grain(ink, page)
    if min(sides) < 12 and max(map(max, ink)) > 0.6:  # a bold 1 leaves too little paper to measure
        level = grain = 0.0
    if max(map(max, ink)) - level < 16 * grain and min(sides) > SMALL_PICTURE / 2:
        ink = blur_grid(ink)  # faint pencil: noise fades faster than strokes do
        level, grain = paper_and_grain(ink, page)
    if level or min(map(min, ink)) < 0:
        ink = [[tone - level if tone > level else 0.0 for tone in row] for row in ink]
    return InkSheet(ink, grain, page)


def find_object(image: Grid, white: float) -> Grid:
    """A filled shape, such as a shirt, on an even background. It keeps its greys."""
    ink = remove_even_paper(shrink_grid(image, max(1, max(len(image), len(image[0])) // 200)))
    peak = max(map(max, ink))
    if peak < LEAST_CONTRAST * white:
        raise ValueError(BLANK_IMAGE)
    paper, grain = paper_and_grain(ink, [[1.0] * len(ink[0])] * len(ink))
    least = min(max(0.02 * peak, paper + 4 * grain), peak / 4)
    return trim_grid([[tone if tone > least else 0.0 for tone in row] for row in ink])


def spotless_tone(grid: Grid) -> float | None:
    """The paper's tone, if it is exactly the picture's lightest or darkest, as on a screen.

    However much of a close crop is ink, such paper holds corners, and has no grain to measure.
    """
    corners = [row[x] for row in (grid[0], grid[-1]) for x in (0, -1)]
    low, high = min(map(min, grid)), max(map(max, grid))
    area, mean = len(grid) * len(grid[0]), sum(map(sum, grid)) / len(grid) / len(grid[0])
    for paper, ink in ((low, high), (high, low)):
        is_border = abs(mean - paper) > 0.65 * (high - low)  # most of the picture would be ink
        is_common = 5 * sum([row.count(paper) for row in grid]) > area
        if is_common and not is_border and corners.count(paper) >= 3 and ink not in corners:
            return paper
    return None


def is_tight_crop(grid: Grid) -> bool:
    """Do strokes run into two sides, or does ink end on three?"""
    span = max(map(max, grid)) - min(map(min, grid))
    gap = 2 + min(len(grid), len(grid[0])) // 20
    sides = [list(rims) for rims in zip(grid_sides(grid, 0), grid_sides(grid, 1))]
    crossed = [sharpest_stroke(rims, gap) > 0.5 * span for rims in sides]
    touched = [
        max([abs(a - b) for s in rims for a, b in zip(s, s[gap:])]) > 0.6 * span for rims in sides
    ]
    return sum(crossed) > 1 or sum(touched) > 2


def is_mostly_light(grid: Grid) -> bool:
    """Does the lighter tone hold most of the corners, the border and the area?"""
    corners = [[row[0], row[-1]] for row in (grid[0], grid[-1])]
    tones = [sum(map(sum, g)) / sum(map(len, g)) for g in (corners, grid_sides(grid, 0), grid)]
    return sum(tones) / 3 > (min(map(min, grid)) + max(map(max, grid))) / 2


def remove_even_paper(grid: Grid) -> Grid:
    """The ink on paper of one tone."""
    low, high = min(map(min, grid)), max(map(max, grid))
    if is_mostly_light(grid):
        return [[high - tone for tone in row] for row in grid]
    return [[tone - low for tone in row] for row in grid] if low else grid


def remove_shaded_paper(grid: Grid, white: float, is_chalk: bool) -> tuple[Grid, Grid]:
    """The share of the light that the ink takes, which is the same in shadow; and the page."""
    height, width = len(grid), len(grid[0])
    block = max(1, min(min(height, width) // 30, max(height, width) // 50))
    if is_chalk:
        top = max(white, max(map(max, grid)))
        grid = [[top - tone for tone in row] for row in grid]
    paper = bare_paper(grid, block)
    page = find_page(paper)
    if block > 1 and not all(map(all, page)):  # a block across the page's edge must not make ink
        paper, page = spread_dark(paper, 3, 1), spread_dark(page, 3, 1)
    paper, page = [enlarge_grid(each, block, height, width) for each in (paper, page)]
    dim = 0.05 * white
    ink = [
        [(light - tone) / (light + dim) if on else 0.0 for tone, light, on in zip(*rows)]
        for rows in zip(grid, paper, page)
    ]
    return ink, page


def enlarge_grid(grid: Grid, factor: int, height: int, width: int) -> Grid:
    rows = [[row[x // factor] for x in range(width)] for row in grid]
    return [rows[y // factor] for y in range(height)]


def ink_is_light(grid: Grid) -> bool:
    """A stroke differs from both its flanks in the same way. The edge of a desk does not."""
    side = min(len(grid), len(grid[0]))
    skip = 1 + side // 40
    lines = grid[::skip] + grid_columns(grid)[::skip]
    gaps = (2, 2 + side // 24, 2 + side // 8, side // 4)  # fine pen, pen, marker, broad band
    lights, darks = zip(*[ridges_and_valleys(lines, gap) for gap in gaps])
    low, high = min(map(min, lines)), max(map(max, lines))
    middle = (low + high) / 2
    block = int(min(side / 5, max(len(grid), len(grid[0])) / 10))
    is_broad = max(map(max, spread_dark(shrink_grid(grid, block), 3, 0))) > middle
    is_written_on = lights[1] < darks[1] and lights[2] < darks[2]
    is_page = (is_written_on or is_broad) and not is_tight_crop(grid)
    is_page = is_page or (
        is_mostly_light(grid) and middle_value([t for line in lines for t in line], 0.65) > middle
    )
    odds = 6.0 if is_page else 0.5  # a broad, light area is likely the paper
    return bool(sum(lights) > odds * sum(darks))


def ridges_and_valleys(lines: Grid, gap: int) -> tuple[float, float]:
    """How much cells stand above, and below, both of those that lie `gap` away."""
    light = dark = 0.0
    for line in lines:
        for a, b, c in zip(line, line[gap:], line[2 * gap :]):
            if b > a and b > c:
                light += (b - max(a, c)) ** 3 / gap
            elif b < a and b < c:
                dark += (min(a, c) - b) ** 3 / gap
    return light, dark


def bare_paper(image: Grid, block: int) -> Grid:
    """Spreading the light over the ink, then the dark back, leaves the paper and its shadows.

    The window must be wider than the pen, but a needlessly wide one takes creases for ink. So it
    is narrowed for as long as that leaves no stroke behind. The answer has a cell for each block.
    """
    grid, is_tight = shrink_grid(image, block), is_tight_crop(image)
    short, long = sorted([len(grid), len(grid[0])])
    papers = []
    for share in (0.08, 0.18, 0.45):
        window = min(short, int(share * min(long, 1.5 * short)) + 2)
        overhang = 0 if is_tight else window - 1
        light = spread_light(grid, window, overhang)
        papers.append(spread_dark(light, window, window - 1 - overhang))
    strokes = sharpest_stroke(image[::block] + grid_columns(image)[::block], 2 * block)
    for paper in papers[:-1]:
        missed = [[a - b for a, b in zip(r, s)] for r, s in zip(papers[-1], paper)]
        if sharpest_stroke(missed + grid_columns(missed), 2) < 0.3 * strokes:
            return paper
    middle, wide = papers[1:]
    darkest = [
        [min(row[x : x + block]) for x in range(0, len(row), block)] for row in image[::block]
    ]
    is_shadow = deepest_dip(middle, wide) < 0.62 * deepest_dip(darkest, middle)
    return middle if is_shadow else wide  # what is broad, and paler than the pen, is no stroke


def deepest_dip(grid: Grid, paper: Grid) -> float:
    """The largest share of the paper's light that a cell lacks."""
    return max([1 - a / b if b > 0 else 0.0 for r, s in zip(grid, paper) for a, b in zip(r, s)])


def sharpest_stroke(lines: Grid, gap: int) -> float:
    """The most that a line both rises and falls within `gap` cells. A shadow has one sharp side."""
    steps = [[a - b for a, b in zip(line, line[gap:])] for line in lines]
    return max([min(max(each), -min(each)) for each in steps])


def find_page(paper: Grid) -> Grid:
    """0 on the desk, which lies around the bright paper and beyond a sharp step down; else 1."""
    height, width = len(paper), len(paper[0])
    peak = max(map(max, paper))
    if min(map(min, paper)) >= 0.8 * peak:
        return [[1.0] * width] * height
    cells = [(y, x) for y in range(height) for x in range(width)]

    def is_gentle(high: Cell, low: Cell) -> bool:
        return paper[low[0]][low[1]] >= 0.92 * paper[high[0]][high[1]]

    def page_from(share: float) -> set[Cell]:
        bright = [(y, x) for y, x in cells if paper[y][x] >= share * peak]
        return flood(paper, bright, is_gentle)

    page = page_from(0.8)
    if any((y, x) in page for y in (0, height - 1) for x in (0, width - 1)):
        page = page_from(0.42)  # the paper reaches a corner, so the step may be a shadow's
    rim = [(y, x) for y, x in cells if y in (0, height - 1) or x in (0, width - 1)]
    rim = [cell for cell in rim if cell not in page]
    desk = flood(
        paper,
        rim,
        lambda a, b: b not in page and (is_gentle(b, a) or paper[b[0]][b[1]] < 0.42 * peak),
    )
    return [[float((y, x) not in desk) for x in range(width)] for y in range(height)]


def flood(grid: Grid, cells: list[Cell], may_step: Callable[[Cell, Cell], bool]) -> set[Cell]:
    """These cells, and all that can be reached from them."""
    reached, height, width = set(cells), len(grid), len(grid[0])
    for y, x in cells:  # the list grows as we walk it
        for v, u in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            is_new = 0 <= v < height and 0 <= u < width and (v, u) not in reached
            if is_new and may_step((y, x), (v, u)):
                reached.add((v, u))
                cells.append((v, u))
    return reached


def paper_and_grain(ink: Grid, page: Grid) -> tuple[float, float]:
    """The usual value of the cells without ink, and how far noise moves them."""
    skip = 1 + len(ink) // 12
    rows = zip(ink[::skip], page[::skip])
    tones = [tone for row, on in rows for tone, is_on in zip(row, on) if is_on] or [0.0]
    third = middle_value(tones, 0.35)  # the upper ones may be the soft rims of strokes
    if not third:
        return 0.0, 0.0
    grain = 2 * middle_value([abs(a - b) for a, b in zip(tones, tones[3:])] or [0.0], 0.3)
    return min(third, max(tones) / 2) + grain / 3, grain
