"""What the formats share. A plane is one `bytes` with a byte for each pixel, row after row."""

from __future__ import annotations

import struct
from operator import itemgetter
from typing import NamedTuple

from .png_filters import to_lanes

MAX_PIXELS = 70_000_000  # a phone's photo has 12 to 64 million
MAX_SIDE = 100_000
COLOUR_SIDE = 48  # colour is kept in a small copy, whose longer side is once or twice this

_ORIENTATION_TAG = 0x0112
_LEVELS = [byte / 255 for byte in range(256)]  # shared by all rows: a pixel costs one pointer


class Plane(NamedTuple):
    tones: bytes
    width: int

    @property
    def height(self) -> int:
        return len(self.tones) // self.width

    def thinned(self, step: int) -> Plane:
        """Every `step`th pixel of every `step`th row."""
        tones, width = self
        rows = [tones[at : at + width : step] for at in range(0, len(tones), width * step)]
        return Plane(b"".join(rows), len(rows[0]))

    def small(self) -> Plane:
        return self.thinned(max(1, max(self.width, self.height) // COLOUR_SIDE))

    def upright_rows(self, exif: bytes) -> list[bytes]:
        """The rows as a viewer shows them. A camera stores them as its sensor lay, and says how."""
        (tones, width), turn = self, _orientation(exif)
        if turn in (5, 6, 7, 8):
            rows = [tones[x::width] for x in range(width)]
        else:
            rows = [tones[at : at + width] for at in range(0, len(tones), width)]
        if turn in (2, 3, 6, 7):
            rows = [row[::-1] for row in rows]
        return rows[::-1] if turn in (3, 4, 7, 8) else rows


class Decoded(NamedTuple):
    grey: Plane
    colours: list[Plane]  # red, green and blue, small; none in a grey file
    exif: bytes


def _orientation(exif: bytes) -> int:
    """Exif's orientation, 1 to 8. As in a viewer, a damaged note leaves the picture as stored."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, start)
        for at in range(start + 2, start + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", exif, at)
            if tag == _ORIENTATION_TAG:
                return int(struct.unpack_from(order + ("H" if kind == 3 else "I"), exif, at + 8)[0])
    except struct.error:
        pass
    return 1


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise ValueError(
            f"is {width:,} x {height:,} pixels, past the limit of {MAX_PIXELS:,} pixels "
            f"and {MAX_SIDE:,} a side; crop it or scale it down"
        )


def as_greys(row: bytes) -> list[float]:
    """Bytes as floats from 0 to 1. The extra 0 keeps itemgetter's answer a tuple for one pixel."""
    return list(itemgetter(*row, 0)(_LEVELS)[:-1])


def luma(red: bytes, green: bytes, blue: bytes) -> bytes:
    """Weigh colours as the eye does, 0.299, 0.587 and 0.114, here in 256ths and rounded."""
    half = to_lanes(b"\x80" * len(red))
    total = 77 * to_lanes(red) + 150 * to_lanes(green) + 29 * to_lanes(blue) + half
    return total.to_bytes(2 * len(red), "little")[1::2]  # a lane's high byte is its value / 256
