"""Examples for a reader to learn from: rendered ones, and varied copies of a user's own."""

from __future__ import annotations

from ...rng import Rng
from ..features import picture_channels, picture_features
from ..page.grids import fold_row, trim_grid
from ..page.normalize import resample_ink
from ..render.non_digits import non_digit_glyph
from ..render.writer import DigitWriter, deal_digits
from ..seeing import frame_ink
from .tasks import IN_TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..features import ImageSettings
    from ..page.grids import Grid
    from ..recipes import Recipe
    from .tasks import TaskRunner

RENDERED_AT_ONCE = 500  # each such chunk has random numbers of its own, so any worker can draw it
DIGIT_STREAMS, NON_DIGIT_STREAMS = 1_000_000, 2_000_000


def recipe_digits(
    recipe: Recipe, per_class: int, seed: int, runner: TaskRunner = IN_TURN
) -> tuple[Grid, list[int], Grid]:
    """The features, labels and framed pictures of digits in the recipe's variations."""
    labels = deal_digits(per_class, seed)[0]
    tasks = [
        (recipe, labels[start : start + RENDERED_AT_ONCE], Rng(seed, DIGIT_STREAMS + start))
        for start in range(0, len(labels), RENDERED_AT_ONCE)
    ]
    features, pictures = [], []
    for chunk_features, chunk_pictures in runner.run(render_digit_chunk, tasks):
        features += chunk_features
        pictures += chunk_pictures
    return features, labels, pictures


def render_digit_chunk(recipe: Recipe, digits: list[int], rng: Rng) -> tuple[Grid, Grid]:
    settings, writer = recipe["settings"], DigitWriter(**recipe["variations"])
    pictures = [frame_rendered(settings, writer.write(digit, rng), writer.size) for digit in digits]
    return [picture_features(settings, picture) for picture in pictures], pictures


def recipe_non_digits(recipe: Recipe, count: int, seed: int, runner: TaskRunner = IN_TURN) -> Grid:
    """The features of marks that are no digits."""
    tasks = [
        (recipe, min(RENDERED_AT_ONCE, count - start), Rng(seed, NON_DIGIT_STREAMS + start))
        for start in range(0, count, RENDERED_AT_ONCE)
    ]
    return [row for chunk in runner.run(render_non_digit_chunk, tasks) for row in chunk]


def render_non_digit_chunk(recipe: Recipe, count: int, rng: Rng) -> Grid:
    """With a fine pen: a broad one would blot them into bold digits."""
    settings, size = recipe["settings"], recipe["variations"].get("size", 16)
    writer = DigitWriter(size, thickness=(0.6, 1.6), wear=1.0)
    rows = [writer.draw(non_digit_glyph(rng), rng) for _ in range(count)]
    return [picture_features(settings, frame_rendered(settings, row, size)) for row in rows]


def frame_rendered(settings: ImageSettings, row: list[float], size: int) -> list[float]:
    """A rendered mark is clean ink already, so the search for ink is the one step left out."""
    picture = frame_ink(settings, trim_grid(fold_row(row, size)))
    return picture if picture_channels(settings) == 1 else [t for t in picture for _ in "rgb"]


def can_be_varied(settings: ImageSettings) -> bool:
    """Only ink on black can be moved without leaving a gap."""
    return settings["frame"] != "whole" and settings["features"] != "colours"


def varied_features(settings: ImageSettings, pictures: Grid, count: int, rng: Rng) -> Grid:
    """`count` rows: the pictures in turn, and then again, a little moved, stretched and slanted."""
    size, features = settings["size"], []
    for number in range(count):
        picture = pictures[number % len(pictures)]
        if number >= len(pictures) and can_be_varied(settings):
            x, y = [size * rng.uniform(0.46, 0.54) for _ in "xy"]
            steps, slant = (rng.uniform(0.88, 1.14), rng.uniform(0.92, 1.1)), rng.uniform(-0.2, 0.2)
            picture = resample_ink(fold_row(picture, size), size, (x, y), steps, slant, 0.05)
        features.append(picture_features(settings, picture))
    return features
