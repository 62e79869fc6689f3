"""Recipes: how to prepare pictures, which network to give them to, and how to train it."""

from __future__ import annotations

from ..layers import Dense
from ..network import Sequential
from .settings import check_reader_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypedDict

    from ..layers import Layer
    from .features import ImageSettings
    from .render import Variations

    LayerPlan = tuple[Callable[..., Layer], tuple[object, ...]]  # a layer's class and arguments

    class Choices(TypedDict, total=False):
        """What a user may change."""

        per_class: int
        hidden: Sequence[int]
        epochs: int
        batch_size: int
        rate: float

    class Recipe(TypedDict):
        per_class: int  # rendered digits of each class
        strays: float  # rendered marks that are no digit, as a share of the digits
        variations: Variations
        settings: ImageSettings
        front: list[LayerPlan]  # layers that take the square picture; the last must flatten it
        hidden: Sequence[int]  # the dense layers after those
        epochs: int
        batch_size: int
        rate: float  # Adam's, at the start
        doubt: float  # label smoothing


QUICK: Recipe = {
    "per_class": 160,
    "strays": 0.08,
    "variations": {},
    "settings": {"size": 16, "frame": "upright", "fill": 0.7, "features": "pixels"},
    "front": [],
    "hidden": (48,),
    "epochs": 3,
    "batch_size": 32,
    "rate": 0.02,
    "doubt": 0.05,
}

HANDWRITING: Recipe = {
    "per_class": 3000,
    "strays": 0.32,
    "variations": {"size": 20, "thickness": (0.8, 3.2), "slant": 0.3, "warp": 1.05, "wear": 2.0},
    "settings": {"size": 20, "frame": "upright", "fill": 0.9, "features": "directions"},
    "front": [],
    "hidden": (128,),
    "epochs": 3,
    "batch_size": 120,
    "rate": 0.01,
    "doubt": 0.0,
}


def recipe_for_examples(settings: ImageSettings, count: int) -> Recipe:
    """For `count` examples of the user's own, such as an IDX file's."""
    batch_size = 128 if count >= 10_000 else 32
    return {
        "per_class": 0,
        "strays": 0.0,
        "variations": {},
        "settings": settings,
        "front": [],
        "hidden": (128, 64),
        "epochs": max(2, min(30, 300 * batch_size // count)),
        "batch_size": batch_size,
        "rate": 0.007,
        "doubt": 0.05,
    }


def changed_recipe(recipe: Recipe, choices: Choices) -> Recipe:
    changed = recipe.copy()
    changed.update(choices)  # type: ignore[typeddict-item]
    return changed


def recipe_network(recipe: Recipe, classes: int, seed: int) -> Sequential:
    layers = [make(*arguments) for make, arguments in recipe["front"]]
    layers += [Dense(units, "relu") for units in recipe["hidden"]] + [Dense(classes, "softmax")]
    size, width = recipe["settings"]["size"], check_reader_settings(recipe["settings"])
    return Sequential(layers, input_shape=(size, size, 1) if recipe["front"] else width, seed=seed)
