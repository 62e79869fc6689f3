"""Getting on with NumPy and scikit-learn. We import neither, but use what the caller has loaded."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def loaded(name: str) -> Any:
    """The module, if the program has imported it; or None."""
    try:
        import sys

        return sys.modules.get(name)
    except (ImportError, AttributeError):  # a sandbox
        return None


def is_array(table: Any) -> bool:
    """Arrays, frames, series, tensors and sparse matrices all have a shape."""
    return hasattr(table, "shape") or hasattr(table, "__array__")


def as_array(values: list[Any], wanted: bool, objects: bool = False) -> Any:
    numpy = loaded("numpy") if wanted else None
    if numpy is None:
        return values
    labels = values[0] if values and isinstance(values[0], list) else values
    is_mixed = len({isinstance(label, str) for label in labels}) > 1
    return numpy.array(values, dtype=object if objects or is_mixed else None)


def untrained_error() -> Exception:
    kind = getattr(loaded("sklearn.exceptions"), "NotFittedError", ValueError)  # a ValueError too
    return kind("this model has not been trained: call fit first")


def metadata_request(kind: str) -> Any:
    """Where scikit-learn routes metadata, every method takes any sample weights."""
    request = loaded("sklearn.utils.metadata_routing").MetadataRequest(owner=kind)
    for method in (request.fit, request.partial_fit, request.score):
        method.add_request(param="sample_weight", alias=True)
    return request


def sklearn_tags(kind: str) -> Any:
    utils, classifies = loaded("sklearn.utils"), kind == "classifier"
    return utils.Tags(
        estimator_type=kind,
        input_tags=utils.InputTags(sparse=True, string=True, dict=True, allow_nan=True),
        target_tags=utils.TargetTags(required=True, multi_output=not classifies),
        classifier_tags=utils.ClassifierTags(multi_label=True) if classifies else None,
        regressor_tags=None if classifies else utils.RegressorTags(),
    )
