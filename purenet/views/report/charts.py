"""The report's charts of test results: predictions against the truth, and the ROC curve."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite

from ..axis import Axis
from ..plane import Plane, dot_key, line_key
from ..svg import BLUE, GREY, ORANGE, Drawing


def usual_values(values: Sequence[float]) -> list[float]:
    """Without those so far out that an axis which reached them would squash the others.

    >>> usual_values([*range(20), 5000])[-1]
    19
    """
    ordered, tenth = sorted(values), len(values) // 10
    low, high = ordered[tenth], ordered[-1 - tenth]
    reach = 3 * (high - low)
    return [v for v in ordered if low - reach <= v <= high + reach or not reach]


def scatter_chart(pairs: Sequence[Sequence[float]]) -> Drawing:
    """A dot for each [actual, predicted], and the diagonal on which perfect ones would lie."""
    points = [(a, p) for a, p in pairs if isfinite(a) and isfinite(p)]
    usual = usual_values([value for point in points for value in point] or [0])
    plane = Plane(Axis("actual", usual), Axis("predicted", usual), 300)
    ends = plane.x.ticks[0], plane.x.ticks[-1]
    low, high = map(float, ends)
    inside = [point for point in points if low <= min(point) and max(point) <= high]
    beyond = [point for point in points if min(point) < low or high < max(point)]
    marks = plane.line([(end, end) for end in ends], GREY, dashed=True)
    marks += plane.dots(inside, BLUE, 0.45) + plane.dots(beyond, ORANGE)
    legend = [line_key("perfect", GREY, dashed=True)]
    if beyond:
        legend.append(dot_key(f"{len(beyond)} off the scale, drawn at its edge", ORANGE))
    return plane.drawing(marks, legend)


def roc_chart(curve: Sequence[Sequence[float]]) -> Drawing:
    titles = "noes wrongly called yes", "yeses found"
    x, y = (Axis(title, [0, 1], percent=True) for title in titles)
    plane = Plane(x, y, 280)
    marks = plane.line([(0, 0), (1, 1)], GREY, dashed=True)
    marks += plane.line([(false, true) for false, true in curve], BLUE)
    return plane.drawing(marks, [line_key("the model", BLUE), line_key("chance", GREY, True)])
