"""What the network is fed: the framed pixels, or maps of which way the strokes' edges face.

Two sevens seldom share pixels, but both have level edges along the top and slanting ones down
the middle. So split the gradient at each pixel between the two nearest of eight compass
directions, and pool each direction over a coarse grid. Nothing here is learned.
"""

from __future__ import annotations

from math import sqrt

from .normalize import frame_by_box, frame_upright
from .paper import find_ink, find_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .paper import Grid

    Settings = dict[str, Any]

DIRECTION_CELLS = 5  # the side of the coarse grid


def images_to_features(settings: Settings, images: Iterable[Any]) -> list[list[float]]:
    """The network's input for each image."""
    return [
        picture_features(settings, see_image(settings, image, f"image {number}"))
        for number, image in enumerate(images)
    ]


def see_image(settings: Settings, image: Any, name: str) -> list[float]:
    """The flat, framed picture of one image, which errors call `name`."""
    size, frame, fill = settings["size"], settings["frame"], settings["fill"]
    image = image.tolist() if hasattr(image, "tolist") else image
    grid = image_grid(image, name)
    white = 255.0 if any(max(row[:: 1 + len(row) // 64]) > 2 for row in grid) else 1.0
    if frame != "upright" and len(grid) == size and len(image) == size * size:
        # Such a network trained on rows like this one, just as they were.
        return list(image) if white == 1.0 else [tone / white for tone in image]
    try:
        ink = find_object(grid, white) if frame == "object" else find_ink(grid, white)
    except ValueError as error:
        raise ValueError(f"{name} {error}")
    if frame == "upright":
        return frame_upright(ink, size, fill)
    return frame_by_box(ink, size, fill, frame == "strokes")


def image_grid(image: Any, name: str) -> Grid:
    """An image as checked rows. A flat row is folded into a square.

    >>> image_grid([0, 1, 1, 0], "image 0")
    [[0, 1], [1, 0]]
    """
    if not isinstance(image, (list, tuple)):
        raise TypeError(f"{name} must be a list of rows of greys; pass one image as [image]")
    if image and not hasattr(image[0], "__len__") and not isinstance(image[0], (list, tuple)):
        side = int(sqrt(len(image)) + 0.5)
        if side * side != len(image):
            raise ValueError(
                f"{name} is a flat row of {len(image)} values, which is not a square; "
                "give it as a list of rows, and pass one image as [image]"
            )
        image = [image[at : at + side] for at in range(0, len(image), side)]
    try:
        grid = [row if isinstance(row, list) else list(map(float, row)) for row in image]
        total = sum(map(sum, grid))
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold rows with one number, a grey, for each pixel")
    if not grid or not grid[0]:
        raise ValueError(f"{name} is empty")
    for y, row in enumerate(grid):
        if len(row) != len(grid[0]):
            raise ValueError(f"{name} is ragged: row {y} has {len(row)} greys, not {len(grid[0])}")
    if not abs(total) < 1e30:
        raise ValueError(f"{name} holds NaN or infinity; greys run from 0 to 1, or to 255")
    return grid


def picture_features(settings: Settings, picture: list[float]) -> list[float]:
    """The network's input for one framed picture."""
    if settings["features"] == "pixels":
        return picture
    return direction_maps(picture, settings["size"])


def direction_maps(picture: list[float], size: int) -> list[float]:
    """For each cell of the coarse grid, the strength of the edges facing each of 8 ways."""
    wide = size + 2
    padded = [0.0] * wide
    for at in range(0, size * size, size):
        padded += [0.0] + picture[at : at + size] + [0.0]
    padded += [0.0] * wide
    # Each pixel is shared between the two nearest cells on each axis; the outer ring is spare.
    places = [(i + 0.5) * DIRECTION_CELLS / size + 0.5 for i in range(size)]
    shares = [(int(place), place % 1.0) for place in places]
    stride = 8 * (DIRECTION_CELLS + 2)
    maps = [[0.0] * stride for _ in range(DIRECTION_CELLS + 2)]
    for y, (cell_row, lower) in enumerate(shares):
        above, here, below = [padded[(y + i) * wide : (y + i + 1) * wide] for i in range(3)]
        smooth = [a + b + b + c for a, b, c in zip(above, here, below)]
        rise = [c - a for a, c in zip(above, below)]
        line = [0.0] * stride
        for x, (cell, right) in enumerate(shares):
            dx = smooth[x + 2] - smooth[x]  # Sobel's gradient
            dy = rise[x] + 2.0 * rise[x + 1] + rise[x + 2]
            if dx or dy:
                level, steep = abs(dx), abs(dy)
                if level > steep:
                    axis, straight, slanted = (0 if dx > 0.0 else 1), level - steep, steep * 1.414
                else:
                    axis, straight, slanted = (2 if dy > 0.0 else 3), steep - level, level * 1.414
                diagonal = 8 * cell + (4 if dx > 0.0 else 5) + (0 if dy > 0.0 else 2)
                axis += 8 * cell
                line[axis] += straight - straight * right
                line[axis + 8] += straight * right
                line[diagonal] += slanted - slanted * right
                line[diagonal + 8] += slanted * right
        for row, share in ((cell_row, 1.0 - lower), (cell_row + 1, lower)):
            maps[row] = [a + b * share for a, b in zip(maps[row], line)]
    strengths = [strength for row in maps[1:-1] for strength in row[8:-8]]
    unit = sum(strengths) / 25 or 1.0
    # The square root evens out bold and faint edges; zeros cost the network nothing.
    return [sqrt(s / unit) if s > 0.01 * unit else 0.0 for s in strengths]
