"""Read IDX, the format that MNIST and its relatives come in.

A file is a short header and then every value, a byte each, with nothing in between:

    0, 0, type, number of dimensions      4 bytes
    the size of each dimension            4 bytes each, big-endian: 60000, 28, 28
    the values                            image after image, row after row

The work is in holding them. MNIST's 55 million pixels would take 1.8 GB as separate floats, but
a byte has only 256 values, so all rows point into one table and a pixel costs one pointer. The
command line keeps them as bytes.
"""

from __future__ import annotations

import gzip
import math
import os
import re
import struct
import zlib
from collections import deque
from io import BufferedIOBase
from pathlib import Path
from typing import Any

from .planes import as_greys

MAX_VALUES = 250_000_000  # 2 GB as lists, and five times MNIST's training set
MAX_ITEMS = 2_000_000

_UNSIGNED_BYTE, _INT32 = 0x08, 0x0C
_OTHER_TYPES = {9: "signed bytes", 11: "int16", 12: "int32", 13: "float32", 14: "float64"}
_BLOCK_BYTES = 1 << 14
_SPLIT_NAMES = {"train": "train", "test": "t10k|test"}
_REMEDY = "download or copy the file again"


def read_idx(path: str | os.PathLike[str]) -> list[Any]:
    """Return the integer labels in a file, or one flat row of 0-1 floats for each of its images.

    The file may be gzipped.
    """
    shape, blocks = _read_file(path)
    return _labels(blocks) if len(shape) == 1 else _floats(_rows(blocks, math.prod(shape[1:])))


def read_idx_split(
    folder: str | os.PathLike[str], split: str
) -> tuple[list[list[float]], list[int]]:
    """Return the images and labels of the "train" or "test" split of an MNIST-style folder."""
    images, labels = read_idx_bytes(folder, split)
    return _floats(images), labels


def read_idx_bytes(folder: str | os.PathLike[str], split: str) -> tuple[list[bytes], list[int]]:
    """As `read_idx_split`, with each image as `bytes`."""
    images_path = _only_file(folder, split, "images")
    labels_path = _only_file(folder, split, "labels")
    labels_shape, labels = _read_file(labels_path)
    shape, pixels = _read_file(images_path)
    if len(labels_shape) != 1:
        raise ValueError(f"{labels_path} holds {_sizes(labels_shape)} values, not a list of labels")
    if len(shape) != 3 or shape[1] != shape[2]:
        raise ValueError(
            f"{images_path} holds {_sizes(shape)} values; "
            "it should hold square grey images, such as 60000 x 28 x 28"
        )
    if shape[0] != labels_shape[0]:
        raise ValueError(
            f"{images_path} holds {shape[0]:,} images but {labels_path.name} holds "
            f"{labels_shape[0]:,} labels; use two files from the same split of one data set"
        )
    images = _rows(pixels, shape[1] * shape[2])
    if images_path.name.lower().startswith("emnist-"):
        side = shape[1]  # EMNIST alone stores its images column after column
        for number, image in enumerate(images):
            images[number] = b"".join(image[column::side] for column in range(side))
    return images, _labels(labels)


def has_idx_split(folder: str | os.PathLike[str], split: str) -> bool:
    """Tell whether the folder has a file of this split. `read_idx_split` names a missing half."""
    return os.path.isdir(folder) and any(
        _find_files(folder, split, kind) for kind in ("images", "labels")
    )


def _find_files(folder: str | os.PathLike[str], split: str, kind: str) -> dict[str, Path]:
    """Find a split's "images" or "labels": one file for each prefix, such as "emnist-digits-"."""
    if split not in _SPLIT_NAMES:
        raise ValueError(f"split must be 'train' or 'test', not {split!r}")
    ending = r"idx\d[-_.](?:ubyte|int)(?:\.gz)?"
    spelling = rf"(\w.*[-_.])?(?:{_SPLIT_NAMES[split]})[-_]{kind}[-_.]{ending}"
    found: dict[str, Path] = {}
    for entry in sorted(Path(folder).iterdir()):  # so a plain file comes before its gzipped twin
        match = re.fullmatch(spelling, entry.name.lower())
        if match:
            # Kaggle's archives wrap each file in a folder of the same name.
            for path in sorted(entry.iterdir()) if entry.is_dir() else [entry]:
                if path.is_file() and re.fullmatch(spelling, path.name.lower()):
                    found.setdefault(match[1] or "", path)
    return found


def _only_file(folder: str | os.PathLike[str], split: str, kind: str) -> Path:
    paths = list(_find_files(folder, split, kind).values())
    if not paths:
        stem = "train" if split == "train" else "t10k"
        name = f"{stem}-{kind}-idx{3 if kind == 'images' else 1}-ubyte"
        raise ValueError(f"{folder} has no {split} {kind}: add {name} or {name}.gz")
    if len(paths) > 1:
        names = ", ".join(path.name for path in paths)
        raise ValueError(f"{folder} mixes data sets ({names}); give each a folder of its own")
    return paths[0]


def _read_file(path: str | os.PathLike[str]) -> tuple[tuple[int, ...], deque[bytes]]:
    """Return a file's shape and its values, once the two are known to agree."""
    with open(path, "rb") as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        try:
            shape, value_type = _read_header(stream)
            if value_type == _INT32:
                return shape[:1], _first_column(_read_blocks(stream, (*shape, 4)), shape[1])
            return shape, _read_blocks(stream, shape)
        except EOFError:
            raise ValueError(f"{path} is cut off; {_REMEDY}") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(f"{path} is a damaged gzip file ({error}); {_REMEDY}") from None
        except ValueError as problem:
            raise ValueError(f"{path} {problem}") from None


def _read_header(stream: BufferedIOBase) -> tuple[tuple[int, ...], int]:
    zeros, value_type, dimensions = _unpack(">HBB", stream)
    if zeros or not dimensions or value_type not in (_UNSIGNED_BYTE, *_OTHER_TYPES):
        raise ValueError("is not an IDX file; expected one like MNIST's train-images-idx3-ubyte")
    if value_type != _UNSIGNED_BYTE and (value_type, dimensions) != (_INT32, 2):
        raise ValueError(f"holds {_OTHER_TYPES[value_type]}; convert them to unsigned bytes")
    shape = _unpack(f">{dimensions}I", stream)
    if 0 in shape:
        raise ValueError(f"is empty: its header gives the shape {_sizes(shape)}; {_REMEDY}")
    if shape[0] > MAX_ITEMS or math.prod(shape) > MAX_VALUES:
        raise ValueError(
            f"claims {_sizes(shape)} values, past the limit of {MAX_ITEMS:,} items and "
            f"{MAX_VALUES:,} values; if that is right use a part of it, and if not {_REMEDY}"
        )
    return shape, value_type


def _unpack(layout: str, stream: BufferedIOBase) -> tuple[int, ...]:
    try:
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))
    except struct.error:
        raise EOFError from None


def _read_blocks(stream: BufferedIOBase, shape: tuple[int, ...]) -> deque[bytes]:
    """Read the values in blocks of whole items, and at most one byte more than was promised."""
    item_bytes = math.prod(shape[1:])
    block_bytes = item_bytes * math.ceil(_BLOCK_BYTES / item_bytes)
    blocks: deque[bytes] = deque()
    missing = math.prod(shape)
    while block := stream.read(min(block_bytes, missing)):
        blocks.append(block)
        missing -= len(block)
    promise = f"the {_sizes(shape)} values that its header promises"
    if missing:
        raise ValueError(f"is cut off: it lacks {missing:,} of {promise}; {_REMEDY}")
    if stream.read(1):
        raise ValueError(f"holds more than {promise}; {_REMEDY}")
    return blocks


def _first_column(blocks: deque[bytes], columns: int) -> deque[bytes]:
    """QMNIST's labels: a row of eight int32 for each image, with its class first."""
    labels = [label for (label,) in struct.iter_unpack(f">I{4 * columns - 4}x", b"".join(blocks))]
    if columns != 8 or max(labels) > 255:
        raise ValueError("holds int32, and is not QMNIST's labels; convert them to unsigned bytes")
    return deque([bytes(labels)])


def _labels(blocks: deque[bytes]) -> list[int]:
    return list(b"".join(blocks))


def _rows(blocks: deque[bytes], width: int) -> list[bytes]:
    """Cut the blocks into rows, letting go of each once it is used."""
    rows: list[bytes] = []
    while blocks:
        block = blocks.popleft()
        rows += [block[start : start + width] for start in range(0, len(block), width)]
    return rows


def _floats(rows: list[Any]) -> list[list[float]]:
    """In place, so that the bytes and the floats are never both held whole."""
    for number, row in enumerate(rows):
        rows[number] = as_greys(row)
    return rows


def _sizes(shape: tuple[int, ...]) -> str:
    return " x ".join(map(str, shape[:5])) + (" x ..." if shape[5:] else "")
