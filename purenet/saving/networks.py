"""A network's part of a saved model: its layers as plain dicts, and its weights."""

from __future__ import annotations

from ..activations import ReLU, Sigmoid, Softmax, Tanh
from ..checks.arguments import check_count
from ..checks.shapes import float_parameters
from ..convolution import Conv2D, Flatten, MaxPool2D
from ..layers import Dense, Dropout, Layer
from ..network import MLP, Sequential, from_weights
from .entries import entry, require
from .own_layers import own_entries, own_layer, restore_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each kind: the class, and the attributes that are its arguments, in order.
LAYER_KINDS: dict[str, tuple[type[Layer], list[str]]] = {
    "dense": (Dense, ["units", "activation"]),
    "dropout": (Dropout, ["share"]),
    "conv2d": (Conv2D, ["units", "size", "activation", "stride", "padding"]),
    "max_pool2d": (MaxPool2D, ["size"]),
    "flatten": (Flatten, []),
    "relu": (ReLU, []),
    "sigmoid": (Sigmoid, []),
    "tanh": (Tanh, []),
    "softmax": (Softmax, []),
}


def network_entries(net: Sequential) -> dict[str, Any]:
    layers = [layer_entries(layer, i + 1) for i, layer in enumerate(net.layers)]
    net.ready_steps()
    weights, biases = float_parameters(net.weights, net.biases)
    return {
        "input_shape": list(net.shapes[0]),
        "layers": layers,
        "weights": weights,
        "biases": biases,
        "epochs": net.epochs,
    }


def layer_entries(layer: Layer, number: int) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for kind, (made_by, names) in LAYER_KINDS.items():
        if type(layer) is made_by:
            data = dict([("kind", kind)] + [(name, getattr(layer, name)) for name in names])
    try:
        data = data or own_entries(layer)
    except TypeError as error:
        raise TypeError(
            f"layer {number}, {type(layer).__name__}, cannot be saved: {error}. Write it as a "
            "Layer that holds plain data, or keep net.weights and net.biases for set_weights"
        )
    if isinstance(layer.activation, Layer):
        data["activation"] = layer_entries(layer.activation, number)
    elif layer.activation:
        data["activation"] = layer.activation
    if not layer.trainable:
        data["trainable"] = False
    return data


def stored_network(data: dict[str, Any], version: int, parts: list[Any]) -> Sequential:
    weights, biases = entry(data, "weights", list), entry(data, "biases", list)
    if version == 1:  # always an MLP
        return from_weights(weights, biases, entry(data, "hidden", str), entry(data, "output", str))
    own: list[tuple[Layer, Any]] = []
    layers = [stored_layer(each, parts, own) for each in entry(data, "layers", list)]
    net = as_mlp(layers, entry(data, "input_shape", list))
    for layer, stored in zip(net.layers, layers):
        layer.trainable = stored.trainable
    for layer, each in own:  # `connect` has put it back to its beginning
        restore_state(layer, each)
    net.set_weights(weights, biases)
    net.epochs = check_count(entry(data, "epochs", int), "epochs", 0)
    return net


def stored_layer(data: Any, parts: list[Any], own: list[tuple[Layer, Any]]) -> Layer:
    """If it is a user's own, it is also added to that list, with its data."""
    if entry(data, "kind", str) == "own":
        layer = own_layer(data, parts)
        own.append((layer, data))
    else:
        require(data["kind"] in LAYER_KINDS, "a layer's kind")
        made_by, names = LAYER_KINDS[data["kind"]]
        layer = made_by(*[entry(data, name, (str, int, float, dict, type(None))) for name in names])
    bend = data.get("activation")
    if bend is not None:
        layer.activation = stored_layer(bend, parts, own) if isinstance(bend, dict) else bend
    layer.trainable = "trainable" not in data or entry(data, "trainable", bool)
    return layer


def as_mlp(layers: list[Any], input_shape: list[int]) -> Sequential:
    """An MLP, if that is what the layers make; or else a Sequential."""
    names = [layer.activation or "linear" for layer in layers]
    all_dense = set(map(type, layers)) == {Dense} and set(map(type, names)) == {str}
    hidden = set(names[:-1] if all_dense else []) or {"relu"}
    if all_dense and len(hidden) == len(input_shape) == 1 and hidden != {"softmax"}:
        sizes = input_shape + [layer.units for layer in layers]
        return MLP(sizes, hidden.pop(), names[-1], init="zeros")
    return Sequential(layers, tuple(input_shape), init="zeros")
