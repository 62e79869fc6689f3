"""The door: arguments are checked here, once, so that the maths behind it reads as maths.

Each check returns its argument as plain Python data, or raises an error that names the place and
the remedy. NumPy arrays and pandas tables are recognized by their methods, never imported.
"""

from __future__ import annotations

from math import inf, isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ..matrix import Matrix, Vector

MAX_PARAMETERS = 10_000_000


def shown(value: Any) -> str:
    """A value as an error message quotes it: escaped, and cut short."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def as_list(values: Any, name: str) -> list[Any]:
    """Any sequence as a list. A list comes back itself, so callers must not change it."""
    if isinstance(values, list):
        return values
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if hasattr(values, "toarray"):  # a sparse matrix
        values = values.toarray()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if not isinstance(values, (str, bytes, dict, set)):
        try:
            return list(values)
        except TypeError:
            pass
    raise TypeError(f"{name} must be a list, not {shown(values)}")


def pick(values: list[Any], positions: list[int]) -> list[Any]:
    return [values[i] for i in positions]


def is_sequence(value: Any) -> bool:
    return isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0


def check_numbers(values: Any, name: str) -> Vector:
    """A list of finite numbers."""
    row = as_list(values, name)
    if adds_up(row):
        return row
    return [check_number(value, f"{name}[{j}]") for j, value in enumerate(row)]


def adds_up(values: Iterable[Any]) -> bool:
    """One quick pass: anything but plain, finite numbers spoils a sum."""
    try:
        total = sum(values, 0.0)
    except (TypeError, OverflowError):
        return False
    return type(total) is float and isfinite(total)


def check_number(value: Any, name: str, low: float = -inf, high: float = inf) -> float:
    """A finite number from `low` up to, but not including, `high`."""
    if isinstance(value, (str, bytes)) or is_sequence(value):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    try:
        number = float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    except OverflowError:
        number = inf
    if not isfinite(number):
        raise ValueError(f"{name} is {number}: replace NaN and infinity with finite numbers")
    if not low <= number < high:
        limit = f" and less than {high:g}" if high < inf else ""
        raise ValueError(f"{name} must be at least {low:g}{limit}, not {shown(value)}")
    return number


def check_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number, `least` or more."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if type(value) is not int:
        raise TypeError(f"{name} must be a whole number, not {shown(value)}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return value


def check_name(value: Any, name: str, known: Iterable[str]) -> str:
    """One of the `known` names."""
    if not isinstance(value, str) or value not in known:
        raise ValueError(f"unknown {name} {shown(value)}: choose from {', '.join(sorted(known))}")
    return value


def check_rows(values: Any, name: str, width: int | None = None) -> Matrix:
    """A matrix of finite numbers: at least one row, and every row `width` long."""
    rows = as_list(values, name)
    if not rows:
        raise ValueError(f"{name} is empty: give at least one row")
    if isinstance(rows[0], (int, float)):
        raise TypeError(f"{name} must be a list of rows, not of numbers: for one row, use [{name}]")
    if set(map(type, rows)) != {list} or not adds_up(map(sum, rows)):
        rows = [check_numbers(row, f"{name}[{i}]") for i, row in enumerate(rows)]
    if not rows[0]:
        raise ValueError(f"{name}[0] is empty: a row needs at least one number")
    for i, row in enumerate(rows):
        if len(row) != (width or len(rows[0])):
            wanted = (
                f"there must be {width} in each row" if width else f"{name}[0] has {len(rows[0])}"
            )
            raise ValueError(f"{name}[{i}] has {len(row)} values, but {wanted}")
    return rows


def check_same_length(x: Any, y: Any, x_name: str = "x", y_name: str = "y") -> None:
    if len(x) != len(y):
        raise ValueError(
            f"{x_name} has {len(x)} rows but {y_name} has {len(y)}: they must be the same length"
        )


def check_sizes(values: Any) -> list[int]:
    """The number of units in each layer, inputs first."""
    sizes = [check_count(n, "a layer's size") for n in as_list(values, "sizes")]
    if len(sizes) < 2:
        raise ValueError(f"sizes needs the inputs and the outputs, as in [4, 8, 3], not {sizes}")
    count = sum([(n + 1) * m for n, m in zip(sizes, sizes[1:])])
    if count > MAX_PARAMETERS:
        raise ValueError(
            f"layers of {shown(sizes)} make {count:,} parameters, past the limit of "
            f"{MAX_PARAMETERS:,}: use fewer or smaller layers"
        )
    return sizes


def check_shapes(weights: list[Matrix], biases: list[Vector]) -> list[int]:
    """The layer sizes of a network whose weights and biases fit together."""
    if not weights or len(weights) != len(biases):
        raise ValueError(
            f"got {len(weights)} weight matrices and {len(biases)} bias vectors: "
            "give one of each for every layer"
        )
    sizes = [len(weights[0])] + [len(b) for b in biases]
    for layer, w in enumerate(weights):
        if len(w) != sizes[layer] or set(map(len, w)) != {sizes[layer + 1]}:
            raise ValueError(
                f"weights[{layer}] does not fit the biases and the layer before it: it needs a row "
                f"for each input and {sizes[layer + 1]} numbers in a row, one for each unit "
                "(transpose PyTorch's matrices)"
            )
    return sizes


def check_targets(values: Any, output: str, width: int, loss: str, name: str = "y") -> Matrix:
    """The answers as one row of `width` numbers each; a class label becomes a one-hot row."""
    y = as_list(values, name)
    if not y or is_sequence(y[0]):
        rows = check_rows(y, name, width)
    elif width == 1:
        rows = [[value] for value in check_numbers(y, name)]
    elif output in ("softmax", "sigmoid"):
        return one_hot_rows(y, width, name)
    else:
        raise ValueError(f"the network has {width} outputs, so give {name} as rows of {width}")
    if loss.endswith("crossentropy"):
        for i, row in enumerate(rows):
            if min(row) < 0 or max(row) > 1:
                raise ValueError(f"{name}[{i}] is {shown(y[i])}, but {loss} needs 0 to 1")
            if output == "softmax" and abs(sum(row) - 1) > 1e-4:
                raise ValueError(
                    f"{name}[{i}] does not sum to 1: give a label or a one-hot row, "
                    'or use output="sigmoid" for several labels a row'
                )
    return rows


def one_hot_rows(labels: list[Any], width: int, name: str = "y") -> Matrix:
    """Label 2 of 4 becomes [0, 0, 1, 0]. Equal labels share one row, so do not change the rows."""
    rows: dict[Any, Vector] = {}
    for i, label in enumerate(labels):
        if type(label) is not int or label not in rows:
            if is_sequence(label) or label not in range(width):
                raise ValueError(
                    f"{name}[{i}] is {shown(label)}, but labels must be whole numbers from 0 to "
                    f"{width - 1}, one for each output (a Classifier takes labels of any kind)"
                )
            rows[label] = rows.get(label) or [float(k == label) for k in range(width)]
    return [rows[label] for label in labels]
