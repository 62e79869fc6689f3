"""Getting data ready: hold some out, bring numbers to one scale, turn categories into numbers.

One rule runs through it: whatever is learned here, such as a mean, is learned from the training
rows alone. Otherwise the test rows would no longer be a fair test.
"""

from __future__ import annotations

from ...checks.arguments import (
    as_list,
    check_number,
    check_rows,
    check_same_length,
    pick,
    plain,
    shown,
)
from ...metrics import distinct_labels
from ..cells.table import as_table
from ..columns.roles import decide_roles
from ..columns.splits import find_groups, linked_rows, split_groups
from ..columns.statistics import mean_and_deviation
from .scikit_learn import as_array, is_array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Matrix


def train_test_split(
    x: Any, y: Any, test_size: float = 0.2, seed: int = 0, stratify: Any = False, group: Any = None
) -> tuple[Any, Any, Any, Any]:
    """Shuffle, and return (x_train, x_test, y_train, y_test). Arrays and frames keep their type.

    With `stratify=True` each class of y is split in the same proportion; or give other strata.
    Copies of a row stay on one side, as do a patient's rows: see docs/tables.md for `group`.

    >>> train_test_split(range(10), [0] * 5 + [1] * 5, stratify=True)[3].count(1)
    1
    """
    x, y = (
        x if hasattr(x, "shape") else as_list(x, "x"),
        y if hasattr(y, "shape") else as_list(y, "y"),
    )
    answers = hashable(y, "y")
    check_same_length(range(x.shape[0]) if hasattr(x, "shape") else x, answers)
    if stratify is None or stratify is False:
        stratify = [0] * len(answers)
    strata = answers if stratify is True else hashable(stratify, "stratify")
    check_same_length(answers, strata, "x", "stratify")
    groups = row_groups(x, answers, group)
    train, test = split_groups(groups, strata, check_number(test_size, "test_size", 0, 1), seed)
    if not test:
        raise ValueError(
            f"{len(answers)} rows in {len(groups)} groups leave none to test on: "
            "raise test_size, or add rows"
        )
    return rows_at(x, train), rows_at(x, test), rows_at(y, train), rows_at(y, test)


def hashable(values: Any, name: str) -> list[Any]:
    return [str(v) if isinstance(v, (list, dict)) else v for v in map(plain, as_list(values, name))]


def row_groups(x: Any, answers: list[Any], group: Any) -> list[list[int]]:
    owners = None
    if group is not None and not isinstance(plain(group), (str, int)):
        owners, group = hashable(group, "group"), None
        check_same_length(answers, owners, "x", "group")
    try:
        table = as_table(x)
        table = table.part(table.names)
        table.roles = decide_roles(table, answers, len(set(answers)) <= 20, {"group": group})
    except (TypeError, ValueError):  # not a table: file names, say, or pictures as rows of rows
        if group is not None:
            raise
        return linked_rows(len(answers), [owners or []])
    return find_groups(table, owners)


def rows_at(table: Any, rows: list[int]) -> Any:
    if isinstance(table, list):
        return pick(table, rows)
    return table.iloc[rows] if hasattr(table, "iloc") else table[rows]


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

    def transform(self, x: Any) -> Any:
        rows = self.checked(x)
        rows = [[(v - m) / s for v, m, s in zip(row, self.mean_, self.scale_)] for row in rows]
        return as_array(rows, is_array(x))

    def inverse_transform(self, x: Any) -> Any:
        rows = self.checked(x)
        rows = [[v * s + m for v, m, s in zip(row, self.mean_, self.scale_)] for row in rows]
        return as_array(rows, is_array(x))

    def fit_transform(self, x: Any, y: Any = None) -> Any:
        x = x if is_array(x) else as_list(x, "x")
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
    values = list(map(plain, as_list(values, "values")))
    if isinstance(plain(categories), int):
        categories = range(categories)
    if values and isinstance(values[0], (list, dict)):
        raise TypeError(f"one_hot takes one column of values, not rows such as {shown(values[0])}")
    known = distinct_labels(values) if categories is None else as_list(categories, "categories")
    return [[1.0 if value == category else 0.0 for category in known] for value in values]
