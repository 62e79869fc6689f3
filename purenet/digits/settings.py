"""Checking a reader's settings, and choosing them to suit a user's images."""

from __future__ import annotations

from ..checks.arguments import check_name
from .features import DIRECTION_CELLS
from .page.grids import image_grid, stroke_width, trim_grid
from .seeing import FRAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .features import ImageSettings
    from .page.grids import Image

PICTURE_FRAMES = ("upright", "drawing", "object", "whole")
PICTURE_WAYS = [  # frame, size and features; the earlier cope better with a change of place or size
    ("drawing", 20, "directions"),
    ("object", 16, "colours"),
    ("object", 20, "pixels"),
    ("whole", 16, "colours"),
    ("whole", 20, "pixels"),
]


def check_reader_settings(settings: object) -> int:
    """The number of features that sound settings give; ValueError for any others."""
    keys = {"size", "frame", "fill", "features"}
    if not isinstance(settings, dict) or set(settings) != keys:
        raise ValueError("image settings must be a dict of size, frame, fill and features")
    size, fill = settings["size"], settings["fill"]
    kinds = ["pixels", "directions"] + ["colours"] * (settings["frame"] in ("object", "whole"))
    for key, is_sound, wanted in (
        ("size", isinstance(size, int) and 2 <= size <= 512, "a whole number from 2 to 512"),
        ("frame", settings["frame"] in FRAMES, f"one of {', '.join(FRAMES)}"),
        ("fill", isinstance(fill, (int, float)) and 0.1 <= fill <= 1, "from 0.1 to 1"),
        ("features", settings["features"] in kinds, " or ".join(kinds)),
    ):
        if not is_sound or isinstance(settings[key], bool):
            raise ValueError(f"the image setting {key} must be {wanted}")
    if settings["features"] == "directions":
        return 8 * DIRECTION_CELLS**2
    return int(size * size * (3 if settings["features"] == "colours" else 1))


def settings_for_rows(rows: Sequence[Image]) -> ImageSettings:
    """Settings that frame new images as these square training images are framed."""
    if not len(rows):
        raise ValueError("there are no images to take the settings from")
    lengths, widths, lit = [], [], 0
    for number in range(0, len(rows), 1 + len(rows) // 200):
        grid = image_grid(rows[number], f"image {number}")
        peak = max(map(max, grid))
        if peak > 0:
            lit += min(grid[0][0], grid[0][-1], grid[-1][0], grid[-1][-1]) > 0.05 * peak
            ink = trim_grid([[float(tone > 0.05 * peak) for tone in row] for row in grid])
            lengths.append(max(len(ink), len(ink[0])))
            widths.append(stroke_width(ink) / lengths[-1])
    if not lengths:
        raise ValueError("the images are blank")
    middle = len(lengths) // 2
    settings: ImageSettings = {
        "size": len(grid),
        # Three quarters must be thin, since even among clothes half are: sandals, trousers.
        "frame": "strokes" if sorted(widths)[3 * len(widths) // 4] < 0.3 else "object",
        "fill": max(0.1, sorted(lengths)[middle] / len(grid)),
        "features": "pixels",
    }
    if 2 * lit > len(lengths):  # they are not light shapes on black
        settings["frame"] = "whole"
    check_reader_settings(settings)
    return settings


def candidate_settings(frame: str | None) -> list[ImageSettings]:
    """The ways to frame photos and scans that are worth a trial: all, or those of this frame."""
    if frame is not None:
        check_name(frame, "frame", PICTURE_FRAMES)
    ways = [("upright", 20, "directions")] if frame == "upright" else PICTURE_WAYS
    return [
        {"size": size, "frame": name, "fill": 0.9, "features": features}
        for name, size, features in ways
        if frame in (None, name)
    ]
