"""Any model as a plain dict, and back. docs/model-format.md describes the dict.

It holds only dicts, lists, text and numbers, so it can be saved as JSON or carried in and out of
a sandbox. Reading one runs no code, and checks everything that prediction will rely on.
"""

from __future__ import annotations

from ..checks.arguments import as_list, plain, shown
from ..digits.reader.digit_reader import DigitReader
from ..layers import Layer
from ..network import Sequential
from ..tables.models.estimators import Classifier, Regressor
from .entries import entry, is_finite_number, plain_copy, require
from .estimators import estimator_entries, stored_estimator
from .networks import network_entries, stored_network
from .readers import reader_entries, stored_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Union

    Model = Union[Sequential, Classifier, Regressor, DigitReader]

FORMAT_VERSION = 3


def to_dict(model: Model) -> dict[str, Any]:
    """Everything that prediction needs, as a copy that shares nothing with the model."""
    data: dict[str, Any] = {"format": "purenet", "version": FORMAT_VERSION}
    if isinstance(model, Sequential):
        net, data["kind"] = model, "network"
    elif isinstance(model, DigitReader):
        net = model.net
        data.update(reader_entries(model))
    elif isinstance(model, (Classifier, Regressor)):
        net = model.trained_net()
        data.update(estimator_entries(model))
    else:
        raise TypeError(f"{shown(model)} is not a network, Classifier, Regressor or DigitReader")
    data = dict(plain_copy(data))
    data["network"] = network_entries(net)
    return data


def from_dict(data: Any, parts: Sequence[type] = ()) -> Any:
    """The model that `to_dict` described. `parts` are the classes of any layers of your own."""
    data, parts = plain(data), as_list(parts, "parts")
    for part in parts:
        if not (isinstance(part, type) and issubclass(part, Layer)):
            raise TypeError(f"parts has {shown(part)}: give your layers' classes, as in [MyLayer]")
    if not isinstance(data, dict) or data.get("format") != "purenet":
        raise ValueError("this is not a purenet model: give one made by to_dict or save_model")
    version = data.get("version")
    if type(version) is int and version > FORMAT_VERSION:
        raise ValueError(
            f"the model has format version {version}, which is newer than this purenet "
            f"(version {FORMAT_VERSION}): upgrade purenet"
        )
    try:
        require(type(version) is int and version >= 1, "version")
        return build_model(plain_copy(data), parts)
    except NameError as error:
        raise ValueError(
            f"the model has a layer of the class {shown(str(error))}: "
            "load it in Python, with that class in parts=[...]"
        )
    except (AttributeError, TypeError, ValueError) as error:
        raise ValueError(f"the model is damaged ({error}): restore a copy, or train it again")


def build_model(data: dict[str, Any], parts: list[Any]) -> Model:
    kind, version = entry(data, "kind", str), data["version"]
    net = stored_network(entry(data, "network", dict), version, parts)
    if kind == ("mlp" if version == 1 else "network"):
        return net
    model = stored_reader(data, net) if kind == "digit_reader" else stored_estimator(data, net)
    require(is_finite_number(model.about.get("test_accuracy", 0)), "about")
    return model
