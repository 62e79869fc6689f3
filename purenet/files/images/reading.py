"""Read an image file, whose format is told by its content, as rows of grey."""

from __future__ import annotations

import os
import re

from .jpeg import decode_jpeg
from .planes import as_greys
from .png import decode_png

_DECODERS = {rb"\xff\xd8\xff": decode_jpeg, rb".PNG": decode_png}
_OTHER_FORMATS = {
    "a GIF": rb"GIF8[79]a",
    "a BMP": rb"BM",
    "a WebP": rb"RIFF....WEBP",
    "an AVIF": rb"....ftypavi[fs]",
    "a HEIC": rb"....ftyp(hei|hev|mif1|msf1)",
    "a TIFF": rb"II\*\x00|MM\x00\*",
    "a PDF": rb"%PDF",
    "an SVG": rb".*<svg",
}


class Photo(list[list[float]]):
    """Rows of grey that remember the file's `colours`, for a reader that has learned colours.

    Those are a small copy of the picture: rows of bytes for red, for green and for blue.
    """

    colours: list[list[bytes]]


def read_image(path: str | os.PathLike[str]) -> list[list[float]]:
    """Return a PNG or JPEG image, upright, as rows of grey from 0.0 for black to 1.0 for white.

    A transparent image is laid over white, or over black when its visible pixels are light.
    A JPEG of more than 4.2 megapixels comes back at a half, a quarter or an eighth of its size.
    """
    return read_named_image(path, str(path))


def read_named_image(path: str | os.PathLike[str], name: str) -> list[list[float]]:
    """As `read_image`, with errors that call the file `name`."""
    try:
        with open(path, "rb") as file:
            start = file.read(1000)
            decode = next((d for sign, d in _DECODERS.items() if re.match(sign, start, re.S)), None)
            if not decode:
                raise ValueError(_refusal(start))
            grey, colours, exif = decode(start + file.read())
    except ValueError as problem:
        raise ValueError(f"{name} {problem}") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    photo = Photo(map(as_greys, grey.upright_rows(exif)))
    photo.colours = [plane.upright_rows(exif) for plane in colours or [grey.small()] * 3]
    return photo


def _refusal(start: bytes) -> str:
    for name, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, start, re.S):
            return (
                f"is {name} file, and purenet reads only PNG and JPEG; "
                "open it and save it as PNG, or take a screenshot of it"
            )
    return f"is {'not a PNG or JPEG image' if start else 'empty'}; save the picture as PNG"
