"""Names for the shapes of plain data. Only type checkers and readers open this file."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, Protocol, TypedDict, Union

    Vector = list[float]
    Matrix = list[Vector]
    Row = Sequence[float]  # a Vector that is only read, so a tuple will do

    class Rows(Protocol):
        """A Matrix that is only read: a list of rows, or something that acts as one."""

        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[Row]: ...
        def __getitem__(self, i: int, /) -> Row: ...

    class Places(Protocol):
        """Windows on a flat row of `size` entries: for each, the places under it."""

        places: list[list[int]]
        size: int

    Data = Any  # a caller's lists, arrays or frames, before they are checked
    Shape = tuple[int, ...]  # of one example: (n,), or (height, width, channels)
    Loss = Callable[[Row, Row], tuple[float, Row]]  # (output, answer) -> (loss, gradient)
    Gradients = tuple[list[Rows], list[Vector]]  # every dW, every db
    Memory = dict[str, Any]  # what an optimizer keeps about one matrix, from step to step
    Metric = Union[str, Callable[[list[Any], list[Any]], float]]
    History = dict[str, Vector]  # each figure, for each finished epoch

    class Progress(TypedDict):
        """What a callback is told after each batch."""

        epoch: int
        epochs: int
        seen: int
        rows: int
        loss: float
        batch_loss: float
        batch_outputs: Rows  # as the loss saw them: for a cross-entropy, the scores
        batch_targets: Rows
        history: History

    Callback = Callable[[Progress], object]
