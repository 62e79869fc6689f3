"""An estimator's part of a saved model: everything but the network."""

from __future__ import annotations

from ..tables.cells.table import one_or_more
from ..tables.columns.encoding import input_count
from ..tables.models.estimators import Classifier, Regressor, check_threshold
from .entries import entry, is_finite_number, require, require_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..network import Sequential


def estimator_entries(model: Classifier | Regressor) -> dict[str, Any]:
    params = model.get_params()
    if isinstance(params.get("class_weight"), dict):  # JSON's keys could only be text
        params["class_weight"] = list(params["class_weight"].items())
    data: dict[str, Any] = {
        "kind": model.kind,
        "params": params,
        "about": model.about,
        "columns": model.columns_,
    }
    data.update({"notes": model.fit_notes_, "steps": model.steps_})
    if isinstance(model, Classifier):
        data["classes"] = model.labels_
    else:
        data["targets"] = model.targets_
    return data


def stored_estimator(data: dict[str, Any], net: Sequential) -> Classifier | Regressor:
    require(data["kind"] in ("classifier", "regressor"), "kind")
    model = Classifier() if data["kind"] == "classifier" else Regressor()
    if data["version"] == 1:
        upgrade_estimator(data, model.get_params())
    entry(data, "params", dict).setdefault("missing", [])  # new in version 3
    restore_estimator(model, data, net)
    about = model.about = entry(data, "about", dict)
    for key in ("columns", "targets", "ids"):
        require(is_list_of(about.get(key, []), (str, int)), "about")
    return model


def upgrade_estimator(data: dict[str, Any], defaults: dict[str, Any]) -> None:
    """Add what version 1 lacks, in a way that keeps its answers."""
    data.update({"notes": [], "steps": 1000})
    entry(data, "params", dict).update({k: defaults[k] for k in ("quantiles", "numeric", "group")})
    for plan in entry(data, "columns", list):
        if entry(plan, "kind", str) == "number":
            require_numbers(plan, ("center", "scale"))
            extent = [plan["center"] - 5 * plan["scale"], plan["center"] + 5 * plan["scale"]]
            plan.update({"decimal": ".", "unit": "", "squash": True, "range": extent, "typical": 0})
    if data["kind"] == "regressor":
        for scale in entry(entry(data, "targets", dict), "scales", list):
            require_numbers(scale, ("reach",))
            scale.update({"line": [], "never_negative": False, "skewed": False})


def restore_estimator(model: Classifier | Regressor, data: dict[str, Any], net: Sequential) -> None:
    params = entry(data, "params", dict)
    require(set(params) == set(model.get_params()), "params")
    for key, value in params.items():
        if isinstance(value, list):
            params[key] = dict(value) if key == "class_weight" else tuple(value)
    model.set_params(**params)
    require(is_list_of(one_or_more(model.missing, "missing"), (str, int, float)), "missing")
    plans, notes = entry(data, "columns", list), entry(data, "notes", list)
    check_plans(plans, net.sizes[0])
    require(is_list_of(notes, str) and 0 < entry(data, "steps", int) < 1e18, "notes or steps")
    model.adopt(net, plans, notes, False)
    model.steps_ = data["steps"]
    if isinstance(model, Classifier):
        check_threshold(model.threshold)
        model.classes_ = model.labels_ = entry(data, "classes", list)
        check_classes(model.labels_, net)
    else:
        model.targets_ = entry(data, "targets", dict)
        check_scales(entry(model.targets_, "scales", list), net)
        require(not entry(model.targets_, "flat", bool) or net.sizes[-1] == 1, "flat")


def is_list_of(values: Any, kind: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, kind) for value in values)


def are_finite(values: Any) -> bool:
    return isinstance(values, list) and all(map(is_finite_number, values))


def check_plans(plans: list[Any], inputs: int) -> None:
    for plan in plans:
        entry(plan, "name", (str, int, type(None)))
        kind, values, knots = (
            entry(plan, "kind", str),
            plan.get("values", []),
            plan.get("knots", []),
        )
        require(kind in ("number", "date", "category", "words", "ignored"), "a column's kind")
        require(is_list_of(values, str) and len(set(values)) == len(values), "values")
        require(are_finite(knots) and len(knots) != 1 and knots == sorted(set(knots)), "knots")
        if kind in ("number", "date"):
            require_numbers(plan, ("center", "scale", "fill", "typical"))
            require(plan["scale"] > 0 and entry(plan, "decimal", str) in ("", ".", ","), "a scale")
            for ends in (plan.get("range"), plan.get("limits", [0, 0])):
                require(are_finite(ends) and len(ends) == 2, "range")
            require(is_finite_number(plan.get("zone", 0)), "zone")
            require(isinstance(plan.get("season", False), bool), "season")
            entry(plan, "flag", bool), entry(plan, "squash", bool), entry(plan, "unit", str)
        else:
            require(bool(values) == (kind != "ignored") and "center" not in plan, "values")
    positions = sorted([entry(plan, "position", int) for plan in plans])
    require(positions == list(range(len(plans))), "a column's position")
    require(sum(map(input_count, plans)) == inputs, "the number of columns")


def check_scales(scales: list[Any], net: Sequential) -> None:
    require(len(scales) == net.sizes[-1] and net.output == "linear", "targets")
    for scale in scales:
        require_numbers(scale, ("center", "scale"))
        reach = scale.get("reach", 1)
        require(is_finite_number(reach) and 0 < reach < 715 and scale["scale"] >= 0, "scales")
        require(are_finite(scale.get("line")), "line")
        entry(scale, "never_negative", bool), entry(scale, "skewed", bool)


def check_classes(classes: list[Any], net: Sequential) -> None:
    require(len(classes) == net.sizes[-1], "the number of classes")
    require(net.output in ("softmax", "sigmoid"), "the output")
    if net.output == "sigmoid" or isinstance(classes[0], list):
        require(all(isinstance(pair, list) and len(pair) == 2 for pair in classes), "classes")
        classes = [label for pair in classes for label in pair]
    else:
        require(len(set(classes)) == len(classes), "classes")
    require(all(isinstance(label, (str, bool, int, float)) for label in classes), "classes")
