"""Trying the student's code on one input, and saying what went wrong."""

from __future__ import annotations

import math
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

NO_RETURN = "Nothing came back. Is a `return` missing?"


class Trial(NamedTuple):
    """A few lines to run among the lab's names. The last is an expression with a right value.

    The student is shown the very lines that were run, and so can run them too.
    """

    code: str
    expected: Any  # or a function that finds it among the names that the code has set
    hint: str
    mistakes: Sequence[tuple[Any, str]] = ()  # what a usual mistake gives, and the hint for it
    errors: Sequence[tuple[str, str]] = ()  # or, if it raises an error, words of the message


Step = tuple[str, Callable[[], Iterator[Trial]]]  # its name, and its trials from the smallest up


def failure(trial: Trial, lab: dict[str, Any], folder: Path) -> list[str]:
    """The lines that explain why a trial fails, or none if it passes."""
    names, (*setup, last) = dict(lab), trial.code.split("\n")
    lines = [f">>> {line}" for line in (*setup, last)]
    try:
        exec("\n".join(setup), names)
        got = eval(last, names)
        expected = trial.expected(names) if callable(trial.expected) else trial.expected
    except NotImplementedError:
        raise
    except (Exception, SystemExit) as error:
        hints = [hint for words, hint in trial.errors if words in str(error)]
        return [*lines, *error_lines(error, folder), f"hint: {[*hints, trial.hint][0]}"]
    if agree(got, expected):
        return []
    hints = [hint for wrong, hint in trial.mistakes if agree(got, wrong)]
    if got is None:
        hints.append(NO_RETURN)
    lines += [f"yours:    {written(got)}", f"expected: {written(expected)}"]
    if got is not None and shape(got) != shape(expected):
        lines.append(f"Yours is {shape(got)}, and should be {shape(expected)}.")
    return [*lines, f"hint: {[*hints, trial.hint][0]}"]


def error_lines(error: BaseException, folder: Path) -> list[str]:
    """An error, with the lines of the student's own files that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == folder]
    places = [f"{frame.filename}, line {frame.lineno}: {frame.line}" for frame in own[-4:]]
    return (
        list(dict.fromkeys(places))
        + "".join(traceback.format_exception_only(type(error), error)).splitlines()
    )


def agree(got: Any, expected: Any) -> bool:
    """Equal but for rounding. A tuple will do for a list."""
    if isinstance(expected, (list, tuple)):
        same_length = isinstance(got, (list, tuple)) and len(got) == len(expected)
        return same_length and all(map(agree, got, expected))
    return isinstance(got, (int, float)) and math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-8)


def written(value: Any) -> str:
    if isinstance(value, (list, tuple)):
        inside = ", ".join(map(written, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)


def shape(value: Any) -> str:
    """In words.

    >>> shape([[1, 2, 3], [4, 5, 6]]), shape([1.5]), shape(([[1]], [2]))
    ('a 2x3 matrix', 'a vector of 1', '[a 1x1 matrix, a vector of 1]')
    """
    if not isinstance(value, (list, tuple)):
        return "a number" if isinstance(value, (int, float)) else f"a {type(value).__name__}"
    if not value:
        return "an empty list"
    parts = list(map(shape, value))
    if set(parts) <= {"a number"}:
        return f"a vector of {len(value)}"
    if len(set(parts)) == 1 and parts[0].startswith("a vector"):
        return f"a {len(value)}x{len(value[0])} matrix"
    return f"[{', '.join(parts)}]"
