"""A picture as rows of numbers, and the few things that every later step does with one."""

from __future__ import annotations

from math import sqrt

from ...checks.arguments import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Grid = list[list[float]]
    Image = Any  # a user's picture: rows of greys, an array, or one flat square row


def image_grid(image: Image, name: str) -> Grid:
    """An image as checked rows. A flat row is folded into a square.

    >>> image_grid([0, 1, 1, 0], "image 0")
    [[0, 1], [1, 0]]
    """
    image = plain(image)
    if not isinstance(image, (list, tuple)):
        raise TypeError(f"{name} must be a list of rows of greys; pass one image as [image]")
    if image and not hasattr(image[0], "__len__") and not isinstance(image[0], (list, tuple)):
        side = int(sqrt(len(image)) + 0.5)
        if side * side != len(image):
            raise ValueError(
                f"{name} is a flat row of {len(image)} values, which is not a square; "
                "give it as a list of rows, and pass one image as [image]"
            )
        image = fold_row(list(image), side)
    try:
        grid = [row if isinstance(row, list) else list(map(float, row)) for row in image]
        total = sum(map(sum, grid))
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold rows with one number, a grey, for each pixel")
    if not grid or not grid[0]:
        raise ValueError(f"{name} is empty")
    for y, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise ValueError(f"{name} is ragged: row {y} has {len(row)} greys, not {len(grid[0])}")
    if not abs(total) < 1e30:
        raise ValueError(f"{name} holds NaN or infinity; greys run from 0 to 1, or to 255")
    return grid


def fold_row(row: list[float], side: int) -> Grid:
    return [row[at : at + side] for at in range(0, len(row), side)]


def white_level(grid: Grid) -> float:
    """Do the greys run to 255 or to 1?"""
    return 255.0 if any(max(row) > 2 for row in grid) else 1.0


def middle_value(values: list[float], share: float = 0.5) -> float:
    """The value that `share` of the others lie below: the median, by default."""
    return sorted(values)[int(share * len(values))]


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


def spread_dark(grid: Grid, side: int, overhang: int) -> Grid:
    negative = spread_light([[-tone for tone in row] for row in grid], side, overhang)
    return [[-tone for tone in row] for row in negative]


def blur_grid(grid: Grid) -> Grid:
    """Each cell averaged 1-2-1 with its neighbours, down and across."""
    for _ in ("down", "across"):
        rows = zip(grid[:1] + grid, grid, grid[1:] + grid[-1:])
        grid = grid_columns([[(a + b + b + c) / 4 for a, b, c in zip(*three)] for three in rows])
    return grid


def stroke_width(ink: Grid) -> float:
    """The pen's width in cells: a stroke's area is its width times half its outline."""
    lines = ink + grid_columns(ink)
    outline = sum([abs(a - b) for line in lines for a, b in zip([0.0] + line, line + [0.0])])
    return 2.5 * sum(map(sum, ink)) / outline
