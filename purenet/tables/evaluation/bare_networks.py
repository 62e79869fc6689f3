"""A bare network as an estimator that changes nothing, so that tables can be scored with it."""

from __future__ import annotations

from ..models.estimators import Classifier, Regressor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .importance import Model


def as_estimator(model: Any) -> Model:
    if isinstance(model, (Classifier, Regressor)):
        return model
    plan: Any = {"name": None, "kind": "number", "decimal": ".", "unit": "", "typical": 0.0}
    plan.update(center=0.0, scale=1.0, fill=0.0, flag=False, squash=False, range=[-1e300, 1e300])
    plans: list[Any] = [dict(plan, position=j) for j in range(model.sizes[0])]
    outputs = model.sizes[-1]
    wrapped = Classifier() if model.output == "softmax" else Regressor()
    wrapped.adopt(model, plans, [], False)
    wrapped.steps_ = 1
    if isinstance(wrapped, Classifier):
        wrapped.labels_ = wrapped.classes_ = list(range(outputs))
    else:
        scale: Any = {"center": 0.0, "scale": 1.0, "line": [], "never_negative": False}
        wrapped.targets_ = {"flat": outputs == 1, "scales": [scale] * outputs}
    return wrapped
