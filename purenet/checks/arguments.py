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
KERAS_METHODS = {
    "fit": "call fit(net, x, y), after `from purenet import fit`",
    "compile": "give loss=, optimizer= and metrics= to fit(net, x, y)",
    "add": "give all the layers at once, as in Sequential([Dense(8), Dense(2)], input_shape=4)",
    "save": "call save_model(net, path), from purenet.files",
    "get_weights": "read net.weights and net.biases",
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


def no_such_method(name: str) -> AttributeError:
    remedy = KERAS_METHODS.get("add" if name == "append" else name, "see docs/library.md")
    return AttributeError(f"a network has no {name}: {remedy}")
