"""Pictures in colour. A framed one is flat, as a grey one is, with red, green and blue in turn.

An image has colours if it is rows of (red, green, blue) pixels, or if `read_image` gave it.
"""

from __future__ import annotations

from .page.grids import grid_sides, image_grid, middle_value
from .page.normalize import frame_whole
from .page.paper import BLANK_IMAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .page.grids import Grid, Image

NO_COLOURS = (
    "has only greys, but this reader has learned colours: give it what read_image returns, "
    "or rows of (red, green, blue) pixels"
)
FAINTEST_COLOUR = 0.05  # a smaller difference is a camera's noise


def grey_grid(image: Image, name: str) -> Grid:
    """Any image as checked rows of grey. Colours are weighed as the eye does."""
    if isinstance(image, bytes):
        return image_grid([byte / 255 for byte in image], name)
    if not has_colour_pixels(image):
        return image_grid(image, name)
    rows = image.tolist() if hasattr(image, "tolist") else image
    try:
        greys = [[0.299 * r + 0.587 * g + 0.114 * b for r, g, b in row] for row in rows]
    except (TypeError, ValueError):
        raise TypeError(f"{name} must hold a grey, or red, green and blue, for each pixel")
    return image_grid(greys, name)


def has_colour_pixels(image: Image) -> bool:
    try:
        return not isinstance(image[0][0], str) and len(image[0][0]) > 0
    except (TypeError, IndexError, KeyError):
        return False


def colour_planes(image: Image) -> list[Grid]:
    """A grid each of red, green and blue, from 0 to 1."""
    if hasattr(image, "colours"):
        planes, white = image.colours, 255.0
    elif has_colour_pixels(image):
        rows = image.tolist() if hasattr(image, "tolist") else image
        planes = [[[pixel[c] for pixel in row] for row in rows] for c in range(3)]
        white = 255.0 if max([max(map(max, plane)) for plane in planes]) > 2 else 1.0
    else:
        raise ValueError(NO_COLOURS)
    return [[[tone / white for tone in row] for row in plane] for plane in planes]


def frame_colours(image: Image, size: int, fill: float) -> list[float]:
    """The thing in an image, sized to `fill` a share of the side; or for 0, the whole image."""
    planes = colour_planes(image)
    framed = [
        frame_whole(plane, size) for plane in (crop_to_thing(planes, fill) if fill else planes)
    ]
    return [tone for pixel in zip(*framed) for tone in pixel]


def crop_to_thing(planes: list[Grid], fill: float) -> list[Grid]:
    """A square around all that differs from the colour of the rim, which also pads it."""
    rims = [middle_value([tone for side in grid_sides(p, 0) for tone in side]) for p in planes]
    red, green, blue = rims
    gaps = [
        [abs(r - red) + abs(g - green) + abs(b - blue) for r, g, b in zip(*rows)]
        for rows in zip(*planes)
    ]
    peak = max(map(max, gaps))
    if peak < FAINTEST_COLOUR:
        raise ValueError(BLANK_IMAGE)
    inked = [[i for i, a in enumerate(g) if max(a) > peak / 4] for g in (gaps, zip(*gaps))]
    side = round(max([places[-1] + 1 - places[0] for places in inked]) / fill)
    top, left = [(places[0] + places[-1] + 1 - side) // 2 for places in inked]
    height, width = len(gaps), len(gaps[0])
    return [
        [
            [
                p[y][x] if 0 <= y < height and 0 <= x < width else rim
                for x in range(left, left + side)
            ]
            for y in range(top, top + side)
        ]
        for p, rim in zip(planes, rims)
    ]


def is_colourful(picture: list[float]) -> bool:
    pixels = zip(picture[0::3], picture[1::3], picture[2::3])
    return any(max(pixel) - min(pixel) > FAINTEST_COLOUR for pixel in pixels)
