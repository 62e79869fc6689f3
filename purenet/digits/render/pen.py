"""From strokes to pixels: follow a smooth curve, and press a small stamp of ink at every step.

Working out each pixel's distance from each stroke is slow in Python. A stamp holds those
distances ready-made, as shades of ink, for the few pixels under the pen; there is one for each
quarter-pixel position. The soft rim of the stamps is what smooths the edges (anti-aliasing).
"""

from __future__ import annotations

from math import sqrt

from ..page.paper import FAINTEST_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .glyphs import Point

    Stamp = list[tuple[int, float]]  # (offset in the flat picture, ink)


def trace_curve(points: list[Point], step: float) -> list[Point]:
    """Dots about `step` apart on a smooth curve through `points` (a Catmull-Rom spline).

    Each span is a cubic in t. It passes each point heading from the one before to the one after.

    >>> trace_curve([(0.0, 0.0), (0.0, 2.0)], 1.5)
    [(0.0, 0.0), (0.0, 1.0), (0.0, 2.0)]
    """
    dots = []
    x0, y0 = points[0]
    u0, v0 = points[1][0] - x0, points[1][1] - y0  # the heading at the start of the span
    for i in range(1, len(points)):
        x1, y1 = points[i]
        u1, v1 = dx, dy = x1 - x0, y1 - y0
        if i + 1 < len(points):
            next_x, next_y = points[i + 1]
            u1, v1 = (next_x - x0) * 0.5, (next_y - y0) * 0.5
        # x(t) = x0 + u0·t + bx·t² + cx·t³, chosen so that x(1) = x1 and x′(1) = u1; y likewise.
        cx, cy = u0 + u1 - 2.0 * dx, v0 + v1 - 2.0 * dy
        bx, by = dx - u0 - cx, dy - v0 - cy
        count = int(sqrt(dx * dx + dy * dy) / step) + 1
        for k in range(count):
            t = k / count
            dots.append((x0 + t * (u0 + t * (bx + t * cx)), y0 + t * (v0 + t * (by + t * cy))))
        x0, y0, u0, v0 = x1, y1, u1, v1
    dots.append((x0, y0))
    return dots


def pen_stamps(size: int, radius: float, flatness: float) -> list[Stamp]:
    """The 4 x 4 stamps of a nib that is `flatness` times as wide as it is high."""
    reach = range(-int(radius) - 1, int(radius) + 2)
    stamps = []
    for quarter in range(16):
        x, y = (quarter % 4 - 1.5) / 4, (quarter // 4 - 1.5) / 4  # from the pixel's centre
        stamp = []
        for row in reach:
            for column in reach:
                across, down = column - x, row - y
                distance = sqrt(across * across + down * down)
                rim = radius * distance / sqrt(across * across + (flatness * down) ** 2)
                ink = min(1.0, rim + 0.5 - distance)
                if ink > FAINTEST_INK:
                    stamp.append((row * size + column, ink))
        stamps.append(stamp)
    return stamps


def stamp_dots(dots: list[Point], offset: Point, stamps: list[Stamp], size: int) -> list[float]:
    """A flat picture with the pen pressed at each dot, moved by `offset`."""
    picture = [0.0] * (size * size)
    right, down = offset
    for x, y in dots:
        column, row = int(4.0 * (x + right)), int(4.0 * (y + down))
        centre = row // 4 * size + column // 4
        for at, ink in stamps[row % 4 * 4 + column % 4]:
            if ink > picture[centre + at]:
                picture[centre + at] = ink
    return picture
