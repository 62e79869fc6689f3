"""Read a JPEG image as a plane of grey, and small ones of its colours.

A JPEG file is a list of segments: tables, a frame that gives the size, and scans of coded blocks.

    segments → scans (jpeg_scans.py) → 64 cosine weights a block → pixels (jpeg_blocks.py)

Nearly every file stores brightness, and then how much bluer and how much redder each place is
(YCbCr). Of those two, a large photo's block averages are enough.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator

from .jpeg_blocks import block_pixels
from .jpeg_scans import STANDARD_CODES, Code, Component, Scan, damaged, huffman_code
from .planes import COLOUR_SIDE, Decoded, Plane, check_size, luma

FULL_SIZE_PIXELS = 4_200_000  # a larger photo is halved until it has no more than this
MAX_SCANS = 64  # encoders write about ten

_FRAMES = {0xC0: "baseline", 0xC1: "extended", 0xC2: "progressive"}
_OTHER_FRAMES = {0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF}
_HUFFMAN, _END, _SCAN, _QUANTIZATION, _RESTARTS = 0xC4, 0xD9, 0xDA, 0xDB, 0xDD
_JFIF, _EXIF, _ADOBE = 0xE0, 0xE1, 0xEE
_BLUER_AND_REDDER = [(0.0, 1.402), (-0.344, -0.714), (1.772, 0.0)]  # in red, green and blue
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # but for those that lie within a scan


def decode_jpeg(data: bytes) -> Decoded:
    """A JPEG file, at a reduced size if it is large."""
    decoder = _Decoder()
    try:
        for marker, body, coded in _segments(data):
            decoder.read(marker, body, coded)
    except (struct.error, IndexError, KeyError):
        raise damaged("a table or header is missing or incomplete") from None
    return decoder.decoded()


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
    if found:
        yield _END, b"", b""


class _Decoder:
    def __init__(self) -> None:
        self.components: dict[int, Component] = {}
        self.codes = dict(STANDARD_CODES)
        self.steps: dict[int, tuple[int, ...]] = {}
        self.interval = self.scans = 0
        self.is_progressive = self.is_jfif = self.has_ended = False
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
        elif marker == _END:
            self.has_ended = True
        elif marker == _JFIF and body.startswith(b"JFIF\0"):
            self.is_jfif = True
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
        if first and self.colour_side() == 1 and members[0][0] not in self.sharp_components():
            return  # only its block averages are used
        for component, _ in members:
            component.begin(self.steps[component.table], len(coded))
        scan = Scan(first, last, *divmod(bits, 16))
        coders = [
            (component, self.code(pair >> 4, scan.has_mean), self.code(16 + pair % 16, last > 0))
            for component, pair in members
        ]
        scan.decode(coded, coders, self.interval)

    def code(self, number: int, is_used: bool) -> Code:
        return huffman_code(self.codes[number]) if is_used else []

    def is_ycc(self) -> bool:
        """JFIF's word on three components comes first, then Adobe's, then their own names."""
        if len(self.components) != 3:
            return self.transform == 2 and len(self.components) == 4
        if self.is_jfif or self.transform is not None:
            return self.is_jfif or self.transform != 0
        return bytes(self.components) != b"RGB"

    def sharp_components(self) -> list[Component]:
        """Those that brightness depends on."""
        components = list(self.components.values())
        return components[:1] if len(components) == 3 and self.is_ycc() else components

    def colour_side(self) -> int:
        """How many pixels of the small colour planes lie along a block."""
        longer = max(self.width, self.height)
        return next((side for side in (1, 2, 4) if longer * side >= 8 * COLOUR_SIDE), 8)

    def plane(self, component: Component, side: int) -> Plane:
        width, height = -(-self.width * side // 8), -(-self.height * side // 8)
        return Plane(block_pixels(component, side, width, height), width)

    def decoded(self) -> Decoded:
        components, sharp = list(self.components.values()), self.sharp_components()
        # A progressive file may end before it has sent every bit, if it says that it has ended.
        is_whole = self.has_ended or all(component.is_complete() for component in sharp)
        if not components or not is_whole or not all(c.weights for c in components):
            raise damaged("it is cut off")
        side = 8
        while self.width * self.height * side**2 > FULL_SIZE_PIXELS * 64:
            side //= 2
        planes = [self.plane(component, side) for component in sharp]
        grey, width = planes[0]
        if len(planes) > 1 and not self.is_ycc():
            grey = luma(*(plane.tones for plane in planes[:3]))
        if len(planes) == 4:
            grey = _printed(grey, planes[3].tones, self.is_ycc())
        small_side = min(side, self.colour_side())
        small = [plane.thinned(side // small_side) for plane in planes]
        small += [self.plane(component, small_side) for component in components[len(sharp) :]]
        return Decoded(Plane(grey, width), self.colours(small) if small[1:] else [], self.exif)

    def colours(self, planes: list[Plane]) -> list[Plane]:
        """Red, green and blue, from a plane for each component."""
        planes = [plane.small() for plane in planes]
        channels = [plane.tones for plane in planes[:3]]
        if self.is_ycc():
            channels = [_mixed(channels, *shares) for shares in _BLUER_AND_REDDER]
        if len(planes) == 4:
            channels = [_printed(channel, planes[3].tones, self.is_ycc()) for channel in channels]
        return [Plane(channel, planes[0].width) for channel in channels]


def _mixed(ycc: list[bytes], bluer: float, redder: float) -> bytes:
    tones = [y + bluer * (cb - 128) + redder * (cr - 128) for y, cb, cr in zip(*ycc)]
    return bytes([0 if tone < 0 else 255 if tone > 255 else int(tone + 0.5) for tone in tones])


def _printed(tones: bytes, black: bytes, is_negative: bool) -> bytes:
    """Printing inks are stored as the light that each lets through; in YCCK, its negative."""
    lights = (255 - tone for tone in tones) if is_negative else tones
    return bytes(light * through // 255 for light, through in zip(lights, black))
