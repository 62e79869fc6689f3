"""A saved model on new pictures: what `predict` and `evaluate` do with them."""

from __future__ import annotations

from typing import Any

from ..digits import DigitReader
from ..files import read_image
from ..files.images.idx import has_idx_split, read_idx_split
from ..matrix import argmax
from ..network import MLP
from ..views.pictures import show_pictures
from ..views.terminal import BOLD, Screen
from .image_job import judge_images


def answer_images(model: DigitReader, paths: list[str], screen: Screen) -> list[dict[str, Any]]:
    return [read_digit(model, path, screen) for path in paths]


def read_digit(model: DigitReader, path: str, screen: Screen) -> dict[str, Any]:
    image = read_image(path)
    try:
        picture = model.see(image)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    probabilities = model.judge(picture)
    digit = argmax(probabilities)
    screen.say(f"{path}: {digit} (probability {probabilities[digit]:.1%})", BOLD)
    show_pictures(screen, [(picture, "what it saw")])
    return {
        "kept": {"file": path},
        "prediction": digit,
        "probabilities": dict(enumerate(probabilities)),
    }


def evaluate_images(model: Any, folder: str, screen: Screen) -> dict[str, Any]:
    if not isinstance(model, (DigitReader, MLP)):
        raise ValueError(f"{folder} is a folder, but the model reads tables: give it a CSV file")
    only_train = has_idx_split(folder, "train") and not has_idx_split(folder, "test")
    if only_train:
        screen.note("There are no test files, so these are the folder's training images.")
    images, labels = read_idx_split(folder, "train" if only_train else "test")
    outputs = model.predict(images) if isinstance(model, MLP) else model.predict_proba(images)
    return judge_images(screen, images, labels, outputs)[0]
