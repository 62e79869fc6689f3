"""Folders of pictures, with a subfolder for each class."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Union

from .reading import read_named_image

ClassName = Union[int, str]

# Formats that cannot be read are listed too, so that such a file is named and not passed over.
_SUFFIXES = {".png", ".jpg", ".jpeg", ".jpe", ".jfif"}
_SUFFIXES |= {".gif", ".bmp", ".webp", ".avif", ".heic", ".heif", ".tif", ".tiff"}
_SPLIT_FOLDERS = {"train": ("train", "training"), "test": ("test", "testing", "val", "validation")}


class ImageFiles(Sequence[list[list[float]]]):
    """Images that are read one at a time, when they are asked for. `paths` are their files.

    Messages use their `names`, which leave out the folders above the data: reports get mailed.
    """

    def __init__(self, paths: list[Path], names: list[str]) -> None:
        self.paths, self.names = paths, names

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, place: int | slice) -> Any:
        if isinstance(place, slice):
            return ImageFiles(self.paths[place], self.names[place])
        return read_named_image(self.paths[place], self.names[place])

    def picked(self, numbers: list[int]) -> ImageFiles:
        return ImageFiles([self.paths[n] for n in numbers], [self.names[n] for n in numbers])


def read_image_folder(folder: str | os.PathLike[str]) -> tuple[ImageFiles, list[ClassName]]:
    """The images in a folder's subfolders, and as each one's label, the name of its subfolder.

    The labels are numbers if all the names are.
    """
    found = [(path, sub.name) for sub in _subfolders(folder) for path in pictures_in(sub)]
    if not found:
        raise ValueError(
            f"{folder} has no IDX files, and no pictures in subfolders: put each class's "
            "PNG or JPEG files in a subfolder with the name of the class"
        )
    are_numbers = all(name.isdecimal() and str(int(name)) == name for _, name in found)
    labels: list[ClassName] = [int(name) if are_numbers else name for _, name in found]
    paths, top = [path for path, _ in found], os.path.basename(os.path.abspath(folder))
    return ImageFiles(paths, [str(top / path.relative_to(folder)) for path in paths]), labels


def pictures_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The picture files in a folder and below it, in order of name."""
    found: list[Path] = []
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_visible, folders))
        paths = [Path(place, name) for name in sorted(filter(_is_visible, names))]
        found += [path for path in paths if path.suffix.lower() in _SUFFIXES]
    return found


def split_folder(folder: str | os.PathLike[str], split: str) -> Path | None:
    """The subfolder for "train" or "test", unless there is none or it is a class of that name."""
    subfolders = {entry.name.lower(): entry for entry in _subfolders(folder)}
    for name in _SPLIT_FOLDERS[split]:
        if name in subfolders and _subfolders(subfolders[name]):
            return subfolders[name]
    return None


def _subfolders(folder: str | os.PathLike[str]) -> list[Path]:
    return sorted(
        path for path in Path(folder).iterdir() if path.is_dir() and _is_visible(path.name)
    )


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name != "__MACOSX"
