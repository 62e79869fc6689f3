"""Reading a saved model's dict with suspicion, and copying plain data."""

from __future__ import annotations

from math import isfinite

from ..checks.arguments import plain, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def entry(data: Any, key: str, kind: Any) -> Any:
    require(isinstance(data, dict) and key in data and isinstance(data[key], kind), key)
    return data[key]


def require_numbers(data: Any, keys: tuple[str, ...]) -> None:
    for key in keys:
        require(is_finite_number(entry(data, key, (int, float))), key)


def is_finite_number(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) <= 1e308 and isfinite(value)


def require(condition: bool, what: str) -> None:
    if not condition:
        raise ValueError(f"{what} is missing or wrong")


def plain_copy(value: Any, depth: int = 0) -> Any:
    """A deep copy in JSON's own types."""
    if depth > 20:
        raise ValueError("its data is nested too deeply")
    value = plain(value)
    if isinstance(value, dict):
        return {key: plain_copy(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        if set(map(type, value)) <= {int, float}:  # a row of weights
            return list(value)
        return [plain_copy(item, depth + 1) for item in value]
    if value is None or isinstance(value, (str, bool, int, float)):
        return value
    if type(value).__name__ == "JsNull":  # JavaScript's null, in Pyodide
        return None
    raise TypeError(f"{shown(value)} cannot be saved: use text, numbers, lists and dicts")
