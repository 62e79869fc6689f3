"""Read any PNG image as a plane of grey, and small ones of its colours.

A PNG file is a signature and a list of chunks, and reading it peels off one layer at a time:

    chunks → inflate → undo the row filters → weave the interlace passes → colours and alpha

Pixels travel as planes: one `bytes` for each byte of a pixel (red, green, blue, alpha), covering
the whole image. Slicing and `bytes.translate` then do the work for each pixel at the speed of C.
"""

from __future__ import annotations

import struct
import zlib
from functools import cache
from operator import mul
from typing import NamedTuple

from .planes import Decoded, Plane, check_size, luma
from .png_filters import unfilter

_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_GREY, _RGB, _PALETTE, _GREY_ALPHA, _RGB_ALPHA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _PALETTE: 1, _GREY_ALPHA: 2, _RGB_ALPHA: 4}
_DEPTHS = {_GREY: (1, 2, 4, 8, 16), _PALETTE: (1, 2, 4, 8)}
_DEPTHS.update(dict.fromkeys((_RGB, _GREY_ALPHA, _RGB_ALPHA), (8, 16)))

# An interlaced image is seven smaller ones: (first column, first row, column step, row step).
_ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


class _Header(NamedTuple):
    width: int
    height: int
    depth: int  # bits for each channel
    colour: int
    compression: int
    filtering: int
    interlace: int

    def row_bytes(self, pixels: int) -> int:
        return (pixels * _CHANNELS[self.colour] * self.depth + 7) // 8

    def passes(self) -> list[tuple[range, range]]:
        """The columns and the rows of each sub-image that has any pixels."""
        grids = [
            (range(x, self.width, x_step), range(y, self.height, y_step))
            for x, y, x_step, y_step in (_ADAM7 if self.interlace else [(0, 0, 1, 1)])
        ]
        return [(columns, rows) for columns, rows in grids if columns and rows]


def decode_png(data: bytes) -> Decoded:
    if not data.startswith(_SIGNATURE):
        raise _damaged("its signature is altered, as happens when a file is sent as text")
    chunks = _read_chunks(data)
    header = _read_header(chunks)
    channels, alpha = _channels_and_alpha(header, chunks)
    grey = luma(*channels) if len(channels) == 3 else channels[0]
    colours = [Plane(channel, header.width).small() for channel in channels if len(channels) == 3]
    if alpha.count(255) < len(alpha):
        # The paper is the one that lets the image be seen: black under light ink, else white.
        paper = 0 if sum(map(mul, grey, alpha)) > 127.5 * sum(alpha) else 255
        grey, small_alpha = _flatten(grey, alpha, paper), Plane(alpha, header.width).small().tones
        colours = [Plane(_flatten(tones, small_alpha, paper), width) for tones, width in colours]
    return Decoded(Plane(grey, header.width), colours, bytes(chunks.get(b"eXIf", b"")))


def _damaged(reason: str) -> ValueError:
    return ValueError(f"is a damaged PNG file: {reason}; save or copy the image again")


def _read_chunks(data: bytes) -> dict[bytes, bytearray]:
    """Join the chunks of each kind. A chunk is a length, a kind, a body and a checksum."""
    chunks: dict[bytes, bytearray] = {}
    start = len(_SIGNATURE)
    while b"IEND" not in chunks:
        end = start + 8 + int.from_bytes(data[start : start + 4], "big")
        if end + 4 > len(data):
            raise _damaged("it is cut off")
        kind, body = data[start + 4 : start + 8], data[start + 8 : end]
        if not kind.isalpha() or zlib.crc32(kind + body).to_bytes(4, "big") != data[end : end + 4]:
            raise _damaged("a chunk fails its checksum")
        # A capital first letter marks a chunk that a reader may not skip.
        if kind[:1].isupper() and kind not in (b"IHDR", b"PLTE", b"IDAT", b"IEND"):
            raise ValueError(f"needs the non-standard chunk {kind.decode()}; save it as plain PNG")
        chunks.setdefault(kind, bytearray()).extend(body)
        start = end + 4
    return chunks


def _read_header(chunks: dict[bytes, bytearray]) -> _Header:
    if len(chunks.get(b"IHDR", b"")) != 13 or b"IDAT" not in chunks:
        raise _damaged("it lacks a header or pixels")
    header = _Header(*struct.unpack(">IIBBBBB", chunks[b"IHDR"]))
    width, height = header.width, header.height
    if header.depth not in _DEPTHS.get(header.colour, ()):
        raise _damaged(f"there is no colour type {header.colour} of {header.depth} bits")
    if header.compression or header.filtering or header.interlace > 1 or not width * height:
        raise _damaged("its header is invalid")
    check_size(width, height)
    return header


def _inflate(compressed: bytearray, size: int) -> bytes:
    """Decompress exactly `size` bytes, and never more than one beyond."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(compressed, size + 1)
    except zlib.error:
        raise _damaged("its pixels do not decompress") from None
    if len(data) != size:
        raise _damaged(f"it holds {'more' if len(data) > size else 'fewer'} pixels than it claims")
    return data


def _read_planes(header: _Header, compressed: bytearray) -> list[bytes]:
    """Return a plane for each byte of a pixel. Pixels of under 8 bits get a whole byte each."""
    passes = header.passes()
    sizes = [len(rows) * (1 + header.row_bytes(len(columns))) for columns, rows in passes]
    data = _inflate(compressed, sum(sizes))
    planes = [bytearray(header.width * header.height) for _ in range(header.row_bytes(1))]
    start = 0
    for (columns, rows), size in zip(passes, sizes):
        stride = size // len(rows)
        filters = data[start : start + size : stride]  # each row opens with its filter's number
        if max(filters) > 4:
            raise _damaged(f"there is no row filter {max(filters)}")
        row_starts = range(start, start + size, stride)
        for offset, plane in enumerate(planes, 1):
            filtered = [data[at + offset : at + stride : len(planes)] for at in row_starts]
            for y, row in zip(rows, _split_bytes(unfilter(filtered, filters), header.depth)):
                place = slice(
                    y * header.width + columns.start, (y + 1) * header.width, columns.step
                )
                plane[place] = row[: len(columns)]
        start += size
    return [bytes(plane) for plane in planes]


def _split_bytes(rows: list[bytes], depth: int) -> list[bytes]:
    """Give each sample of 1, 2 or 4 bits a byte of its own."""
    if depth >= 8:
        return rows
    shifts = range(8 - depth, -1, -depth)
    samples = [bytes((byte >> shift) % 2**depth for shift in shifts) for byte in range(256)]
    return [b"".join(map(samples.__getitem__, row)) for row in rows]


def _channels_and_alpha(
    header: _Header, chunks: dict[bytes, bytearray]
) -> tuple[list[bytes], bytes]:
    """Return grey, or red, green and blue; and opacity, which may be empty if all is opaque."""
    planes = _read_planes(header, chunks[b"IDAT"])
    transparency = bytes(chunks.get(b"tRNS", b""))
    if header.colour == _PALETTE:
        return _look_up(planes[0], bytes(chunks.get(b"PLTE", b"")), transparency)
    channels = planes[::2] if header.depth == 16 else planes  # the high bytes are enough
    if header.depth < 8:
        brightest = 2**header.depth - 1
        channels = [channels[0].translate(bytes(range(0, 256, 255 // brightest)).ljust(256))]
    if header.colour in (_GREY_ALPHA, _RGB_ALPHA):
        return channels[:-1], channels[-1]
    # Here tRNS names one clear colour, in two bytes a channel whatever the depth.
    clear = transparency if header.depth == 16 else transparency[1::2]
    return channels, _opaque_except(clear, planes) if len(clear) == len(planes) else b""


def _look_up(indexes: bytes, palette: bytes, opacities: bytes) -> tuple[list[bytes], bytes]:
    colours, rest = divmod(len(palette), 3)
    if rest or colours > 256 or indexes.translate(None, delete=bytes(range(colours))):
        raise _damaged("its palette does not fit its pixels")
    channels = [indexes.translate(palette[channel::3].ljust(256)) for channel in range(3)]
    return channels, indexes.translate(opacities[:256].ljust(256, b"\xff"))


def _opaque_except(clear_colour: bytes, planes: list[bytes]) -> bytes:
    """Return 255 for each pixel that differs from the clear colour in any byte, and else 0."""
    differs = 0
    for clear, plane in zip(clear_colour, planes):
        table = bytes(255 * (byte != clear) for byte in range(256))
        differs |= int.from_bytes(plane.translate(table), "big")
    return differs.to_bytes(len(planes[0]), "big")


def _flatten(tones: bytes, alpha: bytes, paper: int) -> bytes:
    """Lay a translucent plane over paper of one tone."""
    blends = {a: _blend_table(a, paper) for a in set(alpha)}
    return bytes(blends[a][t] for t, a in zip(tones, alpha))


@cache
def _blend_table(alpha: int, paper: int) -> bytes:
    return bytes((tone * alpha + paper * (255 - alpha) + 127) // 255 for tone in range(256))
