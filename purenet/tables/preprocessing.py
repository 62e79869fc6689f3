"""Getting data ready: hold some out, bring numbers to one scale, turn categories into numbers.

One rule runs through it: whatever is learned here, such as a mean, is learned from the training
rows alone. Otherwise the test rows would no longer be a fair test.
"""

from __future__ import annotations

from math import sqrt

from ..metrics import distinct_labels
from ..rng import Rng
from ..support.checks import as_list, check_number, check_rows, check_same_length, pick, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..matrix import Matrix, Row


def split_positions(groups: list[Any], share: float, seed: int) -> tuple[list[int], list[int]]:
    """Shuffled positions to keep and to hold out, with the same share held from every group.

    A group always keeps at least one row, so that every class can be learned.
    """
    order = Rng(seed, -3).permutation(len(groups))
    members: dict[Any, list[int]] = {}
    for i in order:
        members.setdefault(groups[i], []).append(i)
    held: set[int] = set()
    owed = 0.0  # fractions of a row carry over to the next group
    for group in sorted(members.values(), key=lambda group: (len(group), group[0])):
        owed += share * len(group)
        count = max(0, min(int(owed + 0.5), len(group) - 1))
        held.update(group[:count])
        owed -= count
    return [i for i in order if i not in held], [i for i in order if i in held]


def train_test_split(
    x: Any, y: Any, test_size: float = 0.2, seed: int = 0, stratify: Any = False
) -> tuple[list[Any], list[Any], list[Any], list[Any]]:
    """Shuffle, and return (x_train, x_test, y_train, y_test).

    With `stratify=True` each class of y is split in the same proportion; or give other groups.

    >>> train_test_split(range(10), [0] * 5 + [1] * 5, stratify=True)[3].count(1)
    1
    """
    x, y = table_rows(x, "x"), as_list(y, "y")
    check_same_length(x, y)
    if stratify is None or stratify is False:
        stratify = [0] * len(y)
    groups = y if stratify is True else as_list(stratify, "stratify")
    check_same_length(x, groups, "x", "stratify")
    groups = [tuple(group) if isinstance(group, list) else group for group in groups]
    train, test = split_positions(groups, check_number(test_size, "test_size", 0, 1), seed)
    if not test:
        raise ValueError(f"{len(x)} rows leave none to test on: raise test_size, or add rows")
    return pick(x, train), pick(x, test), pick(y, train), pick(y, test)


def table_rows(table: Any, name: str) -> list[Any]:
    """A list of rows. A DataFrame's rows become dicts, with None where a cell is missing."""
    if not (hasattr(table, "columns") and hasattr(table, "notna")):
        return [row.to_dict() if hasattr(row, "iloc") else row for row in as_list(table, name)]
    names = list(table.columns)
    if len(set(names)) < len(names):
        raise ValueError(f"{name} has two columns with one name: rename one")
    cells = table.astype(object).where(table.notna(), None)
    return [dict(zip(names, row)) for row in as_list(cells, name)]


def mean_and_deviation(values: Row) -> tuple[float, float]:
    """The mean and the standard deviation, which for a constant is exactly 0, not rounding dust."""
    low, high = min(values), max(values)
    if low == high:
        return float(low), 0.0
    span = high / 2 - low / 2  # working in spans keeps the squares of huge numbers finite
    mean = sum([v / len(values) for v in values])
    shares = [(v / 2 - mean / 2) / span for v in values]
    return mean, span * (2 * sqrt(sum([s * s for s in shares]) / len(values)))


class StandardScaler:
    """Shift and stretch each column to mean 0 and deviation 1.

    >>> StandardScaler().fit([[1, 5], [3, 5]]).transform([[4, 5]])
    [[2.0, 0.0]]
    """

    def fit(self, x: Any, y: Any = None) -> StandardScaler:
        self.names_ = list(getattr(x, "columns", []))  # a DataFrame's
        statistics = [mean_and_deviation(column) for column in zip(*check_rows(x, "x"))]
        self.mean_ = [mean for mean, _ in statistics]
        self.scale_ = [deviation or 1.0 for _, deviation in statistics]
        return self

    def transform(self, x: Any) -> Matrix:
        rows = self.checked(x)
        return [[(v - m) / s for v, m, s in zip(row, self.mean_, self.scale_)] for row in rows]

    def inverse_transform(self, x: Any) -> Matrix:
        rows = self.checked(x)
        return [[v * s + m for v, m, s in zip(row, self.mean_, self.scale_)] for row in rows]

    def fit_transform(self, x: Any, y: Any = None) -> Matrix:
        x = x if hasattr(x, "columns") else as_list(x, "x")
        return self.fit(x).transform(x)

    def checked(self, x: Any) -> Matrix:
        if not hasattr(self, "mean_"):
            raise ValueError("this StandardScaler has seen no data: call fit first")
        if self.names_ and hasattr(x, "columns"):
            if set(x.columns) != set(self.names_):
                raise ValueError(f"x must have the columns that fit saw: {shown(self.names_)}")
            x = x[self.names_]
        return check_rows(x, "x", len(self.mean_))


def one_hot(values: Any, categories: Any = None) -> Matrix:
    """A row for each value: 1 in its category's place and 0 elsewhere; all 0 if it has none.

    The categories are the sorted values, unless you give them (those of the training rows, say).

    >>> one_hot(["red", "blue", "red"])
    [[0.0, 1.0], [1.0, 0.0], [0.0, 1.0]]
    """
    values = as_list(values, "values")
    if isinstance(categories, int):
        categories = range(categories)
    if values and isinstance(values[0], (list, dict)):
        raise TypeError(f"one_hot takes one column of values, not rows such as {shown(values[0])}")
    known = distinct_labels(values) if categories is None else as_list(categories, "categories")
    return [[1.0 if value == category else 0.0 for category in known] for value in values]
