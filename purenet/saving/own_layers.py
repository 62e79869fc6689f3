"""A user's own layer as plain data: the name of its class, and its attributes.

The file never supplies code. The class comes from the caller's `parts`, and the layer is made as
`pickle` would make it: without `__init__`, from its attributes. Then `connect` runs as usual.
"""

from __future__ import annotations

from ..rng import Rng
from .entries import entry, plain_copy, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..layers import Layer

SAVED_ELSEWHERE = ("w", "b", "activation", "trainable", "training", "connected")


def own_entries(layer: Layer) -> dict[str, Any]:
    """Whatever is not plain data must be something that `connect` makes again, just as it is."""
    if not hasattr(layer, "__dict__"):
        raise TypeError("this interpreter cannot list a layer's attributes")
    data: dict[str, Any] = {"kind": "own", "class": type(layer).__name__, "state": {}, "rngs": []}
    others = []
    for name, value in layer.__dict__.items():
        if isinstance(value, Rng):
            data["rngs"].append(name)
        elif name not in SAVED_ELSEWHERE:
            try:
                data["state"][name] = plain_copy(value)
                check_keys(data["state"][name])
            except TypeError:
                data["state"].pop(name, None)
                others.append(name)
    if others and layer.connected:
        twin = own_layer(data, [type(layer)])
        try:  # noqa: SIM105
            twin.connect(layer.connected[0])
        except AttributeError:
            pass
        for name in others:
            now, anew = [getattr(each, name, None) for each in (layer, twin)]
            if anew is None or getattr(now, "__dict__", now) != getattr(anew, "__dict__", anew):
                raise TypeError(f"its {name} is not what JSON can hold, nor as connect makes it")
    return data


def check_keys(value: Any) -> None:
    """JSON would turn any other key into text."""
    if isinstance(value, dict) and set(map(type, value)) - {str}:
        raise TypeError
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            check_keys(item)


def own_layer(data: dict[str, Any], parts: list[Any]) -> Layer:
    name = entry(data, "class", str)
    classes = [part for part in parts if part.__name__ == name]
    if not classes:
        raise NameError(name)
    layer: Layer = object.__new__(classes[0])
    restore_state(layer, data)
    return layer


def restore_state(layer: Layer, data: dict[str, Any]) -> None:
    state = plain_copy(entry(data, "state", dict))
    for name in entry(data, "rngs", list):
        state[name] = Rng()
    for name, value in state.items():
        is_method = hasattr(getattr(type(layer), name, None), "__call__")  # noqa: B004
        require(
            name[:2] != "__" and name not in SAVED_ELSEWHERE and not is_method, "a layer's state"
        )
        setattr(layer, name, value)
