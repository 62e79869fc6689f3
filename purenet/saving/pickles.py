"""Pickles that outlive a release: they hold the versioned dict, and name none of our modules.

Left to itself, `pickle` records the module of every class, and fails once that module has moved.
"""

from __future__ import annotations

from ..digits.reader.digit_reader import DigitReader
from ..tables.models.estimators import Classifier, Regressor
from ..tables.models.preprocessing import StandardScaler
from ..tables.models.scikit_learn import loaded
from .dicts import from_dict, to_dict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PICKLED_CLASSES: dict[str, Any] = {
    "Classifier": Classifier,
    "Regressor": Regressor,
    "DigitReader": DigitReader,
    "StandardScaler": StandardScaler,
}
# The dict has these only in JSON's types, or as they were before any prediction.
PICKLED_AS_THEY_ARE = ["about", "classes_", "feature_names_in_", "notes_"]


def from_pickle(made_by: Any, data: dict[str, Any] | None) -> Any:
    """The model of this dict, as one of our classes (given by name) or as a subclass.

    Pickles call this as `purenet.from_pickle`, so its name and arguments must never change.
    """
    made_by = PICKLED_CLASSES.get(made_by, made_by)
    model = made_by.__new__(made_by)
    model.__dict__.update(from_dict(data).__dict__ if data else {})
    return model


def pickle_parts(model: Any) -> tuple[Any, ...]:
    """What to call, with what, and the attributes that are then still to be set."""
    (name,) = [name for name, ours in PICKLED_CLASSES.items() if isinstance(model, ours)]
    made_by = name if type(model) is PICKLED_CLASSES[name] else type(model)
    state = state_of(model)
    try:
        data = to_dict(with_state(from_pickle(name, None), model.__dict__))  # not as a subclass
        restored = from_dict(data).__dict__
    except (TypeError, ValueError):  # it is untrained, or holds what no dict can
        return from_pickle, (made_by, None), state
    if hasattr(model, "__setstate__"):  # a subclass that expects all that it gave
        return from_pickle, (made_by, None), state
    kept = PICKLED_AS_THEY_ARE + list(data.get("params", []))
    state = {key: value for key, value in state.items() if key in kept or key not in restored}
    return from_pickle, (made_by, data), state


def state_of(model: Any) -> Any:
    return model.__getstate__() if hasattr(model, "__getstate__") else model.__dict__


def with_state(model: Any, state: Any) -> Any:
    getattr(model, "__setstate__", model.__dict__.update)(state)
    return model


def shallow_copy(model: Any) -> Any:
    return with_state(from_pickle(type(model), None), state_of(model))


def deep_copy(model: Any, memo: dict[int, Any]) -> Any:
    twin = memo[id(model)] = from_pickle(type(model), None)
    return with_state(twin, loaded("copy").deepcopy(state_of(model), memo))


def use_dicts_in_pickles() -> None:
    """Done from here, since the classes know nothing of saving. Copies stay whole and exact."""
    from_pickle.__module__ = "purenet"
    for ours in PICKLED_CLASSES.values():
        ours.__reduce__, ours.__copy__, ours.__deepcopy__ = pickle_parts, shallow_copy, deep_copy


use_dicts_in_pickles()
