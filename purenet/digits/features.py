"""What the network is fed: the framed pixels, or maps of which way the strokes' edges face.

Two sevens seldom share pixels, but both have level edges along the top and slanting ones down
the middle. So find which way the ink darkens fastest at each pixel, split that between the two
nearest of eight compass directions, and add each direction up over a coarse grid. Nothing here
is learned.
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
DIAGONAL = 1.414  # the length of a step of one across and one down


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
    # Each pixel is shared between the two nearest cells on each axis; the outer ring is spare.
    places = [(i + 0.5) * DIRECTION_CELLS / size + 0.5 for i in range(size)]
    shares = [(int(place), place % 1.0) for place in places]
    stride = 8 * (DIRECTION_CELLS + 2)
    maps = [[0.0] * stride for _ in range(DIRECTION_CELLS + 2)]
    for (cell_row, lower), (dxs, dys) in zip(shares, edge_slopes(picture, size)):
        line = [0.0] * stride
        for (cell, right), dx, dy in zip(shares, dxs, dys):
            if dx or dy:
                for direction, strength in nearest_directions(dx, dy):
                    at = 8 * cell + direction
                    line[at] += strength - strength * right
                    line[at + 8] += strength * right
        for row, share in ((cell_row, 1.0 - lower), (cell_row + 1, lower)):
            maps[row] = [a + b * share for a, b in zip(maps[row], line)]
    strengths = [strength for row in maps[1:-1] for strength in row[8:-8]]
    usual = sum(strengths) / DIRECTION_CELLS**2 or 1.0
    # The square root evens out bold and faint edges; zeros cost the network nothing.
    return [sqrt(s / usual) if s > 0.01 * usual else 0.0 for s in strengths]


def edge_slopes(picture: list[float], size: int) -> list[tuple[list[float], list[float]]]:
    """For each row, how fast the ink darkens rightward and downward at each pixel.

    Each is the difference across the pixel, averaged 1-2-1 along the edge (Sobel's method).
    """
    blank = [[0.0] * (size + 2)]
    rows = blank + [[0.0] + picture[y * size : (y + 1) * size] + [0.0] for y in range(size)] + blank
    slopes = []
    for above, here, below in zip(rows, rows[1:], rows[2:]):
        smooth = [a + b + b + c for a, b, c in zip(above, here, below)]
        rise = [c - a for a, c in zip(above, below)]
        dxs = [right - left for left, right in zip(smooth, smooth[2:])]
        slopes.append((dxs, [a + 2.0 * b + c for a, b, c in zip(rise, rise[1:], rise[2:])]))
    return slopes


def nearest_directions(dx: float, dy: float) -> tuple[tuple[int, float], tuple[int, float]]:
    """An arrow as a straight part plus a diagonal part, each as (direction, length).

    Directions 0 to 3 are right, left, down and up; 4 to 7 are the diagonals.

    >>> nearest_directions(3.0, 1.0)
    ((0, 2.0), (4, 1.414))
    """
    across, down = abs(dx), abs(dy)
    diagonal = (4 if dx > 0.0 else 5) + (0 if dy > 0.0 else 2)
    if across > down:
        return (0 if dx > 0.0 else 1, across - down), (diagonal, down * DIAGONAL)
    return (2 if dy > 0.0 else 3, down - across), (diagonal, across * DIAGONAL)
