"""What scikit-learn asks of an estimator, answered without importing it or NumPy.

This is loaded only when scikit-learn asks an estimator for its tags, which it does before using
one. Its scorers ("f1", "roc_auc", "neg_log_loss") go on to treat `classes_` and probabilities as
arrays, so from then on that estimator hands out lists that know those few extra moves.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Tags:
    """A bag of flags. Any that we do not set is off."""

    def __init__(self, **flags: Any) -> None:
        self.__dict__.update(flags)

    def __getattr__(self, name: str) -> bool:
        if name.startswith("__"):
            raise AttributeError(name)
        return False


class ArrayLike(list):  # type: ignore[type-arg]
    """A list with `shape`, `ndim`, `tolist()`, `rows[:, j]` and `labels == one_label`."""

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self[0])) if self and isinstance(self[0], list) else (len(self),)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def tolist(self) -> list[Any]:
        return list(self)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return [row[key[1]] for row in self[key[0]]]
        return super().__getitem__(key)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, (str, int, float)):
            return [item == other for item in self]
        return super().__eq__(other)


def tags_for(model: Any) -> Tags:
    classifies = model.kind == "classifier"
    if hasattr(model, "classes_") and not isinstance(model.classes_[0], list):
        model.classes_ = ArrayLike(model.classes_)
    return Tags(
        estimator_type=model.kind,
        requires_fit=True,
        input_tags=Tags(two_d_array=True, categorical=True, string=True, dict=True, allow_nan=True),
        target_tags=Tags(required=True, single_output=True, multi_output=True),
        transformer_tags=None,
        classifier_tags=Tags(multi_class=True, multi_label=True) if classifies else None,
        regressor_tags=None if classifies else Tags(),
    )
