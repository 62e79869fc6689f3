"""Where the windows of a convolution or a pool lie, as places in an image's flat row."""

from __future__ import annotations

from ..checks.arguments import check_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.types import Shape

MAX_PATCH_ENTRIES = 20_000_000


class Windows:
    """`places[p]` lists the entries under window p, by y, then x, then channel; −1 is padding.

    >>> Windows((3, 3, 1), 2, 1, "valid").places
    [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]]
    """

    def __init__(self, shape: Shape, side: int, stride: int, padding: str) -> None:
        if len(shape) != 3:
            raise ValueError(
                f"it needs an image, not a flat row of {shape[0]}: put it before Flatten and "
                "Dense, and give input_shape=(height, width, channels)"
            )
        height, width, channels = shape
        same = check_name(padding, "padding", ("valid", "same")) == "same"
        if not same and side > min(height, width):
            raise ValueError(
                f"a window of {side}x{side} does not fit its {height}x{width} input: "
                "use a smaller window, or fewer layers that shrink the image"
            )
        tops, lefts = [window_starts(length, side, stride, same) for length in (height, width)]
        if len(tops) * len(lefts) * side * side * channels > MAX_PATCH_ENTRIES:
            raise ValueError(
                f"its windows hold over {MAX_PATCH_ENTRIES:,} numbers for each image: "
                "use smaller images or windows, or a longer stride"
            )
        self.down, self.across, self.size = len(tops), len(lefts), height * width * channels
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
        self.made: dict[str, Any] = {}  # what packed/ has worked out from the places

    def regroup(self, channels: int) -> None:
        """Make `places[i]` the i-th pixel of every window, with all of its channels."""
        self.places = [
            [place for window in self.places for place in window[at : at + channels]]
            for at in range(0, len(self.places[0]), channels)
        ]

    def flat_places(self) -> list[int]:
        return [place for window in self.places for place in window]

    def __getstate__(self) -> dict[str, Any]:
        return dict(self.__dict__, made={})  # functions cannot be pickled


def window_starts(length: int, side: int, stride: int, same: bool) -> list[int]:
    """Along one axis. As in Keras, "same" puts any odd row of padding at the far end."""
    if not same:
        return list(range(0, length - side + 1, stride))
    last = (length - 1) // stride * stride
    before = max(0, last + side - length) // 2
    return list(range(-before, last - before + 1, stride))
