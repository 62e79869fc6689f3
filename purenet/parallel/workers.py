"""The workers of one run. They start when a job is large enough, and end with the run."""

from __future__ import annotations

import os
from warnings import warn

from ..checks.arguments import check_count
from ..training import fit
from .sizes import MOST_WORKERS, SECONDS_EACH, task_seconds, training_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from concurrent.futures import Executor
    from typing import Any

    from ..checks.types import Data, History
    from ..network import Sequential
    from .processes import Worker
else:
    Executor = object  # as with processes.py, importing it would slow the runs that need none


def usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


class Workers(Executor):
    """`count` processes; or for None, as many as each job gains from.

    `say` is told how many share the training, or that none can start: without it, that warns.
    """

    def __init__(self, count: int | None, say: Callable[[str], object] | None = None) -> None:
        self.count = None if count is None else check_count(count, "workers")
        self.say = say
        self.running: list[Worker] = []

    def size_for(self, seconds: float, parts: int) -> int:
        """For a job that takes one core this long, and that can be split into so many parts."""
        repaid = max(int(seconds / SECONDS_EACH), len(self.running))
        return min(parts, MOST_WORKERS, self.count or min(usable_cores(), repaid))

    def start(self, count: int) -> list[Worker]:
        """This many workers, with no memory of an earlier job; or none, if they cannot start."""
        try:
            from .processes import Worker

            old = len(self.running)
            while len(self.running) < count:
                self.running.append(Worker())
            for worker in self.running[old:]:
                worker.receive()
        except (ImportError, OSError, AssertionError) as error:  # the last is a daemon's refusal
            self.shutdown()
            self.count = 1
            (self.say or warn)(f"Workers cannot start here ({error}), so one process does it all.")
        for worker in self.running:
            worker.last = {}
        return self.running[:count]

    def shutdown(self, *_: Any, **__: Any) -> None:
        while self.running:
            self.running.pop().close()

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()

    def map(self, fn: Callable[..., Any], *columns: Iterable[Any], **_: Any) -> Iterator[Any]:
        """The results, in order. The first tasks start at once. Finish one map before the next."""
        tasks = list(zip(*columns))
        count = self.size_for(sum(map(task_seconds, tasks)), len(tasks))
        workers = self.start(count) if count > 1 else []
        if not workers:
            return (fn(*task) for task in tasks)
        from .processes import Queue

        return Queue(workers, [(fn, *task) for task in tasks]).results()

    def fit(self, net: Sequential, x: Data, y: Data, **options: Any) -> History:
        """As `purenet.fit`. The batches of a convolutional network are shared."""
        count = self.size_for(*training_size(net, y, options))
        if count > 1 and (helpers := self.start(count - 1)):
            from .gradients import SharedBatches

            if self.say:
                self.say(f"{count} workers share each batch; the result depends on that number.")
            options["backprop"] = SharedBatches(net, helpers).backpropagate
        return fit(net, x, y, **options)
