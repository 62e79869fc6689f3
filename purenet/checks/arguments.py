"""The door: arguments are checked here, once, so that the maths behind it reads as maths.

Each check returns its argument as plain Python data, or raises an error that names the place and
the remedy. The arrays of NumPy, pandas and JavaScript are recognized by their methods alone.
"""

from __future__ import annotations

from math import inf, isfinite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence, Sized
    from typing import Any, TypeVar

    from .types import Matrix, Rows, Vector

    T = TypeVar("T")

MAX_PARAMETERS = 10_000_000
OUR_SPELLINGS = {
    "learning_rate": "write rate=",
    "lr": "write rate=",
    "rate": "write share=",
    "strides": "write stride=; a pool's stride is its size",
    "kernel_size": "write size=",
    "pool_size": "write size=",
    "input_shape": "give input_shape= to Sequential",
    "input_dim": "give input_shape= to Sequential",
    "callbacks": "write callback=, or patience= to stop early",
    "verbose": "write callback=ProgressBar(), from purenet.views",
}


def shown(value: object) -> str:
    """A value as an error message quotes it: escaped, and cut short."""
    text = repr(value).replace("\\u200c", "\u200c").replace("\\u200d", "\u200d")  # parts of words
    return text if len(text) <= 60 else text[:57] + "..."


def plain(value: Any) -> Any:
    """An array or a number from NumPy, PyTorch or Pyodide's JavaScript, as Python's own."""
    if hasattr(value, "to_py"):
        value = value.to_py()
    return value.tolist() if hasattr(value, "tolist") else value


def as_list(values: Any, name: str) -> list[Any]:
    """Any sequence as a list. A list comes back itself, so callers must not change it."""
    if isinstance(values, list):
        return values
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    if hasattr(values, "toarray"):  # a sparse matrix
        values = values.toarray()
    values = plain(values)
    if not isinstance(values, (str, bytes, dict, set)):
        try:
            return list(values)
        except TypeError:
            pass
    raise TypeError(f"{name} must be a list, not {shown(values)}")


def pick(values: Sequence[T], positions: Iterable[int]) -> list[T]:
    return [values[i] for i in positions]


def is_sequence(value: object) -> bool:
    if hasattr(value, "to_py"):  # from JavaScript
        return hasattr(value, "length")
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
    value = plain(value)
    if type(value) is not int:
        raise TypeError(f"{name} must be a whole number, not {shown(value)}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return value


def check_name(value: object, name: str, known: Iterable[str]) -> str:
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


def check_same_length(x: Sized, y: Sized, x_name: str = "x", y_name: str = "y") -> None:
    if len(x) != len(y):
        raise ValueError(
            f"{x_name} has {len(x)} rows but {y_name} has {len(y)}: they must be the same length"
        )


def check_sizes(values: Any) -> list[int]:
    """The number of units in each layer, inputs first."""
    sizes = [check_count(n, "a layer's size") for n in as_list(values, "sizes")]
    if len(sizes) < 2:
        raise ValueError(f"sizes needs the inputs and the outputs, as in [4, 8, 3], not {sizes}")
    check_parameters(sum([(n + 1) * m for n, m in zip(sizes, sizes[1:])]))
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


def check_parameters(count: int) -> None:
    if count > MAX_PARAMETERS:
        raise ValueError(
            f"the layers make {count:,} parameters, past the limit of {MAX_PARAMETERS:,}: "
            "use fewer or smaller layers"
        )


def check_flat(shape: tuple[int, ...]) -> int:
    if len(shape) > 1:
        raise ValueError(f"it needs a flat row, not an image of shape {shape}: put Flatten() first")
    return shape[0]


def check_factors(a: Any, b: Any) -> tuple[Matrix, Matrix]:
    a, b = check_rows(a, "a"), check_rows(b, "b")
    if len(a[0]) != len(b):
        raise ValueError(
            f"cannot multiply {len(a)}x{len(a[0])} by {len(b)}x{len(b[0])}: "
            "b needs one row for each column of a"
        )
    return a, b


def check_rectangle(a: Rows) -> Rows:
    if len(set(map(len, a))) > 1:  # zip would cut the longer rows short in silence
        raise ValueError("cannot transpose rows of different lengths: make them all one length")
    return a


def check_function(value: object, name: str, remedy: str = "") -> None:
    """Some hosts have no `callable`, so this refuses the usual slips."""
    if value is None or isinstance(value, (str, int, float, list, tuple, dict)):
        raise TypeError(f"{name} must be a function, not {shown(value)}{remedy}")


def says_stop(answer: Any) -> bool:
    """A callback's True, or NumPy's. What `print` or `write` happens to return is not one."""
    return plain(answer) is True


def no_others(name: str, others: dict[str, object]) -> None:
    """Refuse unknown arguments, giving our spelling for those of Keras and PyTorch."""
    for key in others:
        remedy = OUR_SPELLINGS.get(key, "see docs/library.md")
        raise TypeError(f"{name} has no argument {shown(key)}: {remedy}")
