"""JPEG files and Exif orientation, written and read back by Pillow."""

import io
import itertools
import random
import struct
from unittest import mock

from purenet.digits.colour import frame_colours
from purenet.files import read_image
from purenet.files.images.jpeg_scans import STANDARD_CODES

from ..helpers.common import FolderCase, flat, needs


def photo(width, height, mode="RGB"):
    """Soft colours with hard black and white edges, which make the cosines overshoot."""
    from PIL import Image, ImageDraw

    image = Image.frombytes("RGB", (5, 4), random.Random(width).randbytes(60))
    image = image.resize((width, height), Image.BICUBIC)
    ImageDraw.Draw(image).line([0, 0, width, height // 2], "black", 3)
    ImageDraw.Draw(image).line([0, 3, width, height // 2 + 3], "white", 3)
    return image.convert(mode)


def saved(image, kind="JPEG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def pillows(data):
    from PIL import Image, ImageOps

    image = Image.open(io.BytesIO(data))
    image.draft("L", None)  # the stored brightness, with no trip through colour
    return ImageOps.exif_transpose(image).convert("L")


@needs("PIL")
class Jpeg(FolderCase):
    def read(self, data):
        (self.folder / "image").write_bytes(data)
        return read_image(self.folder / "image")

    def assert_matches(self, data, wanted=None, levels=1):
        wanted, rows = wanted or pillows(data), self.read(data)
        self.assertEqual((len(rows[0]), len(rows)), wanted.size)
        self.assert_close(
            [255 * tone for tone in flat(rows)], list(wanted.tobytes()), levels + 0.01
        )

    def test_every_layout(self):
        for size, progressive, subsampling, restart, quality in itertools.product(
            [(1, 1), (16, 16), (37, 21)], [False, True], [0, 1, 2], [0, 2], [20, 100]
        ):
            options = {"progressive": progressive, "subsampling": subsampling, "quality": quality}
            with self.subTest(size=size, restart=restart, **options):
                self.assert_matches(saved(photo(*size), restart_marker_blocks=restart, **options))

    def test_other_colour_spaces(self):
        for progressive in (False, True):
            self.assert_matches(saved(photo(30, 19, "L"), progressive=progressive, optimize=True))
            self.assert_matches(saved(photo(30, 19, "CMYK"), progressive=progressive), levels=3)
            self.assert_matches(
                saved(photo(30, 19), progressive=progressive, keep_rgb=True), None, 2
            )

    def test_colours(self):
        import numpy
        from PIL import Image, ImageOps

        exif = Image.Exif()
        exif[0x0112] = 6
        for size, mode, kind, options in [
            ((37, 21), "RGB", "JPEG", {"subsampling": 0}),
            ((150, 99), "RGB", "JPEG", {"subsampling": 1, "exif": exif}),
            ((403, 300), "RGB", "JPEG", {}),
            ((403, 300), "RGB", "JPEG", {"progressive": True}),
            ((150, 99), "RGB", "JPEG", {"keep_rgb": True}),
            ((150, 99), "CMYK", "JPEG", {}),
            ((37, 21), "L", "JPEG", {}),
            ((150, 99), "RGB", "PNG", {"exif": exif}),
            ((37, 21), "P", "PNG", {}),
        ]:
            with self.subTest(size=size, mode=mode, kind=kind, options=options):
                data = saved(photo(*size, mode), kind, **options)
                wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
                ours = frame_colours(self.read(data), 4, 0)
                theirs = frame_colours(numpy.array(wanted), 4, 0)
                self.assertLess(sum(abs(a - b) for a, b in zip(ours, theirs)) / 48, 5 / 255)

    def test_markers_that_disagree_on_the_colours(self):
        data = saved(photo(30, 19), subsampling=0)
        bare = data[:2] + data[20:]  # without its JFIF segment
        for file, transform in itertools.product([data, bare], [b"\0", b"\1"]):
            adobe = b"\xff\xee\x00\x0eAdobe\x00\x64\0\0\0\0" + transform
            self.assert_matches(file[:2] + adobe + file[2:], levels=2)

    def test_a_progressive_file_may_end_before_its_last_bit(self):
        data = saved(photo(30, 19), progressive=True)
        shorter = data[: data.rindex(b"\xff\xc4")]
        self.assert_matches(shorter + b"\xff\xd9", levels=6)  # Pillow smooths such blocks
        self.assert_refuses("cut off", self.read, shorter)

    def test_a_webcams_frame_has_no_huffman_tables(self):
        data = saved(photo(30, 19), quality=100)
        start, end = data.index(b"\xff\xc4"), data.index(b"\xff\xda")
        self.assert_matches(data[:start] + data[end:])
        for table in STANDARD_CODES.values():
            self.assertIn(table, data[start:end])

    def test_a_large_photo_is_averaged_down(self):
        data = saved(photo(64, 48).point(lambda tone: 60 + tone // 2), quality=90)
        for shrink in (2, 4, 8):
            with mock.patch("purenet.files.images.jpeg.FULL_SIZE_PIXELS", 64 * 48 // shrink**2):
                self.assert_matches(data, pillows(data).reduce(shrink))

    def test_exif_orientation(self):
        from PIL import Image

        for kind, turn, order in itertools.product(["JPEG", "PNG"], range(10), "<>"):
            exif = Image.Exif()
            exif.endian, exif[0x010F], exif[0x0112] = order, "a camera", turn
            with self.subTest(kind=kind, turn=turn, order=order):
                self.assert_matches(saved(photo(13, 9, "L"), kind, exif=exif))

    def test_a_thumbnail_a_trailer_or_a_missing_end_changes_nothing(self):
        data, thumbnail = saved(photo(24, 24)), saved(photo(8, 8))
        note = b"\xff\xe1" + struct.pack(">H", len(thumbnail) + 8) + b"Exif\0\0" + thumbnail
        for changed in (data[:2] + note + data[2:], data + thumbnail, data[:-2]):
            self.assertEqual(self.read(changed), self.read(data))

    def test_a_cut_off_file_is_refused(self):
        for progressive in (False, True):
            data = saved(photo(24, 24), progressive=progressive)
            for end in range(3, len(data) - 3, 7):
                self.assert_refuses("damaged JPEG", self.read, data[:end])

    def test_what_cannot_be_read_is_named(self):
        before, after = saved(photo(8, 8)).split(b"\xff\xc0\x00\x11\x08\x00\x08\x00\x08")
        for words, marker, depth, side in [
            ("arithmetic", 0xC9, 8, 8),
            ("12 bits", 0xC1, 12, 8),
            ("past the limit", 0xC0, 8, 60_000),
            ("cut off", 0xC0, 8, 8_000),
        ]:
            frame = struct.pack(">BBHBHH", 255, marker, 17, depth, side, side)
            self.assert_refuses(words, self.read, before + frame + after)

    def test_random_damage_gives_a_picture_or_a_clear_refusal(self):
        rng, refused = random.Random(0), 0
        files = [saved(photo(20, 20), progressive=p, restart_marker_blocks=2) for p in (0, 1)]
        for _ in range(300):
            data = bytearray(rng.choice(files))
            for _ in range(rng.randint(1, 3)):
                at = rng.randrange(len(data))
                data[at : at + rng.choice([0, 1, 1, 1, 5])] = rng.randbytes(1)
            try:
                self.assertLessEqual(max(flat(self.read(data))), 1)
            except ValueError as error:
                self.assertRegex(str(error), r"image is .*; ")
                refused += 1
        self.assertTrue(50 < refused < 300)
