"""What the network is fed: the framed pixels, or maps of which way the strokes' edges face.

Two sevens seldom share pixels, but both have level edges along the top and slanting ones down
the middle. So find which way the ink darkens fastest at each pixel, split that between the two
nearest of eight compass directions, and add each direction up over a coarse grid. Nothing here
is learned.
"""

from __future__ import annotations

from math import sqrt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class ImageSettings(TypedDict):  # seeing.py explains each
        size: int
        frame: str
        fill: float
        features: str


DIRECTION_CELLS = 5  # the side of the coarse grid
DIAGONAL = 1.414  # the length of a step of one across and one down


def picture_channels(settings: ImageSettings) -> int:
    """How many numbers a pixel of the framed picture has."""
    return 3 if settings["features"] == "colours" else 1


def picture_length(settings: ImageSettings) -> int:
    return settings["size"] ** 2 * picture_channels(settings)


def picture_features(settings: ImageSettings, picture: list[float]) -> list[float]:
    """The network's input for one framed picture."""
    if settings["features"] != "directions":
        return picture
    return direction_maps(picture, settings["size"])


def direction_maps(picture: list[float], size: int) -> list[float]:
    """For each cell of the coarse grid, the strength of the edges facing each of 8 ways.

    Directions 0 to 3 are right, left, down and up; 4 to 7 are the diagonals. An arrow (dx, dy) is
    a straight part plus a diagonal part: (3, 1) is 2 to the right and 1.414 down the diagonal.
    """
    # Each pixel is shared between the two nearest cells on each axis; the outer ring is spare.
    places = [(i + 0.5) * DIRECTION_CELLS / size + 0.5 for i in range(size)]
    shares = [(8 * int(place), 1.0 - place % 1.0, place % 1.0) for place in places]
    maps = [[0.0] * (8 * DIRECTION_CELLS + 16) for _ in range(DIRECTION_CELLS + 2)]
    for (row, high, low), (dxs, dys) in zip(shares, edge_slopes(picture, size)):
        upper, lower = maps[row // 8], maps[row // 8 + 1]
        for (cell, left, right), dx, dy in zip(shares, dxs, dys):
            if dx or dy:
                across, down = abs(dx), abs(dy)
                slanted = cell + (4 if dx > 0.0 else 5) + (0 if dy > 0.0 else 2)
                if across > down:
                    straight, a, b = cell + (0 if dx > 0.0 else 1), across - down, down * DIAGONAL
                else:
                    straight, a, b = cell + (2 if dy > 0.0 else 3), down - across, across * DIAGONAL
                upper[straight] += a * high * left
                upper[straight + 8] += a * high * right
                lower[straight] += a * low * left
                lower[straight + 8] += a * low * right
                upper[slanted] += b * high * left
                upper[slanted + 8] += b * high * right
                lower[slanted] += b * low * left
                lower[slanted + 8] += b * low * right
    strengths = [strength for cells in maps[1:-1] for strength in cells[8:-8]]
    usual = sum(strengths) / DIRECTION_CELLS**2 or 1.0
    # The square root evens out bold and faint edges; zeros cost the network nothing.
    return [sqrt(s / usual) if s > 0.01 * usual else 0.0 for s in strengths]


def edge_slopes(picture: list[float], size: int) -> list[tuple[list[float], list[float]]]:
    """For each row, how fast the ink darkens rightward and downward at each pixel.

    Each is the difference across the pixel, averaged 1-2-1 along the edge (Sobel's method).
    """
    wide = size + 1  # the picture as one long row, with a blank pixel between its rows
    long = [0.0] * (wide + 1)
    for at in range(0, size * size, size):
        long += picture[at : at + size] + [0.0]
    long += [0.0] * (wide + 1)
    # Sums over each 2 x 2 block; the four blocks that meet at a pixel then give both slopes.
    blocks = [a + b + c + d for a, b, c, d in zip(long, long[1:], long[wide:], long[wide + 1 :])]
    dxs = [
        b - a + d - c for a, b, c, d in zip(blocks, blocks[1:], blocks[wide:], blocks[wide + 1 :])
    ]
    dys = [
        c - a + d - b for a, b, c, d in zip(blocks, blocks[1:], blocks[wide:], blocks[wide + 1 :])
    ]
    return [(dxs[at : at + size], dys[at : at + size]) for at in range(0, size * wide, wide)]
