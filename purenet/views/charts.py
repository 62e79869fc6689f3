"""Charts and pictures as HTML that needs no other file: inline SVG, and PNG in a data URI.

Charts name their colours by CSS class and pictures are transparent where they are blank, so the
page decides between light and dark.
"""

from __future__ import annotations

import base64
import math
import struct
import zlib
from collections.abc import Sequence
from decimal import Decimal
from html import escape

MAX_POINTS = 2000

_WIDTH, _HEIGHT = 400, 260
_TOP, _RIGHT, _BOTTOM = 12, _WIDTH - 24, _HEIGHT - 42
_LETTER_WIDTH = 7
_BLUE, _ORANGE = bytes([47, 129, 247]), bytes([232, 113, 26])


class _Axis:
    """Round ticks that cover some values. As decimals, ticks are exact and 1e308 is harmless.

    >>> _Axis([0.03, 0.71]).labels
    ['0.0', '0.2', '0.4', '0.6', '0.8']
    """

    def __init__(self, values: Sequence[float], least_step: int = 0, unit: str = "") -> None:
        low, high = Decimal(str(min(values))), Decimal(str(max(values)))
        if high - low <= abs(high) / 10**9:  # as good as constant, so measure it from zero
            low, high = sorted([Decimal(0), high or Decimal(1)])
        rough = max((high - low) / 5, Decimal(least_step))
        steps = (Decimal(digit).scaleb(rough.adjusted()).normalize() for digit in (1, 2, 5, 10))
        step = next(step for step in steps if step >= rough)
        self.ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
        plain = -5 <= max(map(abs, self.ticks)).adjusted() <= 7
        self.labels = [
            (f"{tick:,f}" if plain else f"{tick.normalize():e}" if tick else "0") + unit
            for tick in self.ticks
        ]
        self.label_width = _LETTER_WIDTH * max(map(len, self.labels))

    def place(self, value: float | Decimal, start: float, end: float) -> float:
        share = (Decimal(str(value)) - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(start + float(share) * (end - start), 1)


class _Plot:
    """Two axes, and the drawing of marks between them."""

    def __init__(self, x: _Axis, y: _Axis, x_title: str, y_title: str) -> None:
        self.x, self.y, self.x_title, self.y_title = x, y, x_title, y_title
        self.left = 28 + y.label_width

    def point(self, x: float | Decimal, y: float | Decimal) -> str:
        return f"{self.x.place(x, self.left, _RIGHT)},{self.y.place(y, _BOTTOM, _TOP)}"

    def line(self, points: Sequence[tuple[float | Decimal, float | Decimal]], style: str) -> str:
        corners = " ".join(self.point(x, y) for x, y in points)
        return f'<polyline class="{style}" points="{corners}"/>'

    def dots(self, points: Sequence[tuple[float, float]], style: str) -> str:
        """A stroke of no length is drawn as its round cap: the shortest way to write a dot."""
        marks = "".join(f'<path d="M{self.point(x, y)}h0"/>' for x, y in points)
        return f'<g class="dots {style}">{marks}</g>'

    def svg(self, marks: str) -> str:
        return (
            f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
            f'aria-label="{escape(self.y_title)} against {escape(self.x_title)}">'
            f"{self._x_scale()}{self._y_scale()}{marks}</svg>"
        )

    def _x_scale(self) -> str:
        gap = (_RIGHT - self.left) / (len(self.x.ticks) - 1)
        labelled = list(zip(self.x.ticks, self.x.labels))[:: 1 + int(self.x.label_width / gap)]
        parts = [
            _text(label, self.x.place(tick, self.left, _RIGHT), _BOTTOM + 15)
            for tick, label in labelled
        ]
        return "".join(parts) + _text(self.x_title, (self.left + _RIGHT) / 2, _HEIGHT - 8)

    def _y_scale(self) -> str:
        parts = [_text(self.y_title, -(_TOP + _BOTTOM) / 2, 8, 'transform="rotate(-90)"')]
        for tick, label in zip(self.y.ticks, self.y.labels):
            parts += [
                self.line([(self.x.ticks[0], tick), (self.x.ticks[-1], tick)], "grid"),
                _text(label, self.left - 6, self.y.place(tick, _BOTTOM, _TOP), 'class="end"'),
            ]
        return "".join(parts)


def _text(words: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(words)}</text>'


def _finite_pairs(xs: Sequence[float], ys: Sequence[float]) -> list[tuple[float, float]]:
    return [(x, y) for x, y in zip(xs, ys) if math.isfinite(x) and math.isfinite(y)]


def epoch_chart(title: str, curves: dict[str, Sequence[float]], unit: str = "") -> str:
    """Draw a value for each epoch. A curve's name is its CSS class. Empty with nothing to draw."""
    series = {name: _finite_pairs(range(1, len(ys) + 1), ys) for name, ys in curves.items()}
    everything = [point for points in series.values() for point in points]
    if not everything:
        return ""
    epochs, values = zip(*everything)
    plot = _Plot(_Axis(epochs, least_step=1), _Axis(values, unit=unit), "epoch", title)
    lines = [plot.line(points, name) for name, points in series.items()]
    dots = [plot.dots(points, name) for name, points in series.items() if len(points) <= 30]
    return plot.svg("".join(lines + dots))


def scatter_chart(actual: Sequence[float], predicted: Sequence[float]) -> str:
    """Draw up to MAX_POINTS predictions, and the diagonal on which perfect ones would lie."""
    points = _finite_pairs(actual, predicted)
    if not points:
        return ""
    if len(points) > MAX_POINTS:
        points = [points[n * len(points) // MAX_POINTS] for n in range(MAX_POINTS)]
    axis = _Axis([value for point in points for value in point])
    plot = _Plot(axis, axis, "actual", "predicted")
    diagonal = plot.line([(end, end) for end in (axis.ticks[0], axis.ticks[-1])], "ideal")
    return plot.svg(diagonal + plot.dots(points, "cloud"))


def ink_picture(pixels: Sequence[float], description: str) -> str:
    """Draw a flat, square picture in which 1 is ink and 0 is paper."""
    return _square_image([bytes(3) + _opacity(ink) for ink in pixels], "ink", description)


def signed_picture(values: Sequence[float], description: str) -> str:
    """Draw a flat square of numbers: blue above zero, orange below, scaled to the largest."""
    peak = max(map(abs, values)) or 1.0
    pixels = [(_BLUE if value > 0 else _ORANGE) + _opacity(abs(value) / peak) for value in values]
    return _square_image(pixels, "signed", description)


def _opacity(strength: float) -> bytes:
    return bytes([round(255 * min(1.0, max(0.0, strength)))])


def _square_image(pixels: list[bytes], style: str, description: str) -> str:
    """Write red-green-blue-alpha pixels as the simplest PNG: one header, unfiltered rows."""
    side = math.isqrt(len(pixels))
    rows = b"".join(b"\0" + b"".join(pixels[y * side : (y + 1) * side]) for y in range(side))
    header = struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    )
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return f'<img class="{style}" alt="{escape(description)}" src="{source}">'
