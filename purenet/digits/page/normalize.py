"""Framing the ink, so that the network need not learn that place, size and slant mean nothing.

Treat the ink as a cloud of points. Its mean says where the digit is. Its deviations, the typical
distances from that centre, say how large it is. The slope of the best line of x against y says how
much it leans. These are its *moments*, and one redrawing undoes all three.
"""

from __future__ import annotations

from math import ceil, sqrt

from .grids import shrink_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid

    Pair = tuple[float, float]


def ink_moments(ink: Grid) -> tuple[float, float, float, float, float]:
    """The centre (x, y), the slant, and the deviations in x and y once the slant is gone."""
    mass = sx = sy = sxx = sxy = syy = 0.0
    y = 0.5
    for row in ink:
        weight = moment = 0.0
        x = 0.5
        for tone in row:
            if tone:
                weight += tone
                moment += tone * x
                sxx += tone * x * x
            x += 1.0
        mass += weight
        sx += moment
        sy += weight * y
        sxy += moment * y
        syy += weight * y * y
        y += 1.0
    x, y = sx / mass, sy / mass
    # A cell is a square, not a point, which adds 1/12 to each variance.
    xx, xy, yy = sxx / mass - x * x + 1 / 12, sxy / mass - x * y, syy / mass - y * y + 1 / 12
    slant = max(-1.0, min(1.0, xy / yy))
    return x, y, slant, sqrt(xx - 2 * slant * xy + slant * slant * yy), sqrt(yy)


def frame_upright(ink: Grid, size: int, fill: float) -> list[float]:
    """The ink centred and upright. Narrow digits are widened part of the way: a 1 stays a 1."""
    x, y, slant, wide, high = ink_moments(ink)
    down = 3.4 * max(high, 0.5 * wide) / (fill * size)  # a digit is about 3.4 deviations high
    across = down * max(0.5, 1.45 * (wide / high) ** 0.85)  # constants found by trial
    return resample_ink(ink, size, (x, y), (across, down), slant, 0.2)


def frame_by_box(ink: Grid, size: int, fill: float, by_mass: bool) -> list[float]:
    """The ink scaled until its longer side is `fill` of the frame, as MNIST and its kin are."""
    height, width = len(ink), len(ink[0])
    step = max(height, width) / (fill * size)
    x, y = ink_moments(ink)[:2] if by_mass else (width / 2, height / 2)
    # Moving by whole pixels spares a picture that is already framed from being blurred.
    x, y = [(int(c / step + 0.01) + size % 2 / 2) * step for c in (x, y)]
    return resample_ink(ink, size, (x, y), (step, step), 0.0, 0.0)


def frame_whole(grid: Grid, size: int) -> list[float]:
    """The whole picture, squeezed into a square: each pixel is the mean of those that it covers."""
    rows, columns = [
        [(i * side // size, ceil((i + 1) * side / size)) for i in range(size)]
        for side in (len(grid), len(grid[0]))
    ]
    picture = []
    for top, bottom in rows:
        sums = list(map(sum, zip(*grid[top:bottom])))
        picture += [sum(sums[a:b]) / ((b - a) * (bottom - top)) for a, b in columns]
    return picture


def resample_ink(
    ink: Grid, size: int, centre: Pair, steps: Pair, slant: float, haze: float
) -> list[float]:
    """A flat picture around `centre`, whose pixels lie `steps` cells apart, with a peak of 1.

    Each pixel blends its four nearest cells: first two rows, then two places in that blend.
    `haze`, a share of the peak, is taken off every pixel: zeros cost the network nothing.
    """
    factor = int(max(steps) / 2) + 1  # longer steps could stride over a line
    ink = shrink_grid(ink, factor)
    across, down = steps[0] / factor, steps[1] / factor
    width, middle = len(ink[0]), (size - 1) / 2
    ink = [[0.0] * width] + ink + [[0.0] * width]
    inked, tones = [], []
    for row in range(size):
        drop = (row - middle) * down
        y = centre[1] / factor + 0.5 + drop
        if 0.0 <= y < len(ink) - 1:
            above, below, t = ink[int(y)], ink[int(y) + 1], y % 1.0
            line = [0.0] + [a + (b - a) * t for a, b in zip(above, below)] + [0.0, 0.0]
            x = centre[0] / factor + 0.5 + slant * drop - middle * across
            first, last = max(0, ceil(-x / across)), min(size, ceil((width + 1 - x) / across))
            x += first * across
            for at in range(row * size + first, row * size + last):
                i = int(x)
                a, b = line[i], line[i + 1]
                if a or b:
                    inked.append(at)
                    tones.append(a + (b - a) * (x - i))
                x += across
    picture = [0.0] * (size * size)
    peak = max(tones) if tones else 0.0
    low, span = haze * peak, peak - haze * peak
    for at, tone in zip(inked, tones):
        if tone > low:
            picture[at] = (tone - low) / span
    return picture
