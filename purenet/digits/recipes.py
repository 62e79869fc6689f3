"""Two ways to train a reader on rendered digits alone: in a second, or in a minute.

A recipe says how to vary the digits, how to prepare them, and how to train on them
("doubt" is label smoothing).
"""

from __future__ import annotations

from .features import picture_features
from .normalize import frame_upright
from .paper import trim_grid
from .render import DigitWriter, deal_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

QUICK: dict[str, Any] = {
    "per_class": 300,
    "variations": {},
    "settings": {"size": 16, "frame": "upright", "fill": 0.7, "features": "pixels"},
    "hidden": (32,),
    "epochs": 2,
    "batch_size": 40,
    "rate": 0.035,
    "doubt": 0.0,
}

HANDWRITING: dict[str, Any] = {
    "per_class": 2600,
    "variations": {"size": 20, "thickness": (0.8, 2.6), "slant": 0.3, "warp": 1.05, "wear": 1.6},
    "settings": {"size": 20, "frame": "upright", "fill": 0.9, "features": "directions"},
    "hidden": (96,),
    "epochs": 3,
    "batch_size": 120,
    "rate": 0.015,
    "doubt": 0.0,
}


def recipe_digits(
    recipe: dict[str, Any],
    per_class: int,
    seed: int,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[list[list[float]], list[int], list[list[float]]]:
    """The features, labels and framed pictures of `make_digits` with the recipe's variations.

    Rendered digits are clean ink already, so the search for ink is the one step left out.
    """
    settings, writer = recipe["settings"], DigitWriter(**recipe["variations"])
    labels, rng = deal_digits(per_class, seed)
    size = writer.size
    features, pictures = [], []
    for digit in labels:
        row = writer.write(digit, rng)
        ink = trim_grid([row[at : at + size] for at in range(0, len(row), size)])
        pictures.append(frame_upright(ink, settings["size"], settings["fill"]))
        features.append(picture_features(settings, pictures[-1]))
        if progress and (len(features) % 100 == 0 or len(features) == len(labels)):
            progress(len(features), len(labels))
    return features, labels, pictures
