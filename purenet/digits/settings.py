"""Checking a reader's settings, and choosing them to suit a user's images."""

from __future__ import annotations

from .features import DIRECTION_CELLS
from .page.grids import grid_sides, image_grid, middle_value, shrink_grid, stroke_width, trim_grid
from .page.writing import find_writing
from .seeing import FRAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .features import ImageSettings
    from .page.grids import Grid, Image


def check_reader_settings(settings: object) -> int:
    """The number of features that sound settings give; ValueError for any others."""
    keys = {"size", "frame", "fill", "features"}
    if not isinstance(settings, dict) or set(settings) != keys:
        raise ValueError("image settings must be a dict of size, frame, fill and features")
    size, fill = settings["size"], settings["fill"]
    for key, is_sound, wanted in (
        ("size", isinstance(size, int) and 2 <= size <= 512, "a whole number from 2 to 512"),
        ("frame", settings["frame"] in FRAMES, f"one of {', '.join(FRAMES)}"),
        ("fill", isinstance(fill, (int, float)) and 0.1 <= fill <= 1, "from 0.1 to 1"),
        ("features", settings["features"] in ("pixels", "directions"), "pixels or directions"),
    ):
        if not is_sound or isinstance(settings[key], bool):
            raise ValueError(f"the image setting {key} must be {wanted}")
    return int(size * size if settings["features"] == "pixels" else 8 * DIRECTION_CELLS**2)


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


def settings_for_frame(frame: str) -> ImageSettings:
    features = "directions" if frame == "drawing" else "pixels"
    return {"size": 20, "frame": frame, "fill": 0.9, "features": features}


def frame_for_picture(grid: Grid) -> str:
    """Is this a drawing in strokes, an object on an even background, or to be taken whole?"""
    small = shrink_grid(grid, 1 + min(len(grid), len(grid[0])) // 48)
    tones = [tone for row in small for tone in row]
    span = max(tones) - min(tones)
    steps = [abs(a - b) for row in small for a, b in zip(row, row[2:])] or [0.0]
    rim = [tone for side in grid_sides(small, 0) for tone in side]
    is_even = middle_value(rim, 0.7) - middle_value(rim, 0.1) <= 0.05 * span
    if not is_even and middle_value(steps) > 0.05 * span:
        return "whole"
    try:
        main = find_writing(grid, False).pieces[0]
        is_drawn = main.pen() < 0.22 * main.length
    except ValueError:
        is_drawn = False
    return "drawing" if is_drawn else "object" if is_even else "whole"
