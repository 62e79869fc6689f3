"""The report's charts of test results: predictions beside the truth, and the ROC curve."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite

from ..axis import Axis, DateAxis, minutes_of
from ..plane import Plane, dot_key, line_key
from ..svg import BLUE, GREY, ORANGE, WIDTH, Drawing, paragraph
from ..terminal import counted


def usual_values(values: Sequence[float]) -> list[float]:
    """Without those far from the middle eight tenths, if these would get under a fifth of an axis.

    >>> usual_values([*range(20), 5000])[-1]
    19
    """
    ordered, tenth = sorted(values), len(values) // 10
    low, high = ordered[tenth], ordered[-1 - tenth]
    reach = (high - low) / 2
    is_squashed = 0 < 10 * reach < ordered[-1] - ordered[0]
    return [v for v in ordered if low - reach <= v <= high + reach or not is_squashed]


def scatter_charts(pairs: Sequence[Sequence[float]], marked: int = 0) -> list[Drawing]:
    """Every [actual, predicted], the first few `marked`; and a close-up, if most are squashed."""
    points = [(a, p) for a, p in pairs if isfinite(a) and isfinite(p)]
    values = [value for point in points for value in point] or [0]
    charts, usual = [scatter_chart(points, values, marked)], usual_values(values)
    if len(usual) < len(values):
        inside = [point for point in points if usual[0] <= min(point) and max(point) <= usual[-1]]
        worst = sum(point in inside for point in points[:marked])
        note = f"without {counted(len(points) - len(inside), 'far dot')}"
        charts.append(scatter_chart(inside, usual, worst, note))
    return charts


def scatter_chart(
    points: Sequence[tuple[float, float]], values: Sequence[float], marked: int, note: str = ""
) -> Drawing:
    """Both axes cover the `values`, so that perfect answers would lie on the diagonal."""
    plane = Plane(Axis("actual", values), Axis("predicted", values), 300)
    marks = plane.line([(end, end) for end in (plane.x.ticks[0], plane.x.ticks[-1])], GREY, True)
    marks += plane.dots(points[marked:], BLUE, 0.45) + plane.dots(points[:marked], ORANGE)
    legend = [line_key("perfect", GREY, dashed=True)]
    legend += [dot_key("worst misses", ORANGE)] * bool(marked)
    return plane.drawing(marks, legend + [paragraph(note, WIDTH)] * bool(note))


def time_chart(name: str, points: Sequence[tuple[str, float, float]], width: int) -> Drawing:
    """Two lines through each (date, actual, predicted)."""
    dates, actual, predicted = zip(*points)
    plane, marks = Plane(DateAxis(dates), Axis(name, actual + predicted), 260, width), ""
    for values, colour in [(actual, BLUE), (predicted, ORANGE)]:
        marks += plane.line(list(zip(map(minutes_of, dates), values)), colour)
    return plane.drawing(marks, [line_key("actual", BLUE), line_key("forecast", ORANGE)])


def roc_chart(curve: Sequence[Sequence[float]]) -> Drawing:
    titles = "noes wrongly called yes", "yeses found"
    x, y = (Axis(title, [0, 1], percent=True) for title in titles)
    plane = Plane(x, y, 280)
    marks = plane.line([(0, 0), (1, 1)], GREY, dashed=True)
    marks += plane.line([(false, true) for false, true in curve], BLUE)
    return plane.drawing(marks, [line_key("the model", BLUE), line_key("chance", GREY, True)])
