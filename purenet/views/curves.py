"""How a figure moved during training: as a drawing, and as text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite

from .axis import Axis, LogAxis
from .canvas import Canvas
from .plane import Plane, line_key
from .svg import BLUE, GREY, ORANGE, Drawing, one_line
from .terminal import CYAN, DIM, Screen

SHARES = ("accuracy", "precision", "recall", "labels right")  # shown as percentages
MARKS = "*o+x#@%&=~"


class Curve:
    """A value after every `step` along the x axis."""

    def __init__(
        self, name: str, values: Sequence[float], colour: int, dashed: bool = False, step: float = 1
    ) -> None:
        self.name, self.colour, self.dashed = name, colour, dashed
        self.has_figure = True  # in the legend
        self.points = [(step * k, v) for k, v in enumerate(values, 1) if isfinite(v)]

    def averaged(self, most: int) -> Curve:
        """Calm a noisy curve: put the mean of each run of points in its place.

        The legend then gives no figure, as it would be no epoch's and would match no other.
        """
        self.has_figure = False
        size = 1 + (len(self.points) - 1) // most
        runs = [self.points[at : at + size] for at in range(0, len(self.points), size or 1)]
        self.points = [(run[-1][0], sum(v / len(run) for _, v in run)) for run in runs]
        return self


def history_curves(runs: Mapping[str, Mapping[str, Sequence[float]]], metric: str) -> list[Curve]:
    """One run has a colour for training and one for validation; several have a colour each."""
    curves = []
    for k, (run, history) in enumerate(runs.items()):
        training, validation = history.get(metric, []), history.get("val_" + metric, [])
        if len(runs) == 1:
            curves += [Curve("training", training, BLUE), Curve("validation", validation, ORANGE)]
        elif len(validation):
            curves.append(Curve(f"{run}, training", training, k, dashed=True))
            curves.append(Curve(f"{run}, validation", validation, k))
        else:
            curves.append(Curve(run, training, k))
    return [curve for curve in curves if curve.points]


def curve_axes(curves: Sequence[Curve], metric: str, along: str = "epoch") -> tuple[Axis, Axis]:
    xs, ys = zip(*(point for curve in curves for point in curve.points))
    x = Axis(along, xs, least_step=1)
    if metric in SHARES and min(ys) >= 0 and max(ys) <= 1:
        return x, Axis(metric, ys, percent=True)
    if 0 < 1000 * min(ys) < max(ys):
        return x, LogAxis(f"{metric} (log scale)", ys)
    return x, Axis(metric, ys)


def curve_name(curve: Curve, y: Axis, kept_epoch: int | None = None) -> str:
    """With its last value, or its value at the epoch that was kept."""
    if not curve.has_figure:
        return curve.name
    value = min(curve.points, key=lambda p: abs(p[0] - kept_epoch) if kept_epoch else -p[0])[1]
    return (
        f"{curve.name} ({'kept' if kept_epoch else 'last'} {value:{'.1%' if y.percent else '.3g'}})"
    )


def curves_drawing(
    curves: Sequence[Curve], metric: str, along: str = "epoch", kept_epoch: int | None = None
) -> Drawing:
    x, y = curve_axes(curves, metric, along)
    plane, marks = Plane(x, y), ""
    legend = [line_key(curve_name(c, y, kept_epoch), c.colour, c.dashed) for c in curves]
    if kept_epoch:
        marks += plane.line([(kept_epoch, y.ticks[0]), (kept_epoch, y.ticks[-1])], GREY, True)
        legend.append(line_key(f"epoch {kept_epoch}, which was kept", GREY, True))
    for curve in curves:
        marks += plane.line(curve.points, curve.colour, curve.dashed)
        if len(curve.points) <= 20 and curve.has_figure:
            marks += plane.dots(curve.points, curve.colour)
    return plane.drawing(marks, legend)


def show_curves(screen: Screen, curves: Sequence[Curve], metric: str, along: str = "epoch") -> None:
    """A lone curve is filled with blocks where the terminal has them; others get a mark each."""
    x, y = curve_axes(curves, metric, along)
    is_lone = len(curves) == 1
    canvas = Canvas(screen, x, y, 6 if is_lone else 12)
    for k, curve in enumerate(curves):
        for column, share in column_heights(canvas, curve).items():
            if is_lone and screen.fancy:
                for row, cells in enumerate(canvas.cells):
                    eighths = round(8 * (canvas.height * share - row))
                    cells[column] = " ▁▂▃▄▅▆▇█"[max(0 if row else 1, min(eighths, 8))]
            else:
                canvas.put(column, share, MARKS[k % len(MARKS)])
    canvas.show(CYAN)
    for k, curve in enumerate(curves):
        mark = "" if is_lone else MARKS[k % len(MARKS)] + " "
        screen.say(f"  {mark}{one_line(curve_name(curve, y))}", DIM)


def column_heights(canvas: Canvas, curve: Curve) -> dict[int, float]:
    """Where the curve is in each column that it crosses, from 0 to 1."""
    corners = [(canvas.column(x), canvas.y.share(y)) for x, y in curve.points]
    heights = dict(corners)
    for (left, start), (right, end) in zip(corners, corners[1:]):
        for column in range(left + 1, right):
            heights[column] = start + (end - start) * (column - left) / (right - left)
    return heights


def show_loss(
    screen: Screen, batches: Sequence[float], epochs: Sequence[float], kept_epoch: int | None
) -> None:
    """The loss from the first batch to the last, with the figure that the report gives too."""
    name = "training, by batch"
    if epoch := kept_epoch or len(epochs):
        which = "kept" if kept_epoch else "last"
        name += f" ({which} epoch's mean: {epochs[epoch - 1]:.3g})"
    show_curves(screen, [Curve(name, batches, BLUE).averaged(64)], "loss", "batch")
