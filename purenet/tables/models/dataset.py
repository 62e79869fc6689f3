"""A table with its answers: what a model learns from, or is scored on."""

from __future__ import annotations

from ...checks.arguments import as_list, check_numbers, check_same_length, is_sequence, pick
from ..cells.table import Table, counted, unwrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Vector

    Columns = list[list[Any]]  # of answers: one for each target


class Dataset:
    """Rows without an answer or a weight are left out, and `notes` says so."""

    def __init__(self, table: Table, answers: Columns, sample_weight: Any = None) -> None:
        self.table, self.answers = table, answers
        self.notes: list[str] = []
        self.weights: Vector | None = None
        check_same_length(table.lines, answers[0], "the table", "the list of answers")
        if sample_weight is not None:
            weights = as_list(unwrapped(sample_weight), "sample_weight")
            if any(map(is_sequence, weights)):
                raise ValueError("sample_weight holds rows: give one number for each row")
            self.weights = weights = check_numbers(weights, "sample_weight")
            check_same_length(answers[0], weights, "the table", "sample_weight")
            if min(weights) < 0 or not any(weights):
                raise ValueError("sample_weight needs a weight above zero, and none below it")
            self.leave_out([i for i, weight in enumerate(weights) if not weight], "no weight")
        self.leave_out([i for i, row in enumerate(zip(*self.answers)) if None in row], "no target")

    def part(self, rows: list[int]) -> Dataset:
        answers = [pick(column, rows) for column in self.answers]
        weights = self.weights and pick(self.weights, rows)
        return Dataset(self.table.part(self.table.names, rows), answers, weights)

    def leave_out(self, rows: list[int], reason: str) -> None:
        if len(rows) == len(self.table.lines):
            raise ValueError("no row has a value for the target: every one is empty or NaN")
        if rows:
            where = ("first " if rows[1:] else "") + self.table.place(rows[0])
            self.notes.append(f"Left out {counted(len(rows), 'row')} with {reason} ({where}).")
            kept = self.part(sorted(set(range(len(self.table.lines))) - set(rows)))
            self.table, self.answers, self.weights = kept.table, kept.answers, kept.weights

    def y(self) -> list[Any]:
        return self.answers[0] if len(self.answers) == 1 else list(zip(*self.answers))
