"""An estimator's part of a saved model: everything but the network."""

from __future__ import annotations

from ..support.entries import entry, plain_copy, require, require_numbers
from .columns import input_count
from .estimators import Classifier, Regressor, check_threshold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..network import MLP


def estimator_entries(model: Classifier | Regressor) -> dict[str, Any]:
    params = model.get_params()
    if isinstance(params.get("class_weight"), dict):  # JSON's keys could only be text
        params["class_weight"] = list(params["class_weight"].items())
    data = {"kind": model.kind, "params": params, "about": model.about, "columns": model.columns_}
    if isinstance(model, Classifier):
        data["classes"] = model.classes_
    else:
        data["targets"] = model.targets_
    return data


def stored_estimator(data: dict[str, Any], net: MLP) -> Classifier | Regressor:
    require(data["kind"] in ("classifier", "regressor"), "kind")
    model = Classifier() if data["kind"] == "classifier" else Regressor()
    restore_estimator(model, data, net)
    model.about = plain_copy(entry(data, "about", dict))
    for key in ("columns", "targets", "ids", "lenient"):
        names = model.about.get(key, [])
        require(isinstance(names, list) and all(isinstance(n, str) for n in names), "about")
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
