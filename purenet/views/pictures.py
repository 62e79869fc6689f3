"""Pictures made of characters: digits side by side, and the loss curve."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt

from .terminal import CYAN, DIM, WIDTH, Screen

INK = " .:+*#@"


def picture_lines(picture: Sequence[float], fancy: bool) -> list[str]:
    """A flat square picture. A character is twice as tall as wide, so it holds two pixels."""
    side = isqrt(len(picture))
    skip = 1 + (side - 1) // 64
    rows = [picture[at : at + side : skip] for at in range(0, side * side, side * skip)]
    rows = [[min(1.0, max(0.0, ink)) for ink in row] for row in [*rows, [0.0] * len(rows[0])]]
    lines = []
    for upper, lower in zip(rows[::2], rows[1::2]):
        if fancy:  # both halves are painted, as dark ink on light paper, whatever the theme
            greys = [(255 - round(23 * u), 255 - round(23 * v)) for u, v in zip(upper, lower)]
            lines.append("".join(f"\x1b[38;5;{u};48;5;{v}m▀" for u, v in greys) + "\x1b[0m")
        else:
            lines.append("".join(INK[round(3 * (u + v))] for u, v in zip(upper, lower)))
    return lines


def show_pictures(screen: Screen, captioned: Sequence[tuple[Sequence[float], str]]) -> None:
    """As many of the pictures as fit on one line, each above its caption."""
    blocks, used = [], 0
    for picture, caption in captioned:
        side = len(picture_lines(picture, False)[0])
        width = max(side, len(caption))
        used += width + 3
        if used > WIDTH + 1:
            break
        lines = [line + " " * (width - side) for line in picture_lines(picture, screen.fancy)]
        blocks.append([*lines, caption.center(side).ljust(width)])
    screen.show(*("  " + "   ".join(parts) for parts in zip(*blocks)))


def show_curve(screen: Screen, losses: Sequence[float], height: int = 6, width: int = 64) -> None:
    """The loss from the first batch to the last; a column is the mean of its batches."""
    count = len(losses)
    spans = [losses[i * count // width : -(-(i + 1) * count // width)] for i in range(width)]
    means = [sum(span) / len(span) for span in spans]
    top = max(means) or 1.0
    marks = " ▁▂▃▄▅▆▇█" if screen.fancy else " ___--###"
    for level in reversed(range(height)):
        fills = [round(8 * (height * mean / top - level)) for mean in means]
        bars = "".join(marks[max(0 if level else 1, min(fill, 8))] for fill in fills)
        scale = f"{top:.3g}" if level == height - 1 else "" if level else "0"
        screen.show(screen.paint(f"{scale:>9} ", DIM) + screen.paint(bars, CYAN))
    ends = "first batch".ljust(width // 2) + f"last: {means[-1]:.3g}".rjust(width // 2)
    screen.show(screen.paint(" " * 10 + ends, DIM))
