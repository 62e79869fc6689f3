"""From a user's image to the small framed picture that a network is shown, by its settings.

size      the side of that picture
frame     "upright": centred, sized and straightened by its moments (rendered digits)
          "strokes": sized by its box and centred by its mass (MNIST)
          "drawing": the same for all the ink together, lines and boxes included (symbols)
          "object":  sized and centred by its box, greys kept (Fashion-MNIST)
          "whole":   the whole image, only resized (photographs)
fill      the share of the side that the ink spans
features  "pixels" or "directions"; or, for an object or a whole image, "colours"
"""

from __future__ import annotations

from .colour import frame_colours, grey_grid
from .features import picture_features
from .page.grids import grid_sides, middle_value, white_level
from .page.normalize import frame_by_box, frame_upright, frame_whole
from .page.paper import find_object
from .page.pieces import even_pen, join_pieces, main_character
from .page.writing import find_writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .features import ImageSettings
    from .page.grids import Grid, Image

WRITING_FRAMES = ("upright", "strokes")
FRAMES = WRITING_FRAMES + ("drawing", "object", "whole")


def images_to_features(settings: ImageSettings, images: Iterable[Image]) -> list[list[float]]:
    """The network's input for each image."""
    return [
        picture_features(settings, see_image(settings, image, f"image {number}"))
        for number, image in enumerate(images)
    ]


def see_image(settings: ImageSettings, image: Image, name: str) -> list[float]:
    """The flat, framed picture of one image, which errors call `name`."""
    grid = grey_grid(image, name)
    try:
        return see_grid(settings, grid, image)
    except ValueError as error:
        raise ValueError(f"{name} {error}")


def see_grid(settings: ImageSettings, grid: Grid, image: Image) -> list[float]:
    """The framed picture of an image, whose `grey_grid` is given."""
    frame, white = settings["frame"], white_level(grid)
    if settings["features"] == "colours":
        return frame_colours(image, settings["size"], settings["fill"] if frame == "object" else 0)
    if is_framed(settings, grid):
        return [tone / white for row in grid for tone in row]
    if frame == "whole":
        return [tone / white for tone in frame_whole(grid, settings["size"])]
    if frame == "object":
        return frame_ink(settings, find_object(grid, white))
    pieces = find_writing(grid, frame != "drawing").pieces
    if frame == "drawing":
        piece = join_pieces([piece for piece in pieces if piece.mass > pieces[0].mass / 25])
    else:
        piece = main_character(pieces)
    return frame_ink(settings, even_pen(piece))


def frame_ink(settings: ImageSettings, ink: Grid) -> list[float]:
    size, frame, fill = settings["size"], settings["frame"], settings["fill"]
    if frame == "upright":
        return frame_upright(ink, size, fill)
    return frame_by_box(ink, size, fill, frame in ("strokes", "drawing"))


def is_framed(settings: ImageSettings, grid: Grid) -> bool:
    """Is this like the rows of an IDX file, which such a network trained on just as they were?"""
    size, frame = settings["size"], settings["frame"]
    if frame in ("upright", "drawing") or len(grid) != size or len(grid[0]) != size:
        return False
    if frame == "whole" or has_light_border(grid):
        return frame == "whole"
    peak = max(map(max, grid))
    if frame == "object" or not peak:
        return True
    if min(map(min, grid)) > 0.1 * peak:  # the paper is not black
        return False
    rows, columns = [
        [i for i, a in enumerate(g) if max(a) > 0.1 * peak] for g in (grid, zip(*grid))
    ]
    length = 1 + max(rows[-1] - rows[0], columns[-1] - columns[0])
    off_centre = max([abs(inked[0] + inked[-1] + 1 - size) / 2 for inked in (rows, columns)])
    return length > 0.6 * settings["fill"] * size and off_centre < 0.2 * size


def has_light_border(grid: Grid) -> bool:
    """Are the corners and half of the border about as light as the picture gets?"""
    low, high = min(map(min, grid)), max(map(max, grid))
    sides = grid_sides(grid, 0)
    corners = [sides[0][0], sides[0][-1], sides[1][0], sides[1][-1]]
    usual = min(middle_value(corners, 0.25), middle_value([t for side in sides for t in side], 0.6))
    return usual > high - 0.1 * (high - low)
