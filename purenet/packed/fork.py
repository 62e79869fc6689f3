"""The one fork in the road: lists go to an operation's definition, and lanes to its twin."""

from __future__ import annotations

from .arranging import (
    Arranged,
    Transposed,
    lanes_add_patches,
    lanes_patches,
    lanes_reshaped,
    lanes_transposed,
)
from .floats import Floats, float_product
from .lanes import Lanes
from .sparse import SparseLanes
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
        def on_floats(a: Floats, *others: Any) -> Any:
            return Floats(definition(a.rows, *others))

        roads: dict[type, Any] = {
            Floats: (lambda a, b: float_product(a.rows, b)) if name == "product" else on_floats
        }
        roads.update(dict.fromkeys((Lanes, SparseLanes, Arranged, Transposed), twin))

        def fork(first: Any = None, second: Any = None, third: Any = None, **named: Any) -> Any:
            road = roads.get(type(first), definition)
            if named:
                return definition(*[v for v in (first, second, third) if v is not None], **named)
            if second is None:  # a call with *arguments would take twice as long
                return road(first)
            return road(first, second) if third is None else road(first, second, third)

        return fork

    return decorate
