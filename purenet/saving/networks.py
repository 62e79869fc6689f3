"""A network's part of a saved model: its layers as plain dicts, and its weights."""

from __future__ import annotations

from ..checks.arguments import check_count
from ..convolution import Conv2D, Flatten, MaxPool2D
from ..layers import Dense, Dropout
from ..network import MLP, Sequential, from_weights
from .entries import entry, require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..layers import Layer

# For each kind: the class, and the attributes that are its arguments, in order.
LAYER_KINDS: dict[str, tuple[type[Layer], list[str]]] = {
    "dense": (Dense, ["units", "activation"]),
    "dropout": (Dropout, ["share"]),
    "conv2d": (Conv2D, ["units", "size", "activation", "stride", "padding"]),
    "max_pool2d": (MaxPool2D, ["size"]),
    "flatten": (Flatten, []),
}


def network_entries(net: Sequential) -> dict[str, Any]:
    layers = [layer_entries(layer, i + 1) for i, layer in enumerate(net.layers)]
    weights, biases = net.checked_copy(net.weights, net.biases)
    return {
        "input_shape": list(net.shapes[0]),
        "layers": layers,
        "weights": weights,
        "biases": biases,
        "epochs": net.epochs,
    }


def layer_entries(layer: Layer, number: int) -> dict[str, Any]:
    for kind, (made_by, names) in LAYER_KINDS.items():
        if type(layer) is made_by and isinstance(layer.activation or "", str):
            return dict([("kind", kind)] + [(name, getattr(layer, name)) for name in names])
    raise TypeError(
        f"layer {number} runs code of your own, which a saved model cannot hold. Keep net.weights "
        "and net.biases, then build the network again and call net.set_weights(weights, biases)"
    )


def stored_network(data: dict[str, Any], version: int) -> Sequential:
    weights, biases = entry(data, "weights", list), entry(data, "biases", list)
    if version == 1:  # always an MLP
        return from_weights(weights, biases, entry(data, "hidden", str), entry(data, "output", str))
    layers = list(map(stored_layer, entry(data, "layers", list)))
    net = as_mlp(layers, entry(data, "input_shape", list))
    net.set_weights(weights, biases)
    net.epochs = check_count(entry(data, "epochs", int), "epochs", 0)
    return net


def stored_layer(data: Any) -> Any:
    require(entry(data, "kind", str) in LAYER_KINDS, "a layer's kind")
    made_by, names = LAYER_KINDS[data["kind"]]
    return made_by(*[entry(data, name, (str, int, float, type(None))) for name in names])


def as_mlp(layers: list[Any], input_shape: list[int]) -> Sequential:
    """An MLP, if that is what the layers make; or else a Sequential."""
    names = [layer.activation or "linear" for layer in layers]
    hidden = set(names[:-1]) or {"relu"}
    all_dense = {type(layer) for layer in layers} == {Dense}
    if all_dense and len(hidden) == len(input_shape) == 1 and hidden != {"softmax"}:
        sizes = input_shape + [layer.units for layer in layers]
        return MLP(sizes, hidden.pop(), names[-1], init="zeros")
    return Sequential(layers, tuple(input_shape), init="zeros")
