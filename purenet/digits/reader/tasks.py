"""Independent tasks, done here in turn or by an executor's workers: the result is the same."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from typing import Any, TypeVar

    Result = TypeVar("Result")
    OnProgress = Callable[[int, int], object]  # is told how many tasks are done, and of how many


class TaskRunner:
    def __init__(
        self, executor: Executor | None = None, progress: OnProgress | None = None
    ) -> None:
        if executor is not None and not hasattr(executor, "map"):
            raise TypeError("executor must be a concurrent.futures.Executor, or None")
        self.executor, self.progress = executor, progress

    def run(self, function: Callable[..., Result], tasks: list[tuple[Any, ...]]) -> list[Result]:
        """`function(*task)` for each task. To reach another process, both must be picklable."""
        if not tasks:
            return []
        columns = list(zip(*tasks))
        pending = (
            self.executor.map(function, *columns) if self.executor else map(function, *columns)
        )
        results = []
        for result in pending:
            results.append(result)
            if self.progress:
                self.progress(len(results), len(tasks))
        return results


IN_TURN = TaskRunner()
