"""Where in the plane a model gives each answer, under the examples that it should separate."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .axis import Axis
from .canvas import Canvas
from .plane import Plane, dot_key
from .svg import Drawing, image, one_line, png, tint
from .terminal import DIM, Screen

SIDE = 80  # the model is asked at SIDE × SIDE places
LETTERS, SHADES = "ABCDEFGHIJ", " .:-=~^,'+"

Verdict = tuple[int, float]  # the number of a class, and its probability


class Boundary:
    """`groups` holds the points of each of the `classes`; `ask` gives a verdict on each point."""

    def __init__(
        self,
        classes: Sequence[object],
        groups: list[list[tuple[float, float]]],
        titles: Sequence[str],
        ask: Callable[[list[list[float]]], list[Verdict]],
    ) -> None:
        self.classes, self.groups = classes, groups
        columns = zip(*(point for group in groups for point in group))
        self.x, self.y = (Axis(title, values) for title, values in zip(titles, columns))
        verdicts = ask([[x, y] for y in middles(self.y) for x in middles(self.x)])
        self.rows = [verdicts[at : at + SIDE] for at in range(0, SIDE * SIDE, SIDE)]

    def drawing(self) -> Drawing:
        plane = Plane(self.x, self.y, 330)
        tints = [tint(k, 0.06 + 0.3 * p * p) for row in reversed(self.rows) for k, p in row]
        width, height = plane.right - plane.left, plane.bottom - plane.top
        marks = image(png(tints), plane.left, plane.top, width, height)
        marks += "".join(plane.dots(group, k) for k, group in enumerate(self.groups))
        return plane.drawing(marks, [dot_key(name, k) for k, name in enumerate(self.classes)])

    def show(self, screen: Screen) -> None:
        canvas = Canvas(screen, self.x, self.y, 22)
        for i, cells in enumerate(canvas.cells):
            row = self.rows[int((i + 0.5) * SIDE / canvas.height)]
            cells[:] = [SHADES[row[j * SIDE // canvas.width][0]] for j in range(canvas.width)]
        for letter, group in zip(LETTERS, self.groups):
            for x, y in group:
                canvas.put(canvas.column(x), self.y.share(y), letter)
        canvas.show()
        for letter, shade, name in zip(LETTERS, SHADES, self.classes):
            screen.say(f"  {letter} is {one_line(name)}, which is predicted on '{shade}'", DIM)


def middles(axis: Axis) -> list[float]:
    low, high = float(axis.ticks[0]), float(axis.ticks[-1])
    return [low + (high - low) * (k + 0.5) / SIDE for k in range(SIDE)]
