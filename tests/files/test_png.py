"""The reader against a plain, byte-by-byte encoder that follows the PNG specification."""

from __future__ import annotations

import itertools
import random
import struct
import tempfile
import tracemalloc
import unittest
import zlib
from collections.abc import Sequence
from pathlib import Path

from purenet.files import read_image
from purenet.files.images.png_filters import _paeth, to_lanes, unfilter

Pixels = Sequence[Sequence[Sequence[int]]]
Chunks = list[tuple[bytes, bytes]]

GREY, RGB, PALETTE, GREY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6
ADAM7 = ["16462646", "77777777", "56565656", "77777777"]
ADAM7 += ["36463646", "77777777", "56565656", "77777777"]


def paeth(left: int, up: int, corner: int) -> int:
    return min((left, up, corner), key=lambda value: abs(left + up - corner - value))


def filter_row(row: bytes, above: bytes, kind: int, step: int) -> bytes:
    return bytes(
        (byte - (0, left, up, (left + up) // 2, paeth(left, up, corner))[kind]) % 256
        for byte, left, up, corner in zip(row, bytes(step) + row, above, bytes(step) + above)
    )


def scanlines(pixels: Pixels, depth: int, rng: random.Random) -> bytes:
    data, above = b"", b""
    for line in filter(None, pixels):
        bits = "".join(f"{sample:0{depth}b}" for pixel in line for sample in pixel)
        row = bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
        kind, step = rng.randrange(5), max(1, len(line[0]) * depth // 8)
        data += bytes([kind]) + filter_row(row, above or bytes(len(row)), kind, step)
        above = row
    return data


def header(width: int, height: int, depth: int = 8, colour: int = GREY, laced: int = 0) -> bytes:
    return struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, laced)


def encode(pixels: Pixels, colour: int, depth: int = 8, laced: int = 0, **extra: bytes) -> Chunks:
    passes = [
        [
            [pixel for x, pixel in enumerate(row) if ADAM7[y % 8][x % 8] == number]
            for y, row in enumerate(pixels)
        ]
        for number in "1234567"
    ]
    rng = random.Random(0)
    data = zlib.compress(
        b"".join(scanlines(p, depth, rng) for p in (passes if laced else [pixels]))
    )
    return [
        (b"IHDR", header(len(pixels[0]), len(pixels), depth, colour, laced)),
        *((kind.encode(), body) for kind, body in extra.items()),
        (b"IDAT", data[:5]),
        (b"IDAT", data[5:]),
    ]


def png_bytes(chunks: Chunks) -> bytes:
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in [*chunks, (b"IEND", b"")]
    )


def luma(pixel: Sequence[int]) -> float:
    return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2] if pixel[2:] else pixel[0]


class FilterTest(unittest.TestCase):
    def test_paeth_in_lanes_follows_the_specification(self) -> None:
        triples = list(itertools.product([*range(14), 85, 127, 128, 170, 254, 255], repeat=3))
        left, up, corner = (to_lanes(bytes(values)) for values in zip(*triples))
        picked = _paeth(left, up, corner, to_lanes(b"\1" * len(triples)))
        self.assertTrue(picked == to_lanes(bytes(paeth(*triple) for triple in triples)))

    def test_filters_are_undone_exactly_across_bands(self) -> None:
        rng = random.Random(0)
        for width, height in [(1, 1), (1, 70), (70, 1), (30, 130)]:
            for kinds in [[0], [1], [2], [3], [4], [0, 1, 2, 3, 4]]:
                rows = [rng.randbytes(width) for _ in range(height)]
                filters = bytes(rng.choices(kinds, k=height))
                triples = zip(rows, [bytes(width), *rows], filters)
                self.assertEqual(unfilter([filter_row(*t, 1) for t in triples], filters), rows)


class PngTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "sample.png")

    def read(self, content: bytes | Chunks) -> list[list[float]]:
        self.path.write_bytes(content if isinstance(content, bytes) else png_bytes(content))
        return read_image(self.path)

    def assert_reads(self, chunks: Chunks, expected: list[list[float]]) -> None:
        image = self.read(chunks)
        self.assertEqual([len(row) for row in image], [len(row) for row in expected])
        for got, wanted in zip(itertools.chain(*image), itertools.chain(*expected)):
            self.assertAlmostEqual(got, wanted, delta=2 / 255)

    def assert_refuses(self, content: bytes | Chunks, cause: str) -> None:
        self.assertRaisesRegex(ValueError, f"sample.png .*{cause}", self.read, content)

    def test_grey_is_exact(self) -> None:
        expected = [[value / 255 for value in range(256)]]
        self.assertEqual(self.read(encode([[[v] for v in range(256)]], GREY)), expected)
        self.assertEqual(self.read(encode([[[v] * 3 for v in range(256)]], RGB)), expected)

    def test_every_colour_type_depth_and_interlace(self) -> None:
        rng = random.Random(0)
        kinds = [(GREY, d) for d in (1, 2, 4, 8, 16)] + [(PALETTE, d) for d in (1, 2, 4, 8)]
        kinds += itertools.product((RGB, GREY_ALPHA, RGB_ALPHA), (8, 16))
        sizes = [(1, 1), (3, 2), (13, 10)]
        for (colour, depth), laced, (width, height) in itertools.product(kinds, (0, 1), sizes):
            top, palette = 2**depth - 1, rng.randbytes(3 * 2 ** min(depth, 8))
            channels = 3 if colour in (RGB, RGB_ALPHA) else 1
            alpha = [top] if colour in (GREY_ALPHA, RGB_ALPHA) else []
            pixels = [
                [rng.choices(range(top + 1), k=channels) + alpha for _ in range(width)]
                for _ in range(height)
            ]
            with self.subTest(colour=colour, depth=depth, laced=laced, width=width):
                if colour == PALETTE:
                    expected = [[luma(palette[3 * p[0] :]) / 255 for p in row] for row in pixels]
                    self.assert_reads(encode(pixels, colour, depth, laced, PLTE=palette), expected)
                else:
                    expected = [[luma(p) / top for p in row] for row in pixels]
                    self.assert_reads(encode(pixels, colour, depth, laced), expected)

    def test_dark_ink_lies_on_white_and_light_ink_on_black(self) -> None:
        self.assert_reads(encode([[(0, 255), (0, 51), (0, 0)]], GREY_ALPHA), [[0.0, 0.8, 1.0]])
        white = [[(255, 255, 255, 255), (255, 255, 255, 51), *[(0, 0, 0, 0)] * 3]]
        self.assert_reads(encode(white, RGB_ALPHA), [[1.0, 0.2, 0.0, 0.0, 0.0]])
        self.assert_reads(encode([[(0, 0)]], GREY_ALPHA), [[1.0]])

    def test_transparency_chunk(self) -> None:
        self.assert_reads(encode([[[0], [1]]], GREY, 2, tRNS=b"\0\0"), [[1.0, 1 / 3]])
        self.assert_reads(encode([[[0x0102], [0x0103]]], GREY, 16, tRNS=b"\1\2"), [[1.0, 0.0]])
        self.assert_reads(encode([[(0, 0, 1), (0, 1, 1)]], RGB, tRNS=bytes(5) + b"\1"), [[1, 0]])
        indexed = encode([[[0], [1], [2]]], PALETTE, PLTE=bytes(9), tRNS=bytes([0, 51]))
        self.assert_reads(indexed, [[1.0, 0.8, 0.0]])

    def test_optional_chunks_and_trailing_bytes_are_skipped(self) -> None:
        self.assertEqual(self.read(png_bytes(encode([[[51]]], GREY, tEXt=b"a\0b")) + b"?"), [[0.2]])

    def test_other_formats_are_named(self) -> None:
        starts = {
            "GIF": b"GIF89a",
            "BMP": b"BM6\0",
            "WebP": b"RIFF\n\0\0\0WEBPVP8 ",
            "HEIC": b"\0\0\0\x18ftypheic",
            "AVIF": b"\0\0\0\x1cftypavif",
            "TIFF": b"II*\0",
            "PDF": b"%PDF-1.7",
            "SVG": b'<?xml version="1.0"?>\n<svg>',
            "not a PNG": b"a,b\n1,2\n",
            "empty": b"",
        }
        for name, start in starts.items():
            self.assert_refuses(start, f"{name}.*as PNG")

    def test_damage_is_named(self) -> None:
        good = png_bytes(encode([[[1], [2]]], GREY))
        self.assert_refuses(good[:-20], "cut off")
        self.assert_refuses(good[:17] + b"\1" + good[18:], "checksum")
        self.assert_refuses(good.replace(b"\r\n", b"\n"), "sent as text")
        self.assert_refuses([(b"IHDR", header(1, 1))], "lacks")
        self.assert_refuses(encode([[[1]]], GREY, CgBI=b""), "CgBI")
        self.assert_refuses(encode([[[1]]], PALETTE, PLTE=bytes(3)), "palette")
        for head, data, cause in [
            (header(0, 1), b"", "header is invalid"),
            (header(1, 1, 4, RGB), b"", "no colour type 2 of 4 bits"),
            (header(1, 2), b"\0\0", "fewer pixels"),
            (header(1, 1), b"\5\0", "no row filter 5"),
            (header(10_000, 10_000), b"", "limit of 70,000,000"),
            (header(1, 10_000_000), b"", "100,000 a side"),
        ]:
            self.assert_refuses([(b"IHDR", head), (b"IDAT", zlib.compress(data))], cause)

    def test_a_bomb_is_not_inflated(self) -> None:
        bomb = [(b"IHDR", header(1, 1)), (b"IDAT", zlib.compress(bytes(20_000_000)))]
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.assert_refuses(bomb, "more pixels")
        self.assertLess(tracemalloc.get_traced_memory()[1], 2_000_000)

    def test_a_missing_file_is_an_os_error(self) -> None:
        self.assertRaises(FileNotFoundError, read_image, self.path)

    def test_mangled_files_raise_only_value_errors(self) -> None:
        rng = random.Random(0)

        def mangle(data: bytes) -> bytes:
            start, size = rng.randrange(len(data)), rng.choice([0, 1, 1, 1, 3])
            return (
                data[:start] + bytes(rng.choices([0, 1, 2, 4, 16, 255], k=size)) + data[start + 1 :]
            )

        originals = [
            encode([[[0], [1], [1]]] * 3, PALETTE, 2, 1, PLTE=bytes(range(6)), tRNS=b"\7"),
            encode([[(1, 2, 3)] * 2] * 2, RGB, 16, tRNS=bytes(6)),
            encode([[(9, 200)] * 4] * 2, GREY_ALPHA),
        ]
        for trial in range(1000):
            chunks = list(rng.choice(originals))
            index = rng.randrange(len(chunks))
            chunks[index] = chunks[index][0], mangle(chunks[index][1])  # checksums stay right
            try:
                image = self.read(chunks if trial % 5 else mangle(png_bytes(chunks)))
            except ValueError as error:
                self.assertRegex(str(error), r"sample\.png (is|needs) ")
            else:
                self.assertTrue(all(0 <= grey <= 1 for row in image for grey in row))
