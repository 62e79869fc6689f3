"""A chart in characters: the terminal's counterpart of a Plane."""

from __future__ import annotations

from .axis import Axis
from .terminal import DIM, Screen, label_text


class Canvas:
    """`cells[row][column]` holds a character each, and row 0 is the bottom one."""

    def __init__(self, screen: Screen, x: Axis, y: Axis, height: int) -> None:
        self.screen, self.x, self.y, self.height = screen, x, y, height
        self.margin = 2 + max(map(len, y.labels))
        self.width = min(64, screen.width - self.margin - 2)
        self.cells = [[" "] * self.width for _ in range(height)]

    def column(self, x: float) -> int:
        return min(self.width - 1, int(self.x.share(x) * self.width))

    def put(self, column: int, share: float, mark: str) -> None:
        self.cells[min(self.height - 1, int(share * self.height))][column] = mark

    def show(self, style: str = "") -> None:
        paint, labels = self.screen.paint, {0: self.y.labels[0], self.height - 1: self.y.labels[-1]}
        for row in reversed(range(self.height)):
            scale = paint(labels.get(row, "").rjust(self.margin) + " |", DIM)
            self.screen.show(scale + paint("".join(self.cells[row]).rstrip(), style))
        first, last = self.x.labels[0], self.x.labels[-1]
        title = f"{label_text(self.y.title)} against {label_text(self.x.title)}"
        room = max(3, self.width - len(first) - len(last))
        ends = first + label_text(title, room - 2).center(room) + last
        self.screen.show(paint(" " * (self.margin + 2) + ends, DIM))
