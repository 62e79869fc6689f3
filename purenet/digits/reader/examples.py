"""Examples for a reader to learn from: rendered ones, and varied copies of a user's own."""

from __future__ import annotations

from ...rng import Rng
from ..features import picture_features
from ..page.grids import fold_row, trim_grid
from ..page.normalize import resample_ink
from ..render.non_digits import stray_mark
from ..render.writer import DigitWriter, deal_digits
from ..seeing import frame_ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..features import ImageSettings
    from ..page.grids import Grid
    from ..recipes import Recipe

    Counter = Callable[[int, int], object]  # is told how many are done, and of how many


def recipe_digits(
    recipe: Recipe, per_class: int, seed: int, progress: Counter | None = None
) -> tuple[Grid, list[int], Grid]:
    """The features, labels and framed pictures of `make_digits` with the recipe's variations."""
    settings, writer = recipe["settings"], DigitWriter(**recipe["variations"])
    labels, rng = deal_digits(per_class, seed)
    features, pictures = [], []
    for digit in labels:
        pictures.append(frame_rendered(settings, writer.write(digit, rng), writer.size))
        features.append(picture_features(settings, pictures[-1]))
        if progress and (len(features) % 100 == 0 or len(features) == len(labels)):
            progress(len(features), len(labels))
    return features, labels, pictures


def recipe_strays(recipe: Recipe, count: int, seed: int, progress: Counter | None = None) -> Grid:
    """The features of marks that are no digits. A broad pen would blot them into bold digits."""
    settings, size = recipe["settings"], recipe["variations"].get("size", 16)
    writer, rng = DigitWriter(size, thickness=(0.6, 1.6), wear=1.0), Rng(seed, 111)
    features: Grid = []
    while len(features) < count:
        picture = frame_rendered(settings, writer.draw(stray_mark(rng), rng), size)
        features.append(picture_features(settings, picture))
        if progress and len(features) % 100 == 0:
            progress(len(features), count)
    return features


def frame_rendered(settings: ImageSettings, row: list[float], size: int) -> list[float]:
    """A rendered mark is clean ink already, so the search for ink is the one step left out."""
    return frame_ink(settings, trim_grid(fold_row(row, size)))


def varied_features(settings: ImageSettings, pictures: Grid, count: int, rng: Rng) -> Grid:
    """`count` rows: the pictures in turn, and then again, a little moved, stretched and slanted."""
    size, features = settings["size"], []
    for number in range(count):
        picture = pictures[number % len(pictures)]
        if number >= len(pictures) and settings["frame"] != "whole":
            x, y = [size * rng.uniform(0.46, 0.54) for _ in "xy"]
            steps, slant = (rng.uniform(0.88, 1.14), rng.uniform(0.92, 1.1)), rng.uniform(-0.2, 0.2)
            picture = resample_ink(fold_row(picture, size), size, (x, y), steps, slant, 0.05)
        features.append(picture_features(settings, picture))
    return features
