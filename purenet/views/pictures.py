"""Pictures made of characters, side by side."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt

from .terminal import Screen, label_text

INK, BELOW = " .:+*#@", "===---"  # plain characters can show ink below zero too


def is_colour(picture: Sequence[float]) -> bool:
    """A flat square with red, green and blue in turn. Three times a square is never a square."""
    return isqrt(len(picture)) ** 2 != len(picture)


def colour_pixels(picture: Sequence[float]) -> list[tuple[float, float, float]]:
    return list(zip(picture[0::3], picture[1::3], picture[2::3]))


def as_ink(picture: Sequence[float]) -> Sequence[float]:
    return [1 - sum(rgb) / 3 for rgb in colour_pixels(picture)] if is_colour(picture) else picture


def picture_lines(picture: Sequence[float], room: int, fancy: bool = False) -> list[str]:
    """A flat square picture. A character is twice as tall as wide, so it holds two pixels."""
    picture = as_ink(picture)
    side = isqrt(len(picture))
    skip = 1 + (side - 1) // min(64, room)
    rows = [picture[at : at + side : skip] for at in range(0, side * side, side * skip)]
    least = 0.0 if fancy else -1.0
    rows = [[min(1.0, max(least, ink)) for ink in row] for row in [*rows, [0.0] * len(rows[0])]]
    lines = []
    for upper, lower in zip(rows[::2], rows[1::2]):
        if fancy:  # both halves are painted, as dark ink on light paper, whatever the theme
            greys = [(255 - round(23 * u), 255 - round(23 * v)) for u, v in zip(upper, lower)]
            lines.append("".join(f"\x1b[38;5;{u};48;5;{v}m▀" for u, v in greys) + "\x1b[0m")
        else:
            lines.append("".join((INK + BELOW)[round(3 * (u + v))] for u, v in zip(upper, lower)))
    return lines


def show_pictures(screen: Screen, captioned: Sequence[tuple[Sequence[float], str]]) -> int:
    """As many of the pictures as fit on one line, each above its caption. Returns how many."""
    blocks, used, room = [], 0, screen.width - 2
    for picture, words in captioned:
        side, caption = len(picture_lines(picture, room)[0]), label_text(words, room)
        width = max(side, len(caption))
        used += width + 3
        if used > screen.width + 1:
            break
        lines = [line + " " * (width - side) for line in picture_lines(picture, room, screen.fancy)]
        blocks.append([*lines, caption.center(side).ljust(width)])
    tallest = max(map(len, blocks), default=0)
    blocks = [[" " * len(block[-1])] * (tallest - len(block)) + block for block in blocks]
    screen.show(*("  " + "   ".join(parts) for parts in zip(*blocks)))
    return len(blocks)
