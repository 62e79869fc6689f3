"""Any model as a plain dict, and back. docs/model-format.md describes the dict.

It holds only dicts, lists, text and numbers, so it can be saved as JSON or carried in and out of
a sandbox. Reading one runs no code, and checks everything that prediction will rely on.
"""

from __future__ import annotations

from math import isfinite

from .checks import shown
from .columns import input_count
from .digits.reader import DigitReader
from .estimators import Classifier, Regressor, check_threshold
from .mlp import MLP, from_weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Union

    Model = Union[MLP, Classifier, Regressor, DigitReader]

FORMAT_VERSION = 1


def to_dict(model: Model) -> dict[str, Any]:
    """Everything that prediction needs, as a copy that shares nothing with the model."""
    data: dict[str, Any] = {"format": "purenet", "version": FORMAT_VERSION}
    if isinstance(model, MLP):
        net, data["kind"] = model, "mlp"
    elif isinstance(model, DigitReader):
        net, data["kind"] = model.net, "digit_reader"
        data.update({"settings": model.settings, "about": model.about})
    elif isinstance(model, (Classifier, Regressor)):
        net, data["kind"] = model.trained_net(), model.kind
        params = model.get_params()
        if isinstance(params.get("class_weight"), dict):  # JSON's keys could only be text
            params["class_weight"] = list(params["class_weight"].items())
        data.update({"params": params, "about": model.about, "columns": model.columns_})
        if isinstance(model, Classifier):
            data["classes"] = model.classes_
        else:
            data["targets"] = model.targets_
    else:
        raise TypeError(f"{shown(model)} is not an MLP, Classifier, Regressor or DigitReader")
    data = dict(plain_copy(data))
    net = from_weights(net.weights, net.biases, net.hidden, net.output)  # a checked copy
    data["network"] = {key: getattr(net, key) for key in ("hidden", "output", "weights", "biases")}
    return data


def from_dict(data: Any) -> Any:
    """The model that `to_dict` described."""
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
        return build_model(data)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the model is damaged ({error}): restore a copy, or train it again")


def build_model(data: dict[str, Any]) -> Model:
    kind, network = entry(data, "kind", str), entry(data, "network", dict)
    weights, biases = entry(network, "weights", list), entry(network, "biases", list)
    net = from_weights(
        weights, biases, entry(network, "hidden", str), entry(network, "output", str)
    )
    if kind == "mlp":
        return net
    model: Classifier | Regressor | DigitReader
    if kind == "digit_reader":
        model = DigitReader(net, entry(data, "settings", dict))
    else:
        require(kind in ("classifier", "regressor"), "kind")
        model = Classifier() if kind == "classifier" else Regressor()
        restore_estimator(model, data, net)
    model.about = plain_copy(entry(data, "about", dict))
    for key in ("columns", "targets", "ids", "lenient"):
        names = model.about.get(key, [])
        require(isinstance(names, list) and all(isinstance(n, str) for n in names), "about")
    require(is_finite_number(model.about.get("test_accuracy", 0)), "about")
    return model


def restore_estimator(model: Classifier | Regressor, data: dict[str, Any], net: MLP) -> None:
    params = plain_copy(entry(data, "params", dict))
    require(set(params) == set(model.parameter_names), "params")
    for key, value in params.items():
        if isinstance(value, list):
            params[key] = dict(value) if key == "class_weight" else tuple(value)
    model.set_params(**params)
    plans = plain_copy(entry(data, "columns", list))
    check_plans(plans, net.sizes[0])
    model.net_, model.columns_, model.n_features_in_ = net, plans, len(plans)
    if isinstance(model, Classifier):
        check_threshold(model.threshold)
        model.classes_ = plain_copy(entry(data, "classes", list))
        check_classes(model.classes_, net)
    else:
        model.targets_ = plain_copy(entry(data, "targets", dict))
        scales = entry(model.targets_, "scales", list)
        require(len(scales) == net.sizes[-1] and net.output == "linear", "targets")
        require(not entry(model.targets_, "flat", bool) or len(scales) == 1, "flat")
        for scale in scales:
            require_numbers(scale, ("center", "scale", "reach"))
            require(0 < scale["reach"] < 715 and scale["scale"] >= 0, "scales")


def check_plans(plans: list[Any], inputs: int) -> None:
    for plan in plans:
        entry(plan, "name", (str, int, type(None)))
        require(entry(plan, "kind", str) in ("number", "category", "ignored"), "a column's kind")
        if plan["kind"] == "number":
            require_numbers(plan, ("center", "scale", "fill"))
            require(plan["scale"] > 0, "a column's scale")
            entry(plan, "flag", bool)
        elif plan["kind"] == "category":
            values = entry(plan, "values", list)
            require(len({v for v in values if isinstance(v, str)}) == len(values), "values")
    positions = sorted([entry(plan, "position", int) for plan in plans])
    require(positions == list(range(len(plans))), "a column's position")
    require(sum(map(input_count, plans)) == inputs, "the number of columns")


def check_classes(classes: list[Any], net: MLP) -> None:
    require(len(classes) == net.sizes[-1], "the number of classes")
    require(net.output in ("softmax", "sigmoid"), "the output")
    if net.output == "sigmoid" or isinstance(classes[0], list):
        require(all(isinstance(pair, list) and len(pair) == 2 for pair in classes), "classes")
        classes = [label for pair in classes for label in pair]
    else:
        require(len(set(classes)) == len(classes), "classes")
    require(all(isinstance(label, (str, bool, int, float)) for label in classes), "classes")


def entry(data: Any, key: str, kind: Any) -> Any:
    require(isinstance(data, dict) and key in data and isinstance(data[key], kind), key)
    return data[key]


def require_numbers(data: Any, keys: tuple[str, ...]) -> None:
    for key in keys:
        require(is_finite_number(entry(data, key, (int, float))), key)


def is_finite_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and abs(value) <= 1e308 and isfinite(value)


def require(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(f"{what} is missing or wrong")


def plain_copy(value: Any, depth: int = 0) -> Any:
    """A deep copy in JSON's own types."""
    if depth > 20:
        raise ValueError("its data is nested too deeply")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain_copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain_copy(item, depth + 1) for item in value]
    if value is None or isinstance(value, (str, bool, int, float)):
        return value
    raise TypeError(f"{shown(value)} cannot be saved: use text, numbers, lists and dicts")
