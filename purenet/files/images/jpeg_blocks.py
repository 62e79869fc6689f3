"""From the 64 weights of a JPEG block to its pixels.

A block is a weighted sum of 64 fixed patterns of cosines. Each pattern is laid in one big integer,
a 32-bit lane for each pixel, so a weight costs one multiply and one add, and a zero costs nothing.
Averaging the patterns down to 4 x 4 or 2 x 2 gives the picture at a half or a quarter of its size.
"""

from __future__ import annotations

from functools import cache
from itertools import compress, product
from math import cos, pi, sqrt
from operator import mul

from .jpeg_scans import Component

# The weights come in a zigzag along the diagonals, as (waves down, waves across).
_ZIGZAG = sorted(product(range(8), repeat=2), key=lambda p: (sum(p), p[1 - sum(p) % 2]))
# A lane is two bytes of fraction, the grey, and a byte that is 128 unless the grey overflowed.
_MID_GREY = (128 << 24) + (128 << 16) + (1 << 15)
_NOT_BELOW = bytes(255 * (byte >= 128) for byte in range(256))
_ABOVE = bytes(255 * (byte > 128) for byte in range(256))


def block_pixels(component: Component, side: int, width: int, height: int) -> bytes:
    """A component as a plane of width x height, when each block gives side x side pixels."""
    rows = _block_means(component) if side == 1 else _block_rows(component, side)
    most_across, most_down = component.most
    if component.across < most_across:
        columns = [x * component.across // most_across for x in range(width)]
        rows = [bytearray(map(row.__getitem__, columns)) for row in rows]
    return b"".join(rows[y * component.down // most_down][:width] for y in range(height))


def _block_means(component: Component) -> list[bytearray]:
    """The first weight is eight times the mean, counted from mid-grey."""
    step, stride = component.steps[0], component.stride
    greys = [max(0, min(255, (weight * step + 1028) >> 3)) for weight in component.weights[::64]]
    return [bytearray(greys[at : at + stride]) for at in range(0, len(greys), stride)]


def _block_rows(component: Component, side: int) -> list[bytearray]:
    patterns = list(map(mul, _patterns(side), component.steps))
    size = 4 * side * side
    mid_grey, lanes = sum(_MID_GREY << 32 * i for i in range(side * side)), (1 << 8 * size) - 1
    rows, weights, stride = [], component.weights, 64 * component.stride
    for start in range(0, len(weights), stride):
        blocks = (weights[at : at + 64].tolist() for at in range(start, start + stride, 64))
        sums = (sum(map(mul, filter(None, b), compress(patterns, b)), mid_grey) for b in blocks)
        greys = _clamp(b"".join([(total & lanes).to_bytes(size, "little") for total in sums]))
        for y in range(side):
            row = bytearray(side * component.stride)
            for x in range(side):
                row[x::side] = greys[y * side + x :: side * side]
            rows.append(row)
    return rows


@cache
def _patterns(side: int) -> list[int]:
    span = 8 // side
    waves = [
        [cos((2 * x + 1) * count * pi / 16) / (2 if count else sqrt(8)) for x in range(8)]
        for count in range(8)
    ]
    waves = [[sum(wave[x : x + span]) / span for x in range(0, 8, span)] for wave in waves]
    return [
        sum(round(65536 * a * b) << 32 * i for i, (a, b) in enumerate(product(waves[v], waves[u])))
        for v, u in _ZIGZAG
    ]


def _clamp(lanes: bytes) -> bytes:
    """The grey in each lane, held between 0 and 255."""
    greys, tops = lanes[2::4], lanes[3::4]
    grey, keep, fill = (
        int.from_bytes(plane, "little")
        for plane in (greys, tops.translate(_NOT_BELOW), tops.translate(_ABOVE))
    )
    return (grey & keep | fill).to_bytes(len(greys), "little")
