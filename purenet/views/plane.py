"""Two axes with marks between them: as a drawing, and in characters."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from .axis import Axis
from .svg import GREY, LINE, WIDTH, Drawing, arranged, one_line, paint, paragraph, text, text_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    Point = tuple[float | Decimal, float | Decimal]


class Plane:
    def __init__(self, x: Axis, y: Axis, height: int = 230, width: int = WIDTH) -> None:
        self.x, self.y, self.height, self.width = x, y, height, width
        left = max(LINE + 8 + max(map(text_width, y.labels)), text_width(x.labels[0]) / 2)
        self.left, self.top = round(left), 10
        self.right, self.bottom = round(width - 2 - text_width(x.labels[-1]) / 2), height - 43

    def place(self, x: float | Decimal, y: float | Decimal) -> tuple[float, float]:
        across = self.left + self.x.share(x) * (self.right - self.left)
        return round(across, 1), round(self.bottom - self.y.share(y) * (self.bottom - self.top), 1)

    def line(self, points: Sequence[Point], colour: int, dashed: bool = False) -> str:
        return polyline([self.place(x, y) for x, y in points], colour, dashed)

    def dots(self, points: Sequence[Point], colour: int, opacity: float = 1) -> str:
        return dots([self.place(x, y) for x, y in points], colour, opacity)

    def drawing(self, marks: str, legend: Sequence[Drawing] = ()) -> Drawing:
        chart = Drawing(self.width, self.height, self.x_scale() + self.y_scale() + marks)
        return arranged([chart, arranged(legend, self.width, 14)])

    def x_scale(self) -> str:
        gap = (self.right - self.left) / (len(self.x.ticks) - 1)
        every = 1 + int((6 + max(map(text_width, self.x.labels))) / gap)
        parts = [
            text(label, self.place(tick, self.y.ticks[0])[0], self.bottom + 17)
            for tick, label in list(zip(self.x.ticks, self.x.labels))[::every]
        ]
        middle, room = (self.left + self.right) / 2, self.right - self.left
        return "".join(parts) + text(clipped(self.x.title, room), middle, self.height - 9)

    def y_scale(self) -> str:
        middle, room = (self.top + self.bottom) / 2, self.bottom - self.top
        parts = [text(clipped(self.y.title, room), 8, middle, upward=True)]
        for tick, label in zip(self.y.ticks, self.y.labels):
            y = self.place(self.x.ticks[0], tick)[1]
            rule = f'<path d="M{self.left},{y}H{self.right}" stroke="{paint(GREY)}" opacity=".25"/>'
            parts += [rule, text(label, self.left - 6, y, "end")]
        return "".join(parts)


def clipped(title: str, room: float) -> str:
    title = one_line(title)[:80]
    while text_width(title) > room:
        title = title[:-2] + "…"
    return title


def polyline(places: Sequence[tuple[float, float]], colour: int, dashed: bool = False) -> str:
    corners = " ".join(f"{x:g},{y:g}" for x, y in places)
    pen = f'stroke="{paint(colour)}" stroke-width="1.75" stroke-linejoin="round"'
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'<polyline points="{corners}" fill="none" {pen}{dashes}/>'


def dots(places: Sequence[tuple[float, float]], colour: int, opacity: float = 1) -> str:
    marks = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="2.5"/>' for x, y in places)
    return f'<g fill="{paint(colour)}" fill-opacity="{opacity}">{marks}</g>'


def line_key(name: object, colour: int, dashed: bool = False) -> Drawing:
    return paragraph(name, WIDTH, polyline([(0, LINE / 2), (21, LINE / 2)], colour, dashed), 26)


def dot_key(name: object, colour: int) -> Drawing:
    return paragraph(name, WIDTH, dots([(4, LINE / 2)], colour), 12)
