"""The one fork in the road: lists go to an operation's definition, and lanes to its twin."""

from __future__ import annotations

from .arranging import lanes_add_patches, lanes_patches, lanes_reshaped, lanes_transposed
from .floats import Floats, float_product
from .lanes import Lanes
from .twins import (
    lanes_add_row,
    lanes_add_scaled,
    lanes_column_sums,
    lanes_largest,
    lanes_masked,
    lanes_mean_square,
    lanes_product,
    lanes_scaled,
    lanes_to_largest,
    lanes_where_positive,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Operation = TypeVar("Operation", bound=Callable[..., Any])

TWINS: dict[str, Any] = {
    "product": lanes_product,
    "transposed": lanes_transposed,
    "add_row": lanes_add_row,
    "column_sums": lanes_column_sums,
    "scaled": lanes_scaled,
    "add_scaled": lanes_add_scaled,
    "mean_square": lanes_mean_square,
    "where_positive": lanes_where_positive,
    "masked": lanes_masked,
    "row_count": lambda a: a.height,
    "is_finite": lambda a: True,
    "copied": lambda a: a,  # lanes never change
    "as_lists": Lanes.lend,
    "reshaped": lanes_reshaped,
    "patches": lanes_patches,
    "add_patches": lanes_add_patches,
    "largest": lanes_largest,
    "to_largest": lanes_to_largest,
}


def twinned(definition: Operation) -> Operation:
    fork: Operation = twinned_as(definition.__name__)(definition)
    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(fork, name, getattr(definition, name))
    setattr(fork, "__wrapped__", definition)  # noqa: B010
    return fork


def twinned_as(name: str) -> Callable[[Any], Any]:
    """A bundle gives the name, since the functions of some hosts do not know their own."""
    twin = TWINS[name]

    def decorate(definition: Any) -> Any:
        def fork(*given: Any, **named: Any) -> Any:
            if named:
                return definition(*given, **named)
            a = given[0]
            if type(a) is list:
                return definition(*given)
            if isinstance(a, Lanes):
                return twin(*given)
            if not isinstance(a, Floats):
                return definition(*given)
            if name == "product":
                return float_product(a.rows, given[1])
            return Floats(definition(a.rows, *given[1:]))

        return fork

    return decorate
