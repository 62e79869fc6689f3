"""Recipes: how to prepare pictures, which network to give them to, and how to train it."""

from __future__ import annotations

from ..checks.inputs import ByteRows
from ..convolution import Conv2D, Flatten, MaxPool2D
from ..layers import Dense
from ..network import Sequential
from ..optimizers import LayerAdam
from .centring import CentredAdam, MeanImageAdam
from .features import picture_channels
from .settings import check_reader_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypedDict

    from ..layers import Layer
    from .features import ImageSettings
    from .page.grids import Grid
    from .render.writer import Variations

    LayerPlan = tuple[Callable[..., Layer], tuple[object, ...]]  # a layer's class and arguments

    class Choices(TypedDict, total=False):
        """What a user may change."""

        conv: bool
        per_class: int
        hidden: Sequence[int]
        epochs: int
        batch_size: int
        rate: float
        fast: bool

    class Recipe(TypedDict):
        per_class: int  # rendered digits of each class
        non_digits: float  # rendered marks that are no digit, as a share of the digits
        variations: Variations
        harder: Variations  # in training only, since mistakes are made at the extremes
        repeated: Sequence[int]  # digits that are learned twice in each epoch
        settings: ImageSettings
        convolutions: list[LayerPlan]  # take the square picture; the last must flatten it
        hidden: Sequence[int]  # the dense layers after those
        epochs: int
        batch_size: int
        rate: float  # Adam's, at the start
        label_smoothing: float
        fast: bool


QUICK: Recipe = {
    "per_class": 220,
    "non_digits": 0.08,
    "variations": {},
    "harder": {"warp": 1.2, "rotation": 0.3, "scale": (0.8, 1.1)},
    "repeated": (1,),  # or half of the mistakes are flagged 1s read as 7
    "settings": {"size": 16, "frame": "upright", "fill": 0.7, "features": "pixels"},
    "convolutions": [],
    "hidden": (48,),
    "epochs": 3,
    "batch_size": 64,
    "rate": 0.03,
    "label_smoothing": 0.04,
    "fast": True,
}

HANDWRITING: Recipe = {
    "per_class": 3000,
    "non_digits": 0.3,
    "variations": {"size": 20, "thickness": (0.72, 3.0), "slant": 0.3, "warp": 1.05, "wear": 2.4},
    "harder": {},
    "repeated": (),
    "settings": {"size": 20, "frame": "upright", "fill": 0.9, "features": "directions"},
    "convolutions": [],
    "hidden": (128,),
    "epochs": 3,
    "batch_size": 128,
    "rate": 0.009,
    "label_smoothing": 0.03,
    "fast": True,
}


CONVOLUTION: Recipe = {
    "per_class": 400,
    "non_digits": 0.08,
    "variations": {},
    "harder": {},
    "repeated": (),
    "settings": QUICK["settings"],
    "convolutions": [(Conv2D, (16, 4, "relu", 2)), (Conv2D, (32, 3, "relu", 2)), (Flatten, ())],
    "hidden": (48,),
    "epochs": 2,
    "batch_size": 32,
    "rate": 0.012,
    "label_smoothing": 0.05,
    "fast": True,
}


def recipe_for_digits(handwriting: bool, choices: Choices) -> Recipe:
    recipe = HANDWRITING if handwriting else QUICK
    if choices.get("conv"):
        recipe = with_convolution(recipe, 10 * recipe["per_class"]) if handwriting else CONVOLUTION
    return changed_recipe(recipe, choices)


def recipe_for_examples(settings: ImageSettings, count: int, choices: Choices) -> Recipe:
    """For `count` examples of the user's own, such as an IDX file's."""
    is_large, is_strokes = count >= 10_000, settings["frame"] not in ("object", "whole")
    batch_size = 64 if is_large else 32
    recipe: Recipe = {
        "per_class": 0,
        "non_digits": 0.0,
        "variations": {},
        "harder": {},
        "repeated": (),
        "settings": settings,
        "convolutions": [],
        "hidden": (128, 64),
        "epochs": max(2 if is_strokes else 4, min(30, (38_400 if is_large else 9_600) // count)),
        "batch_size": batch_size,
        "rate": 0.005,
        "label_smoothing": 0.1 if is_strokes else 0.05,
        "fast": True,
    }
    return changed_recipe(
        with_convolution(recipe, count) if choices.get("conv") else recipe, choices
    )


def with_convolution(recipe: Recipe, count: int) -> Recipe:
    """The recipe for a convolutional network, which needs pixels. Strides of 2 keep it cheap."""
    recipe, settings = recipe.copy(), recipe["settings"].copy()
    if settings["features"] == "directions":
        settings["features"] = "pixels"
    kernel = 6 if settings["size"] >= 24 else min(4, settings["size"])
    # Pen strokes are simple, so on a large set of them another epoch gains more than filters do.
    filters, epochs = (16, 3) if settings["frame"] == "strokes" and count >= 10_000 else (24, 2)
    layers: list[LayerPlan] = [(Conv2D, (filters, kernel, "relu", 2))]
    side = (settings["size"] - kernel) // 2 + 1
    while side > 9:
        layers.append((MaxPool2D, (2,)))
        side //= 2
    if side > 4:
        layers.append((Conv2D, (96, 4 - side % 2, "relu", 2)))
    recipe.update({"settings": settings, "convolutions": layers + [(Flatten, ())], "hidden": (64,)})
    recipe.update({"epochs": max(epochs, min(20, 15_000 // count)), "batch_size": 32})
    recipe["rate"] = 0.006
    recipe["label_smoothing"] = 0.0 if recipe["non_digits"] else 0.1
    return recipe


def recipe_optimizer(recipe: Recipe, x: Grid) -> LayerAdam:
    """For the rows `x`. Each way of centring gains only on its own kind of picture."""
    rate, settings = recipe["rate"], recipe["settings"]
    if recipe["convolutions"]:
        return (CentredAdam if settings["frame"] == "strokes" else LayerAdam)(rate, final_rate=0.0)
    if settings["frame"] == "upright":
        return MeanImageAdam(
            rate,
            x.some(range(min(200, len(x.rows)))).lists() if isinstance(x, ByteRows) else x[:200],
        )
    is_filled = settings["frame"] in ("object", "whole")
    return (CentredAdam if is_filled else LayerAdam)(rate, final_rate=0.0)


def changed_recipe(recipe: Recipe, choices: Choices) -> Recipe:
    changed = recipe.copy()
    for name in ("per_class", "hidden", "epochs", "batch_size", "rate", "fast"):
        if name in choices:
            changed[name] = choices[name]
    return changed


def recipe_network(recipe: Recipe, classes: int, seed: int) -> Sequential:
    layers = [make(*arguments) for make, arguments in recipe["convolutions"]]
    layers += [Dense(units, "relu") for units in recipe["hidden"]] + [Dense(classes, "softmax")]
    settings, width = recipe["settings"], check_reader_settings(recipe["settings"])
    square = (settings["size"], settings["size"], picture_channels(settings))
    shape = square if recipe["convolutions"] else width
    return Sequential(layers, input_shape=shape, seed=seed, fast=recipe["fast"])
