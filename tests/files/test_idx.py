from __future__ import annotations

import gzip
import random
import struct
import sys
import tempfile
import tracemalloc
import unittest
from collections.abc import Iterable
from pathlib import Path

from purenet.files.images.idx import has_idx_split, read_idx, read_idx_split


def idx_bytes(shape: tuple[int, ...], values: Iterable[int], value_type: int = 8) -> bytes:
    return struct.pack(f">HBB{len(shape)}I", 0, value_type, len(shape), *shape) + bytes(values)


IMAGES = idx_bytes((2, 2, 2), [0, 51, 102, 255, 255, 204, 153, 0])
ROWS = [[0.0, 0.2, 0.4, 1.0], [1.0, 0.8, 0.6, 0.0]]
LABELS = idx_bytes((2,), [7, 3])


class IdxCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, data: bytes, name: str = "sample") -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(data) if name.lower().endswith(".gz") else data)
        return path


class ReadIdxTest(IdxCase):
    def test_labels_are_integers(self) -> None:
        labels = read_idx(self.write(LABELS))
        self.assertEqual(labels, [7, 3])
        self.assertIs(type(labels[0]), int)

    def test_images_are_flat_rows_from_0_to_1(self) -> None:
        self.assertEqual(read_idx(str(self.write(IMAGES))), ROWS)
        self.assertEqual(read_idx(self.write(idx_bytes((1, 1, 1), [255]))), [[1.0]])

    def test_gzip_is_recognized_by_content(self) -> None:
        self.assertEqual(read_idx(self.write(gzip.compress(IMAGES))), ROWS)

    def test_a_pixel_costs_one_pointer(self) -> None:
        values = random.Random(0).randbytes(100 * 784)
        rows = read_idx(self.write(idx_bytes((100, 28, 28), values)))
        self.assertEqual([v for row in rows for v in row], [byte / 255 for byte in values])
        self.assertEqual({len(row) for row in rows}, {784})
        if sys.implementation.name == "cpython":
            self.assertEqual(len({id(v) for row in rows for v in row}), 256)
            self.assertEqual(sys.getsizeof(rows[0]), sys.getsizeof([0.0] * 784))

    def test_bad_files_are_named_with_the_cause(self) -> None:
        zipped = gzip.compress(IMAGES)
        cases = [
            (b"", "cut off"),
            (IMAGES[:9], "cut off"),
            (IMAGES[:-3], "lacks 3 of the 2 x 2 x 2"),
            (IMAGES + b"\0", "more than the 2 x 2 x 2"),
            (b"<html>Not found</html>", "not an IDX file"),
            (idx_bytes((), []), "not an IDX file"),
            (idx_bytes((1,), [0, 0, 0, 0], value_type=13), "float32"),
            (idx_bytes((5, 0, 28), []), "is empty"),
            (idx_bytes((2**32 - 1, 28, 28), []), "limit"),
            (idx_bytes((1, 2**31, 2**31), []), "limit"),
            (idx_bytes((9_000_000, 1, 1), []), "limit"),
            (zipped[:-12], "cut off"),
            (zipped[:-8] + bytes(8), "damaged gzip"),
        ]
        for data, cause in cases:
            with self.subTest(data=data), self.assertRaisesRegex(ValueError, f"sample .*{cause}"):
                read_idx(self.write(data))

    def test_a_gzip_bomb_is_not_inflated(self) -> None:
        path = self.write(gzip.compress(LABELS) + gzip.compress(bytes(1_000_000)) * 1000)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.assertRaisesRegex(ValueError, "holds more", read_idx, path)
        self.assertLess(tracemalloc.get_traced_memory()[1], 2_000_000)

    def test_a_missing_file_is_an_os_error(self) -> None:
        self.assertRaises(FileNotFoundError, read_idx, self.folder / "absent")

    def test_mangled_files_raise_only_value_errors(self) -> None:
        rng = random.Random(0)
        for _ in range(500):
            data = bytearray(rng.choice([IMAGES, LABELS, gzip.compress(IMAGES, mtime=0)]))
            start = rng.randrange(len(data))
            data[start : start + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
            try:
                read_idx(self.write(bytes(data)))
            except ValueError as error:
                self.assertIn("sample", str(error))


class ReadSplitTest(IdxCase):
    def test_every_usual_spelling(self) -> None:
        spellings = [
            ("train", "train-{}-idx{}-ubyte"),
            ("train", "train-{}.idx{}-ubyte.gz"),
            ("train", "kuzushiji-train-{}-idx{}-ubyte"),
            ("train", "train-{0}-idx{1}-ubyte/train-{0}-idx{1}-ubyte"),
            ("test", "T10K-{}-IDX{}-UBYTE.GZ"),
            ("test", "test-{}-idx{}-ubyte"),
        ]
        for number, (split, name) in enumerate(spellings):
            with self.subTest(name):
                self.write(IMAGES, f"{number}/" + name.format("images", 3))
                self.write(LABELS, f"{number}/" + name.format("labels", 1))
                folder = self.folder / str(number)
                self.assertEqual(read_idx_split(folder, split), (ROWS, [7, 3]))
                found = [each for each in ("train", "test") if has_idx_split(folder, each)]
                self.assertEqual(found, [split])

    def test_twins_and_hidden_files_are_not_rivals(self) -> None:
        self.write(IMAGES, "train-images-idx3-ubyte")
        self.write(IMAGES, "train-images-idx3-ubyte.gz")
        self.write(b"macOS metadata", "._train-images-idx3-ubyte")
        self.write(LABELS, "train-labels-idx1-ubyte")
        self.assertEqual(read_idx_split(self.folder, "train")[0], ROWS)

    def test_qmnist_labels_are_the_first_of_eight_columns(self) -> None:
        rows = struct.pack(
            ">16i", 7, 4, 2578, 69, 37, 279260, 0, 0, 3, 4, 2359, 55, 32, 253328, 0, 0
        )
        self.write(IMAGES, "qmnist-test-images-idx3-ubyte")
        self.write(idx_bytes((2, 8), rows, value_type=12), "qmnist-test-labels-idx2-int")
        self.assertEqual(read_idx_split(self.folder, "test"), (ROWS, [7, 3]))
        other = self.write(idx_bytes((8, 2), rows, value_type=12))
        self.assertRaisesRegex(ValueError, "int32", read_idx, other)

    def test_emnist_is_stood_upright(self) -> None:
        self.write(IMAGES, "emnist-digits-test-images-idx3-ubyte")
        self.write(LABELS, "emnist-digits-test-labels-idx1-ubyte")
        self.assertEqual(read_idx_split(self.folder, "test")[0][0], [0.0, 0.4, 0.2, 1.0])

    def test_two_data_sets_in_one_folder_are_refused(self) -> None:
        self.write(IMAGES, "digits-train-images-idx3-ubyte")
        self.write(IMAGES, "letters-train-images-idx3-ubyte")
        self.assertRaisesRegex(ValueError, "digits-.*letters", read_idx_split, self.folder, "train")

    def test_the_missing_half_is_named(self) -> None:
        path = self.write(IMAGES, "t10k-images-idx3-ubyte")
        self.assertTrue(has_idx_split(self.folder, "test"))
        self.assertFalse(has_idx_split(path, "test"))
        self.assertRaisesRegex(ValueError, "t10k-labels-idx1", read_idx_split, self.folder, "test")

    def test_files_must_fit_each_other(self) -> None:
        cases = [
            (IMAGES, idx_bytes((3,), [1, 2, 3]), "2 images but .* 3 labels"),
            (idx_bytes((2, 1, 4), range(8)), LABELS, "square"),
            (LABELS, LABELS, "square"),
            (IMAGES, IMAGES, "not a list of labels"),
        ]
        for images, labels, cause in cases:
            self.write(images, "train-images-idx3-ubyte")
            self.write(labels, "train-labels-idx1-ubyte")
            self.assertRaisesRegex(ValueError, cause, read_idx_split, self.folder, "train")
