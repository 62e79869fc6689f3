"""Convolution: one small Dense layer, used at every place in an image.

A dense unit has a weight for each pixel, so what it learns about a stroke in one corner is of no
use in another. A *filter* is a unit that sees only a small window, and slides over the whole image
with the same weights. Its outputs, one for each of the P places, are a *map* of where its pattern
is. The maps of n filters are the n *channels* of the next layer's image.

An image is still one flat row: by y, then x, then channel. So cut out each window as a row of its
own, a *patch*, and the rest is the Dense equations on m·P rows in place of m.
"""

from __future__ import annotations

from .checks.arguments import check_count, no_others
from .checks.shapes import check_image, check_window_count, size_of
from .layers import Dense, Layer
from .matrix import add_patches, largest, patches, reshaped, to_largest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .checks.types import Rows, Shape, Vector


class Windows:
    """`places[p]` lists the entries under window p, by y, then x, then channel; −1 is padding.

    >>> Windows((3, 3, 1), 2, 1, "valid").places
    [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]]
    """

    def __init__(self, shape: Shape, side: int, stride: int, padding: str) -> None:
        height, width, channels = check_image(shape, side, padding)
        tops, lefts = [window_starts(length, side, stride, padding) for length in (height, width)]
        self.down, self.across, self.size = len(tops), len(lefts), height * width * channels
        check_window_count(self.down * self.across * side * side * channels)
        self.places = [
            [
                (y * width + x) * channels + c if 0 <= y < height and 0 <= x < width else -1
                for y in range(top, top + side)
                for x in range(left, left + side)
                for c in range(channels)
            ]
            for top in tops
            for left in lefts
        ]

    def regroup(self, channels: int) -> None:
        """Make `places[i]` the i-th pixel of every window, with all of its channels."""
        self.places = [
            [place for window in self.places for place in window[at : at + channels]]
            for at in range(0, len(self.places[0]), channels)
        ]


def window_starts(length: int, side: int, stride: int, padding: str) -> list[int]:
    """Along one axis. As in Keras, "same" puts any odd row of padding at the far end."""
    if padding == "valid":
        return list(range(0, length - side + 1, stride))
    last = (length - 1) // stride * stride
    before = max(0, last + side - length) // 2
    return list(range(-before, last - before + 1, stride))


class Conv2D(Dense):
    """Filters of size×size pixels, `stride` pixels apart. Padding "same" adds a border of zeros.

    W has a row for each number in a patch (size·size·channels), and a column for each filter.
    """

    def __init__(
        self,
        filters: int,
        size: int = 3,
        activation: str | Layer | None = None,
        stride: int = 1,
        padding: str = "valid",
        **others: object,
    ) -> None:
        no_others("Conv2D", others)
        Dense.__init__(self, filters, activation)
        self.size, self.stride = check_count(size, "size"), check_count(stride, "stride")
        self.padding = padding

    def connect(self, shape: Shape) -> Shape:
        self.windows = Windows(shape, self.size, self.stride, self.padding)
        Dense.connect(self, (self.size * self.size * shape[2],))
        return self.windows.down, self.windows.across, self.units

    def forward(self, x: Rows) -> Rows:
        z = Dense.forward(self, patches(x, self.windows))  # a row for each patch
        return reshaped(z, len(self.windows.places) * self.units)  # a row for each image

    def backward(self, x: Rows, z: Rows, dz: Rows) -> Rows:
        d_patches = Dense.backward(self, x, z, reshaped(dz, self.units))
        return add_patches(d_patches, self.windows)  # a pixel answers for every patch it is in

    def gradients(self, x: Rows, dz: Rows) -> tuple[Rows, Vector]:
        return Dense.gradients(self, patches(x, self.windows), reshaped(dz, self.units))


class MaxPool2D(Layer):
    """Keeps the largest of each size×size square of a map: that a pattern is there, not just where.

    Only that pixel reaches the loss, so it gets all of the gradient.
    """

    def __init__(self, size: int = 2, **others: object) -> None:
        no_others("MaxPool2D", others)
        self.size = check_count(size, "size")

    def connect(self, shape: Shape) -> Shape:
        self.windows = Windows(shape, self.size, self.size, "valid")
        self.windows.regroup(shape[2])  # a row of all the squares' first pixels, then the second...
        return self.windows.down, self.windows.across, shape[2]

    def forward(self, x: Rows) -> Rows:
        return largest(patches(x, self.windows), self.size**2)

    def backward(self, x: Rows, a: Rows, da: Rows) -> Rows:
        return add_patches(to_largest(patches(x, self.windows), self.size**2, da), self.windows)


class Flatten(Layer):
    """Forgets that its input is an image. The row is flat already, so no number moves."""

    def connect(self, shape: Shape) -> Shape:
        return (size_of(shape),)

    def backward(self, x: Rows, a: Rows, da: Rows) -> Rows:
        return da
