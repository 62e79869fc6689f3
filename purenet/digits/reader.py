"""A network together with the way its pictures are prepared, so that it can read any image.

The settings are plain data, saved beside the weights:

    size      the side of the picture that the network sees
    frame     "upright": centred, sized and straightened by its moments (rendered digits)
              "strokes": sized by its box and centred by its mass (MNIST)
              "object":  sized and centred by its box, greys kept (Fashion-MNIST)
    fill      the share of the side that the ink spans
    features  "pixels" or "directions"
"""

from __future__ import annotations

from ..matrix import argmax
from ..metrics import accuracy
from ..network import MLP
from .features import DIRECTION_CELLS, image_grid, picture_features, see_image
from .paper import stroke_width, trim_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from .features import Settings


class DigitReader:
    """Reads one digit from each image: rows of greys of any size, or a flat square row."""

    def __init__(self, net: MLP, settings: Settings) -> None:
        if not isinstance(net, MLP):
            raise TypeError("net must be an MLP")
        width = check_reader_settings(settings)
        if len(net.weights[0]) != width:
            raise ValueError(
                f"these settings give {width} features, but the network takes {len(net.weights[0])}"
            )
        self.net = net
        self.settings = dict(settings)
        self.about: dict[str, Any] = {}  # saved with the model; the command line keeps notes here
        self.classes_ = list(range(len(net.biases[-1])))

    def see(self, image: Any) -> list[float]:
        """The flat size x size picture that the network is shown for `image`."""
        return see_image(self.settings, image, "the image")

    def judge(self, picture: list[float]) -> list[float]:
        """The probability of each class, for a picture that `see` gave."""
        return self.net.predict([picture_features(self.settings, picture)])[0]

    def predict_proba(self, images: Iterable[Any]) -> list[list[float]]:
        """For each image, the probability of each class."""
        answers, batch = [], []
        for number, image in enumerate(images):
            picture = see_image(self.settings, image, f"image {number}")
            batch.append(picture_features(self.settings, picture))
            if len(batch) == 200:  # a batch at a time, so that memory stays flat
                answers += self.net.predict(batch)
                batch = []
        return answers + self.net.predict(batch) if batch else answers

    def predict(self, images: Iterable[Any]) -> list[int]:
        """For each image, the likeliest class."""
        return [argmax(row) for row in self.predict_proba(images)]

    def score(self, images: Iterable[Any], labels: Sequence[int]) -> float:
        """The share of the images that are read as their labels."""
        return accuracy(labels, self.predict(images))


def check_reader_settings(settings: Any) -> int:
    """The number of features that sound settings give; ValueError for any others."""
    keys = {"size", "frame", "fill", "features"}
    if not isinstance(settings, dict) or set(settings) != keys:
        raise ValueError("image settings must be a dict of size, frame, fill and features")
    size, fill = settings["size"], settings["fill"]
    for key, is_sound, wanted in (
        ("size", isinstance(size, int) and 2 <= size <= 512, "a whole number from 2 to 512"),
        (
            "frame",
            settings["frame"] in ("upright", "strokes", "object"),
            "upright, strokes or object",
        ),
        ("fill", isinstance(fill, (int, float)) and 0.1 <= fill <= 1, "from 0.1 to 1"),
        ("features", settings["features"] in ("pixels", "directions"), "pixels or directions"),
    ):
        if not is_sound or isinstance(settings[key], bool):
            raise ValueError(f"the image setting {key} must be {wanted}")
    return int(size * size if settings["features"] == "pixels" else 8 * DIRECTION_CELLS**2)


def settings_for_images(rows: Sequence[Any]) -> Settings:
    """Settings that frame new images as these flat, square training rows are framed."""
    if not len(rows):
        raise ValueError("there are no images to take the settings from")
    lengths, widths = [], []
    for number in range(0, len(rows), 1 + len(rows) // 200):
        grid = image_grid(list(rows[number]), f"image {number}")
        peak = max(map(max, grid))
        if peak > 0:
            ink = trim_grid([[float(tone > 0.05 * peak) for tone in row] for row in grid])
            lengths.append(max(len(ink), len(ink[0])))
            widths.append(stroke_width(ink) / lengths[-1])
    if not lengths:
        raise ValueError("the images are blank")
    middle = len(lengths) // 2
    settings = {
        "size": len(grid),
        "frame": "strokes" if sorted(widths)[middle] < 0.3 else "object",
        "fill": max(0.1, sorted(lengths)[middle] / len(grid)),
        "features": "pixels",
    }
    check_reader_settings(settings)
    return settings
