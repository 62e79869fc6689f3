"""Read a JPEG image as one plane of grey.

A JPEG file is a list of segments: tables, a frame that gives the size, and scans of coded blocks.

    segments → scans (jpeg_scans.py) → 64 cosine weights a block → pixels (jpeg_blocks.py)

Nearly every file stores brightness as its first component, and then colour is passed over.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

from .jpeg_blocks import block_pixels
from .jpeg_scans import Code, Component, Scan, damaged, huffman_code
from .planes import Plane, check_size, luma

FULL_SIZE_PIXELS = 4_200_000  # a larger photo is halved until it has no more than this
MAX_SCANS = 64  # encoders write about ten

_FRAMES = {0xC0: "baseline", 0xC1: "extended", 0xC2: "progressive"}
_OTHER_FRAMES = {0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF}
_HUFFMAN, _END, _SCAN, _QUANTIZATION, _RESTARTS = 0xC4, 0xD9, 0xDA, 0xDB, 0xDD
_EXIF, _ADOBE = 0xE1, 0xEE
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # but for those that lie within a scan


def decode_jpeg(data: bytes) -> Plane:
    """The greys of a JPEG file, at a reduced size if it is large."""
    decoder = _Decoder()
    try:
        for marker, body, coded in _segments(data):
            decoder.read(marker, body, coded)
    except (struct.error, IndexError, KeyError):
        raise damaged("a table or header is missing or incomplete") from None
    return decoder.plane()


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each segment's marker, its body, and the coded bytes between it and the next."""
    found = _MARKER.search(data)
    while found and found[0][1] != _END:
        start = found.end()
        end = start + int.from_bytes(data[start : start + 2], "big")
        marker, found = found[0][1], _MARKER.search(data, end)
        if end > len(data):
            raise damaged("it is cut off")
        yield marker, data[start + 2 : end], data[end : found.start() if found else None]


class _Decoder:
    def __init__(self) -> None:
        self.components: dict[int, Component] = {}
        self.codes: dict[int, bytes] = {}
        self.steps: dict[int, tuple[int, ...]] = {}
        self.interval = self.scans = 0
        self.is_progressive = False
        self.exif = b""
        self.transform: int | None = None  # Adobe's word on colours: 0 if they are stored plainly

    def read(self, marker: int, body: bytes, coded: bytes) -> None:
        if marker in _FRAMES:
            self.read_frame(body, _FRAMES[marker] == "progressive")
        elif marker in _OTHER_FRAMES:
            raise ValueError("is a lossless or arithmetic JPEG; save it as an ordinary JPEG or PNG")
        elif marker == _HUFFMAN:
            self.read_codes(body)
        elif marker == _QUANTIZATION:
            self.read_steps(body)
        elif marker == _RESTARTS:
            (self.interval,) = struct.unpack(">H", body)
        elif marker == _SCAN:
            self.read_scan(body, coded)
        elif marker == _EXIF and body.startswith(b"Exif\0"):
            self.exif = self.exif or body
        elif marker == _ADOBE and body.startswith(b"Adobe"):
            self.transform = body[11]

    def read_frame(self, body: bytes, is_progressive: bool) -> None:
        depth, self.height, self.width, count = struct.unpack_from(">BHHB", body)
        if depth != 8:
            raise ValueError(f"is a JPEG of {depth} bits a sample; save it with 8, or as PNG")
        check_size(self.width, self.height)
        parts = [(n, *divmod(s, 16), table) for n, s, table in struct.iter_unpack("BBB", body[6:])]
        is_sound = all(1 <= across <= 4 and 1 <= down <= 4 for _, across, down, _ in parts)
        is_sound &= count in (1, 3, 4) and count == len({part[0] for part in parts})
        if self.components or not is_sound or not self.width * self.height:
            raise damaged("its header is invalid")
        most = max(part[1] for part in parts), max(part[2] for part in parts)
        for name, across, down, table in parts:
            self.components[name] = Component(
                (self.width, self.height), (across, down), most, table
            )
        self.is_progressive = is_progressive

    def read_codes(self, body: bytes) -> None:
        """Each table is its number, how many codes it has of each length, and their symbols."""
        while body:
            end = 17 + sum(body[1:17])
            self.codes[body[0]], body = body[1:end], body[end:]

    def read_steps(self, body: bytes) -> None:
        """Each table holds the 64 steps to which a block's weights were rounded."""
        while body:
            is_wide, number = divmod(body[0], 16)
            self.steps[number] = struct.unpack_from(">64H" if is_wide else "64B", body, 1)
            body = body[129 if is_wide else 65 :]

    def read_scan(self, body: bytes, coded: bytes) -> None:
        self.scans += 1
        if self.scans > MAX_SCANS:
            raise ValueError(f"is past the limit of {MAX_SCANS} scans; save it as an ordinary JPEG")
        first, last, bits = body[-3], body[-2], body[-1]
        if not self.is_progressive:
            first, last, bits = 0, 63, 0
        members = [(self.components[n], pair) for n, pair in struct.iter_unpack("BB", body[1:-3])]
        if not first <= last <= 63 or not 1 <= len(members) <= (1 if first else 4):
            raise damaged("a scan's header is invalid")
        wanted = [component for component, _ in members if component in self.wanted()]
        for component in wanted:
            component.begin(self.steps[component.table], len(coded))
        if wanted:
            scan = Scan(first, last, *divmod(bits, 16))
            coders = [
                (
                    component,
                    self.code(pair >> 4, scan.has_mean),
                    self.code(16 + pair % 16, last > 0),
                )
                for component, pair in members
            ]
            scan.decode(coded, coders, self.interval)

    def code(self, number: int, is_used: bool) -> Code:
        return huffman_code(self.codes[number]) if is_used else []

    def wanted(self) -> list[Component]:
        """The components that brightness depends on."""
        components = list(self.components.values())
        is_rgb = self.transform == 0 or bytes(self.components) == b"RGB"
        return components if is_rgb or len(components) == 4 else components[:1]

    def plane(self) -> Plane:
        if not self.components or not all(c.is_complete() for c in self.wanted()):
            raise damaged("it is cut off")
        shrink = 1
        while self.width * self.height > FULL_SIZE_PIXELS * shrink**2:
            shrink *= 2
        width, height = -(-self.width // shrink), -(-self.height // shrink)
        planes = [block_pixels(c, 8 // shrink, width, height) for c in self.wanted()]
        grey = planes[0] if len(planes) == 1 else luma(*planes[:3])
        if len(planes) == 4:  # printing inks, stored as the light that each lets through
            grey = bytes(255 - y for y in planes[0]) if self.transform == 2 else grey
            grey = bytes(light * black // 255 for light, black in zip(grey, planes[3]))
        return Plane(grey, width, self.exif)
