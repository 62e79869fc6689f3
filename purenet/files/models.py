"""Saved models: the dict of `to_dict`, as one JSON file."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..saving.dicts import from_dict, to_dict
from .pieces import read_at_most
from .writing import MAX_MODEL_BYTES, write_text

if TYPE_CHECKING:
    from ..saving.dicts import Model


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Save any kind of model. It replaces only another model or an empty file, and only whole."""
    write_text(path, model_text(model), "model")


def model_text(model: Model) -> str:
    return json.dumps(to_dict(model), separators=(",", ":"), allow_nan=False) + "\n"


def load_model(path: str | os.PathLike[str], parts: Sequence[type] = ()) -> Any:
    """The model in a file, which predicts exactly as it did when saved. See `from_dict`."""
    if os.path.getsize(path) > MAX_MODEL_BYTES:
        raise ValueError(
            f"{path} is past the limit of {MAX_MODEL_BYTES // 10**6} MB for a model: "
            "check that it is the right file"
        )
    try:
        with open(path, encoding="utf-8-sig") as file:
            data = json.loads(read_at_most(file, MAX_MODEL_BYTES))
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"{path} is damaged, or is not a purenet model ({error}): "
            "give the UTF-8 JSON file that --save or save_model wrote"
        ) from None
    try:
        return from_dict(data, parts)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
