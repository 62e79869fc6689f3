"""The confusion matrix: as a drawing, and as text. Rows are the truth, and columns the answers."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from math import sqrt

from .svg import (
    BLUE,
    GREY,
    LINE,
    ORANGE,
    WIDTH,
    Drawing,
    arranged,
    box,
    one_line,
    paragraph,
    text,
    text_width,
)
from .terminal import BOLD, DIM, GREEN, RED, Screen

LONGEST_HEAD = 120  # pixels; longer names are numbered, and spelled out in a key


class Confusion:
    """`counts[i][j]` examples of class i were called class j."""

    def __init__(self, classes: Sequence[object], counts: Sequence[Sequence[int]]) -> None:
        self.names, self.counts = list(map(one_line, classes)), counts
        self.numbers = [f"[{k + 1}]" for k in range(len(counts))]
        self.needs_key = max(map(text_width, self.names)) > LONGEST_HEAD
        self.heads = self.numbers if self.needs_key else self.names
        self.longest = max(map(text_width, self.heads))
        self.left = round(LINE + self.longest + 12)
        self.cell = max(22, round(text_width(str(max(map(max, counts)))) + 1))

    def mixups(self, most: int) -> list[tuple[str, str, int]]:
        """The commonest mistakes: the truth, the answer, and how often."""
        wrong = [
            (self.names[i], self.names[j], count)
            for i, row in enumerate(self.counts)
            for j, count in enumerate(row)
            if count and i != j
        ]
        return heapq.nlargest(most, wrong, key=lambda mixup: mixup[2])

    def panels(self) -> list[Drawing]:
        """The grid, cut into as few runs of columns as will each fit a phone."""
        columns = range(len(self.names))
        pieces = -(-len(columns) // ((WIDTH - self.left) // self.cell))
        size = -(-len(columns) // pieces)
        return [self.grid(columns[at : at + size]) for at in columns[::size]]

    def grid(self, columns: range) -> Drawing:
        left, cell = self.left, max(self.cell, min(90, (WIDTH - self.left) // len(columns)))
        tall, is_turned = 22 if len(self.names) > 12 else 30, self.longest + 2 > cell
        top = LINE + (round(self.longest) + 8 if is_turned else LINE + 2)
        width, height = left + cell * len(columns), top + tall * len(self.names)
        parts = [text("predicted", (left + width) / 2, 8)]
        parts.append(text("actual", 8, max(22, (top + height) / 2 - 6), upward=True))
        for k, j in enumerate(columns):
            x, y = left + cell * (k + 0.5), top - (5 if is_turned else 10)
            parts.append(text(self.heads[j], x, y, "start" if is_turned else "middle", is_turned))
            parts.append(box(left + cell * k, top, cell - 1, height - top, GREY, 0.04))
        for i, row in enumerate(self.counts):
            y, total = top + tall * i, sum(row)
            parts.append(text(self.heads[i], left - 6, y + tall / 2, "end"))
            parts.append(box(left, y, width - left - 1, tall - 1, GREY, 0.04))
            for k, j in enumerate(columns):
                if row[j] or i == j:  # the root of its share of the row lets a rare one show
                    shade, x = 0.1 + 0.5 * sqrt(row[j] / (total or 1)), left + cell * k
                    parts.append(box(x, y, cell - 1, tall - 1, BLUE if i == j else ORANGE, shade))
                    parts.append(text(str(row[j]), x + cell / 2 - 0.5, y + tall / 2))
        return Drawing(width, height, "".join(parts))

    def key(self) -> list[Drawing]:
        """What the numbers stand for, if the names were too long."""
        indent = text_width(self.numbers[-1]) + 6
        lines = [
            paragraph(name, WIDTH, text(number, 0, LINE / 2, "start"), indent)
            for number, name in zip(self.numbers, self.names)
        ]
        return [arranged(lines)] if self.needs_key else []

    def show(self, screen: Screen) -> None:
        """As text. Long names are numbered, and too many classes give their commonest mix-ups."""
        for heads in (self.names, self.numbers):
            left = 2 + max(map(len, heads))
            cell = 1 + max(len(str(max(map(max, self.counts)))), 2, *map(len, heads))
            if left + cell * len(heads) <= screen.width:
                screen.say("Confusion matrix (rows: actual; columns: predicted)", BOLD)
                self.show_grid(screen, heads, left, cell)
                return
        mixups = self.mixups(10)
        screen.say("The commonest mix-ups" if mixups else "No class was mixed up.", BOLD)
        for truth, answer, count in mixups:
            screen.say(f"  {count:,} of {truth} taken for {answer}")

    def show_grid(self, screen: Screen, heads: list[str], left: int, cell: int) -> None:
        screen.show(screen.paint(" " * left + "".join(head.rjust(cell) for head in heads), DIM))
        for i, row in enumerate(self.counts):
            styles = [DIM if not n else GREEN if i == j else RED for j, n in enumerate(row)]
            cells = [screen.paint(str(n or ".").rjust(cell), s) for n, s in zip(row, styles)]
            screen.show(screen.paint(f"  {heads[i]}".ljust(left), DIM) + "".join(cells))
        if heads is self.numbers:
            for number, name in zip(self.numbers, self.names):
                screen.say(f"  {number} {name}", DIM)
