"""Drawings in SVG: text that knows its width, small pictures, and ways to put them together.

A unit is a pixel. Charts are WIDTH wide, so that their text hardly shrinks on a phone.
"""

from __future__ import annotations

import binascii
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from html import escape
from math import isqrt

from .pictures import colour_pixels, is_colour
from .terminal import printable

WIDTH, FONT, LINE = 352, 12, 17
COLOURS = "2f81f7 e8711a 1fa37a c45ad6 d9485f a88a00 22a7c4 8a72f0 9a6b4f 7d8794".split()  # noqa: SIM905
BLUE, ORANGE, GREY = 0, 1, 9  # places in COLOURS, all of which show on light and on dark

# Each rule names its drawing, as a notebook may paste it into a page with other drawings.
STYLE = (
    f".purenet{{font:{FONT}px system-ui,sans-serif;color:#1b2028}}"
    ".purenet text{fill:currentColor}.purenet .card{fill:#fff}"
    ".purenet image{image-rendering:optimizeSpeed;image-rendering:pixelated}"
    "@media screen and (prefers-color-scheme:dark)"
    "{.purenet{color:#e7eaee}.purenet .card{fill:#191d24}}"
)


class Drawing:
    """SVG elements, and the room that they take from (0, 0)."""

    def __init__(self, width: float, height: float, body: str) -> None:
        self.width, self.height, self.body = width, height, body

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g},{y:g})">{self.body}</g>'

    def element(self, description: str) -> str:
        """As part of a page that holds STYLE."""
        width, height = f"{self.width:g}", f"{self.height:g}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="purenet" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" role="img" '
            f'aria-label="{escape(one_line(description))}">{self.body}</svg>'
        )

    def file(self, description: str) -> str:
        """By itself, on a card of its own, so that it is legible whatever lies behind it."""
        width, height = self.width + 16, self.height + 16
        card = f'<rect class="card" width="{width:g}" height="{height:g}" rx="8"/>'
        whole = Drawing(width, height, f"<style>{STYLE}</style>{card}{self.at(8, 8)}")
        return whole.element(description) + "\n"


def arranged(drawings: Sequence[Drawing], room: float = 0, gap: float = 8) -> Drawing:
    """From left to right, starting a new row when the `room` is used up."""
    x = top = width = height = 0.0
    parts = []
    for drawing in drawings:
        if x and x + drawing.width > room:
            x, top = 0, height + gap / 4
        parts.append(drawing.at(x, top))
        width, height = max(width, x + drawing.width), max(height, top + drawing.height)
        x += drawing.width + gap
    return Drawing(width, height, "".join(parts))


def one_line(label: object) -> str:
    """A user's text, with what would be invisible, or is forbidden in XML, spelled out."""
    return printable(str(label)).replace("\n", "\\n")


def isolated(name: str) -> str:
    """A name that runs right to left, fenced so that it and its neighbours keep their order."""
    is_reversed = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_reversed else name


def text_width(words: str) -> float:
    """At least the width in any usual font: we cannot know which one will be used."""
    return FONT * sum(map(letter_width, words))


def letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Cf", "Mn"):  # a joiner or an accent
        return 0
    if letter in "MWmw%@&#+<=>^~" or letter > "\u024f":
        return 1.3 if unicodedata.category(letter) == "So" else 1.02
    return 0.42 if letter in " .,:;'()-[]fijlrt" else 0.8 if letter.isupper() else 0.65


def wrapped(words: str, room: float) -> list[str]:
    """Lines that fit the room, broken at a space where there is one."""
    lines, line = [], ""
    for letter in words:
        if line and text_width(line + letter) > room:
            cut = line.rfind(" ") + 1 or len(line)
            lines.append(line[:cut].rstrip())
            line = line[cut:]
        line += letter
    return [*lines, line]


def text(words: str, x: float, y: float, anchor: str = "middle", upward: bool = False) -> str:
    """A line of text, whose middle is at height y."""
    turn = f' transform="rotate(-90 {x:g} {y:g})"' if upward else ""
    place = f'x="{x:g}" y="{y:g}" dy="4" text-anchor="{anchor}"{turn}'
    return f"<text {place}>{escape(isolated(words))}</text>"


def paragraph(words: object, room: float, marker: str = "", indent: float = 0) -> Drawing:
    """Wrapped text, perhaps after a marker that takes `indent` of the room."""
    lines = wrapped(one_line(words), room - indent)
    body = "".join(text(line, indent, LINE * (k + 0.5), "start") for k, line in enumerate(lines))
    return Drawing(indent + max(map(text_width, lines)), LINE * len(lines), marker + body)


def paint(colour: int) -> str:
    return "#" + COLOURS[colour % len(COLOURS)]


def box(x: float, y: float, width: float, height: float, colour: int, opacity: float) -> str:
    size = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {size} fill="{paint(colour)}" fill-opacity="{opacity:.2f}"/>'


def image(source: str, x: float, y: float, width: float, height: float) -> str:
    size = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<image {size} preserveAspectRatio="none" href="{source}"/>'


def ink_png(picture: Sequence[float]) -> str:
    """A flat square in which 1 is ink and 0 is paper; or one in colour."""
    if is_colour(picture):
        return png([bytes(map(byte, (*rgb, 1.0))) for rgb in colour_pixels(picture)])
    return png([bytes([byte(0.96 * (1 - ink))] * 3) + b"\xff" for ink in picture])


def signed_png(values: Sequence[float]) -> str:
    """A flat square of numbers: blue above zero and orange below, scaled to the largest."""
    peak = max(map(abs, values)) or 1.0
    return png([tint(BLUE if value > 0 else ORANGE, abs(value) / peak) for value in values])


def tint(colour: int, opacity: float) -> bytes:
    return bytes.fromhex(paint(colour)[1:]) + bytes([byte(opacity)])


def byte(share: float) -> int:
    return round(255 * min(1.0, max(0.0, share)))


def png(pixels: list[bytes]) -> str:
    """A square of red-green-blue-alpha pixels as the simplest PNG, in an address that holds it."""
    side = isqrt(len(pixels))
    header = struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    rows = b"".join(b"\0" + b"".join(pixels[y * side : (y + 1) * side]) for y in range(side))
    data = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    )
    return "data:image/png;base64," + binascii.b2a_base64(data, newline=False).decode()
